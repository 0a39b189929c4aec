// Improves a drawing by a force-directed method: lines repel each other and straighten themselves,
// and regions grow or shrink to suit their lives. In one step, no point moves more than a third of
// its distance to any segment, and the segment is limited likewise. So no crossing can appear, and
// the drawing keeps its planar map (Bertault, "A force-directed algorithm that preserves
// edge-crossing properties", 2000).
#pragma once

#include "games/sprouts/drawing/embedding.hpp"

namespace pencil::sprouts {

// Adjusts a drawing after a move. The forces are weak, so that it stays recognisable, but they act
// for longer if a live spot is short of room.
void make_room(Embedding& embedding);

// Applies strong forces, for a drawing that has just been laid out.
void untangle(Embedding& embedding);

// Returns a new curve after smoothing it. The existing lines do not move.
Embedding::Line smoothed(const Embedding& embedding, const Embedding::Line& curve);

}  // namespace pencil::sprouts
