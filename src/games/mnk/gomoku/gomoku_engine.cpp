// Chooses the root's moves, sizes the table, and runs iterative deepening on each thread.
#include "games/mnk/gomoku/gomoku_engine.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "core/os/threads.hpp"
#include "games/mnk/board/rules.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::mnk {

namespace {

// A short search gets a small table, which causes fewer page faults and cache misses.
constexpr double kTableBytesPerSecond = 16e6;
constexpr std::size_t kMaxScoreTableBytes = std::size_t{256} << 20U;
constexpr std::size_t kBytesPerEngineThread = std::size_t{1} << 20U;
// Once the result is decided, this many more depths look for a quicker win or a longer defence.
constexpr int kDepthsAfterResult = 4;

}  // namespace

double score_of_value(int value) {
  return 1 / (1 + std::exp(static_cast<double>(-value) / kValuePerLogit));
}

GomokuEngine::GomokuEngine(const Ruleset& rules, Resources resources)
    : rules_(rules), resources_(std::move(resources)) {
  const std::size_t most = resources_.memory / 4 / kBytesPerEngineThread + 1;
  resources_.threads = static_cast<unsigned>(std::clamp<std::size_t>(resources_.threads, 1, most));
}

void GomokuEngine::fit_table(const Limits& limits) {
  const std::size_t most = std::min(resources_.memory / 2, kMaxScoreTableBytes);
  const double wanted = limits.seconds.value_or(1) * resources_.threads * kTableBytesPerSecond;
  const std::size_t bytes = std::bit_floor(
      static_cast<std::size_t>(std::min(wanted + (1U << 16U), static_cast<double>(most))) + 8);
  if (!table_ || table_->bytes() < bytes) table_.emplace(bytes);
}

std::vector<Cell> GomokuEngine::root_cells(const Board& board, const EngineQuery& query) const {
  std::vector<Cell> allowed = query.candidates;
  if (allowed.empty()) Rules(rules_).moves(board, allowed);
  const GomokuBoard patterns(board, rules_);
  std::vector<Cell> cells;
  if (board.taken().none()) {
    cells = {board.shape().centre()};
  } else if (!patterns.has(board.mover(), makes::kFive)) {
    patterns.list_moves(cells);
  }
  std::erase_if(cells, [&](Cell cell) { return std::ranges::count(allowed, cell) == 0; });
  return cells.empty() ? allowed : cells;
}

EngineAnswer GomokuEngine::think(const Board& board, const EngineQuery& query) {
  detail::LimitMonitor monitor(query.limits);
  const std::vector<Cell> cells = root_cells(board, query);
  for (const Cell cell : cells) {
    if (board.after(cell, rules_).won) return {{{{cell}, kWinValue, 1}}};
  }
  fit_table(query.limits);
  std::atomic<bool> is_over = false;
  const auto must_stop = [&](std::uint64_t /*nodes*/) {
    try {
      monitor.check();
    } catch (const detail::Stopped&) {
      is_over = true;
    }
    return is_over.load();
  };
  // A forced move is searched only for its value.
  const int max_depth = std::min(query.max_depth, cells.size() == 1 ? 6 : kMaxGomokuDepth);
  EngineAnswer answer;
  run_threads(resources_.threads, [&](unsigned thread, const std::atomic<bool>& failed) {
    GomokuBoard own(board, rules_);
    NnueEvaluator net(shipped_nnue());
    GomokuSearch search(own, net, *table_,
                        [&](std::uint64_t nodes) { return failed || must_stop(nodes); });
    std::vector<RootMove> moves = search.root_moves(cells);
    const std::span best = std::span(moves).first(std::min(query.lines, moves.size()));
    for (int depth = 1 + static_cast<int>(thread % 2), decided = 0;
         depth <= max_depth && decided <= kDepthsAfterResult; ++depth) {
      if (!search.search_root(moves, query.lines, depth)) break;
      decided = std::ranges::all_of(best, is_decided, &RootMove::value) ? decided + 1 : 0;
      if (thread == 0 && query.on_depth) query.on_depth(best);
    }
    monitor.add_nodes(search.nodes());
    if (thread != 0) return;
    is_over = true;
    for (const RootMove& move : best) {
      if (answer.moves.empty() || move.depth > 0) answer.moves.push_back(move);
    }
  });
  answer.nodes = monitor.nodes();
  return answer;
}

}  // namespace pencil::mnk
