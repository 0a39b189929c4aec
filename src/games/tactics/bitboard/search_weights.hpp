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

constexpr SearchWeights kCramWeights{30, 24, 19, -16, 22, -6, -2, 1, 25, -9, -66, 55, 80, 0, 0};
constexpr SearchWeights kMisereCramWeights{30, 35,  17,  -22, -10, -8, -4,  38,
                                           28, -52, -83, 24,  60,  39, -227};
constexpr SearchWeights kTacticsWeights{50, 0, 25, 0, 0, -5, -5, 10, 10, 0, -50, 10, 60, 0, 0};
constexpr SearchWeights kMisereTacticsWeights{50, 0, 25,  0, 0, -5, -5,   40,
                                              0,  0, -50, 0, 0, 30, -2000};

constexpr const SearchWeights& weights_for(const Ruleset& rules) {
  if (rules.shortest == 2) return rules.misere ? kMisereCramWeights : kCramWeights;
  return rules.misere ? kMisereTacticsWeights : kTacticsWeights;
}

}  // namespace pencil::tactics
