// The symmetries of a Tactics board: its canonical orientation, and the mirror strategy.
#pragma once

#include "games/tactics/rules/board.hpp"

namespace pencil::tactics {

// Reverses the order of the first `size` squares, which rotates the board by a half turn.
Squares reversed(Squares set, int size);
Board transposed(const Board& board);

// The bounding box of the empty squares. There must be at least one.
Board cropped(const Board& board);

// The canonical form under rotation and reflection. It has no more rows than columns.
Board least_image(const Board& board);

// Whether the second player can answer every move with its image under a half turn. That holds if
// the live squares are symmetric about their centre and no move overlaps its own image. In normal
// play the second player then makes the last move. In misère play this proves nothing.
bool can_be_mirrored(const Board& board, const Ruleset& rules);

}  // namespace pencil::tactics
