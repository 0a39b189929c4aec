// Gives the rules of Sprouts to the nimber steps, with lands as the parts (Lemoine and Viennot,
// "Computer analysis of Sprouts with nimbers", 2010). In normal play it adds one kind of step:
//
//   swap OLD for NEW N   the fringe OLD plays like the fringe NEW beside a Nim heap of N
#include "check/sprouts/checker.hpp"

#include <algorithm>

#include "check/common/rule_reader.hpp"
#include "check/sprouts/isomorphism.hpp"
#include "check/sprouts/misere_checker.hpp"
#include "check/sprouts/notation.hpp"
#include "check/sprouts/similar_options.hpp"
#include "check/sprouts/swaps.hpp"
#include "core/text/text.hpp"

namespace pencil::check::sprouts {

namespace {

class LandGame : public ImpartialGame {
 public:
  [[nodiscard]] Sum read(std::string_view position) const override {
    if (position == "!") return {};
    require(!position.empty() && !whole_number(position),
            "a position is written out, as in 0*5 or 22., and is no number of spots");
    Sum sum;
    for (const std::string_view written : split(position, '+')) {
      for (const Part& land : lands_of(read_land(written))) sum.push_back(land);
      require(sum.size() <= 256, "a position has more than 256 lands");
    }
    return sum;
  }

  [[nodiscard]] std::string print(const Part& land) const override { return print_land(land); }

  bool any_option(const Part& land, StepContext& context, const Visit& visit) const override {
    return any_move(decode_land(land), [&](const PlanarMap& after) {
      context.spend(4 * land.size());
      return visit(lands_of(after));
    });
  }

  // A move is named by the position that it leaves.
  [[nodiscard]] Sum after(const std::string& /*position*/, const std::string& move) const override {
    return read(move);
  }
  bool is_legal(const std::string& position, const std::string& move,
                StepContext& context) const override {
    const Sum before = read(position);
    const Sum wanted = read(move);
    const auto is_same = [&](const Part& one, const Part& other) {
      return land_fingerprint(one) == land_fingerprint(other) && same(one, other, context);
    };
    return std::ranges::any_of(before, [&](const Part& moved) {
      return any_option(moved, context, [&](Sum left) {
        for (const Part& land : before) {
          if (&land != &moved) left.push_back(land);
        }
        return std::ranges::is_permutation(left, wanted, is_same);
      });
    });
  }

  bool same(const Part& left, const Part& right, StepContext& context) const override {
    return are_isomorphic(left, right, context);
  }
  [[nodiscard]] std::uint64_t fingerprint(const Part& land) const override {
    return land_fingerprint(land);
  }
};

// Only normal play has swaps, because equal nimbers say nothing about misère play.
class NormalGame final : public LandGame {
 public:
  explicit NormalGame(Budget& budget) : swaps_(budget) {}

  bool record_lemma(WordReader& step, StepContext& context) override {
    if (!step.accept("swap")) return false;
    const std::string_view old = step.next();
    const int hooks = static_cast<int>(std::ranges::count(old, 'X') + std::ranges::count(old, 'Y'));
    require(hooks > 0 && hooks <= kHooks, "its old fringe must hang on X, or on X and Y");
    step.expect("for");
    const Sum made = read_fringe(step.next(), hooks);
    swaps_.add(read_fringe(old, hooks), made, read_number(step.next(), 0, 255), context);
    step.finish();
    return true;
  }
  bool any_equivalent(const Sum& sum, StepContext& context,
                      const VisitEquivalent& visit) const override {
    return swaps_.any_equivalent(sum, context, visit);
  }
  bool any_option_like(const Part& land, const Sum& target, StepContext& context,
                       const Visit& visit) const override {
    return any_similar_option(land, target, context, visit);
  }

 private:
  // Reads a fringe, and closes each hook with a cap. A hook that the fringe does not name lies only
  // on its cap.
  static Sum read_fringe(std::string_view written, int hooks) {
    std::string text(written == "!" ? "" : written);
    int most_lives = kFringeLives;
    for (int hook = 0; hook < hooks; ++hook) {
      const char name = "XY"[hook];
      require(std::ranges::count(written, name) < 2, "a hook appears twice");
      text += '|' + std::string(cap_spots(hook), '1') +
              (written.find(name) == std::string::npos ? '2' : name);
      most_lives += 2 * cap_spots(hook);
    }
    const PlanarMap map = read_land(text);
    require(map.total_lives() <= most_lives, "a fringe has more than 10 lives");
    return lands_of(map);
  }

  Swaps swaps_;
};

class NormalChecker final : public NimberChecker {
 public:
  NormalChecker(const Claim& claim, Budget& budget)
      : NimberChecker(std::make_unique<NormalGame>(budget), claim, budget),
        position_(claim.position) {}

  [[nodiscard]] Interpretation interpret(StepContext& context) const override {
    return interpret_position(position_, "normal", context);
  }

 private:
  std::string position_;
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(const Claim& claim, Budget& budget) {
  RuleReader rules(claim.rules);
  const std::string play = rules.text("play");
  rules.finish();
  if (WordReader(play).choose({"normal", "misere"}) == 1)
    return make_misere_checker(std::make_unique<LandGame>(), claim, budget);
  return std::make_unique<NormalChecker>(claim, budget);
}

}  // namespace pencil::check::sprouts
