// Keeps an embedding in step with a game. It reads a hand-drawn stroke as a move, and finds a curve
// for a move that is given by name or by its two spots. In each case the new drawing is traced, and
// must show the same game as the move's result.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "games/sprouts/drawing/embedding.hpp"
#include "games/sprouts/numbered/numbered_position.hpp"

namespace pencil::sprouts {

// A move, and its curve for an embedding to which it has not yet been added.
struct DrawnMove {
  Curve move;  // It refers to the game's planar map, not to a traced one.
  Embedding::Line curve;
};

// Throws InputError with the reason if the stroke is not a legal move.
DrawnMove read_stroke(const NumberedPosition& position, const Embedding& embedding,
                      const Path& stroke);

// One way to join two spots with some other spots together on one side, and how many ways exist.
struct JoinResult {
  DrawnMove drawn;
  std::size_t ways;
  std::vector<int> enclosable;  // The spots that this curve could put on either side.
};
// `way` is taken modulo the number of ways. Throws InputError.
JoinResult join_spots(const NumberedPosition& position, const Embedding& embedding, int from,
                      int to, const std::vector<int>& enclosed, std::size_t way);

// Draws a move from its text. The curve goes round the spots that the text lists, unless they are
// on the outer boundary of its region. Returns nothing if the drawing is too crowded. Throws
// InputError.
std::optional<DrawnMove> draw_move(const NumberedPosition& position, const Embedding& embedding,
                                   std::string_view name);

// Returns the embedding with the curve and its new spot added, and then relaxed.
Embedding with_curve(Embedding embedding, const Embedding::Line& curve, int new_spot);
// Draws the move. If there is no room for it, the resulting position is laid out from scratch.
Embedding after_move(const NumberedPosition& position, const Embedding& embedding,
                     std::string_view name);
// Lays out the game's start, and then draws each of its moves.
Embedding embedding_of(const NumberedPosition& position);

}  // namespace pencil::sprouts
