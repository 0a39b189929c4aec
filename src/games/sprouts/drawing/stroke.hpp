// Turns a hand-drawn stroke into a curve. A hand starts and stops anywhere on a spot, so the stroke
// is cut where it leaves its first spot and where it enters its last. Straight pieces then join it
// to their centres.
#pragma once

#include "games/sprouts/drawing/embedding.hpp"

namespace pencil::sprouts {

// Returns the nodes at which the stroke starts and ends. Throws InputError if it misses one.
std::pair<int, int> stroke_ends(const Embedding& embedding, const Path& stroke);

// Throws InputError, with the reason, if the curve touches anything or is too small a loop.
Embedding::Line curve_from_stroke(const Embedding& embedding, int from, const Path& stroke, int to);

}  // namespace pencil::sprouts
