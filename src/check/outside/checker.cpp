// A game with nimbers has the nimber steps. Any other has a plain strategy, for the player to move:
//
//   POSITION wins MOVE     the move leads to a position that `loses`
//   POSITION loses         every move leads to a position that `wins`
//   POSITION holds MOVE    the move leads to a position that `cannot-win`
//   POSITION cannot-win    every move leads to a position that `holds`
//
// Each position and move is one word, as `as_word` writes it.
#include "check/outside/checker.hpp"

#include <fmt/format.h>

#include <array>
#include <unordered_map>

#include "check/common/nimber_checker.hpp"
#include "core/text/text.hpp"
#include "pencil/detail/words.hpp"
#include "pencil/error.hpp"

namespace pencil::check::outside {

namespace {

using detail::from_word;

// Runs the game's code on a certificate's text, so that its refusal is a fault in the certificate.
template <class Work>
auto ask_game(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InvalidCertificate(error.what());
  }
}

AnyPosition parse(const AnyGame& game, std::string_view text) {
  return ask_game([&] { return game.parse(text); });
}

AnyPosition after_move(const AnyGame& game, const AnyPosition& position, std::string_view move) {
  return ask_game([&] { return game.apply(position, move); });
}

class NimberRules final : public ImpartialGame {
 public:
  explicit NimberRules(std::shared_ptr<const AnyGame> game) : game_(std::move(game)) {}

  [[nodiscard]] Sum read(std::string_view word) const override {
    return game_->parts(parse(*game_, from_word(word)));
  }
  [[nodiscard]] std::string print(const Part& part) const override { return part; }

  bool any_option(const Part& part, StepContext& context, const Visit& visit) const override {
    const AnyPosition position = parse(*game_, part);
    const std::vector<ListedMove> moves = game_->moves(position);
    require(!moves.empty() || game_->standing(position).outcome == Outcome::loss,
            "nimbers need a game that is lost by the player who cannot move");
    return std::ranges::any_of(moves, [&](const ListedMove& move) {
      context.spend(move.position.size());
      return visit(game_->parts(parse(*game_, move.position)));
    });
  }

  [[nodiscard]] Sum after(const std::string& position, const std::string& move) const override {
    return game_->parts(after_move(*game_, parse(*game_, position), move));
  }

 private:
  std::shared_ptr<const AnyGame> game_;
};

class NimberSteps final : public NimberChecker {
 public:
  // The claim's position is a word, like those of the steps.
  NimberSteps(std::shared_ptr<const AnyGame> game, const Claim& claim, Interpretation understood,
              Budget& budget)
      : NimberChecker(std::make_unique<NimberRules>(std::move(game)), claim, budget),
        understood_(std::move(understood)) {}

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    return understood_;
  }

 private:
  Interpretation understood_;
};

class StrategySteps final : public GameChecker {
 public:
  StrategySteps(std::shared_ptr<const AnyGame> game, Outcome outcome, Interpretation understood,
                Budget& budget)
      : game_(std::move(game)),
        outcome_(outcome),
        understood_(std::move(understood)),
        budget_(budget) {}

  void record(WordReader step, StepContext& context) override {
    const std::string position = game_->print(parse(*game_, from_word(step.next())));
    budget_.take(128 + position.size());
    Step& first = steps_[position][read_kind(step)];
    if (first == 0) first = context.step();
  }

  void verify(WordReader step, StepContext& context) const override {
    const AnyPosition position = parse(*game_, from_word(step.next()));
    const Kind kind = read_kind(step);
    require(game_->standing(position).phase == Phase::move, "the game is over");
    if (kind == kWins || kind == kHolds) {
      require(is_shown(after_move(*game_, position, from_word(step.next())),
                       kind == kWins ? kLoses : kCannotWin, context),
              "no earlier step is about the result of its move");
    } else {
      for (const ListedMove& move : game_->moves(position)) {
        if (!is_shown(parse(*game_, move.position), kind == kLoses ? kWins : kHolds, context))
          throw InvalidCertificate("no earlier step answers the move " + quote(move.move));
      }
    }
    step.finish();
  }

  void conclude(StepContext& context) const override {
    const AnyPosition root = parse(*game_, understood_.position);
    require(outcome_ == Outcome::draw
                ? is_shown(root, kHolds, context) && is_shown(root, kCannotWin, context)
                : is_shown(root, outcome_ == Outcome::win ? kWins : kLoses, context),
            "the steps do not prove the outcome that is claimed");
  }

  // In a certificate of a draw, a move is proved only to avoid a loss.
  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& context) const override {
    return is_shown(after_move(*game_, parse(*game_, position), move),
                    outcome_ == Outcome::draw ? kCannotWin : kLoses, context);
  }

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    return understood_;
  }

  [[nodiscard]] Caption caption(WordReader step) const override {
    Caption caption{{from_word(step.next())}, std::string(step.next()), "every move", step.done()};
    if (!step.done()) caption.reason = "by " + from_word(step.next());
    return caption;
  }

 private:
  enum Kind : std::uint8_t { kWins, kLoses, kHolds, kCannotWin };

  static Kind read_kind(WordReader& step) {
    return static_cast<Kind>(step.choose({"wins", "loses", "holds", "cannot-win"}));
  }

  // Whether an earlier step says this of the position, or the game is over with such an outcome.
  bool is_shown(const AnyPosition& position, Kind kind, StepContext& context) const {
    if (const GameStatus status = game_->standing(position); status.phase == Phase::over) {
      if (status.outcome == Outcome::draw) return kind == kHolds || kind == kCannotWin;
      return status.outcome == (kind == kWins || kind == kHolds ? Outcome::win : Outcome::loss);
    }
    const std::string text = game_->print(position);
    context.spend(text.size());
    const auto found = steps_.find(text);
    const Step step = found == steps_.end() ? 0 : found->second[kind];
    if (step == 0 || step >= context.step()) return false;
    context.use(step);
    return true;
  }

  std::shared_ptr<const AnyGame> game_;
  Outcome outcome_;
  Interpretation understood_;
  Budget& budget_;
  std::unordered_map<std::string, std::array<Step, 4>> steps_;  // The first of each Kind.
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(std::shared_ptr<const AnyGame> game, const Claim& claim,
                                          Budget& budget) {
  if (lower_case(rules_text(game->rules())) != rules_text(claim.rules)) {
    throw InputError(
        fmt::format("the certificate has the rules {}; give the flags that choose them",
                    quote(rules_text(claim.rules))));
  }
  const AnyPosition root = parse(*game, claim.position);
  require(claim.outcome != Outcome::chance && !game->standing(root).mover,
          "a plain strategy needs two players who alternate, and no chance");
  Interpretation understood{game->print(root), game->rules(), game->describe(root)};
  if (game->has_nimbers()) {
    Claim as_step = claim;
    as_step.position = detail::as_word(claim.position);
    return std::make_unique<NimberSteps>(std::move(game), as_step, std::move(understood), budget);
  }
  require(!claim.nimber, "this game has no nimbers");
  return std::make_unique<StrategySteps>(std::move(game), claim.outcome, std::move(understood),
                                         budget);
}

}  // namespace pencil::check::outside
