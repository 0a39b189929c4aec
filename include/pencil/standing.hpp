// How a game in play stands, and what chance does in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pencil/result.hpp"

namespace pencil {

constexpr int kMaxSeats = 6;

enum class Phase : std::uint8_t { move, chance, over };

struct Standing {
  Phase phase = Phase::move;
  std::optional<int> mover{};  // Only a Multiplayer game names it; in others, seats alternate.
  Outcome outcome = Outcome::unknown;  // Once it is over, for the player who would move.
  std::optional<int> winner{};         // Once a Multiplayer game is over. None in a draw.
  std::string repetition_key{};        // Unless it is empty, its third coming in a game is a draw.
};

template <class Position>
struct Chance {
  Position position;
  double probability;
};

template <class Position>
struct Roll {
  Position position;
  std::string story{};  // For people.
};

}  // namespace pencil
