// Gives each player's searches by fours, by threats and by all moves a turn, in ever longer rounds.
#include "games/mnk/solve/renju_solver.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "games/mnk/solve/win_search.hpp"

namespace pencil::mnk {

Answer<Cell> solve_renju(const Board& board, std::size_t memory, detail::LimitMonitor& monitor) {
  // Most positions are solved at once, so the large tables are made only after this many nodes.
  constexpr std::uint64_t kNodesBeforeGrowing = 1U << 14U;
  constexpr std::size_t kSmallBytes = std::size_t{1} << 19U;
  constexpr std::size_t kLargeBytes = std::size_t{64} << 20U;
  std::array<std::optional<WinSearch>, 2> searches;
  const auto make_searches = [&](std::size_t bytes) {
    const Ruleset rules{.renju = true};
    searches[0].emplace(board, rules, board.mover(), std::min(memory / 2, bytes));
    searches[1].emplace(board, rules, other(board.mover()), std::min(memory / 2, bytes));
  };
  make_searches(kSmallBytes);
  // The kinds of win that are not yet ruled out, for the mover and for the other player.
  std::array<std::vector<WinKind>, 2> open;
  open.fill({WinKind::fours, WinKind::threats, WinKind::any});
  Cell defence = kNoCell;
  for (std::uint64_t nodes = 1024; !open[0].empty() || !open[1].empty(); nodes *= 2) {
    if (nodes == kNodesBeforeGrowing) make_searches(kLargeBytes);
    for (std::size_t player = 0; player < 2; ++player) {
      for (const WinKind kind : std::vector(open[player])) {
        try {
          const detail::LimitMonitor::Allowance allowance(monitor,
                                                          kind == WinKind::any ? nodes / 4 : nodes);
          if (searches[player]->quickest(kind, WinSearch::kAnyLength, monitor)) {
            return player == 0 ? Answer<Cell>{{Outcome::win}, searches[0]->root_move()}
                               : Answer<Cell>{{Outcome::loss}};
          }
        } catch (const detail::LimitMonitor::Allowance::Spent&) {
          continue;
        }
        std::erase(open[player], kind);
        if (kind != WinKind::any) continue;
        open[player].clear();
        if (player == 1) defence = searches[1]->root_move();
      }
    }
  }
  return {{Outcome::draw}, defence};
}

}  // namespace pencil::mnk
