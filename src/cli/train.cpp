// The `train` command. It creates or resumes a network, trains it, and saves it at intervals.
#include <fmt/format.h>

#include "api/play_json.hpp"
#include "cli/console.hpp"
#include "cli/play_arguments.hpp"
#include "cli/result_text.hpp"
#include "core/os/files.hpp"
#include "learn/trainer.hpp"

namespace pencil::cli {

namespace {

constexpr double kDefaultSeconds = 60;
constexpr double kSecondsBetweenSaves = 15;

learn::TrainingOptions training_options(const AnyGame& game, const Arguments& arguments) {
  learn::TrainingOptions training{chosen_positions(game, arguments, "positions")};
  if (arguments.has("solver"))
    training.source = arguments.has("positions") ? learn::SampleSource::solved_starts
                                                 : learn::SampleSource::solved_games;
  if (arguments.has("games"))
    training.games = parse_count("games", arguments.get("games"), 1, 1'000'000'000'000);
  training.playouts = player_settings(arguments).playouts.value_or(training.playouts);
  training.resources = arguments.resources();
  training.limits = {arguments.seconds(), &InterruptGuard::cancellation()};
  if (!training.games && !training.limits.seconds) training.limits.seconds = kDefaultSeconds;
  return training;
}

std::string state_text(const learn::Model& model, std::uint64_t games) {
  if (model.curve.empty()) return count_with_noun(games, "game");
  return fmt::format("{}, value loss {:.3f}, policy loss {:.3f}", count_with_noun(games, "game"),
                     model.curve.back().loss.value, model.curve.back().loss.policy);
}

Status run_train(const Arguments& arguments) {
  const auto game = arguments.game();
  const std::string path = arguments.get("out");
  if (path.empty() || path == "-") throw InputError("train needs --out FILE, for the network");
  const std::string curve = arguments.get("curve", path + ".svg");
  if (curve == path) throw InputError("--curve and --out name the same file");
  learn::TrainingOptions training = training_options(*game, arguments);
  const detail::LimitMonitor clock;
  const bool resumes = exists(path);
  learn::Model model =
      resumes ? learn::load_model(path, *game)
              : learn::Model{learn::game_signature(*game),
                             std::make_shared<learn::Network>(training.resources.seed)};
  const auto save = [&] {
    learn::save_model(model, path);
    write_file(curve, learn::curve_svg(model) + '\n');
  };
  save();  // This reports a bad path before any work is done.
  // Loading and saving a large network take a while, and count against --time.
  if (training.limits.seconds) *training.limits.seconds -= clock.seconds();

  double saved = 0;
  training.after_round = [&] {
    if (clock.seconds() < saved + kSecondsBetweenSaves) return;
    save();
    saved = clock.seconds();
  };
  const learn::HeldOutAccuracy accuracy = [&] {
    ProgressLine line;
    if (!arguments.has("quiet"))
      training.limits.on_progress = [&](const Progress& now) {
        line.show(now.seconds, state_text(model, now.nodes));
      };
    return learn::train(*game, training, model);
  }();
  save();

  if (arguments.has("json")) {
    print_line(api::training_json(*game, training.starts.front(), model, accuracy,
                                  {{"network", path}, {"curve", curve}}));
  } else {
    print_line(fmt::format("{} {} for {}: {}.", resumes ? "Continued training" : "Trained",
                           printable(path), duration_text(clock.seconds()),
                           state_text(model, model.curve.empty() ? 0 : model.curve.back().games)));
    if (const auto all = static_cast<double>(accuracy.positions); all > 0) {
      print_line(fmt::format(
          "On {} held out from training, its accuracy is {:.1f}%; always guessing the more "
          "common outcome gives {:.1f}%.",
          count_with_noun(accuracy.positions, "proved position"),
          100 * static_cast<double>(accuracy.right) / all,
          100 * static_cast<double>(accuracy.majority) / all));
    }
    print_line(fmt::format("Its learning curve is {}. It plays as net:{}.", printable(curve),
                           printable(path)));
  }
  return InterruptGuard::cancellation().requested() ? Status::interrupted : Status::answered;
}

}  // namespace

Command train_command() {
  return {
      "train",
      "Train a network by self-play, for --time in all (default: 1m)",
      {game_operand(), position_operand()},
      {{"out", "FILE", "The network's file. If it exists, training resumes from it"},
       {"curve", "FILE", "The learning curve as SVG (default: the network's name and .svg)"},
       {"games", "N", "Stop after N more games"},
       {"playouts", "N", "Playouts for each move of self-play (default: 64)"},
       {"solver", "", "Learn from proved results, instead of self-play"},
       {"positions", "FILE", "Start from these in rotation; with --solver, learn only these"}},
      {"train mnk 9,9,5 --out five.net --time 2m", "train tactics 5x6 --solver --out tactics.net"},
      run_train};
}

}  // namespace pencil::cli
