// Turns flags such as --pairing and --svg into a game's view, and draws it.
#include "cli/views.hpp"

#include <fmt/format.h>

#include "cli/solve_progress.hpp"
#include "core/os/files.hpp"
#include "pencil/error.hpp"

namespace pencil::cli {

std::vector<Flag> with_views(std::string_view command, std::vector<Flag> flags) {
  for (const GameEntry& game : games()) {
    for (const ViewFlag& view : game.views) {
      if (view.command != command) continue;
      flags.push_back({view.name, view.value_name, view.help, false,
                       [&game](const GameEntry& named) { return &named == &game; }});
    }
  }
  return flags;
}

View chosen_view(const Arguments& arguments) {
  const GameEntry& chosen = find_game(arguments.get("GAME"));
  const Resources resources = arguments.resources();
  View found{.seed = resources.seed, .with_svg = arguments.has("svg"), .memory = resources.memory};
  for (const GameEntry& game : games()) {
    for (const ViewFlag& view : game.views) {
      if (!arguments.has(view.name)) continue;
      if (&game != &chosen) {
        throw InputError(fmt::format("--{} is for {}, not {}", view.name, game.name, chosen.name));
      }
      if (!found.name.empty()) {
        throw InputError(fmt::format("give --{} or --{}, not both", found.name, view.name));
      }
      found.name = view.name;
      found.value = arguments.get(view.name);
    }
  }
  return found;
}

Picture draw(const AnyGame& game, const AnyPosition& position, const Arguments& arguments) {
  SolveProgress shown(game, position, false, nullptr);
  Limits limits{arguments.seconds(), &InterruptGuard::cancellation(), {}};
  if (!arguments.has("quiet")) limits.on_progress = [&](const Progress& now) { shown.show(now); };
  Picture picture = game.draw(position, chosen_view(arguments), limits);
  const std::string path = arguments.get("svg");
  if (arguments.has("svg")) {
    if (picture.svg.empty()) throw InputError(game.name() + " has no SVG picture");
    if (path != "-") write_file(path, picture.svg + '\n');
  }
  if (path != "-") picture.svg.clear();
  return picture;
}

}  // namespace pencil::cli
