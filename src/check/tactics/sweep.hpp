// Solves every position that can follow from a Tactics board, by retrograde analysis. This verifies
// a `by sweep` step, which stands for a table that is too large to write out.
#pragma once

#include <cstdint>
#include <vector>

#include "check/common/game_checker.hpp"
#include "check/tactics/board.hpp"

namespace pencil::check::tactics {

struct SweepResult {
  std::vector<bool> has_nimber;  // Whether the board has each nimber, from 0 up.
  std::uint64_t losing;          // The number of subsets of the live squares that are lost.
  Board board;
  std::vector<int> live;
  std::vector<std::uint64_t> lost;  // A bit for each subset of the live squares.

  // Returns false for a position that cannot follow from the board.
  [[nodiscard]] bool is_lost(const Board& position) const;
};

// Finds the positions with each nimber up to `last`. In misère play `last` is 0, and nimber 0
// stands for a loss.
SweepResult sweep(const Board& board, const Ruleset& rules, Nimber last, Budget& budget);

}  // namespace pencil::check::tactics
