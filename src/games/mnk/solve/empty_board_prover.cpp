// Runs each method's search, and writes its certificate.
#include "games/mnk/solve/empty_board_prover.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/mnk/solve/portfolio.hpp"
#include "games/mnk/solve/range_search.hpp"
#include "games/mnk/solve/tiling_search.hpp"
#include "games/mnk/theorems/pairing.hpp"
#include "games/mnk/theorems/partition.hpp"

namespace pencil::mnk {

namespace {

// The nodes allowed for each tile of a strip. A finite board can also be searched whole, so its
// tiles get few.
constexpr std::uint64_t kTileNodes = 1'000'000'000;
constexpr std::uint64_t kTrialTileNodes = 10'000;

std::string repeating_step(detail::LimitMonitor& monitor) {
  std::string text = fmt::format("repeating {}", kPeriod);
  for (const auto& [first, second] : find_repeating_pairing(monitor)) {
    text += fmt::format(" {},{},{},{}", first / kPeriod, first % kPeriod,
                        wrapped_step(first / kPeriod, second / kPeriod),
                        wrapped_step(first % kPeriod, second % kPeriod));
  }
  return text;
}

}  // namespace

std::optional<Solution> EmptyBoardProver::by_theorem(const Board& board,
                                                     detail::LimitMonitor& monitor) {
  const auto answer = theorems_.prove(board.shape(), monitor);
  if (!answer) return std::nullopt;
  const Outcome outcome = answer->verdict.outcome;
  return {{*answer, [this, board, outcome](Certificate& certificate, detail::LimitMonitor& limits) {
             prove_theorem(board, outcome == Outcome::win, certificate, limits);
             if (outcome == Outcome::draw) certificate.add("stealing");
           }}};
}

// It uses the checker's rule for the theorem, or a short search where the checker has none.
void EmptyBoardProver::prove_theorem(const Board& board, bool wins, Certificate& certificate,
                                     detail::LimitMonitor& monitor) {
  const Shape& shape = board.shape();
  if (!shape.is_cube() && shape.k >= kMinRepeatingK && shape.k <= shape.sides().second)
    return void(certificate.add(repeating_step(monitor)));
  // That leaves k = 3 on a strip that is too narrow for X.
  if (shape.is_infinite() && !wins)
    return prove_tiling(tiling_of(shape, kTileNodes, monitor).value(), certificate, monitor);
  // On a strip, that win may take more than three moves, and so does not simply carry.
  if (shape.is_infinite() && shape.k == 3 && shape.sides().first != kInfiniteSide && !rules_.weak) {
    const BoardRange range = open_range(shape);
    return certify_range(range, Board(range.outer), workspace_, certificate, monitor);
  }
  std::optional<Shape> source = theorems_.source(shape);
  const bool from_centre = wins && !source;
  // With k up to 3, X wins in k moves near the first, so a small board is enough.
  if (from_centre && shape.is_infinite())
    source = Shape::rectangle(std::min(shape.sides().first, 7), 7, shape.k);
  if (source) certificate.add("carry " + source->name());
  const Board proved = source ? Board(*source) : board;
  const bool strong = wins && !source && !rules_.weak;
  workspace_.backend_for(proved).certify(
      proved, {wins, from_centre ? proved.shape().centre() : kNoCell, {kX, strong, false, wins}},
      certificate, monitor);
}

Solution EmptyBoardProver::blocked(const Shape& shape, const std::string& reason,
                                   decltype(Solution::prove) prove) const {
  return {theorems_.no_line(shape, Basis::search, reason),
          [prove = std::move(prove), is_draw = !rules_.weak](Certificate& certificate,
                                                             detail::LimitMonitor& monitor) {
            prove(certificate, monitor);
            if (is_draw) certificate.add("stealing");
          }};
}

const std::optional<Tiling>& EmptyBoardProver::tiling_of(const Shape& infinite, std::uint64_t nodes,
                                                         detail::LimitMonitor& monitor) {
  const std::pair key(infinite.name(), nodes);
  if (const auto known = tilings_.find(key); known != tilings_.end()) return known->second;
  const auto solve_tile = [&](const Tiling& tiling) {
    return workspace_.unless_failed(fmt::format("{} in {}", tiling.step(), nodes), [&] {
      const detail::LimitMonitor::Stage stage(monitor, "the tile " + tiling.tile.name(), 0, 1);
      const auto answer = SearchPortfolio(tiling.board(), {.weak = true}, false)
                              .run(workspace_.backend_for(tiling), nodes, monitor);
      return answer && answer->verdict.outcome == Outcome::loss;
    });
  };
  std::optional<Tiling> found =
      workspace_.unless_failed(fmt::format("tiling {} in {}", key.first, nodes),
                               [&] { return find_tiling(infinite, solve_tile, monitor); });
  return tilings_[key] = std::move(found);
}

void EmptyBoardProver::prove_tiling(const Tiling& tiling, Certificate& certificate,
                                    detail::LimitMonitor& monitor) {
  certificate.add(tiling.step());
  workspace_.backend_for(tiling).certify(
      tiling.board(), {false, kNoCell, {kX, false, false, false}}, certificate, monitor);
}

std::optional<Solution> EmptyBoardProver::by_tiling(const Shape& shape,
                                                    detail::LimitMonitor& monitor) {
  const std::optional<Shape> infinite = plan_tiling(shape);
  if (!infinite) return std::nullopt;
  const auto& found =
      tiling_of(*infinite, shape.is_infinite() ? kTileNodes : kTrialTileNodes, monitor);
  if (!found) return std::nullopt;
  const Tiling& tiling = *found;
  return blocked(
      shape,
      fmt::format("a tiling by {}x{} tiles, each of which O holds, blocks every line of {}",
                  tiling.tile.rows, tiling.tile.columns, infinite->name()),
      [this, tiling](Certificate& certificate, detail::LimitMonitor& limits) {
        prove_tiling(tiling, certificate, limits);
      });
}

std::optional<Solution> EmptyBoardProver::by_partition(const Board& board,
                                                       detail::LimitMonitor& monitor) {
  const auto groups =
      board.shape().is_cube() ? find_partition(*board.geometry, monitor) : std::nullopt;
  if (!groups) return std::nullopt;
  return blocked(board.shape(), "pairs and small grids, each of which O holds, block every line",
                 [step = groups_step(*groups, board.shape())](
                     Certificate& certificate, detail::LimitMonitor&) { certificate.add(step); });
}

std::optional<Solution> EmptyBoardProver::by_range(const Shape& shape,
                                                   detail::LimitMonitor& monitor) {
  auto won = std::ranges::find_if(won_ranges_, [&](const auto& one) { return one.covers(shape); });
  if (won == won_ranges_.end()) {
    const std::optional<BoardRange> range = plan_range(shape, workspace_.plan_for(shape));
    const auto search = [&] {
      return search_range(*range, Board(range->outer), workspace_, monitor);
    };
    if (!range || !workspace_.unless_failed(range->name(), search)) return std::nullopt;
    won = won_ranges_.insert(won, *range);
  }
  const std::string reason = fmt::format("one proof covers every board from {} to {}",
                                         won->inner.name(), won->largest().name());
  // The proof starts in the middle of the inner board, which can be put on any board's centre.
  const auto move = shape.is_infinite() ? std::nullopt : std::optional(shape.centre());
  return {{{{Outcome::win, {}, Basis::search, reason}, move},
           [this, range = *won](Certificate& certificate, detail::LimitMonitor& limits) {
             certify_range(range, Board(range.outer), workspace_, certificate, limits);
           }}};
}

}  // namespace pencil::mnk
