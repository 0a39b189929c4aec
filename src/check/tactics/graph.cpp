// Implements the graph on bitboards, whose squares are numbered row by row from the top left.
#include "check/tactics/graph.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "core/draw/squares.hpp"
#include "pencil/error.hpp"

namespace pencil::check::tactics {

namespace {

__extension__ using Bits = unsigned __int128;

constexpr int kBits = 128;

Bits bit(int at) { return Bits{1} << at; }
bool has(Bits set, int at) { return (set >> at & 1U) != 0; }
bool has_one(Bits set) { return set != 0 && (set & (set - 1)) == 0; }

int first_of(Bits set) {
  const auto low = static_cast<std::uint64_t>(set);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(set >> 64U));
}

Bits all_but_last_column(int columns) {
  static const auto masks = [] {
    std::array<Bits, kBits + 1> all{};
    for (int width = 1; width <= kBits; ++width) {
      for (int at = 0; at < kBits; ++at) all[width] |= at % width == width - 1 ? 0 : bit(at);
    }
    return all;
  }();
  return masks[columns];
}

}  // namespace

Graph::Graph(const Ruleset& rules, int rows, int columns)
    : rules_(&rules), rows_(rows), columns_(columns), has_right_(all_but_last_column(columns)) {}

Graph Graph::read(std::string_view text, const Ruleset& rules) {
  std::string plain(text);
  if (rules.shortest == 2 && rules.longest == 2) std::ranges::replace(plain, 'o', '.');
  const Board board = Board::read(plain);
  Graph graph(rules, board.rows, board.columns);
  const bool has_loops = plain != text;
  for (int at = 0; at < std::ssize(board.squares); ++at) {
    if (board.squares[at] != '.') continue;
    graph.squares_ |= bit(at);
    if (rules.shortest == 1 || (has_loops && text[at + at / board.columns] == 'o'))
      graph.loops_ |= bit(at);
  }
  return graph;
}

std::string Graph::text() const {
  std::string text;
  for (int at = 0; at < rows_ * columns_; ++at) {
    if (at > 0 && at % columns_ == 0) text += '/';
    text += !has(squares_, at) ? 'X' : (has(loops_, at) && rules_->shortest > 1 ? 'o' : '.');
  }
  return text;
}

Bits Graph::neighbours(Bits squares) const {
  const Bits beside = (squares & has_right_) << 1U | (squares >> 1U & has_right_);
  return squares_ & (rows_ == 1 ? beside : beside | squares << columns_ | squares >> columns_);
}

Graph Graph::without(Bits filled) const {
  Graph next = *this;
  next.squares_ &= ~filled;
  next.loops_ &= ~filled;
  return next;
}

template <class Visit>
bool Graph::any_move(Visit visit) const {
  for (Bits left = squares_; left != 0; left &= left - 1) {
    const int start = first_of(left);
    if (has(loops_, start) && visit(bit(start))) return true;
    for (const bool is_down : {false, true}) {
      Bits run = bit(start);
      for (int end = start, length = 2; length <= rules_->longest; ++length) {
        if (!is_down && !has(has_right_, end)) break;
        end += is_down ? columns_ : 1;
        if (end >= kBits || !has(squares_, end)) break;
        if (visit(run |= bit(end))) return true;
      }
    }
  }
  return false;
}

bool Graph::any_option(const std::function<bool(const Graph&)>& visit) const {
  return any_move([&](Bits run) { return visit(without(run)); });
}

Graph Graph::after(std::string_view move) const {
  const std::vector<std::string_view> ends = split(move, '-');
  require(ends.size() <= 2, "its move is not legal");
  std::array<int, 2> at{};
  try {
    const Grid grid{rows_, columns_};
    at = {grid.parse(ends.front()), grid.parse(ends.back())};
  } catch (const InputError& error) {
    throw InvalidCertificate(error.what());
  }
  const auto [first, last] = std::ranges::minmax(at);
  const int step = first / columns_ == last / columns_ ? 1 : columns_;
  Bits run = 0;
  for (int square = first; square <= last; square += step) run |= bit(square);
  require(has(run, last) && (run & ~squares_) == 0 &&
              (first == last ? has(loops_, first) : (last - first) / step < rules_->longest),
          "its move is not legal");
  return without(run);
}

