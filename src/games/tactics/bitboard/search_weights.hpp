// The weights that order the moves of the bitboard search. No result depends on them.
// `pencil-make tune` fits them: see docs/tools.md.
#pragma once

#include "games/tactics/bitboard/graph.hpp"

namespace pencil::tactics {

// An effort is about 100 times the logarithm of the nodes that a search will take.
struct SearchWeights {
  // A part's effort adds these for each of its features.
  int square;
  int loop;
  int edge;
  int block;     // Four squares of two by two.
  int inner;     // A square with four neighbours.
  int turns;     // Each square, if a half turn keeps the part.
  int reflects;  // Each square, if a reflection does.
  // An option's effort is that of its hardest open part, with these added.
  int side_part;  // For each 100 of the effort of another open part.
  int heap;       // For each unit of the nimber that the part must have.
  int odd_heap;
  int ruled_out;  // For each other nimber that the part is known not to have.
  // Where a part's own options are listed: less this for each that is settled already, and this for
  // each 100 by which the easiest of the others are harder than usual.
  int settled_option;
  int easiest_choices;
  // In misère play.
  int tree;      // For each move of a tree's height.
  int mirrored;  // If the mirror strategy shows that the position has that nimber in normal play.
};

constexpr SearchWeights kCramWeights{
    .square = 30,
    .loop = 24,
    .edge = 19,
    .block = -16,
    .inner = 22,
    .turns = -6,
    .reflects = -2,
    .side_part = 1,
    .heap = 25,
    .odd_heap = -9,
    .ruled_out = -66,
    .settled_option = 55,
    .easiest_choices = 80,
    .tree = 0,
    .mirrored = 0,
};
constexpr SearchWeights kMisereCramWeights{
    .square = 30,
    .loop = 34,
    .edge = 19,
    .block = -26,
    .inner = 19,
    .turns = -3,
    .reflects = 6,
    .side_part = 44,
    .heap = -4,
    .odd_heap = 13,
    .ruled_out = -68,
    .settled_option = 37,
    .easiest_choices = 8,
    .tree = 60,
    .mirrored = -251,
};
constexpr SearchWeights kTacticsWeights{
    .square = 50,
    .loop = 5,
    .edge = 17,
    .block = 21,
    .inner = 20,
    .turns = -3,
    .reflects = -5,
    .side_part = 0,
    .heap = -9,
    .odd_heap = -22,
    .ruled_out = -23,
    .settled_option = 12,
    .easiest_choices = 30,
    .tree = 0,
    .mirrored = 0,
};
constexpr SearchWeights kMisereTacticsWeights{
    .square = 50,
    .loop = 0,
    .edge = 25,
    .block = 0,
    .inner = 0,
    .turns = -5,
    .reflects = -5,
    .side_part = 40,
    .heap = 0,
    .odd_heap = 0,
    .ruled_out = -50,
    .settled_option = 0,
    .easiest_choices = 0,
    .tree = 30,
    .mirrored = -2000,
};

constexpr const SearchWeights& weights_for(const Ruleset& rules) {
  if (rules.shortest == 2) return rules.misere ? kMisereCramWeights : kCramWeights;
  return rules.misere ? kMisereTacticsWeights : kTacticsWeights;
}

}  // namespace pencil::tactics
