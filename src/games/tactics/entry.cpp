// Declares Tactics's flags and benchmarks, and builds the game from the chosen rules.
#include "games/tactics/entry.hpp"

#include <fmt/format.h>

#include "games/tactics/presenter.hpp"
#include "games/tactics/rules/notation.hpp"
#include "games/tactics/solver.hpp"
#include "pencil/adapter.hpp"

namespace pencil::tactics {

namespace {

Ruleset chosen_rules(const RuleChoices& choices) {
  Ruleset rules;
  rules.misere = !choices.contains("normal");
  if (!rules.misere && choices.contains("misere")) {
    throw InputError("--normal and --misere disagree; give one of them");
  }
  if (const auto runs = choices.find("runs"); runs != choices.end())
    parse_lengths(runs->second, rules);
  return rules;
}

std::unique_ptr<AnyGame> make(const RuleChoices& choices) {
  const Ruleset rules = chosen_rules(choices);
  return adapt("tactics", Tactics(rules),
               {{"play", rules.misere ? "misere" : "normal"},
                {"runs", fmt::format("{}-{}", rules.shortest, rules.longest)}});
}

}  // namespace

GameEntry entry() {
  return {
      .name = "tactics",
      .summary = "a size (4x4, the default), or rows from the top ('XX../..../..X.')",
      .flags =
          {{"normal", "", "Whoever cannot move loses"},
           {"misere", "", "Whoever cannot move wins"},
           {"runs",
            "MIN-MAX",
            "Tactics: the lengths that a move may fill (default: 1-4); 2-2 alone is misere Cram",
            {"1-4", "1-6", "2-2"}}},
      .make = make,
      .benchmarks = {{"4x4"},
                     {"5x5"},
                     {"5x6"},
                     {"3x11", {{"normal", ""}, {"runs", "2-2"}}},
                     {"2x18", {{"runs", "2-2"}}},
                     {"5x7", {{"normal", ""}, {"runs", "2-2"}}},
                     {"4x10", {{"runs", "2-2"}}}},
      .start = "4x4",
      .manners = {"a square, such as b2, or the two ends of a run, such as a1-c1", {{"X", 94}}},
      .make_easel =
          [](const RuleChoices& choices) { return make_presenter(chosen_rules(choices)); },
      .has_tables = true,
  };
}

}  // namespace pencil::tactics
