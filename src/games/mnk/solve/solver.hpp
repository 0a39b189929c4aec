// The m,n,k solver. It answers an empty board by an EmptyBoardProver where that succeeds, and any
// other position by a SearchPortfolio. It keeps its tables from one position to the next on the
// same board.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/mnk/board/rules.hpp"
#include "games/mnk/solve/empty_board_prover.hpp"
#include "games/mnk/solve/five_on_plane.hpp"
#include "games/mnk/solve/portfolio.hpp"
#include "pencil/hooks.hpp"

namespace pencil::mnk {

class Solver {
 public:
  static constexpr Hooks kHooks{Hook::possible_outcomes, Hook::certify, Hook::tasks,
                                Hook::checkpoint, Hook::join_peers};

  static std::vector<std::string> algorithms(const Rules& /*rules*/) {
    return {"dfpn", "alphabeta", "learning"};
  }

  Solver(const Rules& rules, const Resources& resources, std::string_view algorithm);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() = default;

  Answer<Cell> solve(const Board& board, detail::LimitMonitor& monitor);
  [[nodiscard]] std::vector<Outcome> possible_outcomes(const Board& board) const;
  void certify(const Board& board, const Claim& claim, Certificate& certificate,
               detail::LimitMonitor& monitor);
  detail::DistributedSearch* tasks(std::string_view setting);
  void join_peers(std::string_view bytes, detail::LimitMonitor& monitor);

  void save_checkpoint(detail::CheckpointWriter& writer) const;
  void restore_checkpoint(detail::CheckpointReader& reader);

 private:
  [[nodiscard]] bool has_theorems(const Board& board) const;
  Solution solve_anew(const Board& board, detail::LimitMonitor& monitor);
  std::optional<Solution> by_transposing(const Board& board);
  std::optional<Solution> by_smaller_boards(const Board& board, detail::LimitMonitor& monitor);
  std::optional<Solution> by_search(const Board& board, std::uint64_t nodes,
                                    detail::LimitMonitor& monitor);

  Rules rules_;
  std::size_t memory_;
  Workspace workspace_;
  EmptyBoardProver empty_boards_;
  std::map<std::string, Answer<Cell>> searched_boards_;  // The empty ones, by name.
  std::optional<SearchPortfolio> portfolio_;             // The last search.
  std::vector<PlanePart> plane_parts_;  // What is proved so far of five on the empty plane.
  Solution last_;
  std::uint64_t joined_table_ = 0;  // The serial in the last attack that this worker joined.
};

}  // namespace pencil::mnk
