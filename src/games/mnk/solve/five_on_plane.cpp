// Lays out each of O's replies on a board of 32 by 32, searches it, and keeps its proof packed.
#include "games/mnk/solve/five_on_plane.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>
#include <vector>

#include "games/mnk/solve/range_search.hpp"
#include "pencil/random.hpp"

namespace pencil::mnk {

namespace {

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

std::shared_ptr<const KeptWin> find_distant_win(const BoardRange& range, const Board& board,
                                                Workspace& workspace,
                                                detail::LimitMonitor& monitor) {
  if (!workspace.prover_for(range).search(board, kX, kMaxDistantNodes, monitor).result)
    return nullptr;
  return workspace.keep_win(range, board, monitor);
}

std::optional<PlanePart> try_distant_replies(Workspace& workspace, Random& random,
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
  std::vector wins{find_distant_win(narrow, board, workspace, monitor)};
  if (!wins[0]) return {};
  // A cell that has no win of its own may still be left free by a later win.
  Cells failed;
  for (Cells open = wins[0]->needed_cells(); open.any();) {
    std::vector<Cell> cells;
    (open - failed).for_each([&](Cell cell) { cells.push_back(cell); });
    if (cells.empty()) return {};
    board.stones[kO] = Cells::of(random.pick(cells));
    if (auto win = find_distant_win(range, board, workspace, monitor)) {
      open &= wins.emplace_back(std::move(win))->needed_cells();
    } else {
      failed |= board.stones[kO];
    }
  }
  return {{range,
           fmt::format("distant {} {} by", range.outer.name(first), range.outer.name(second)),
           wins}};
}

}  // namespace

void PlanePart::write(Certificate& certificate, detail::LimitMonitor& monitor) const {
  certificate.add(range.name());
  std::string step = statement;
  for (const auto& win : wins) step += fmt::format(" {}", win->write(certificate, monitor));
  certificate.add(step);
}

void PlanePart::save(detail::CheckpointWriter& writer) const {
  writer.record(range);
  writer.text(statement);
  writer.number(wins.size());
  for (const auto& win : wins) win->save(writer);
}

// Only the first win against distant replies needs clear columns.
PlanePart PlanePart::restore(Workspace& workspace, detail::CheckpointReader& reader) {
  PlanePart part{reader.record<BoardRange>(), reader.text(), {}};
  BoardRange range = part.range;
  range.clear_columns = range.far_stones > 0 ? kPairsReach : 0;
  for (std::uint64_t left = reader.number(); left > 0; --left)
    part.wins.push_back(workspace.restore_win(std::exchange(range, part.range), reader));
  return part;
}

std::optional<PlanePart> solve_opening(int across, int down, Workspace& workspace,
                                       detail::LimitMonitor& monitor) {
  // With an odd number of rows, stones in the middle row keep their symmetry.
  const int rows = down == 0 ? kInnerSide - 1 : kInnerSide;
  const BoardRange range = range_with_rows(rows);
  const Cell first = inner_cell((rows + down) / 2, (kInnerSide + across) / 2);
  const Cell reply = first - down * kMaxSide - across;
  Board board(range.outer);
  board.stones[kX].add(first);
  board.stones[kO].add(reply);
  if (!search_range(range, board, workspace, monitor)) return {};
  const auto win = workspace.keep_win(range, board, monitor);
  workspace.drop_tables();
  return {{range,
           fmt::format("opening {} {} by", range.outer.name(first), range.outer.name(reply)),
           {win}}};
}

// A stone of O's near the border shares lines with the distant one, so it has no proof of its own.
// A try fails if all its wins need such a cell. Each takes the cells in another order.
std::optional<PlanePart> solve_distant_replies(Workspace& workspace,
                                               detail::LimitMonitor& monitor) {
  constexpr int kTries = 10;
  std::optional<PlanePart> part;
  Random random(1);
  for (int tries = 0; tries < kTries && !part; ++tries) {
    workspace.drop_tables();
    part = try_distant_replies(workspace, random, monitor);
  }
  workspace.drop_tables();
  return part;
}

std::optional<Solution> solve_five_on_plane(std::vector<PlanePart>& parts, Workspace& workspace,
                                            detail::LimitMonitor& monitor) {
  std::vector<std::pair<int, int>> openings;
  for (int across = 1; across < kDistantReply; ++across) {
    for (int down = 0; down <= across; ++down) openings.emplace_back(across, down);
  }
  while (parts.size() <= openings.size()) {
    const std::size_t done = parts.size();
    const detail::LimitMonitor::Stage stage(
        monitor,
        done == 0 ? "distant replies" : fmt::format("opening {} of {}", done, openings.size()),
        done, openings.size() + 1);
    std::optional<PlanePart> part =
        done == 0 ? solve_distant_replies(workspace, monitor)
                  : solve_opening(openings[done - 1].first, openings[done - 1].second, workspace,
                                  monitor);
    if (!part) return std::nullopt;
    parts.push_back(*std::move(part));
  }
  const std::string reason = fmt::format(
      "two distant stones count as one, so {} openings and one more proof cover all of O's replies",
      parts.size() - 1);
  return {{{{Outcome::win, {}, Basis::search, reason}},
           [parts](Certificate& certificate, detail::LimitMonitor& limits) {
             for (const PlanePart& part : parts) part.write(certificate, limits);
             certificate.add("plane");
           }}};
}

}  // namespace pencil::mnk
