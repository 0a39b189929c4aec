// What a command is. Commands describe their flags as data, so that only command_line.cpp has to
// know the flag parser.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/status.hpp"

namespace pencil::cli {

constexpr const char* kPurpose = "Pencil solves, proves and plays pencil-and-paper games.";

struct Flag {
  std::string name;        // Without the dashes.
  std::string value_name;  // Empty if it takes no value.
  std::string help;
  bool repeats = false;
  // If it is set, the help for a game lists the flag only where this is true.
  std::function<bool(const GameEntry&)> applies_to{};
};

struct Operand {
  std::string name;
  std::string help;
  bool required = true;
  bool repeats = false;
};

struct Command {
  std::string name;  // Two words, if it is one of a group.
  std::string summary;
  std::vector<Operand> operands;
  std::vector<Flag> flags;  // Beside the common flags and the games' rules.
  std::vector<std::string> examples;
  Status (*run)(const Arguments&);
  bool uses_ranks = false;  // Under mpirun, the ranks run it together.
  // Common flags that it accepts and does not use, with "rules" for all the games' rules.
  std::vector<std::string> ignored_flags{};
  // With `uses_ranks`, every rank calls `run`, and there is no coordinator.
  bool runs_on_each_rank = false;

  [[nodiscard]] bool ignores(std::string_view flag) const;
};

// Operands and flags that several commands take.
Operand game_operand();
Operand optional_game_operand();
Operand position_operand();
Flag nimber_flag();
Flag depth_flag();
Flag db_flag();
Flag checkpoint_flag();
Flag progress_flag();
Flag book_flag();
Flag algorithm_flag();

Command solve_command();
Command analyze_command();
Command moves_command();
Command show_command();
Command count_command();
Command table_command();
Command check_command();
Command move_command();
Command play_command();
Command match_command();
Command train_command();
std::vector<Command> db_commands();
Command serve_command();
Command gomocup_command();
Command bench_command();
Command reference_command();

std::vector<Command> all_commands();
std::vector<Flag> common_flags();
// The rule flags of all games. If several games have a flag, `first` gives its help.
std::vector<Flag> rule_flags(const GameEntry* first = nullptr);

}  // namespace pencil::cli
