// Finds a path for a move's curve, as a shortest path through a triangulation of its region. If the
// path passes another boundary on the wrong side, a temporary line connects that boundary to the
// side where it belongs, and the search is repeated. Čížek and Balko (arXiv 2108.07671) likewise
// connect the boundaries that a curve must enclose.
#pragma once

#include "games/sprouts/drawing/embedding.hpp"

namespace pencil::sprouts {

// `curve` refers to `traced.map`. The line crosses nothing, but is not yet smooth. Throws
// TooCrowded.
//
// A curve that cuts its region has side 0, with the walk from its start to its end, and side 1. If
// the region's outer boundary has no live spot, either side can be drawn as the inside. It is
// `inner_side`, or without that, whichever makes the shorter line.
Embedding::Line route(const Embedding& embedding, const TracedMap& traced, const Curve& curve,
                      std::optional<int> inner_side);

}  // namespace pencil::sprouts
