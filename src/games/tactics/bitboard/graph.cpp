// Prints graphs and their moves.
#include "games/tactics/bitboard/graph.hpp"

#include "core/draw/squares.hpp"

namespace pencil::tactics {

GraphPrinter::GraphPrinter(const Graph& graph, const GraphRules& rules)
    : graph_{graph.squares, rules.is_cram() ? graph.loops : 0},
      columns_(rules.columns),
      top_(lowest(graph.squares) / columns_),
      bottom_(highest(graph.squares) / columns_) {
  Squares used = 0;
  for (int row = top_; row <= bottom_; ++row)
    used |= graph.squares >> row * columns_ & first_squares(columns_);
  left_ = lowest(used);
  right_ = highest(used);
}

std::string GraphPrinter::board() const {
  std::string text;
  for (int row = top_; row <= bottom_; ++row) {
    if (row > top_) text += '/';
    for (int column = left_; column <= right_; ++column) {
      const Squares here = square(row * columns_ + column);
      text += (graph_.loops & here) != 0 ? 'o' : ((graph_.squares & here) != 0 ? '.' : 'X');
    }
  }
  return text;
}

std::string GraphPrinter::name(int square) const {
  const Grid grid{bottom_ - top_ + 1, right_ - left_ + 1};
  return grid.name((square / columns_ - top_) * grid.columns + square % columns_ - left_);
}

std::string GraphPrinter::move(Squares run) const {
  return count(run) == 1 ? name(lowest(run)) : name(lowest(run)) + '-' + name(highest(run));
}

}  // namespace pencil::tactics
