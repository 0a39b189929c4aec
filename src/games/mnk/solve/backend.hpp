// The searches and tables for one board, behind an interface that hides the width of its bitboards.
// It divides the memory, runs rounds of df-pn or of the guided search, and serves a cluster.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/store/checkpoint_file.hpp"
#include "games/mnk/guided/guided_result.hpp"
#include "games/mnk/solve/search_plan.hpp"
#include "pencil/certificate.hpp"
#include "pencil/detail/distributed_search.hpp"

namespace pencil::mnk {

// The most non-forcing moves that may come before a threat sequence.
constexpr int kMaxQuietMoves = 3;

// The value of Goal::quiet_below that lets the attacker start with this many quiet moves.
inline int quiet_limit(const Board& board, int quiet_moves) {
  if (quiet_moves == 0) return 0;
  return std::min(board.taken().count() + 2 * quiet_moves, board.geometry->cells());
}

// For a cluster, its setting is the name of its shape.
class SolverBackend : public detail::DistributedSearch {
 public:
  [[nodiscard]] virtual const SearchPlan& plan() const = 0;

  // Searches about `nodes` more nodes with df-pn, and returns nothing if those were not enough. The
  // tables are kept for the next call. The game must not be over.
  virtual std::optional<GoalResult> search(const Board& board, const Goal& goal,
                                           std::uint64_t nodes, detail::LimitMonitor& monitor) = 0;

  // Searches about `nodes` more nodes with a guided search, to decide whether `attacker` forces a
  // line. The plan must allow that.
  virtual GuidedResult guided_search(GuidedSearch search, const Board& board, Side attacker,
                                     std::uint64_t nodes, detail::LimitMonitor& monitor) = 0;

  // Writes the proof of a result, which must be true. It searches again for what the tables lack.
  virtual void certify(const Board& board, const GoalResult& result, Certificate& certificate,
                       detail::LimitMonitor& monitor) = 0;
  // Writes only the steps of a proof in df-pn's table. A cluster's workers call this too.
  virtual Certificate::Step write_proof(const Board& board, const GoalResult& result,
                                        Certificate& certificate,
                                        detail::LimitMonitor& monitor) = 0;

  virtual void save(detail::CheckpointWriter& writer) const = 0;
  virtual void restore(detail::CheckpointReader& reader) = 0;
};

// Throws detail::Stopped if the memory does not even hold the board's lines.
std::unique_ptr<SolverBackend> make_backend(const Board& board, const Resources& resources,
                                            const SearchPlan& plan);

}  // namespace pencil::mnk
