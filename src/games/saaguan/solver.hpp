// Saaguan's solver: an AND/OR search with iterative deepening. It proves that one seat forces a win
// within a number of turns, against all other seats together, by trying every turn of every player.
//
// It has no transposition table, so a draw that depends on the path to a position cannot be used on
// another path. It can ignore repetition, because a shortest forced win repeats no position.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/saaguan/depth_store.hpp"
#include "games/saaguan/game.hpp"
#include "games/saaguan/rules/turn_generator.hpp"

namespace pencil::saaguan {

struct Saaguan;

class Solver {
 public:
  static constexpr Hooks kHooks{Hook::solve_move, Hook::set_depth, Hook::suggest, Hook::certify};

  static std::vector<std::string> algorithms(const GameRules& /*rules*/) { return {"deepening"}; }

  Solver(const Saaguan& game, const Resources& resources, std::string_view algorithm);

  void set_depth(std::optional<unsigned> turns) {
    depth_ = static_cast<int>(turns.value_or(default_depth_));
  }
  Answer<Turn> solve(const State& state, detail::LimitMonitor& monitor);
  Verdict solve_move(const State& state, const Turn& turn, detail::LimitMonitor& monitor);
  void certify(const State& state, const Claim& claim, Certificate& certificate,
               detail::LimitMonitor& monitor);
  [[nodiscard]] Turn suggest(const State& state) const;

 private:
  class StrategyWriter;

  // With `is_asked`, the user asked about this very position, so even a cheap result is stored.
  Answer<Turn> solve_for(int seat, const State& state, int max_turns, bool is_asked,
                         detail::LimitMonitor& monitor);
  std::optional<ForcedWin> find_win(const State& state, int turns, detail::LimitMonitor& monitor);
  // Makes the move generators that a search of this depth needs.
  void reserve_depth(int turns);
  bool forces_win(int seat, const State& state, int turns, detail::LimitMonitor& monitor,
                  Turn* best = nullptr);

  unsigned default_depth_;
  int depth_;
  Resources resources_;
  DepthStore store_;
  ForcedWin win_{};  // The win that was found last, which `certify` writes out.
  std::deque<TurnGenerator> generators_;  // One for each number of turns that are left.
};

// The whole game: its rules, its solver and its own players.
struct Saaguan : GameRules {
  using Solver = saaguan::Solver;
  static constexpr Hooks kHooks{
      Hook::parse_move,  Hook::describe,      Hook::pictures, Hook::view,     Hook::is_over,
      Hook::random_move, Hook::playout_moves, Hook::estimate, Hook::features, Hook::many_moves,
      Hook::narrate,     Hook::repetition,    Hook::players};

  // `depth` is used for a query that gives no depth.
  explicit Saaguan(const Ruleset& rules, unsigned depth = 3)
      : GameRules(rules), default_depth(depth) {}

  static std::vector<std::string> players() { return {"alphabeta", "best", "medium", "danger"}; }
  static std::unique_ptr<Strategy<State, Turn>> strategy(std::string_view name,
                                                         const PlayerSettings& settings);

  unsigned default_depth;
};

static_assert(Solving<Saaguan>);

}  // namespace pencil::saaguan
