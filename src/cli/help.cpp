// Implements the choice of flags, games and examples for `--help`.
#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/game_names.hpp"
#include "core/text/text.hpp"
#include "pencil/players.hpp"

namespace pencil::cli {

namespace {

bool has_flag(const Command& command, std::string_view name) {
  return std::ranges::find(command.flags, name, &Flag::name) != command.flags.end();
}

bool takes_game(const Command& command) {
  return has_flag(command, "game") ||
         std::ranges::find(command.operands, "GAME", &Operand::name) != command.operands.end();
}

bool takes_rules(const Command& command) {
  return takes_game(command) && !command.ignores("rules");
}

std::string game_line(const GameEntry& game) {
  return fmt::format("  {:<9} {}\n", game.name, game.summary);
}

std::string games_section() {
  std::string text = "Games:\n";
  for (const GameEntry& game : games()) text += game_line(game);
  for (const api::GameName& other : api::game_names())
    text += fmt::format("  {:<9} {}\n", other.name, other.summary);
  return text;
}

std::string game_section(const Command& command, const GameEntry& game) {
  std::string text = "Game:\n" + game_line(game);
  const auto usual = game.make({});
  if (has_flag(command, "algorithm"))
    text += fmt::format("{:<12}algorithms: {}\n", "", fmt::join(usual->algorithms(), ", "));
  if (has_flag(command, "player"))
    text += fmt::format("{:<12}players: {}\n", "", fmt::join(play::player_names(*usual), ", "));
  return text;
}

std::string examples_section(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  pencil {}", fmt::join(examples, "\n  pencil "));
}

}  // namespace

const GameEntry* game_named_in(std::span<const char* const> words) {
  for (const std::string_view word : words) {
    const std::string name = lower_case(word.starts_with("--game=") ? word.substr(7) : word);
    const auto found = std::ranges::find(games(), name, &GameEntry::name);
    if (found != games().end()) return &*found;
    if (api::find_game_name(name) != nullptr) return &find_game(name);
  }
  return nullptr;
}

bool lists_flag(const Command& command, const Flag& flag, const GameEntry* game) {
  return !command.ignores(flag.name) &&
         (game == nullptr || !flag.applies_to || flag.applies_to(*game));
}

bool lists_rule(const Command& command, const Flag& rule, const GameEntry* game) {
  return takes_rules(command) && game != nullptr &&
         std::ranges::find(game->flags, rule.name, &RuleFlag::name) != game->flags.end();
}

std::string help_footer(const Command& command, const GameEntry* game) {
  if (!takes_game(command)) return examples_section(command.examples);
  if (game == nullptr) {
    return fmt::format("{}Name a game before --help to see its own flags and choices.\n\n{}",
                       games_section(), examples_section(command.examples));
  }
  std::vector<std::string> examples = command.examples;
  std::erase_if(examples, [&](const std::string& example) {
    return (example + ' ').find(' ' + game->name + ' ') == std::string::npos;
  });
  return game_section(command, *game) + (examples.empty() ? "" : '\n' + examples_section(examples));
}

std::string group_footer(const std::vector<Command>& commands, std::string_view prefix) {
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    if (command.name.starts_with(prefix)) examples.push_back(command.examples.front());
  }
  return games_section() + '\n' + examples_section(examples);
}

}  // namespace pencil::cli
