// The m,n,k position that a certificate's claim is about, and whether a game can reach it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/mnk/board.hpp"

namespace pencil::check::mnk {

class Position {
 public:
  // Refuses stone counts that name no player to move, and a line for the player to move. Such a
  // position has no outcome that a claim could state.
  Position(std::string_view text, const Ruleset& given, Budget& budget);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool has_line(int side) const;
  // Whether the side has a line that counts once it adds the cell to these stones.
  [[nodiscard]] bool completes_line(const std::string& before, int side, int cell) const;
  [[nodiscard]] bool is_empty() const {
    return window ? window->is_empty() : stones.find_first_not_of('.') == std::string::npos;
  }
  [[nodiscard]] bool is_full() const {
    return !stones.empty() && stones.find('.') == std::string::npos;
  }
  // Says why no game reaches the position, if it finds that none does.
  [[nodiscard]] std::optional<std::string> why_unreachable() const;

  Ruleset rules;
  Board board;
  std::string stones;  // `X`, `O` or `.` for each cell.
  int mover = kX;
  // The stones of a position on the plane are those of this position on a board of 15 by 15.
  std::unique_ptr<const Position> window;

 private:
  std::vector<int> cube_moves_;  // A cube's position is written as its moves, in this order.
};

}  // namespace pencil::check::mnk
