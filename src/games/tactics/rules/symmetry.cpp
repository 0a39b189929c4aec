// Rotates, reflects and crops bitboards.
#include "games/tactics/rules/symmetry.hpp"

#include <algorithm>

#include "games/tactics/rules/runs.hpp"

namespace pencil::tactics {

namespace {

// Calls `visit` with the row and column of each empty square.
template <class Visit>
void for_each_empty(const Board& board, Visit visit) {
  const Squares one_row = first_squares(board.columns);
  Squares rest = board.empty;
  for (int row = 0; rest != 0; ++row, rest = shift_down(rest, board.columns)) {
    for (Squares line = rest & one_row; line != 0; line &= line - 1) visit(row, lowest(line));
  }
}

Squares least_without_transposing(const Board& board) {
  const Squares one_row = first_squares(board.columns);
  Squares flipped = 0;
  Squares rest = board.empty;
  for (int row = 0; row < board.rows; ++row, rest = shift_down(rest, board.columns)) {
    flipped = shift_up(flipped, board.columns) | (rest & one_row);
  }
  return std::min(
      {board.empty, flipped, reversed(board.empty, board.size()), reversed(flipped, board.size())});
}

}  // namespace

Squares reversed(Squares set, int size) {
  const auto reverse = [](std::uint64_t word) {
    word = (word >> 1U & 0x5555555555555555U) | (word & 0x5555555555555555U) << 1U;
    word = (word >> 2U & 0x3333333333333333U) | (word & 0x3333333333333333U) << 2U;
    word = (word >> 4U & 0x0f0f0f0f0f0f0f0fU) | (word & 0x0f0f0f0f0f0f0f0fU) << 4U;
    return Squares{__builtin_bswap64(word)};
  };
  return (reverse(static_cast<std::uint64_t>(set)) << 64U |
          reverse(static_cast<std::uint64_t>(set >> 64U))) >>
         (kMaxSquares - size);
}

Board transposed(const Board& board) {
  Board image{0, board.columns, board.rows};
  for_each_empty(board,
                 [&](int row, int column) { image.empty |= square(column * board.rows + row); });
  return image;
}

Board cropped(const Board& board) {
  const Squares one_row = first_squares(board.columns);
  Squares top = board.empty;
  while ((top & one_row) == 0) top = shift_down(top, board.columns);
  Squares columns = 0;
  int rows = 0;
  for (Squares rest = top; rest != 0; rest = shift_down(rest, board.columns), ++rows)
    columns |= rest & one_row;
  const int left = lowest(columns);
  Board crop{0, rows, highest(columns) - left + 1};
  for (int row = 0; row < rows; ++row, top = shift_down(top, board.columns)) {
    crop.empty |= (top & one_row) >> left << row * crop.columns;
  }
  return crop;
}

Board least_image(const Board& board) {
  Board image = board.rows > board.columns ? transposed(board) : board;
  image.empty = least_without_transposing(image);
  if (board.rows == board.columns) {
    image.empty = std::min(image.empty, least_without_transposing(transposed(board)));
  }
  return image;
}

bool can_be_mirrored(const Board& board, const Ruleset& rules) {
  const Squares live = live_squares(board, rules);
  if (live == 0) return true;
  const Board crop = cropped({live, board.rows, board.columns});
  return reversed(crop.empty, crop.size()) == crop.empty &&
         !for_each_run(crop, rules,
                       [&](Squares run) { return (run & reversed(run, crop.size())) != 0; });
}

}  // namespace pencil::tactics
