// Moves in the notation of the World Game of Sprouts Association: `1(4)2`, `1(4)1[2]`, `1!(7@3)2`.
// docs/sprouts.md says how Pencil reads each mark.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/sprouts/sheet.hpp"

namespace pencil::sprouts {

// Throws InputError.
Stroke parse_curve(const Sheet& sheet, std::string_view text);
// With no more marks than it needs.
std::string print_curve(const Sheet& sheet, const Stroke& curve);

// Cuts a list of moves at the spaces, commas and semicolons that are outside brackets.
std::vector<std::string_view> split_curves(std::string_view text);

}  // namespace pencil::sprouts
