// Searches a position again whenever its work has grown enough, and turns the value into factors.
// The constants were chosen on two openings of four stones, under the exact rule.
#include "games/mnk/guided/second_opinion.hpp"

#include <algorithm>
#include <cmath>

namespace pencil::mnk {

namespace {

// The engine gets this many nodes for each of the guided search's, which take ten times as long.
constexpr float kEngineNodesPerNode = 4;
constexpr float kMaxEngineNodes = 3e6F;
constexpr float kWorkGrowth = 4;
// The preference for the engine's move, and for one with which it sees a win.
constexpr float kPreference = 16;
constexpr float kWinPreference = 256;
// The doubt doubles for each unit by which the engine's logit is below this, up to a limit.
constexpr float kWinningLogit = 4;
constexpr float kMaxLog2Doubt = 6;
// An entry's cost is twice the doubt, or this if the engine sees a win.
constexpr float kSeesWin = 1;

}  // namespace

RootMove SecondOpinion::search(const Board& board, float nodes, std::exception_ptr& stop) {
  GomokuBoard own(board, rules_);
  std::vector<Cell> cells;
  own.list_moves(cells);
  if (cells.empty()) return {};
  GomokuSearch search(own, net_, scores_, [&](std::uint64_t done) {
    try {
      monitor_.check();
    } catch (...) {
      stop = std::current_exception();
    }
    return stop || static_cast<float>(done) > nodes;
  });
  std::vector<RootMove> moves = search.root_moves(cells);
  for (int depth = 1; depth < kMaxGomokuDepth && search.search_root(moves, 1, depth); ++depth) {
    if (is_decided(moves[0].value)) break;
  }
  return moves[0];
}

std::optional<Opinion> SecondOpinion::on(Board board, std::uint64_t key, float work) {
  std::optional<CostEntry> known = opinions_.find(~key);
  if (!known || (known->cost > kSeesWin && work > kWorkGrowth * known->work)) {
    board.is_turned = board.taken().parity() != 0;
    std::exception_ptr stop;
    const RootMove best =
        search(board, std::min(work * kEngineNodesPerNode, kMaxEngineNodes), stop);
    if (best.depth > 0) {
      const float shortfall = kWinningLogit - static_cast<float>(best.value) / kValuePerLogit;
      const float doubt = std::exp2(std::clamp(shortfall, 0.0F, kMaxLog2Doubt));
      // An opinion that was cut short is kept too, because a series of short runs would otherwise
      // never get past it. It is renewed sooner.
      known = {best.value >= kLeastWinValue ? kSeesWin : 2 * doubt, stop ? work / 2 : work,
               best.line[0]};
      opinions_.store(~key, *known);
    }
    if (stop) std::rethrow_exception(stop);
    if (best.depth == 0) return std::nullopt;
  }
  // Another position may have the same key.
  if (known->move == kNoCell || board.taken().has(known->move)) return std::nullopt;
  if (known->cost == kSeesWin) return {{known->move, kWinPreference, 1}};
  return {{known->move, kPreference, known->cost / 2}};
}

}  // namespace pencil::mnk
