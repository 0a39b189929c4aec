// Five in a row on the empty plane. X takes any cell, and the proof depends on O's reply.
//
// A near reply is an opening. Up to symmetry there are finitely many, and each is searched on an
// open range (board/board_range.hpp) with the two stones in its middle.
//
// All the distant replies have one proof. The plane is turned so that the reply lies on the left
// border or beyond, and X plays its second stone away from it. If O's second stone is near X's, X
// needs a win that allows one stone on the border. If it is not, O has two far stones, which is one
// too many for X's next quiet move. But far stones matter only by how many are in one line.
// If the two share a line, X blocks that line with pairs of cells next to them, and no other
// line meets it twice. So the two count as one. docs/proof-format.md has the whole argument.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/mnk/solve/solution.hpp"
#include "games/mnk/solve/workspace.hpp"

namespace pencil::mnk {

// The proof for one opening, or for all the distant replies.
struct PlanePart {
  BoardRange range;
  std::string statement;  // The last step, without the numbers of the wins' steps.
  std::vector<std::shared_ptr<const KeptWin>> wins;

  void write(Certificate& certificate, detail::LimitMonitor& monitor) const;
  void save(detail::CheckpointWriter& writer) const;
  static PlanePart restore(Workspace& workspace, detail::CheckpointReader& reader);
};

// Adds the missing parts to `parts`, which keeps them if a limit is reached. Returns nothing if the
// search gives up on some reply.
std::optional<Solution> solve_five_on_plane(std::vector<PlanePart>& parts, Workspace& workspace,
                                            detail::LimitMonitor& monitor);

// The part that covers every reply which is at least this far from X's stone, in rows or in
// columns.
constexpr int kDistantReply = 12;
std::optional<PlanePart> solve_distant_replies(Workspace& workspace, detail::LimitMonitor& monitor);
// The part for O's reply at `across` columns and `down` rows from X's stone, with across >= down.
std::optional<PlanePart> solve_opening(int across, int down, Workspace& workspace,
                                       detail::LimitMonitor& monitor);

}  // namespace pencil::mnk
