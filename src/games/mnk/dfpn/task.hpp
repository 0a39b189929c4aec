// A question for df-pn, which is one goal in one position, and its answer. A task can be sent to
// another process as bytes.
#pragma once

#include <string>
#include <string_view>

#include "games/mnk/analysis/search_board.hpp"

namespace pencil::mnk {

struct Task {
  Board board;
  Goal goal;
  // The depth below the root of the whole search. It decides whether keys use symmetry.
  int ply;

  [[nodiscard]] std::string bytes() const;
  // `empty` is the empty board of the task's shape.
  static Task read(std::string_view bytes, const Board& empty);
};

// The goal in words, for a search's status.
std::string question_of(const Goal& goal);

struct GoalResult {
  bool attacker_wins;
  Cell move;  // A winning move, if the player to move wins the goal.
  Goal goal{};
  // Whether the proof is in the ZoneProofTable of the guided search, and not in df-pn's table.
  bool is_zone_proof = false;
};

}  // namespace pencil::mnk
