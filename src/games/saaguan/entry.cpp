// Implements Saaguan's entry in the list of games, with its rule flags.
#include "games/saaguan/entry.hpp"

#include <fmt/format.h>

#include <array>

#include "core/text/text.hpp"
#include "games/saaguan/solver.hpp"
#include "games/saaguan/view/presenter.hpp"
#include "pencil/adapter.hpp"

namespace pencil::saaguan {

namespace {

struct Switch {
  const char* name;
  bool Ruleset::*field;
  const char* help;
};

constexpr std::array<Switch, 19> kSwitches{{
    {"dark-corridor", &Ruleset::dark_corridor, "a robot in the corridor sends no beam"},
    {"open-corridor", &Ruleset::open_corridor, "a robot in the corridor takes hits"},
    {"retreat", &Ruleset::retreat, "a robot may go back into the corridor"},
    {"separate-beams", &Ruleset::separate_beams, "beams of different enemies do not add up"},
    {"no-suicide", &Ruleset::no_suicide, "no robot may advance to its own shutdown"},
    {"face-arena", &Ruleset::face_arena, "a new robot must face a cell of the arena"},
    {"free-pass", &Ruleset::free_pass, "a player may always pass"},
    {"transparent-locks", &Ruleset::transparent_locks, "a beam hits a locked robot and goes on"},
    {"leave-board", &Ruleset::leave_board, "a robot may advance off the board, into the hand"},
    {"mover-scores", &Ruleset::mover_scores, "the mover scores any shutdown that it has a beam in"},
    {"mover-loses-ties", &Ruleset::mover_loses_ties,
     "the mover comes last in a tie for a point or a win"},
    {"win-at-turn-end", &Ruleset::win_at_turn_end, "wins are checked only at the end of a turn"},
    {"target-for-two", &Ruleset::target_for_two, "the target score also wins with two players"},
    {"count-remaining", &Ruleset::count_remaining, "the last two players win as in a game for two"},
    {"strict-idle", &Ruleset::strict_idle,
     "every turn that brings no robot into the arena is idle"},
    {"resigned-stay", &Ruleset::resigned_stay, "a resigned player's robots stay on the board"},
    {"mover-settles-first", &Ruleset::mover_settles_first,
     "settling starts with the mover's robots"},
    {"flicker-frees", &Ruleset::flicker_frees, "robots that flicker end free"},
    {"lock-stops-rotation", &Ruleset::lock_stops_rotation,
     "a robot that is locked in mid-rotation keeps its facing"},
}};

struct Number {
  const char* name;
  int Ruleset::*field;
  int min;
  int max;
  const char* help;
};

constexpr std::array<Number, 6> kNumbers{{
    {"side", &Ruleset::side, 3, 6, "cells to a side of the board: up to 5 on octa and 6 on hex"},
    {"seats", &Ruleset::seats, 2, kMaxSeats, "players, from 2 to 6 (default: 2)"},
    {"robots", &Ruleset::robots, 3, kMaxRobots,
     "robots a player, or boxed for the boxed game's (default: 10, or 5 on a mini board)"},
    {"target", &Ruleset::target, 1, 50,
     "the score that wins with three or more seats (default: 5)"},
    {"quiet-turns", &Ruleset::quiet_turns, 1, 100'000,
     "turns a player without a shutdown that make a draw (default: 100)"},
    {"repetitions", &Ruleset::repetitions, 2, 1000,
     "occurrences of a position that make a draw (default: 3)"},
}};

Ruleset board_rules(const std::string& name) {
  if (name == "octa") return {};
  if (name == "hex") return {.hex = true, .side = 6};
  if (name == "mini-octa") return {.side = 3, .robots = 5};
  if (name == "mini-hex") return {.hex = true, .side = 4, .robots = 5};
  throw InputError("--board takes octa, hex, mini-octa or mini-hex, not " + quote(name));
}

// Pencil has a source for the boxed game's robots only with 2, 5 or 6 players.
int boxed_robots(int seats) {
  if (seats == 2) return 8;
  if (seats >= 5) return 3;
  throw InputError(fmt::format(
      "--robots boxed is known only for 2 seats (8 robots) and for 5 or 6 seats (3 robots); "
      "with {} seats, give a number",
      seats));
}

// Reads a number's flag. `rules` holds the numbers that come before it in kNumbers.
int read_number(const Number& number, const std::string& given, const Ruleset& rules) {
  const bool is_robots = number.field == &Ruleset::robots;
  if (is_robots && lower_case(trim(given)) == "boxed") return boxed_robots(rules.seats);
  const int max = number.field == &Ruleset::side && !rules.hex ? 5 : number.max;
  const auto value = whole_number(trim(given));
  if (!value || *value < static_cast<unsigned>(number.min) || *value > static_cast<unsigned>(max)) {
    throw InputError(fmt::format("--{} takes {}a whole number from {} to {}, not {}", number.name,
                                 is_robots ? "boxed or " : "", number.min, max, quote(given)));
  }
  return static_cast<int>(*value);
}

// Results name the board, the seats, and the rules that differ from the board's defaults, in the
// order of the tables above. Stores match rules by that spelling, so it must not change.
std::unique_ptr<AnyGame> make(const RuleChoices& choices) {
  const std::string board =
      choices.contains("board") ? lower_case(trim(choices.at("board"))) : "octa";
  const Ruleset usual = board_rules(board);
  Ruleset rules = usual;
  Rules named{{"board", board}};
  for (const Number& number : kNumbers) {
    if (const auto given = choices.find(number.name); given != choices.end())
      rules.*number.field = read_number(number, given->second, rules);
    if (rules.*number.field != usual.*number.field || number.field == &Ruleset::seats)
      named.emplace_back(number.name, std::int64_t{rules.*number.field});
  }
  for (const Switch& option : kSwitches) {
    rules.*option.field = choices.contains(option.name);
    if (rules.*option.field) named.emplace_back(option.name, true);
  }
  return adapt("saaguan", Saaguan(rules), named);
}

std::unique_ptr<BoardPresenter> make_presenter_for(const RuleChoices& choices) {
  std::vector<std::string> house_rules;
  for (const Switch& option : kSwitches) {
    if (choices.contains(option.name)) house_rules.emplace_back(option.help);
  }
  return make_presenter(std::move(house_rules));
}

std::vector<RuleFlag> flags() {
  std::vector<RuleFlag> listed{{"board",
                                "NAME",
                                "Saaguan: octa (the default), hex, mini-octa or mini-hex",
                                {"octa", "hex", "mini-octa", "mini-hex"}}};
  for (const Number& number : kNumbers) {
    listed.push_back({number.name, "N", std::string("Saaguan: ") + number.help});
    if (number.field != &Ruleset::seats) continue;
    for (int seats = number.min; seats <= number.max; ++seats)
      listed.back().choices.push_back(std::to_string(seats));
  }
  for (const Switch& option : kSwitches)
    listed.push_back({option.name, "", std::string("Saaguan: ") + option.help});
  return listed;
}

}  // namespace

GameEntry entry() {
  return {
      .name = "saaguan",
      .summary = "start, or fields such as 'red=c9E,h9S blue=e9E turn=blue'",
      .flags = flags(),
      .make = make,
      .benchmarks =
          {{"red=i12SE,e11E,h6SW*,e3E,e2NE,f2N "
            "blue=h12S,c10SE,k10E,l10SW,l9W turn=red hand=1,2 score=3,3 idle=0,1 quiet=1"}},
      .start = "start",
      .views = {{"show", "move", "TURN", "Saaguan: show a turn's chain of effects, step by step"}},
      .node = "movement",
      .manners =
          {"a cell and then F, L or R, up to three in all (e9FF,h11R), or a new robot (+e13S)",
           {{R"(R[^ ]+|\bred\b)", 31},
            {R"(B[^ ]+|\bblue\b)", 94},
            {R"(G[^ ]+|\bgreen\b)", 32},
            {R"(Y[^ ]+|\byellow\b)", 93},
            {R"(P[^ ]+|\bpurple\b)", 35},
            {R"(O[^ ]+|\borange\b)", 33}}},
      .make_easel = make_presenter_for,
  };
}

}  // namespace pencil::saaguan
