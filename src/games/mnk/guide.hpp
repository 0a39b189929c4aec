// The guesses that steer proof-number search. They never decide an outcome. How the weights were
// chosen is in docs/benchmarks.md.
#pragma once

#include <cmath>

#include "games/mnk/tables.hpp"

namespace pencil::mnk {

struct Traits {
  float constant;
  float potential;  // Of all the attacker's lines.
  float attack;     // The potential of the attacker's lines through the move's cell.
  float defence;    // The same for the defender's.
  float forcing;    // 1 if the move threatens to complete a line.

  [[nodiscard]] float guess(const Traits& weights) const {
    return std::exp(constant * weights.constant + potential * weights.potential +
                    attack * weights.attack + defence * weights.defence +
                    forcing * weights.forcing);
  }
};

// The weights for the work of proving a move good, and of refuting it.
struct MoveGuide {
  Traits good;
  Traits bad;
};

struct Guide {
  MoveGuide attacker;
  MoveGuide defender;
  // Children share much of their work, so all but the dearest count only in part.
  float attacker_share;
  float defender_share;
  float patience;    // A child is left once it is this many times as dear as the next.
  int threat_moves;  // For each threat-space search.
};

constexpr Guide kThreatGuide{
    .attacker = {.good = {11, -2.1, -4.8, -3.2, -0.2}, .bad = {0.7, 2, 3.8, 3.2, 0.7}},
    .defender = {.good = {-2.6, 2.7, -6.8, -6.9, 0.9}, .bad = {0, -2.5, -3.9, -2.5, -1.3}},
    .attacker_share = 0.56,
    .defender_share = 0.19,
    .patience = 1.45,
    .threat_moves = 72,
};

constexpr Guide kFullGuide{
    .attacker = {.good = {5.2, -2.4, -4.4, -0.4, -0.9}, .bad = {-0.4, 3, 5.8, -0.3, -0.4}},
    .defender = {.good = {-0.5, 2.2, -6, -3.3, -0.4}, .bad = {0, -1.6, -0.9, -0.5, 0.4}},
    .attacker_share = 0.95,
    .defender_share = 0.95,
    .patience = 2.5,
    .threat_moves = 200,
};

inline const Guide& guide_for(const Goal& goal) {
  return goal.threats_only ? kThreatGuide : kFullGuide;
}

}  // namespace pencil::mnk
