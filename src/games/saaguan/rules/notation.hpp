// Reads and prints Saaguan's positions, such as `red=c9E,h9S* blue=e9E turn=blue`, and its turns,
// such as `+e13S`, `e9FFL,h11R` or `iteration`. docs/saaguan.md describes the notation.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "games/saaguan/rules/state.hpp"

namespace pencil::saaguan {

inline constexpr std::array<std::string_view, kMaxSeats> kColours{"red",    "blue",   "green",
                                                                  "yellow", "purple", "orange"};

// These two throw InputError.
State parse_state(const Board& board, std::string_view text);
Turn parse_turn(const State& state, std::string_view text);

std::string print_state(const State& state);
std::string print_turn(const State& state, const Turn& turn);

// Returns a robot's colour and cell, such as "red h9".
std::string robot_name(const Robots& robots, Robot robot);

// Explains why a movement is not allowed.
std::string refusal(const State& state, const Movement& movement);

}  // namespace pencil::saaguan
