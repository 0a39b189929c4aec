// Makes the general players by name: random, lookahead, MCTS, perfect and the levels.
#include "pencil/players.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "core/os/machine.hpp"
#include "core/store/strategy_book.hpp"
#include "core/text/text.hpp"
#include "learn/model.hpp"
#include "learn/network_evaluator.hpp"
#include "play/gomocup_manager.hpp"
#include "play/perfect_player.hpp"
#include "search/players/lookahead.hpp"
#include "search/players/mcts.hpp"

namespace pencil::play {

namespace {

using detail::Explorer;

constexpr int kNoDepthLimit = 10'000;
// A player holds a list of moves for each position on its path, so each list gets a small part of
// the memory.
constexpr std::size_t kBytesPerMoveConsidered = 8192;
constexpr std::size_t kMinMovesConsidered = 1024;
constexpr std::uint64_t kMediumPlayouts = 1000;
constexpr double kEasyRandomShare = 0.5;

// A player that works for any game. It walks the game through an Explorer, and picks a move by its
// index.
class ExplorerPlayer final : public Player {
 public:
  using Choose = std::function<ChosenMove<std::size_t>(Explorer&, Random&, detail::LimitMonitor&)>;

  ExplorerPlayer(const AnyGame& game, const PlayerSettings& settings, Choose choose)
      : game_(game),
        max_moves_(
            std::max(settings.resources.memory / kBytesPerMoveConsidered, kMinMovesConsidered)),
        choose_(std::move(choose)) {}

  Decision choose(const AnyPosition& position, MoveContext& context) override {
    const auto explorer = game_.explore(position);
    explorer->limit_moves(max_moves_);
    explorer->look();
    detail::LimitMonitor monitor(context.share(0.97));
    const ChosenMove<std::size_t> chosen_move = choose_(*explorer, context.random, monitor);
    return {explorer->name(chosen_move.move), {}, chosen_move.score, monitor.nodes()};
  }

 private:
  const AnyGame& game_;
  std::size_t max_moves_;
  Choose choose_;
};

// For each move, picks one of two players at random and lets it choose.
class MixedPlayer final : public Player {
 public:
  MixedPlayer(std::unique_ptr<Player> usual, std::unique_ptr<Player> occasional)
      : usual_(std::move(usual)), occasional_(std::move(occasional)) {}

  Decision choose(const AnyPosition& position, MoveContext& context) override {
    return (context.random.unit() < kEasyRandomShare ? occasional_ : usual_)
        ->choose(position, context);
  }

 private:
  std::unique_ptr<Player> usual_;
  std::unique_ptr<Player> occasional_;
};

// Follows a certified strategy wherever one leads to the position.
class CertifiedPlayer final : public Player {
 public:
  CertifiedPlayer(const AnyGame& game, std::shared_ptr<const StrategyBook> book,
                  std::unique_ptr<Player> otherwise)
      : game_(game), book_(std::move(book)), otherwise_(std::move(otherwise)) {}

  Decision choose(const AnyPosition& position, MoveContext& context) override {
    const std::optional<Decision> certified =
        book_->certified_move(game_, position, context.history);
    return certified ? *certified : otherwise_->choose(position, context);
  }

