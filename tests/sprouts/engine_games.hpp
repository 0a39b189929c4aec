// Plays seeded Sprouts games between engines.
#pragma once

#include <cstdint>
#include <string>

namespace pencil::test {

// Returns a whole game of one player against itself, with numbered moves. No time limit stops the
// player, so a seed always gives the same game.
std::string engine_game(int spots, const std::string& player, std::uint64_t seed);

}  // namespace pencil::test
