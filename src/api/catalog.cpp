// The list of games, and making a game by its name and rules.
#include "pencil/catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "api/game_names.hpp"
#include "core/text/text.hpp"
#include "games/mnk/entry.hpp"
#include "games/qnim/entry.hpp"
#include "games/saaguan/entry.hpp"
#include "games/sprouts/entry.hpp"
#include "games/tactics/entry.hpp"
#include "pencil/error.hpp"

namespace pencil {

namespace {

std::vector<GameEntry>& entries() {
  static std::vector<GameEntry> list{
      sprouts::entry(), tactics::entry(), mnk::entry(), qnim::entry(), saaguan::entry(),
  };
  return list;
}

}  // namespace

const std::vector<GameEntry>& games() { return entries(); }

void register_game(GameEntry entry) {
  entry.name = lower_case(entry.name);
  if (std::ranges::find(games(), entry.name, &GameEntry::name) != games().end()) {
    throw InputError(fmt::format("there is already a game named {}", quote(entry.name)));
  }
  entries().push_back(std::move(entry));
}

const GameEntry& find_game(std::string_view name) {
  const auto found = std::ranges::find(games(), lower_case(name), &GameEntry::name);
  if (found != games().end()) return *found;
  if (const api::GameName* other = api::find_game_name(name)) return find_game(other->game);
  std::vector<std::string_view> names;
  for (const GameEntry& entry : games()) names.emplace_back(entry.name);
  for (const api::GameName& other : api::game_names()) names.emplace_back(other.name);
  throw InputError(
      fmt::format("unknown game {}; choose from {}", quote(name), fmt::join(names, ", ")));
}

std::unique_ptr<AnyGame> make_game(std::string_view name, const RuleChoices& rules) {
  const GameEntry& entry = find_game(name);
  for (const auto& [flag, value] : rules) {
    if (std::ranges::find(entry.flags, flag, &RuleFlag::name) == entry.flags.end()) {
      throw InputError(fmt::format("--{} is not a rule of {}", flag, entry.name));
    }
  }
  const api::GameName* const other = api::find_game_name(name);
  return entry.make(other != nullptr ? other->rules_with(rules) : rules);
}

std::unique_ptr<AnyGame> make_game_for_play(std::string_view name, const RuleChoices& rules) {
  std::unique_ptr<AnyGame> game = make_game(name, rules);
  const GameEntry& entry = find_game(name);
  return entry.make_for_play ? entry.make_for_play(rules) : std::move(game);
}

RuleChoices rules_for(std::string_view name, std::string_view position, RuleChoices rules) {
  const GameEntry& entry = find_game(name);
  RuleChoices chosen = entry.rules_in_position ? entry.rules_in_position(position) : RuleChoices{};
  if (chosen.empty()) return rules;
  if (!rules.empty() && make_game(name, rules)->rules() != make_game(name, chosen)->rules()) {
    throw InputError(fmt::format("{} stands for --{}, which contradicts --{}; leave out the flag",
                                 quote(trim(position)), chosen.begin()->first,
                                 rules.begin()->first));
  }
  rules.merge(chosen);
  return rules;
}

}  // namespace pencil
