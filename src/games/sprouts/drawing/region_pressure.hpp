// Shares the paper among the regions by their lives. A region acts like a gas, whose amount grows
// with its lives. One that has less than its share of the paper pushes its boundaries outward.
#pragma once

#include "games/sprouts/drawing/embedding.hpp"

namespace pencil::sprouts {

struct BoundaryPressure {
  SegmentGraph::Cycle cycle;
  // The logarithm of the area that the region should have, divided by the area that it has.
  double pressure;
};

// Returns the pressure on each boundary that has a line. Points are numbered as in SegmentGraph.
std::vector<BoundaryPressure> boundary_pressures(const Embedding& embedding);

}  // namespace pencil::sprouts
