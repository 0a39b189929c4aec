// Finds the outcome of one position with a portfolio of searches. The outcome is two questions,
// because either player may be the one who can force a line. For each question, three df-pn
// searches take turns in ever longer rounds:
//
//   threats  The attacker makes only threats. It is quick, but can only answer yes. Each time it
//            fails, it starts again with one more quiet move allowed first.
//   weak     Maker-Breaker: the defender's lines do not count, which allows the most pruning. It
//            can only answer no, unless that is the game being played.
//   full     The actual rules. It starts once the weak search has failed.
//
// If the SearchPlan allows, the guided searches run first in each round. One whose estimated proof
// is within reach gets nearly all the nodes. While there is none, all searches share alike.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/mnk/solve/backend.hpp"
#include "pencil/result.hpp"

namespace pencil::mnk {

class SearchPortfolio {
 public:
  // The game must not be over. `mover_is_safe` says that strategy stealing applies, so the opponent
  // cannot force a line.
  SearchPortfolio(Board board, const Ruleset& rules, bool mover_is_safe);

  // Returns nothing if it has searched `nodes` without an answer. Throws detail::Stopped at a
  // limit.
  std::optional<Answer<Cell>> run(SolverBackend& backend, std::uint64_t nodes,
                                  detail::LimitMonitor& monitor);

  // Replaces the best move of the answer with another that keeps the outcome.
  void prefer_move(Cell move);
  // Writes the proof of the answer that `run` has given.
  void certify(SolverBackend& backend, Certificate& certificate,
               detail::LimitMonitor& monitor) const;

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] std::vector<Outcome> possible_outcomes() const;
  // Whether X has been proved to win the weak game, or to lose it.
  [[nodiscard]] std::optional<bool> weak_result() const { return weak_result_; }

 private:
  // The state of the question whether one side can force a line.
  struct SideState {
    std::optional<GoalResult> result;
    // The estimated cost of each GuidedSearch. It is empty once that search has given up.
    std::array<std::optional<float>, 2> guided_costs;
    bool try_threats = true;
    int quiet_moves = 0;  // The quiet moves that the search by threats may now start with.
    bool try_weak = true;
    bool has_no_run = true;  // Whether it has no k in a row, of any length.
  };

  // Whether the weak and full searches should now work on this side's question. The mover's
  // question comes first.
  [[nodiscard]] bool is_due(Side side) const;
  [[nodiscard]] bool wants_guided(Side side, GuidedSearch guided) const;
  // Where the mover has little potential, df-pn finds wins sooner than the attack does, and at
  // k = 4 also defences sooner than the breaker does.
  [[nodiscard]] bool suits_board(GuidedSearch guided) const;
  // Whether this search is the one of its kind that looks cheapest, and has a proof within reach.
  [[nodiscard]] bool is_promising(Side side, GuidedSearch guided, std::uint64_t nodes) const;
  [[nodiscard]] bool has_promising_search(std::uint64_t nodes) const;
  [[nodiscard]] const std::optional<float>& cost_of(Side side, GuidedSearch guided) const {
    return sides_[side].guided_costs[static_cast<int>(guided)];
  }
  // Returns the nodes that it leaves for the other searches in this round.
  std::uint64_t search_guided(SolverBackend& backend, std::uint64_t nodes,
                              detail::LimitMonitor& monitor);
  void search_threats(Side side, SolverBackend& backend, std::uint64_t nodes,
                      detail::LimitMonitor& monitor);
  void search_fully(Side side, SolverBackend& backend, std::uint64_t nodes,
                    detail::LimitMonitor& monitor);
  [[nodiscard]] std::optional<Answer<Cell>> answer() const;

  Board board_;
  Ruleset rules_;
  bool mover_is_safe_;
  bool favours_attack_;
  std::array<SideState, 2> sides_;
  std::optional<bool> weak_result_;
};

}  // namespace pencil::mnk
