// The size at which each spot is drawn. A live spot is a disc inside a ring that shows its lives.
// It is made smaller where it would otherwise cover a line or another spot.
#pragma once

#include "games/sprouts/drawing/embedding.hpp"

namespace pencil::sprouts {

constexpr double kRingScale = 1.4;  // The ring's outer radius, as a multiple of the disc's.

// Returns the distance from a node to the nearest line that does not end at it, or to the edge of
// the paper.
double line_clearance(const Embedding& embedding, int node);

// Returns the radius of a disc that has all the room that it needs. It shrinks as spots are added.
double full_radius(const Embedding& embedding);

// Returns the radius of each node's disc.
std::vector<double> spot_radii(const Embedding& embedding);

}  // namespace pencil::sprouts
