// A certificate about an empty or infinite board may prove its result on another board, which its
// first step names. This reads that step, and decides whether the result carries to the claim's
// board.
//
//   carry BOARD            the weak game on another rectangle
//   between INNER OUTER    the outer board, with X's lines confined to the inner one
//   beyond INNER OUTER     the same, where the outer board's border stands for any larger board
//   tiling TILE LAYOUT...  the weak game on one tile, with short lines of its own: see tiling.hpp
#pragma once

#include "check/mnk/position.hpp"
#include "check/mnk/statement_table.hpp"

namespace pencil::check::mnk {

class StandIn {
 public:
  enum class Kind : std::uint8_t { carry, between, beyond, tiling };

  // Reads and verifies the rest of the step. The claim must not be under the exact rule. Its board
  // must be empty, except that `beyond` allows stones on the plane.
  StandIn(Kind kind, WordReader& step, const Position& claim, Budget& budget, StepContext& context);

  // The board and the rules that all statements are about.
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Ruleset rules() const;
  // The claim's stones, in the middle of that board.
  [[nodiscard]] std::string stones() const;

  // Whether a goal that is reached from this board is also reached from the claim's. A win
  // takes the winner at most `moves` moves.
  [[nodiscard]] bool carries(const Goal& goal, int moves) const;
  // Whether a win that carries can be laid over the claim's board so that these two cells meet.
  [[nodiscard]] bool may_place(int cell, int claims_cell) const;
  // Whether it is an open range with a border on all sides, and with the claim's k.
  [[nodiscard]] bool covers_plane() const;
  [[nodiscard]] bool needs_moves() const { return kind_ == Kind::carry; }

 private:
  void confine();
  [[nodiscard]] bool has_in_range(int rows, int columns) const;

  Kind kind_;
  const Position& claim_;
  Size named_;  // The first board that the step names.
  Board board_;
  Size tiled_{};  // The infinite board that a tiling covers.
};

}  // namespace pencil::check::mnk
