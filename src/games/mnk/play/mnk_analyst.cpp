// Converts between cells and their names, and gives each kind of win its share of the limits.
#include "games/mnk/play/mnk_analyst.hpp"

#include <algorithm>

#include "games/mnk/gomoku/gomoku_engine.hpp"
#include "games/mnk/play/engine_player.hpp"
#include "games/mnk/solve/win_search.hpp"

namespace pencil::mnk {

namespace {

constexpr int kDefenceDepth = 6;
constexpr std::size_t kMaxWinTableBytes = std::size_t{64} << 20U;

std::vector<std::string> names_of(const std::vector<Cell>& cells, const Shape& shape) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(shape.name(cell));
  return names;
}

std::vector<RatedMove> rated_moves(std::span<const RootMove> moves, const Shape& shape) {
  std::vector<RatedMove> rated;
  for (const RootMove& move : moves) {
    if (move.depth > 0) rated.push_back({names_of(move.line, shape), score_of_value(move.value)});
  }
  return rated;
}

class MnkAnalyst final : public Analyst {
 public:
  MnkAnalyst(const Ruleset& rules, const Resources& resources)
      : rules_(rules), resources_(resources), engine_(rules, resources) {}

  std::optional<std::vector<RatedMove>> rate(const AnyPosition& position,
                                             const RatingQuery& query) override {
    const auto& board = std::any_cast<const Board&>(position);
    const Shape& shape = board.shape();
    if (!GomokuBoard::supports(shape, rules_)) return std::nullopt;
    EngineQuery own{query.limits, query.lines};
    for (const std::string& move : query.candidates)
      own.candidates.push_back(shape.parse_cell(move));
    if (query.on_depth)
      own.on_depth = [&](std::span<const RootMove> best) {
        query.on_depth(rated_moves(best, shape));
      };
    return rated_moves(engine_.think(board, own).moves, shape);
  }

  std::optional<ForcedWin> quickest_win(const AnyPosition& position,
                                        const WinQuery& query) override {
    const auto& board = std::any_cast<const Board&>(position);
    const Side attacker = query.is_for_mover ? board.mover() : other(board.mover());
    if (board.shape().is_infinite() || !rules_.scores(attacker)) return std::nullopt;
    const std::size_t bytes = std::min(resources_.memory / 2, kMaxWinTableBytes);
    WinSearch search(board, rules_, attacker,
                     query.nodes ? std::min<std::uint64_t>(bytes, *query.nodes * 32) : bytes);
    detail::LimitMonitor monitor(query.limits);
    ForcedWin win;
    int most = WinSearch::kAnyLength;
    // Each kind includes those before it, and only has to beat their quickest win.
    for (const WinKind kind : {WinKind::fours, WinKind::threats, WinKind::any}) {
      if (kind > query.kind) break;
      try {
        std::optional<detail::LimitMonitor::Allowance> allowance;
        if (query.nodes) allowance.emplace(monitor, *query.nodes);
        if (const auto length = search.quickest(kind, most, monitor)) {
          allowance.reset();
          win.line = names_of(search.line(kind, *length, monitor), board.shape());
          most = *length - 1;
        }
        win.is_exhaustive = kind == query.kind;
      } catch (const detail::LimitMonitor::Allowance::Spent&) {
        break;
      } catch (const detail::Stopped& stopped) {
        win.stop = stopped.why();
        break;
      }
    }
    win.nodes = monitor.nodes();
    win.seconds = monitor.seconds();
    return win;
  }

  std::optional<std::string> defence(const AnyPosition& position, const Limits& limits) override {
    const auto& board = std::any_cast<const Board&>(position);
    Random random(0);
    MoveContext context(limits, random);
    const Resources small = resources_.with(1, kLeastMemory);
    return board.shape().name(
        make_engine_player(rules_, small, kDefenceDepth)->choose(board, context).move);
  }

 private:
  Ruleset rules_;
  Resources resources_;
  GomokuEngine engine_;
};

}  // namespace

std::unique_ptr<Analyst> make_analyst(const Ruleset& rules, const Resources& resources) {
  return std::make_unique<MnkAnalyst>(rules, resources);
}

}  // namespace pencil::mnk
