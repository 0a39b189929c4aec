// The command `play`: it starts or loads a game, assigns the seats, and runs a TerminalGame.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cli/console.hpp"
#include "cli/terminal_game.hpp"
#include "core/text/text.hpp"
#include "play/swap2.hpp"

namespace pencil::cli {

namespace {

play::Record new_record(const Arguments& arguments) {
  if (!arguments.has("GAME")) throw InputError("play needs a GAME, or --load FILE");
  auto game = arguments.game_for_play();
  // Without --seed, each game gets a new random seed.
  const std::uint64_t seed =
      arguments.has("seed") ? arguments.resources().seed : std::random_device()();
  play::Referee referee(*game, game->parse(arguments.position()), seed);
  return {arguments.rules, {}, std::move(game), std::move(referee)};
}

std::vector<play::Entrant> assign_seats(const std::vector<play::Entrant>& chosen,
                                        const play::Record& record) {
  std::vector<play::Entrant> entrants = chosen;
  for (std::size_t seat = 0; chosen.empty() && seat < record.players.size(); ++seat) {
    // A file from someone else must not be able to run a program.
    if (lower_case(record.players[seat]).starts_with("gomocup")) {
      throw InputError(fmt::format(
          "the record names the outside engine {}; to run it, name the players with --players",
          quote(record.players[seat])));
    }
    entrants.push_back({record.players[seat]});
  }
  if (entrants.empty()) {
    entrants.resize(record.game->seats(), {"best"});
    entrants[0] = {std::string(kHuman)};
  }
  play::require_full_seats(*record.game, entrants);
  for (play::Entrant& entrant : entrants) {
    if (is_human(entrant.spec)) entrant.spec.replace(0, kHuman.size(), kHuman);
  }
  return entrants;
}

Status run_play(const Arguments& arguments) {
  play::Record record =
      arguments.has("load") ? chosen_record(arguments, "load") : new_record(arguments);
  const std::vector<play::Entrant> chosen = chosen_entrants(arguments);
  std::vector<play::Entrant> entrants = assign_seats(chosen, record);
  // The path is checked now, so that a bad one cannot lose a long game at its end.
  if (arguments.has("save"))
    play::require_record_path(arguments.get("save"), record.referee, record.rules);
  if (arguments.has("swap2")) play::require_swap2(*record.game, record.referee.position());
  const auto& toss = find_game(record.game->name()).manners.toss;
  // Lots are drawn only if the user has not assigned the seats.
  if (toss && !arguments.has("load") && chosen.empty()) {
    Random random(record.referee.seed(), ~std::uint64_t{0});
    const Roll<bool> swaps = toss(random);
    if (swaps.position) std::ranges::reverse(entrants);
    if (!arguments.has("json")) print_line(swaps.story);
  }
  return TerminalGame(arguments, std::move(record), std::move(entrants)).run();
}

}  // namespace

Command play_command() {
  return {"play",
          "Play a game in the terminal",
          {optional_game_operand(), position_operand()},
          with_players({{"load", "FILE", "Resume a saved game"},
                        {"save", "FILE",
                         "Save the game when it ends or is left; as .sgf or .psq by its name"},
                        swap2_flag()}),
          {"play mnk 15,15,5 --players human,medium", "play sprouts 5 --players perfect,human",
           "play saaguan --seats 3 --players human,danger,best", "play --load game.txt"},
          run_play,
          false,
          {"quiet"}};
}

}  // namespace pencil::cli
