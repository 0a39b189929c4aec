// A Tactics board as a graph of moves, on which a square with a loop can be filled alone. The steps
// after `graphs` are about these. Adjacent squares must always share a move.
//
// Trusted: in Cram, the two reductions of `reduced` keep the game's tree of moves.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "check/common/nimber_checker.hpp"
#include "check/tactics/board.hpp"

namespace pencil::check::tactics {

class Graph {
 public:
  // Reads a board, in which Cram may also have `o` for a square with a loop.
  static Graph read(std::string_view text, const Ruleset& rules);
  // Takes one part's encoding from the front of `bytes`.
  static Graph decode(std::string_view& bytes, const Ruleset& rules);
  [[nodiscard]] std::string text() const;

  // Visits the result of each move, and says whether a visit returned true.
  bool any_option(const std::function<bool(const Graph&)>& visit) const;
  // Plays a move that is written as a square, or as the two ends of a run. It must be legal.
  [[nodiscard]] Graph after(std::string_view move) const;

  // Appends the parts of the reduced graph. Parts that a rotation or a reflection maps to each
  // other have one encoding.
  void add_parts(Sum& parts) const;
  // These two read a part's encoding.
  static int squares_in(const Part& part) { return part[2] & 0xff; }
  // Whether a half turn keeps the part, and no move overlaps its own image.
  static bool is_mirrored(const Part& part) { return part[3] != 0; }

 private:
  __extension__ using Squares = unsigned __int128;

  Graph(const Ruleset& rules, int rows, int columns);

  [[nodiscard]] Squares neighbours(Squares squares) const;
  [[nodiscard]] Graph without(Squares filled) const;
  [[nodiscard]] Graph reduced() const;
  [[nodiscard]] Graph least_image(Squares part) const;
  [[nodiscard]] bool has_mirror_strategy() const;
  [[nodiscard]] Part encode() const;
  template <class Visit>
  bool any_move(Visit visit) const;

  const Ruleset* rules_;
  int rows_;
  int columns_;
  Squares has_right_;  // The squares that are not in the last column.
  Squares squares_ = 0;
  Squares loops_ = 0;
};

}  // namespace pencil::check::tactics
