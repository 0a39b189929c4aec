// The rules of Tactics for the checker, on a board of characters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/common/parsing.hpp"

namespace pencil::check::tactics {

struct Ruleset {
  int shortest;
  int longest;
  bool misere;
};

// The squares that one move fills.
using Run = std::vector<int>;

struct Board {
  int rows;
  int columns;
  std::string squares;  // Row by row from the top: `.` is empty, and `X` is filled.

  // Reads a size such as `4x4`, or rows that are separated by `/`.
  static Board read(std::string_view text);
  [[nodiscard]] std::string text() const;

  [[nodiscard]] std::vector<Run> moves(const Ruleset& rules) const;
  [[nodiscard]] Board after(const Run& run) const;
  // Plays a move that is written as a square, or as the two ends of a run. It must be legal.
  [[nodiscard]] Board after(const Ruleset& rules, std::string_view move) const;

  // Returns the smallest rectangle around `kept`, with all its other squares filled.
  [[nodiscard]] Board only(const std::vector<int>& kept) const;
  // Returns the squares that some move can fill.
  [[nodiscard]] std::vector<int> live_squares(const Ruleset& rules) const;
  // Splits the live squares into sets that no move joins. Each is returned as the least text among
  // its rotations and reflections, so two parts of one shape always read the same.
  [[nodiscard]] std::vector<std::string> parts(const Ruleset& rules) const;
};

}  // namespace pencil::check::tactics
