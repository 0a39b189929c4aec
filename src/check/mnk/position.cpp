// Implements reading and printing an m,n,k position, and the test of whether a game reaches it.
//
// A player's lines depend only on that player's stones. So a position with the right stone counts
// is reachable exactly if each player's stones have an order in which no line appears before the
// last stone. The test looks for that order backwards, by removing stones.
#include "check/mnk/position.hpp"

#include <algorithm>
#include <unordered_set>

namespace pencil::check::mnk {

namespace {

// Searches for an order in which one player could have placed their stones.
class PlacementSearch {
 public:
  PlacementSearch(const Position& position, int side) : exact_(position.rules.exact) {
    for (const char stone : position.stones) own_.push_back(stone == "XO"[side]);
    if (side == kO && position.rules.weak) return;
    for (const Line& line : position.board.lines()) {
      if (is_filled(line)) lines_.push_back(&line);
    }
  }

  [[nodiscard]] bool has_line() {
    work_ += lines_.size();
    return std::ranges::any_of(lines_, [&](const Line* line) {
      return is_filled(*line) &&
             !(exact_ && std::ranges::any_of(line->flanks, [&](int cell) { return own_[cell]; }));
    });
  }

  // Whether removing some one stone leaves no line.
  bool has_last_stone() {
    return any_removal([] { return true; });
  }

  // Whether the stones can be removed one by one without ever leaving a line. Once no k stones are
  // in a row, any order does. More than one removal is needed only under the exact rule, where
  // removing a stone can shorten an overline to a line. The search is then exponential, so it gives
  // up after a fixed amount of work, and returns true.
  bool has_order() {
    work_ += own_.size();
    if (work_ > kMaxOrderWork || stones_in_rows().empty()) return true;
    return tried_.insert(own_).second && any_removal([&] { return has_order(); });
  }

 private:
  static constexpr std::size_t kMaxOrderWork = 2'000'000;

  [[nodiscard]] bool is_filled(const Line& line) const {
    return std::ranges::all_of(line.cells, [&](int cell) { return own_[cell]; });
  }

  // The stones that are among k in a row. Removing any other stone neither makes nor breaks a line.
  [[nodiscard]] std::vector<int> stones_in_rows() const {
    std::vector<bool> is_in_row(own_.size());
    for (const Line* line : lines_) {
      if (!is_filled(*line)) continue;
      for (const int cell : line->cells) is_in_row[cell] = true;
    }
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(own_); ++cell) {
      if (is_in_row[cell]) cells.push_back(cell);
    }
    return cells;
  }

  // Whether some stone can be removed so that no line is left and `accept` returns true.
  template <class Accept>
  bool any_removal(Accept accept) {
    for (const int cell : stones_in_rows()) {
      own_[cell] = false;
      const bool found = !has_line() && accept();
      own_[cell] = true;
      if (found) return true;
    }
    return false;
  }

  bool exact_;
  std::vector<bool> own_;           // Whether each cell has one of the player's stones.
  std::vector<const Line*> lines_;  // The lines that the player's stones fill at the start.
  std::unordered_set<std::vector<bool>> tried_;
  std::size_t work_ = 0;
};

}  // namespace

Position::Position(std::string_view text, const Ruleset& given, Budget& budget)
    : rules(given), board(Size::read(split(text, ':')[0]), budget), stones(board.cells(), '.') {
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    text.remove_prefix(colon + 1);
    if (std::min(board.size().rows, board.size().columns) == Size::kInfinite) {
      window = std::make_unique<Position>(
          "15,15," + std::to_string(board.size().k) + ':' + std::string(text), given, budget);
      mover = window->mover;
      return;
    }
    stones = board.read_stones(text);
    if (board.size().dimensions > 0) {
      for (const std::string_view name : split(text, ','))
        cube_moves_.push_back(board.read_cell(name));
    }
  }
  const auto lead = std::ranges::count(stones, 'X') - std::ranges::count(stones, 'O');
  require(lead == 0 || lead == 1,
          "no game reaches this position: X starts, and so has as many stones as O or one more");
  mover = static_cast<int>(lead);
  if (!has_line(mover)) return;
  throw InvalidCertificate(
      std::string("no game reaches this position: ") +
      (has_line(1 - mover) ? "both players have a line" : "the player to move has a line already"));
}

std::string Position::text() const {
  std::string text = board.size().text();
  if (is_empty()) return text;
  if (window) return text + ':' + std::string(split(window->text(), ':')[1]);
  for (std::size_t at = 0; at < cube_moves_.size(); ++at)
    text += (at == 0 ? ':' : ',') + board.name(cube_moves_[at]);
  for (int cell = 0; cube_moves_.empty() && cell < board.cells(); cell += board.size().columns)
    text += (cell == 0 ? ':' : '/') + stones.substr(cell, board.size().columns);
  return text;
}

bool Position::has_line(int side) const {
  return PlacementSearch(window ? *window : *this, side).has_line();
}

bool Position::completes_line(const std::string& before, int side, int cell) const {
  const auto is_own = [&](int other) { return other == cell || before[other] == "XO"[side]; };
  return (side == kX || !rules.weak) && std::ranges::any_of(board.lines(), [&](const Line& line) {
           return std::ranges::all_of(line.cells, is_own) &&
                  !(rules.exact && std::ranges::any_of(line.flanks, is_own));
         });
}

std::optional<std::string> Position::why_unreachable() const {
  for (const int side : {kX, kO}) {
    PlacementSearch search(window ? *window : *this, side);
    const std::string player(1, "XO"[side]);
    if (search.has_line() && !search.has_last_stone())
      return player + " has lines that no single last stone completes";
    if (!search.has_order())
      return player + " would have had a line earlier, in any order of its moves";
  }
  return std::nullopt;
}

}  // namespace pencil::check::mnk
