// Parses the command line with CLI11, runs the command, and turns an error into an exit status.
#include "pencil/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>
#include <span>

#include "api/game_names.hpp"
#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/ranks.hpp"
#include "cli/written_position.hpp"
#include "core/text/text.hpp"

namespace pencil::cli {

namespace {

CLI::Option* add_flag(const Flag& flag, CLI::App& app, RuleChoices& values) {
  const auto take = [&values, name = flag.name](const std::string& value) { values[name] = value; };
  if (flag.value_name.empty())
    return app
        .add_flag_callback(
            "--" + flag.name, [take] { take(""); }, flag.help)
        ->take_last();
  return app.add_option_function<std::string>("--" + flag.name, take, flag.help)
      ->type_name(flag.value_name)
      ->take_last();
}

CLI::Option* add_repeating_flag(const Flag& flag, CLI::App& app, Arguments& arguments) {
  const auto take = [&arguments, name = flag.name](const std::string& value) {
    arguments.lists[name].push_back(value);
  };
  return app.add_option_function<std::string>("--" + flag.name, take, flag.help)
      ->type_name(flag.value_name)
      ->trigger_on_parse();
}

// `game` is the one that the command line names, if any. It changes only the help.
void add_command(const Command& command, const GameEntry* game, CLI::App& app,
                 Arguments& arguments) {
  const std::size_t space = command.name.find(' ');
  CLI::App& parent =
      space == std::string::npos ? app : *app.get_subcommand(command.name.substr(0, space));
  CLI::App& sub =
      *parent.add_subcommand(command.name.substr(space + 1), command.summary)->group("Commands");
  for (const Operand& operand : command.operands) {
    if (operand.repeats) {
      sub.add_option(operand.name, arguments.lists[operand.name], operand.help)
          ->type_name("")
          ->required();
      continue;
    }
    const auto take = [&arguments, name = operand.name](const std::string& value) {
      arguments.values[name] = value;
    };
    sub.add_option_function<std::string>(operand.name, take, operand.help)
        ->type_name("")
        ->required(operand.required);
  }
  // CLI11 leaves a flag with an empty group out of the help.
  for (const std::vector<Flag>& flags : {command.flags, common_flags()}) {
    for (const Flag& flag : flags) {
      (flag.repeats ? add_repeating_flag(flag, sub, arguments)
                    : add_flag(flag, sub, arguments.values))
          ->group(lists_flag(command, flag, game) ? "Options" : "");
    }
  }
  for (const Flag& rule : rule_flags(game))
    add_flag(rule, sub, arguments.rules)->group(lists_rule(command, rule, game) ? "Rules" : "");
  sub.footer([&command, game] { return help_footer(command, game); });
}

// The command's name, or as many of its words as were given.
std::string chosen_command(const CLI::App& app) {
  if (app.get_subcommands().empty()) return {};
  const CLI::App& sub = *app.get_subcommands().front();
  return std::string(trim(sub.get_name() + ' ' + chosen_command(sub)));
}

[[noreturn]] void fail_usage(const CLI::App& app, const CLI::ParseError& error,
                             const std::vector<Command>& commands) {
  if (!app.get_subcommands().empty()) {
    throw InputError(
        fmt::format("{}; see 'pencil {} --help'", printable(error.what()), chosen_command(app)));
  }
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  const std::vector<std::string> words = app.remaining();
  throw InputError(
      fmt::format("{}; choose from {}, or see 'pencil --help'",
                  words.empty() ? "no command given" : "unknown command " + quote(words[0]),
                  fmt::join(names, ", ")));
}

bool asks_for_help(std::span<const char* const> words) {
  return std::ranges::any_of(
      words, [](std::string_view word) { return word == "--help" || word == "-h"; });
}

// Replaces a name such as `cram` by its game, its rules and its board.
void resolve_game_name(Arguments& arguments) {
  const char* const key = arguments.has("GAME") ? "GAME" : "game";
  const api::GameName* const name = api::find_game_name(arguments.get(key));
  if (name == nullptr) return;
  arguments.values[key] = name->game;
  arguments.rules = name->rules_with(arguments.rules);
  arguments.board = name->board;
  for (const char* operand : {"POSITION", "RANGE"}) {
    if (arguments.has(operand)) arguments.values[operand] = name->position(arguments.get(operand));
  }
}

Status run(int argc, const char* const* argv) {
  const std::vector<Command> commands = all_commands();
  const std::span words(argv, argc);
  const GameEntry* const game = asks_for_help(words) ? game_named_in(words) : nullptr;
  // If the command is clear, only it is set up, because all of them take longer than a small solve.
  const auto named = std::ranges::find(commands, argc > 1 ? argv[1] : "", &Command::name);
  CLI::App app(kPurpose, "pencil");
  app.set_version_flag("--version", "pencil " PENCIL_VERSION);
  app.require_subcommand(1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->column_width(24);
  Arguments arguments;
  CLI::App* db_group = nullptr;
  for (const Command& command : commands) {
    const bool is_db = command.name.starts_with("db ");
    if (named != commands.end() && (&command != &*named || is_db)) continue;
    if (is_db && db_group == nullptr) {
      db_group =
          app.add_subcommand("db", "Inspect, merge, import, export and build stores and books");
      db_group->group("Commands")->require_subcommand(1);
      db_group->footer([&] { return group_footer(commands, "db "); });
    }
    add_command(command, game, app, arguments);
  }
  app.footer([&] { return group_footer(commands, ""); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {  // For help or the version.
    app.exit(request);
    return Status::answered;
  } catch (const CLI::ParseError& error) {
    fail_usage(app, error, commands);
  }
  // A bad value is refused even by a command that has no use for it.
  static_cast<void>(arguments.resources());
  static_cast<void>(arguments.seconds());
  resolve_game_name(arguments);
  add_rules_of_position(arguments);
  const InterruptGuard guard;
  const Command& command = *std::ranges::find(commands, chosen_command(app), &Command::name);
  return command.uses_ranks ? run_on_ranks(command, arguments) : command.run(arguments);
}

Status report(const std::exception& error, std::span<const char* const> words) {
  end_if_output_is_closed();
  print_error(error);
  if (std::ranges::find(words, std::string_view("--json")) != words.end()) {
    try {
      print_line(api::error_json(error));
    } catch (const SystemError&) {
      return Status::failure;
    }
  }
  return status_of(error);
}

}  // namespace

}  // namespace pencil::cli

int pencil::run_command_line(int argc, const char* const* argv) {
  const std::span words(argv, argc);
  try {
    return static_cast<int>(cli::run(argc, argv));
  } catch (const std::bad_alloc&) {
    return static_cast<int>(
        cli::report(SystemError("the system has no more memory to give"), words));
  } catch (const std::exception& error) {
    return static_cast<int>(cli::report(error, words));
  }
}
