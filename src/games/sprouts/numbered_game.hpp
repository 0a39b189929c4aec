// Sprouts with numbered spots, as the Game that people play. Engines play the reduced game of
// game.hpp, and this class reads their moves too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/sprouts/numbered/numbered_position.hpp"
#include "pencil/game.hpp"

namespace pencil::sprouts {

class NumberedSprouts {
 public:
  using Position = NumberedPosition;
  using Move = Curve;
  static constexpr Hooks kHooks{Hook::parse_move, Hook::pictures,   Hook::use_notation,
                                Hook::upgrade,    Hook::key,        Hook::bounded_moves,
                                Hook::is_over,    Hook::some_moves, Hook::estimate};

  // A position keeps the notation that it was read in, and its moves are in that notation too.
  void use_notation(Notation notation) { notation_ = notation; }
  static GameText upgrade(const GameText& old) { return upgrade_numbered_game(old); }

  [[nodiscard]] Position parse(std::string_view text, Play play = Play::normal) const {
    return parse_numbered(text, play, notation_);
  }
  static std::string print(const Position& position) { return position.text; }
  static std::string key(const Position& position);
  static std::string draw_text(const Position& position) { return position.map.text(); }
  static std::string draw_svg(const Position& position);

  // Both overloads list one curve for each distinct reduced result, and throw as Sprouts::moves
  // does.
  static void moves(const Position& position, std::vector<Curve>& curves);
  static void moves(const Position& position, std::vector<Curve>& curves, std::size_t memory,
                    detail::LimitMonitor& monitor);
  // Lists the distinct moves among the first curves, for a heuristic player.
  static void some_moves(const Position& position, std::vector<Curve>& curves, std::size_t count);
  static Position apply(const Position& position, const Curve& curve) {
    return position.after(curve);
  }
  static std::string print_move(const Position& position, const Curve& curve) {
    return position.print_move(curve);
  }
  static Curve parse_move(const Position& position, std::string_view text);

  static bool is_over(const Position& position) { return position.map.reduced().lands.empty(); }
  static Outcome final_outcome(const Position& /*position*/) { return Outcome::loss; }
  static float estimate(const Position& position);

  static void split(const Position& position, Sums& sums);
  static std::unique_ptr<Expander> make_expander(std::size_t memory);

 private:
  Notation notation_ = Notation::current;
};

static_assert(Decomposable<NumberedSprouts>);

}  // namespace pencil::sprouts
