// Implements the checker's Tactics board: its notation, its moves, and its split into parts.
#include "check/tactics/board.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/draw/squares.hpp"
#include "core/text/text.hpp"

namespace pencil::check::tactics {

namespace {

constexpr int kMaxSquares = 128;

Board quarter_turn(const Board& board) {
  Board turned{board.columns, board.rows, {}};
  for (int column = 0; column < board.columns; ++column) {
    for (int row = board.rows - 1; row >= 0; --row)
      turned.squares += board.squares[row * board.columns + column];
  }
  return turned;
}

std::string least_text(Board board) {
  Board least = board;
  for (int image = 1; image < 8; ++image) {
    board = quarter_turn(board);
    for (int row = 0; image == 4 && row < board.rows; ++row) {
      const auto start = board.squares.begin() + std::ptrdiff_t{row} * board.columns;
      std::reverse(start, start + board.columns);
    }
    if (std::tie(board.rows, board.squares) < std::tie(least.rows, least.squares)) least = board;
  }
  return least.text();
}

}  // namespace

Board Board::read(std::string_view text) {
  Board board{};
  if (!text.empty() && is_digit(text[0])) {
    const std::string size = lower_case(text);
    const auto sides = split(size, 'x');
    require(sides.size() == 2, "a size is written as in 4x4");
    board = {read_number(sides[0], 1, kMaxSquares), read_number(sides[1], 1, kMaxSquares), {}};
    board.squares.resize(std::size_t{1} * board.rows * board.columns, '.');
  } else {
    for (const std::string_view row : split(text, '/')) {
      require(board.rows++ == 0 || std::ssize(row) == board.columns, "rows differ in length");
      board.columns = static_cast<int>(row.size());
      board.squares += row;
    }
    std::ranges::replace(board.squares, 'x', 'X');
  }
  require(!board.squares.empty() && board.squares.size() <= kMaxSquares,
          "a board has from 1 to 128 squares");
  require(board.squares.find_first_not_of(".X") == std::string::npos, "a square is . or X");
  return board;
}

std::string Board::text() const {
  std::string text;
  for (std::size_t at = 0; at < squares.size(); at += columns)
    text.append(at == 0 ? "" : "/").append(squares, at, columns);
  return text;
}

std::vector<Run> Board::moves(const Ruleset& rules) const {
  std::vector<Run> runs;
  for (int start = 0; start < rows * columns; ++start) {
    for (const bool down : {false, true}) {
      const int room = down ? rows - start / columns : columns - start % columns;
      Run run;
      for (int length = 1; length <= std::min(room, rules.longest); ++length) {
        const int square = start + (length - 1) * (down ? columns : 1);
        if (squares[square] != '.') break;
        run.push_back(square);
        if (length >= rules.shortest && (length > 1 || !down)) runs.push_back(run);
      }
    }
  }
  return runs;
}

Board Board::after(const Run& run) const {
  Board next = *this;
  for (const int square : run) next.squares[square] = 'X';
  return next;
}

Board Board::after(const Ruleset& rules, std::string_view move) const {
  const Grid grid{rows, columns};
  const std::string name = lower_case(move);
  const std::vector<std::string_view> ends = split(name, '-');
  for (const Run& run : moves(rules)) {
    const std::array names{grid.name(run.front()), grid.name(run.back())};
    if (ends.size() == std::min<std::size_t>(run.size(), 2) &&
        ((ends.front() == names[0] && ends.back() == names[1]) ||
         (ends.front() == names[1] && ends.back() == names[0])))
      return after(run);
  }
  throw InvalidCertificate("its move is not legal");
}

Board Board::only(const std::vector<int>& kept) const {
  if (kept.empty()) return {1, 1, "X"};
  const auto column_of = [&](int square) { return square % columns; };
  const int top = std::ranges::min(kept) / columns;
  const int left = column_of(std::ranges::min(kept, {}, column_of));
  Board cut{std::ranges::max(kept) / columns - top + 1,
            column_of(std::ranges::max(kept, {}, column_of)) - left + 1,
            {}};
  cut.squares.resize(std::size_t{1} * cut.rows * cut.columns, 'X');
  for (const int square : kept)
    cut.squares[(square / columns - top) * cut.columns + column_of(square) - left] = '.';
  return cut;
}

std::vector<int> Board::live_squares(const Ruleset& rules) const {
  std::vector<int> live;
  for (const Run& run : moves(rules)) live.insert(live.end(), run.begin(), run.end());
  std::ranges::sort(live);
  live.erase(std::unique(live.begin(), live.end()), live.end());
  return live;
}

std::vector<std::string> Board::parts(const Ruleset& rules) const {
  constexpr int kDead = -1;
  // A union-find forest, with one root for each part.
  std::vector<int> parents(squares.size(), kDead);
  const auto root_of = [&](int square) {
    while (parents[square] != square && parents[square] != kDead) square = parents[square];
    return square;
  };
  // A longer move is a chain of shorter moves that overlap, so the shorter moves give the same
  // parts.
  for (const Run& run :
       moves({rules.shortest, std::min(rules.longest, std::max(rules.shortest, 2)), false})) {
    for (const int square : run) parents[root_of(square)] = root_of(run[0]);
  }
  std::vector<std::vector<int>> members(squares.size());
  for (int square = 0; square < rows * columns; ++square) {
    if (parents[square] != kDead) members[root_of(square)].push_back(square);
  }
  std::vector<std::string> found;
  for (const std::vector<int>& part : members) {
    if (!part.empty()) found.push_back(least_text(only(part)));
  }
  return found;
}

}  // namespace pencil::check::tactics
