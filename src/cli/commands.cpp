// The list of commands, and the flags that they share.
#include <algorithm>

#include "cli/command.hpp"

namespace pencil::cli {

namespace {

// Nimbers belong to normal play, which is not every game's default.
bool can_have_nimbers(const GameEntry& game) {
  const bool has_choice =
      std::ranges::find(game.flags, "normal", &RuleFlag::name) != game.flags.end();
  return game.make(has_choice ? RuleChoices{{"normal", ""}} : RuleChoices{})->has_nimbers();
}

}  // namespace

bool Command::ignores(std::string_view flag) const {
  return std::ranges::find(ignored_flags, flag) != ignored_flags.end();
}

Operand game_operand() { return {"GAME", "One of the games listed below"}; }
Operand optional_game_operand() { return {"GAME", game_operand().help, false}; }
Operand position_operand() { return {"POSITION", "The position, in single quotes", false}; }

Flag nimber_flag() { return {"nimber", "", "Find nimbers too", false, can_have_nimbers}; }

Flag depth_flag() {
  return {"depth", "N", "Saaguan: look for a forced win within N turns in all (default: 3)", false,
          [](const GameEntry& game) { return game.name == "saaguan"; }};
}

Flag db_flag() {
  return {"db", "FILE", "Keep proved results in this store, and go on from those that it has"};
}

Flag checkpoint_flag() {
  return {"checkpoint", "DURATION",
          "With --db, save the search's state this often, or off (default: 45s, and at a stop)"};
}

Flag progress_flag() {
  return {"progress", "FILE", "Append the search's progress as JSON, a line a second; - is stdout"};
}

Flag book_flag() {
  return {"book", "FILE",
          "A book, tablebase, store or certificate for the engines; may be repeated", true};
}

Flag algorithm_flag() {
  return {"algorithm", "NAME", "The search to use; a game's help lists its own, the default first"};
}

std::vector<Command> all_commands() {
  std::vector<Command> commands{
      solve_command(), analyze_command(), moves_command(),   show_command(),  count_command(),
      table_command(), check_command(),   move_command(),    play_command(),  match_command(),
      train_command(), serve_command(),   gomocup_command(), bench_command(), reference_command()};
  for (const Command& command : db_commands()) commands.push_back(command);
  return commands;
}

std::vector<Flag> common_flags() {
  return {
      {"json", "", "Print JSON, one object a line"},
      {"threads", "N", "Threads to use (default: all that the process may use)"},
      {"time", "DURATION",
       "Time for each position or move, such as 30, 1.5s or 10m (default: no limit, and 1s a "
       "move)"},
      {"memory", "SIZE", "Memory to stay within, such as 512M or 8G (default: half of all)"},
      {"seed", "N", "Varies the order of the search, never the answer"},
      {"quiet", "", "Show no progress"},
  };
}

std::vector<Flag> rule_flags(const GameEntry* first) {
  std::vector<Flag> flags;
  const auto add_rules_of = [&](const GameEntry& game) {
    for (const RuleFlag& flag : game.flags) {
      if (std::ranges::find(flags, flag.name, &Flag::name) == flags.end())
        flags.push_back({flag.name, flag.value_name, flag.help});
    }
  };
  if (first != nullptr) add_rules_of(*first);
  for (const GameEntry& game : games()) add_rules_of(game);
  return flags;
}

}  // namespace pencil::cli
