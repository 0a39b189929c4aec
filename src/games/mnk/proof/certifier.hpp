// Writes a proof from the transposition table as the steps of a certificate, whose format is in
// docs/proof-format.md.
//
// It walks down from the claim, and takes from the table only which moves to follow. It computes
// each zone again from the steps that it has written, and asks for a search wherever those leave a
// move open. The certificate is therefore complete whatever the table has dropped.
#pragma once

#include <functional>

#include "games/mnk/dfpn/task.hpp"
#include "games/mnk/dfpn/transposition_table.hpp"
#include "games/mnk/dfpn/weights.hpp"
#include "pencil/certificate.hpp"

namespace pencil::mnk {

// Proves again that the winner wins a task. It may use a goal that allows more moves.
using Reprove = std::function<GoalResult(const Task&)>;

// A result that is to be written, and the tables that hold its proof. If the winner is to move,
// `result.move` must be a winning move or kNoCell.
template <int Words>
struct TableProofRoot {
  const BoardTables<Words>& board_tables;
  SharedTables<Words>& shared;
  const DfpnWeights& weights;
  const Board& board;
  const GoalResult& result;
  Reprove reprove;  // No other thread uses the tables while this runs.
};

// Returns the step that proves the result. If the monitor has peers, they must all make this call.
template <int Words>
Certificate::Step write_table_proof(const TableProofRoot<Words>& root, unsigned threads,
                                    Certificate& certificate, detail::LimitMonitor& monitor);

}  // namespace pencil::mnk
