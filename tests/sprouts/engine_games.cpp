// Lets an engine choose in the reduced game, and plays its moves in the numbered one.
#include "sprouts/engine_games.hpp"

#include "pencil/catalog.hpp"
#include "pencil/players.hpp"
#include "pencil/referee.hpp"

namespace pencil::test {

std::string engine_game(int spots, const std::string& player, std::uint64_t seed) {
  const auto reduced = make_game("sprouts");
  const auto numbered = make_game_for_play("sprouts", {});
  const auto engine = play::make_player(*reduced, player, {{1, std::size_t{64} << 20U}});
  play::Referee referee(*numbered, numbered->parse(std::to_string(spots)), seed);
  while (!referee.ending()) referee.play(referee.ask(*engine, {3600.0}, reduced.get()).move);
  return numbered->print(referee.position());
}

}  // namespace pencil::test
