// Presents Saaguan's rules, notation, pictures and evaluation through Pencil's Game concepts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/saaguan/rules/notation.hpp"
#include "games/saaguan/view/picture.hpp"
#include "pencil/game.hpp"

namespace pencil::saaguan {

class GameRules {
 public:
  using Position = State;
  using Move = Turn;

  // Random playouts are cut off after this many turns, because longer ones say little.
  static constexpr std::size_t kPlayoutMoves = 6;
  static constexpr bool kManyMoves = true;

  explicit GameRules(const Ruleset& rules);
  [[nodiscard]] const Board& board() const { return *board_; }

  [[nodiscard]] State parse(std::string_view text) const { return parse_state(*board_, text); }
  static std::string print(const State& state) { return print_state(state); }
  static std::string describe(const State& state);
  static std::string draw_text(const State& state) { return state_text(state); }
  static std::string draw_svg(const State& state) { return state_svg(state); }
  static Picture view(const State& state, const View& view, detail::LimitMonitor& monitor);

  // Lists one turn for each distinct position that can result.
  static void moves(const State& state, std::vector<Turn>& turns);
  // Returns a random turn. It favours advances, so that robots enter the arena.
  static Turn random_move(const State& state, Random& random);
  static State apply(State state, const Turn& turn);
  static std::string print_move(const State& state, const Turn& turn) {
    return print_turn(state, turn);
  }
  static Turn parse_move(const State& state, std::string_view text) {
    return parse_turn(state, text);
  }
  static std::string narrate(const State& state, const Turn& turn) {
    return chain_text(state, turn);
  }

  [[nodiscard]] int seats() const { return board_->seats; }
  static int mover(const State& state) { return state.mover; }
  static bool is_over(const State& state) { return state.is_over(); }
  static std::optional<int> winner(const State& state);
  static Outcome final_outcome(const State& state);
  static Repetition repetition(const State& state);

  static float estimate(const State& state);
  static void features(const State& state, Features& features);
  static void features(const State& state, const Turn& turn, Features& features);

 private:
  const Board* board_;
};

static_assert(Multiplayer<GameRules> && Learnable<GameRules>);

}  // namespace pencil::saaguan