// First, a square without a loop gives a loop to each of its neighbours if it has just one, or if
// it has two and another such square has the same two. Either way, a neighbour always has a square
// left that nothing else needs. Second, a square without a loop is dropped if all its neighbours
// have loops, because a move with it does no more than a move of that neighbour alone.
Graph Graph::reduced() const {
  Graph graph = *this;
  if (rules_->shortest != 2 || rules_->longest != 2) return graph;
  for (Bits left = squares_ & ~loops_; left != 0; left &= left - 1) {
    const Bits square = left & ~(left - 1);
    const Bits near = neighbours(square);
    const Bits later = near & (near - 1);
    if ((square & graph.loops_) != 0 || (later != 0 && !has_one(later))) continue;
    // Two squares of a grid have at most two neighbours in common.
    const Bits twin = neighbours(later) & neighbours(near ^ later) & ~square & ~graph.loops_;
    if (later == 0 || (twin != 0 && neighbours(twin) == near)) graph.loops_ |= near;
  }
  graph.squares_ &= graph.loops_ | neighbours(squares_ & ~graph.loops_);
  return graph;
}

Graph Graph::least_image(Bits part) const {
  struct Cell {
    int row;
    int column;
    bool has_loop;
  };
  std::array<Cell, kBits> cells;
  std::size_t count = 0;
  int left = columns_;
  int right = 0;
  for (int row = 0; part != 0; part &= part - 1) {
    const int at = first_of(part);
    while (at >= (row + 1) * columns_) ++row;
    cells[count] = {row, at - row * columns_, has(loops_, at)};
    left = std::min(left, cells[count].column);
    right = std::max(right, cells[count++].column);
  }
  const int height = cells[count - 1].row - cells[0].row + 1;
  const int width = right - left + 1;
  Graph least(*rules_, std::min(height, width), std::max(height, width));
  for (int image = height > width ? 4 : 0; image < (height < width ? 4 : 8); ++image) {
    // A step down, and a step to the right, move this far in the image.
    const int down = ((image & 4) != 0 ? 1 : width) * ((image & 1) != 0 ? -1 : 1);
    const int across = ((image & 4) != 0 ? height : 1) * ((image & 2) != 0 ? -1 : 1);
    const int origin = -down * (down > 0 ? cells[0].row : cells[count - 1].row) -
                       across * (across > 0 ? left : right);
    Bits squares = 0;
    Bits loops = 0;
    for (std::size_t at = 0; at < count; ++at) {
      const Bits square = bit(origin + down * cells[at].row + across * cells[at].column);
      squares |= square;
      loops |= cells[at].has_loop ? square : 0;
    }
    if (least.squares_ == 0 || std::tie(squares, loops) < std::tie(least.squares_, least.loops_))
      least.squares_ = squares, least.loops_ = loops;
  }
  return least;
}

bool Graph::has_mirror_strategy() const {
  const int last = rows_ * columns_ - 1;
  for (int at = 0; at <= last; ++at) {
    if (has(squares_, at) != has(squares_, last - at) || has(loops_, at) != has(loops_, last - at))
      return false;
  }
  return !any_move([&](Bits run) {
    for (Bits left = run; left != 0; left &= left - 1) {
      if (has(run, last - first_of(left))) return true;
    }
    return false;
  });
}

// The rows, the columns, the number of squares, whether it is mirrored, and then the two sets.
Part Graph::encode() const {
  const int squares = std::popcount(static_cast<std::uint64_t>(squares_)) +
                      std::popcount(static_cast<std::uint64_t>(squares_ >> 64U));
  Part bytes{static_cast<char>(rows_), static_cast<char>(columns_), static_cast<char>(squares),
             static_cast<char>(has_mirror_strategy())};
  for (int at = 0; at < rows_ * columns_; at += 8) {
    bytes += static_cast<char>(squares_ >> at);
    bytes += static_cast<char>(loops_ >> at);
  }
  return bytes;
}

Graph Graph::decode(std::string_view& bytes, const Ruleset& rules) {
  Graph graph(rules, bytes[0] & 0xff, bytes[1] & 0xff);
  bytes.remove_prefix(4);
  for (int at = 0; at < graph.rows_ * graph.columns_; at += 8, bytes.remove_prefix(2)) {
    graph.squares_ |= Bits{static_cast<unsigned char>(bytes[0])} << at;
    graph.loops_ |= Bits{static_cast<unsigned char>(bytes[1])} << at;
  }
  return graph;
}

void Graph::add_parts(Sum& parts) const {
  const Graph graph = reduced();
  for (Bits left = graph.loops_ | graph.neighbours(graph.squares_); left != 0;) {
    Bits part = left & ~(left - 1);
    for (Bits before = 0; part != before;) {
      before = part;
      part |= graph.neighbours(part);
    }
    parts.push_back(graph.least_image(part).encode());
    left &= ~part;
  }
}

}  // namespace pencil::check::tactics
