// Translates the solver's moves into numbered ones. The solver names a move by the reduced position
// that it leads to, and this finds a curve with that result by trying every curve of the planar
// map that leaves the right lives on its two sides.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/sprouts/numbered/numbered_position.hpp"
#include "pencil/limits.hpp"

namespace pencil::sprouts {

// Returns a curve that leads to `wanted`, if any. Throws LimitError if there are too many to try.
std::optional<Curve> curve_to(const PlanarMap& map, const Position& wanted);

// Returns the numbered name of each of the solver's moves, or nothing where a limit came first.
std::vector<std::optional<std::string>> numbered_names(const NumberedPosition& position,
                                                       const std::vector<std::string_view>& moves,
                                                       const Limits& limits);

}  // namespace pencil::sprouts
