// Sprouts in normal play, as the Decomposable game that solvers and engines use. Its positions are
// reduced, and its independent parts are lands. numbered_game.hpp has the game that people play.
//
// The subfolders, each of which includes only those above it:
//   moves/     regions, canonical forms, lands and their moves
//   notation/  position strings and .spr files
//   net/       the network that predicts the nimbers of lands
//   fringes/   replacing small parts of a land by simpler equivalent ones
//   misere/    reduced canonical trees for misère play
//   numbered/  games with numbered spots, and their moves as players write them
//   drawing/   coordinates for spots and curves
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/sprouts/moves/evaluation.hpp"
#include "games/sprouts/moves/move_list.hpp"
#include "games/sprouts/numbered/numbered_position.hpp"
#include "pencil/game.hpp"

namespace pencil::sprouts {

class Sprouts {
 public:
  using Position = sprouts::Position;
  static constexpr Hooks kHooks{Hook::parse_move,    Hook::describe, Hook::print_part,
                                Hook::bounded_moves, Hook::is_over,  Hook::some_moves,
                                Hook::estimate,      Hook::features};

  using Move = LandMove;

  // Reads a position string or a numbered game. Throws InputError if a sign contradicts `play`.
  static Position parse(std::string_view text, Play play = Play::normal);
  static std::string print(const Position& position);
  static std::string describe(const Position& position);

  // Lists one move for each distinct result. Throws LimitError past kMaxListedMoves.
  static void moves(const Position& position, std::vector<Move>& moves);
  // This overload also throws detail::Stopped at a limit, or if the list and its text would need
  // more than `memory` bytes.
  static void moves(const Position& position, std::vector<Move>& moves, std::size_t memory,
                    detail::LimitMonitor& monitor);
  // Lists the first moves that are found, for a player that has no room or time for them all. There
  // are at most `count`, and at most 4,096.
  static void some_moves(const Position& position, std::vector<Move>& moves, std::size_t count);
  static Position apply(const Position& position, const Move& move);
  static bool is_over(const Position& position) { return position.lands.empty(); }
  static Outcome final_outcome(const Position& /*position*/) { return Outcome::loss; }

  // A move is named by the position that it leads to.
  static std::string print_move(const Position& position, const Move& move);
  static Move parse_move(const Position& position, std::string_view text);

  static float estimate(const Position& position) { return sprouts::estimate(position); }
  static void features(const Position& position, Features& features) {
    add_features(position, 0, features);
  }
  static void features(const Position& position, const Move& move, Features& features) {
    add_features(apply(position, move), 1, features);
  }

  static void split(const Position& position, Sums& sums);
  static std::string print_part(Key land);
  static std::unique_ptr<Expander> make_expander(std::size_t memory);
};

static_assert(Decomposable<Sprouts>);

}  // namespace pencil::sprouts
