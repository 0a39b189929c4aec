// Referee keeps a game in progress: whose turn it is, what has been played, and how it ended. It
// draws chance outcomes, and declares the draws that depend on history. Seat 0 is the player who
// moves first from the given start.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/any_game.hpp"

namespace pencil::play {

struct Ply {
  int seat;
  std::string move;
  std::vector<std::string> rolls{};  // The position after each chance event that followed.
  std::string story{};               // What happened, in words.
  Details details{};                 // Details of the chance events that were drawn from the seed.
};

struct Ending {
  std::optional<int> winner;  // None in a draw.
  std::string cause{};        // The reason, if the position does not show it.

  [[nodiscard]] bool is_forfeit() const { return winner && !cause.empty(); }
};

class Referee {
 public:
  // The game must outlive the referee. Throws InputError if `start` is a chance event.
  Referee(const AnyGame& game, const AnyPosition& start, std::uint64_t seed);

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  // Returns the start, and the position after each ply.
  [[nodiscard]] const std::vector<AnyPosition>& positions() const { return positions_; }
  [[nodiscard]] const AnyPosition& position() const { return positions_.back(); }
  [[nodiscard]] const std::vector<Ply>& plies() const { return plies_; }
  [[nodiscard]] int mover() const;
  [[nodiscard]] std::optional<Ending> ending() const;

  // Plays a move. Chance events take their outcomes from `rolls` while those last, and then from
  // the seed. If the move or an outcome is impossible, it throws InputError and changes nothing.
  const Ply& play(std::string_view move, std::span<const std::string> rolls = {});
  // Takes back the last ply, which must exist.
  void undo();
  // Makes the player to move lose, in a game for two.
  void forfeit(std::string cause);

  // Asks a player for the next move. Its random numbers depend only on the seed and the ply. If the
  // player was made for another form of the game, pass that as `its_game`; it must be able to parse
  // this game's positions.
  Decision ask(Player& player, const Limits& limits, const AnyGame* its_game = nullptr) const;

 private:
  [[nodiscard]] int relative_seat(int seat) const;
  [[nodiscard]] AnyPosition chance_outcome(const AnyPosition& position,
                                           const std::string& roll) const;

  const AnyGame* game_;
  std::uint64_t seed_;
  std::vector<AnyPosition> positions_;
  std::vector<GameStatus> statuses_;
  std::vector<Ply> plies_;
  std::optional<Ending> forfeit_;
};

}  // namespace pencil::play
