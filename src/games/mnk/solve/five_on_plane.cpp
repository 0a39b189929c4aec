// Lays out each of O's replies on a board of 32 by 32, searches it, and keeps its proof packed.
#include "games/mnk/solve/five_on_plane.hpp"

#include <fmt/format.h>

#include <memory>
#include <vector>

#include "games/mnk/solve/range_search.hpp"
#include "pencil/random.hpp"

namespace pencil::mnk {

namespace {

using ProofWriter = decltype(Solution::prove);

constexpr int kBorderDepth = 4;
constexpr int kInnerSide = kMaxSide - 2 * kBorderDepth;
// The pairs that block the line of two stones lie within this many cells of the first.
constexpr int kPairsReach = 6;
// Each win against a distant reply takes about 10,000 nodes at most. A search that has no proof may
// never give up, so it is stopped here.
constexpr std::uint64_t kMaxDistantNodes = 30'000;

BoardRange range_with_rows(int rows) {
  return {Shape::rectangle(rows, kInnerSide, 5),
          Shape::rectangle(rows + 2 * kBorderDepth, kMaxSide, 5), true};
}

Cell inner_cell(int row, int column) {
  return (row + kBorderDepth) * kMaxSide + column + kBorderDepth;
}

std::shared_ptr<const KeptWin> try_briefly(const BoardRange& range, const Board& board,
                                           Workspace& workspace, detail::LimitMonitor& monitor) {
  if (!workspace.prover_for(range).search(board, kX, kMaxDistantNodes, monitor).result)
    return nullptr;
  return workspace.keep_win(range, board, monitor);
}

ProofWriter try_distant_replies(Workspace& workspace, Random& random,
                                detail::LimitMonitor& monitor) {
  BoardRange range = range_with_rows(kInnerSide);
  range.far_stones = 1;
  const Cell first = inner_cell(kInnerSide / 2, kDistantReply - 1);
  const Cell second = first + kMaxSide + 1;
  Board board(range.outer);
  board.stones[kX] = Cells::of(first) | Cells::of(second);

  // The first win is for a second reply that is far too, so it leaves room for the pairs.
  BoardRange narrow = range;
  narrow.clear_columns = kPairsReach;
  std::vector wins{try_briefly(narrow, board, workspace, monitor)};
  if (!wins[0]) return {};
  // A cell that has no win of its own may still be left free by a later win.
  Cells failed;
  for (Cells open = wins[0]->needed_cells(); open.any();) {
    std::vector<Cell> cells;
    (open - failed).for_each([&](Cell cell) { cells.push_back(cell); });
    if (cells.empty()) return {};
    board.stones[kO] = Cells::of(random.pick(cells));
    if (auto win = try_briefly(range, board, workspace, monitor)) {
      open &= wins.emplace_back(std::move(win))->needed_cells();
    } else {
      failed |= board.stones[kO];
    }
  }
  return [=](Certificate& certificate, detail::LimitMonitor& limits) {
    certificate.add(range.name());
    std::string step =
        fmt::format("distant {} {} by", range.outer.name(first), range.outer.name(second));
    for (const auto& win : wins) step += fmt::format(" {}", win->write(certificate, limits));
    certificate.add(step);
  };
}

}  // namespace

ProofWriter solve_opening(int across, int down, Workspace& workspace,
                          detail::LimitMonitor& monitor) {
  // With an odd number of rows, stones in the middle row keep their symmetry.
  const int rows = down == 0 ? kInnerSide - 1 : kInnerSide;
  const BoardRange range = range_with_rows(rows);
  const Cell first = inner_cell((rows + down) / 2, (kInnerSide + across) / 2);
  const Cell reply = first - down * kMaxSide - across;
  Board board(range.outer);
  board.stones[kX].add(first);
  board.stones[kO].add(reply);
  workspace.drop_tables();
  if (!search_range(range, board, workspace, monitor)) return {};
  const auto win = workspace.keep_win(range, board, monitor);
  return [=](Certificate& certificate, detail::LimitMonitor& limits) {
    certificate.add(range.name());
    const Certificate::Step step = win->write(certificate, limits);
    certificate.add(
        fmt::format("opening {} {} by {}", range.outer.name(first), range.outer.name(reply), step));
  };
}

// A stone of O's near the border shares lines with the distant one, so it has no proof of its own.
// A try fails if all its wins need such a cell. Each takes the cells in another order.
ProofWriter solve_distant_replies(Workspace& workspace, detail::LimitMonitor& monitor) {
  constexpr int kTries = 10;
  ProofWriter writer;
  Random random(1);
  for (int tries = 0; tries < kTries && !writer; ++tries) {
    workspace.drop_tables();
    writer = try_distant_replies(workspace, random, monitor);
  }
  return writer;
}

std::optional<Solution> solve_five_on_plane(Workspace& workspace, detail::LimitMonitor& monitor) {
  std::vector parts{solve_distant_replies(workspace, monitor)};
  for (int across = 1; across < kDistantReply; ++across) {
    for (int down = 0; down <= across && parts.back(); ++down)
      parts.push_back(solve_opening(across, down, workspace, monitor));
  }
  if (!parts.back()) return std::nullopt;
  workspace.drop_tables();
  const std::string reason = fmt::format(
      "two distant stones count as one, so {} openings and one more proof cover all of O's replies",
      parts.size() - 1);
  return {{{{Outcome::win, {}, Basis::search, reason}},
           [parts](Certificate& certificate, detail::LimitMonitor& limits) {
             for (const ProofWriter& write : parts) write(certificate, limits);
             certificate.add("plane");
           }}};
}

}  // namespace pencil::mnk
