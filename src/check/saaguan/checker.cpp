// Verifies Saaguan's strategy trees. Each step says that one seat, the same in all steps, forces a
// win:
//
//   SEAT plays TURN POSITION   the seat is to move, and this turn wins or leads to an earlier step
//   SEAT meets POSITION        every legal turn wins for the seat or leads to an earlier step
//
// Trusted: a shortest forced win repeats no position, so a draw by repetition cannot prevent it.
#include "check/saaguan/checker.hpp"

#include <fmt/format.h>

#include <map>

#include "check/saaguan/notation.hpp"

namespace pencil::check::saaguan {

namespace {

class SaaguanChecker final : public GameChecker {
 public:
  SaaguanChecker(const Ruleset& rules, Rules named_rules, const Claim& claim, Budget& budget)
      : game_(rules),
        named_rules_(std::move(named_rules)),
        root_(read_position(claim.position, game_)),
        outcome_(claim.outcome),
        budget_(budget) {}

  void record(WordReader step, StepContext& context) override {
    const int seat = read_seat(step.next(), game_.rules());
    require(seat_ == kNobody || seat_ == seat, "it names another winner than the first step does");
    seat_ = seat;
    if (step.choose({"plays", "meets"}) == 0) step.next();
    const Position position = read_position(step.rest(), game_);
    budget_.take(2 * sizeof(Position) + position.robots.size() * sizeof(Robot));
    won_.emplace(position, context.step());
  }

  void verify(WordReader step, StepContext& context) const override {
    step.next();
    const std::string_view turn = step.choose({"plays", "meets"}) == 0 ? step.next() : "";
    const Position position = read_position(step.rest(), game_);
    require(!game_.is_over(position), "the game is over");
    if (!turn.empty()) {
      require(position.mover == seat_, "the winner is not to move");
      require(is_won(game_.after(position, read_turn(turn, position, game_.rules()), context),
                     seat_, context),
              "its turn leads to no win and to no earlier step");
      return;
    }
    game_.for_each_turn(position, context, [&](const Turn& tried, const Position& after) {
      if (!is_won(after, seat_, context))
        throw InvalidCertificate("no earlier step answers the turn " +
                                 turn_text(tried, game_.rules()));
    });
  }

  void conclude(StepContext& context) const override {
    const int seat = game_.is_over(root_) ? root_.winner : seat_;
    require(game_.is_over(root_) || is_won(root_, seat, context), "no step is about the position");
    require(outcome_ == (seat == kNobody ? Outcome::draw
                                         : (seat == root_.mover ? Outcome::win : Outcome::loss)),
            "the steps prove another outcome than the claim");
  }

  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& context) const override {
    const Position before = read_position(position, game_);
    if (game_.is_over(before) || before.mover != seat_) return false;
    return is_won(game_.after(before, read_turn(move, before, game_.rules()), context), seat_,
                  context);
  }

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    return {position_text(root_, game_.rules()), named_rules_};
  }

  [[nodiscard]] Caption caption(WordReader step) const override {
    Caption caption{{}, fmt::format("{} wins", step.next()), "every turn", true};
    if (step.choose({"plays", "meets"}) == 0)
      caption = {{}, caption.statement, fmt::format("by {}", step.next())};
    while (!done_with_robots(step)) caption.rows.emplace_back(step.next());
    return caption;
  }

 private:
  static bool done_with_robots(WordReader step) {
    return step.done() || step.next().starts_with("turn=");
  }

  bool is_won(const Position& position, int seat, StepContext& context) const {
    if (game_.is_over(position)) return position.winner == seat;
    const auto found = won_.find(position);
    if (found == won_.end() || found->second >= context.step()) return false;
    context.use(found->second);
    return true;
  }

  Game game_;
  Rules named_rules_;
  Position root_;
  Outcome outcome_;
  Budget& budget_;
  int seat_ = kNobody;
  std::map<Position, Step> won_;
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(const Claim& claim, Budget& budget) {
  Rules named_rules;
  const Ruleset rules = read_rules(claim.rules, named_rules);
  require(!claim.nimber, "Saaguan has no nimbers");
  return std::make_unique<SaaguanChecker>(rules, std::move(named_rules), claim, budget);
}

}  // namespace pencil::check::saaguan
