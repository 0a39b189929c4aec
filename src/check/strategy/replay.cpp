// Searches for an order of the opponent's stones to which the strategy answers with the player's.
// Any such order will do, because the certificate holds for every game.
#include "check/strategy/replay.hpp"

#include <algorithm>
#include <vector>

#include "check/strategy/strategy_cursor.hpp"

namespace pencil::check::mnk {

namespace {

// The game's own order needs one try for each stone. Other orders may be too many to try.
constexpr int kMaxReplayTries = 2000;

class Replay {
 public:
  Replay(std::string stones, std::vector<int> order, char own)
      : stones_(std::move(stones)), order_(std::move(order)), own_(own) {}

  // Returns the strategy's move, or -1.
  int find(StrategyCursor cursor) {
    if (cursor.is_over()) return -1;
    if (cursor.is_players_turn()) {
      const bool has_arrived = cursor.stones() == stones_;
      const int cell = cursor.answer();
      if (has_arrived) return cell;
      if (stones_[cell] != own_ || cursor.is_over()) return -1;
    }
    for (const int cell : order_) {
      if (cursor.stones()[cell] != '.' || stones_[cell] == own_ || ++tries_ > kMaxReplayTries)
        continue;
      StrategyCursor next = cursor;
      next.reply(cell);
      if (const int found = find(std::move(next)); found >= 0) return found;
    }
    return -1;
  }

 private:
  std::string stones_;
  std::vector<int> order_;
  char own_;
  int tries_ = 0;
};

// Returns the stones of a position that the game has printed, if it is on this board.
std::optional<std::string> stones_on(const Board& board, std::string_view position) {
  const std::vector<std::string_view> parts = split(position, ':');
  if (parts[0] != board.size().text() || parts.size() > 2) return std::nullopt;
  return parts.size() == 1 ? std::string(board.cells(), '.') : board.read_stones(parts[1]);
}

}  // namespace

std::optional<CertifiedMove> certified_move(const CertifiedStrategy& strategy,
                                            const std::string& position,
                                            std::span<const std::string> history) {
  const Position& root = strategy.root();
  const std::optional<std::string> stones = stones_on(root.board, position);
  if (!stones) return std::nullopt;
  std::vector<int> order;
  for (std::size_t at = 0; at <= history.size(); ++at) {
    const std::string earlier =
        stones_on(root.board, at < history.size() ? history[at] : position).value_or("");
    for (int cell = 0; cell < std::ssize(earlier); ++cell) {
      if (earlier[cell] != '.' && (*stones)[cell] != '.' && std::ranges::count(order, cell) == 0)
        order.push_back(cell);
    }
  }
  for (const CertifiedStrategy::Start& start : strategy.starts()) {
    if (start.goal.winner != std::ssize(order) % 2) continue;
    const int cell = Replay(*stones, order, "XO"[start.goal.winner]).find({strategy, start});
    const bool wins = start.goal.aim == Aim::wins || (root.rules.weak && start.goal.winner == kO);
    if (cell >= 0) return {{root.board.name(cell), wins}};
  }
  return std::nullopt;
}

}  // namespace pencil::check::mnk
