// Matches between engines, played on several threads. The same seed gives the same games on any
// number of threads, as long as no player runs out of time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/rating.hpp"
#include "pencil/referee.hpp"

namespace pencil::play {

struct Entrant {
  std::string spec;
  std::optional<double> seconds{};  // If set, it replaces the match's time for each move.
};

// Parses NAME or NAME@DURATION. Throws InputError.
Entrant parse_entrant(std::string_view text);

struct Match {
  std::vector<Entrant> entrants;
  // The openings are used in turn. Unless seats are fixed, each is played once in every rotation of
  // the seats.
  std::vector<AnyPosition> openings;
  // Random moves to play from the opening before the entrants take over.
  unsigned random_moves = 0;
  std::uint64_t games = 0;
  bool fixed_seats = false;
  PlayerSettings settings{};  // Its threads and memory are for the whole match.
  Limits limits{};            // Its time is for each move. Progress counts games as nodes.
  // This is called for each finished game, never concurrently. `seating` gives the entrant in each
  // seat.
  std::function<void(std::uint64_t index, const Referee& game, const std::vector<int>& seating)>
      on_game{};
  // Whether each game starts with Gomoku's swap2 opening. The first seat then places its first
  // three stones, and `seating` gives the entrants as they play on.
  bool swap2 = false;
  // With a test, the match ends as soon as that is decided. It needs two entrants who change seats.
  std::optional<Sprt> sprt{};
  // A game that has not ended after this many moves counts as a draw.
  std::optional<std::size_t> draw_after{};
};

struct Tally {
  std::uint64_t games = 0;
  std::uint64_t draws = 0;
  std::vector<std::uint64_t> wins;  // Each of these four lists has one element for each entrant.
  std::vector<std::uint64_t> forfeits;
  std::vector<std::string> last_forfeit;  // The cause of the entrant's last forfeit.
  std::vector<double> longest_move;       // The times are in seconds.
  std::uint64_t first_seat_wins = 0;
  std::optional<Stop> stop;  // If a limit stopped the match, only finished games count.
  double seconds = 0;
  double llr = 0;  // With a test, its log-likelihood ratio. It stays once the test is decided.

  // Returns an entrant's score. The point for a draw is shared equally.
  [[nodiscard]] Score score(std::size_t entrant) const;
};

// Both throw InputError if the entrants do not fill the game's seats.
void require_full_seats(const AnyGame& game, const std::vector<Entrant>& entrants);
Tally run_match(const AnyGame& game, const Match& match);

}  // namespace pencil::play