 private:
  const AnyGame& game_;
  std::shared_ptr<const StrategyBook> book_;
  std::unique_ptr<Player> otherwise_;
};

ChosenMove<std::size_t> at_random(Explorer& explorer, Random& random,
                                  detail::LimitMonitor& /*monitor*/) {
  return {random.below(explorer.look().steps)};
}

ExplorerPlayer::Choose by_lookahead(int depth) {
  return [depth](Explorer& explorer, Random& random,
                 detail::LimitMonitor& monitor) -> ChosenMove<std::size_t> {
    const search::Lookahead found = search::look_ahead(explorer, depth, random, monitor);
    return {found.best, {}, found.score};
  };
}

ExplorerPlayer::Choose by_mcts(const PlayerSettings& settings,
                               const std::shared_ptr<search::Evaluator>& evaluator = {}) {
  const search::MctsSettings chosen{
      settings.playouts.value_or(std::numeric_limits<std::uint64_t>::max()),
      memory_for_tables(settings.resources.memory), evaluator.get()};
  return [chosen, evaluator](Explorer& explorer, Random& random,
                             detail::LimitMonitor& monitor) -> ChosenMove<std::size_t> {
    const search::MctsResult found = search::run_mcts(explorer, chosen, random, monitor);
    return {found.best, {}, found.score};
  };
}

// Uses alpha-beta search if the game has a heuristic evaluation, and otherwise MCTS, which needs
// none.
ExplorerPlayer::Choose by_evaluation(int depth, const PlayerSettings& settings) {
  return [depth, settings](Explorer& explorer, Random& random, detail::LimitMonitor& monitor) {
    if (explorer.can_guess()) return by_lookahead(depth)(explorer, random, monitor);
    return by_mcts(settings)(explorer, random, monitor);
  };
}

bool has_own_player(const AnyGame& game, std::string_view name) {
  const std::vector<std::string> names = game.own_players();
  return std::ranges::find(names, name) != names.end();
}

std::unique_ptr<Player> make_perfect(const AnyGame& game, PlayerSettings settings) {
  PlayerSettings guessing = settings;
  guessing.resources.memory /= 4;
  settings.resources.memory -= guessing.resources.memory;
  return make_perfect_player(game, settings.resources,
                             has_own_player(game, "alphabeta")
                                 ? game.own_player("alphabeta", guessing)
                                 : std::make_unique<ExplorerPlayer>(
                                       game, guessing, by_evaluation(kNoDepthLimit, guessing)));
}

}  // namespace

std::vector<std::string> player_names(const AnyGame& game) {
  std::vector<std::string> names{"random", "alphabeta", "mcts",   "perfect",
                                 "best",   "easy",      "medium", "hard"};
  for (const std::string& name : game.own_players()) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  names.emplace_back("net:FILE");
  if (game.name() == "mnk") names.emplace_back("gomocup:COMMAND");
  return names;
}

std::unique_ptr<Player> make_player(const AnyGame& game, std::string_view spec,
                                    const PlayerSettings& settings) {
  PlayerSettings fitted{fit_to_machine(settings.resources), settings.playouts};
  const std::string name = lower_case(trim(spec));
  const auto book = std::dynamic_pointer_cast<StrategyBook>(fitted.resources.store);
  if (book && (name == "perfect" || name == "best" || name == "hard")) {
    fitted.resources.store = book->others();
    return std::make_unique<CertifiedPlayer>(game, book, make_player(game, spec, fitted));
  }
  if (has_own_player(game, name)) return game.own_player(name, fitted);
  const std::string argument(trim(spec.substr(std::min(spec.find(':'), spec.size() - 1) + 1)));
  if (name.starts_with("net:") && !argument.empty()) {
    return std::make_unique<ExplorerPlayer>(
        game, fitted,
        by_mcts(fitted, std::make_shared<learn::NetworkEvaluator>(
                            learn::load_model(argument, game).network)));
  }
  if (name.starts_with("gomocup:") && !argument.empty())
    return make_gomocup_engine(game, argument, fitted.resources.memory);
  if (name == "random") return std::make_unique<ExplorerPlayer>(game, fitted, at_random);
  if (name == "alphabeta")
    return std::make_unique<ExplorerPlayer>(game, fitted, by_lookahead(kNoDepthLimit));
  if (name == "mcts") return std::make_unique<ExplorerPlayer>(game, fitted, by_mcts(fitted));
  if (name == "perfect" || name == "best") return make_perfect(game, fitted);
  if (name == "hard") return make_player(game, "best", fitted);
  if (name == "easy")
    return std::make_unique<MixedPlayer>(make_player(game, "medium", fitted),
                                         make_player(game, "random", fitted));
  if (name == "medium") {
    fitted.playouts = kMediumPlayouts;
    return std::make_unique<ExplorerPlayer>(game, fitted, by_evaluation(2, fitted));
  }
  throw InputError(fmt::format("{} has no player {}; choose from {}", game.name(), quote(spec),
                               fmt::join(player_names(game), ", ")));
}

}  // namespace pencil::play
