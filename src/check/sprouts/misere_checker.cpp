// Implements misère Sprouts as an impartial game whose parts are whole positions.
#include "check/sprouts/misere_checker.hpp"

#include <algorithm>
#include <mutex>

#include "check/common/canonical_trees.hpp"
#include "check/sprouts/notation.hpp"
#include "core/text/bytes.hpp"
#include "core/text/text.hpp"

namespace pencil::check::sprouts {

namespace {

using Tree = CanonicalTrees::Tree;

// A misère position: the trees of its small lands, and its other lands.
struct MiserePosition {
  std::vector<Tree> trees;
  Sum lands;

  static MiserePosition of(const Part& part) {
    MiserePosition position;
    ByteReader reader(part);
    for (ByteReader trees(reader.text()); !trees.done();) position.trees.push_back(trees.number());
    while (!reader.done()) position.lands.emplace_back(reader.text());
    return position;
  }

  [[nodiscard]] Part part() const {
    std::string numbers;
    for (const Tree tree : trees) put_number(tree, numbers);
    Part made;
    put_text(numbers, made);
    for (const Part& land : lands) put_text(land, made);
    return made;
  }
};

class MisereGame final : public ImpartialGame {
 public:
  MisereGame(std::unique_ptr<ImpartialGame> lands, int small_lives, Budget& budget)
      : lands_(std::move(lands)), small_lives_(small_lives), budget_(budget), trees_(budget) {}

  // Records a `tree` step. It must not run while a step is being verified.
  void define(WordReader& cited, StepContext& context) { trees_.define(cited, context); }

  [[nodiscard]] Sum read(std::string_view text) const override {
    MiserePosition position;
    Sum lands;
    for (const std::string_view term : split(text, '+')) {
      if (term.starts_with('#')) {
        position.trees.push_back(trees_.named(term));
      } else {
        // Within a sum, a term of digits alone is a boundary, and not a number of spots.
        const char* const end = term != text && whole_number(term) ? "." : "";
        for (const Part& land : lands_->read(std::string(term) + end)) lands.push_back(land);
      }
      require(position.trees.size() + lands.size() <= 256, "a position has more than 256 lands");
    }
    StepContext context(0, budget_.monitor);
    return simplified(position, lands, context);
  }

  [[nodiscard]] std::string print(const Part& part) const override {
    const MiserePosition position = MiserePosition::of(part);
    std::vector<std::string> terms;
    for (const Part& land : position.lands) terms.push_back(lands_->print(land));
    for (const Tree tree : position.trees)
      terms.push_back(tree == CanonicalTrees::kOneMove ? "22." : trees_.name_of(tree));
    return terms.empty() ? "!" : join(terms, "+");
  }

  // The player who cannot move has won, so that position gets one move, to the empty sum.
  bool any_option(const Part& part, StepContext& context, const Visit& visit) const override {
    const MiserePosition position = MiserePosition::of(part);
    if (position.trees.empty() && position.lands.empty()) return visit({});
    for (std::size_t at = 0; at < position.trees.size(); ++at) {
      MiserePosition after = position;
      for (const Tree option : options_of(position.trees[at])) {
        after.trees[at] = option;
        if (visit(simplified(after, {}, context))) return true;
      }
    }
    for (std::size_t at = 0; at < position.lands.size(); ++at) {
      MiserePosition rest = position;
      rest.lands.erase(rest.lands.begin() + at);
      if (lands_->any_option(position.lands[at], context, [&](const Sum& left) {
            return visit(simplified(rest, left, context));
          }))
        return true;
    }
    return false;
  }

  [[nodiscard]] Sum after(const std::string& position, const std::string& move) const override {
    StepContext context(0, budget_.monitor);
    return simplified({}, lands_->after(position, move), context);
  }
  bool is_legal(const std::string& position, const std::string& move,
                StepContext& context) const override {
    return lands_->is_legal(position, move, context);
  }

  bool same(const Part& left, const Part& right, StepContext& context) const override {
    const MiserePosition one = MiserePosition::of(left);
    const MiserePosition other = MiserePosition::of(right);
    return one.trees == other.trees &&
           std::ranges::is_permutation(one.lands, other.lands, [&](const Part& a, const Part& b) {
             return lands_->same(a, b, context);
           });
  }

  [[nodiscard]] std::uint64_t fingerprint(const Part& part) const override {
    std::uint64_t sum = std::hash<std::string_view>()(ByteReader(part).text());
    for (const Part& land : MiserePosition::of(part).lands) sum += lands_->fingerprint(land);
    return sum;
  }

 private:
  std::vector<Tree> options_of(Tree tree) const {
    const std::scoped_lock lock(mutex_);
    return trees_.options(tree);
  }

  // Adds lands to a position, simplifies it, and returns it as one part.
  Sum simplified(MiserePosition position, const Sum& more_lands, StepContext& context) const {
    const std::scoped_lock lock(mutex_);
    for (const Part& land : more_lands) {
      if (lives_in(land) > small_lives_) {
        position.lands.push_back(land);
      } else {
        position.trees.push_back(trees_.of_part(land, *lands_, context));
      }
    }
    if (trees_.take_out_spare_moves(position.trees, context))
      position.trees.push_back(CanonicalTrees::kOneMove);
    std::ranges::sort(position.trees);
    context.spend(position.trees.size() + position.lands.size());
    return {position.part()};
  }

  std::unique_ptr<ImpartialGame> lands_;
  int small_lives_;
  Budget& budget_;
  mutable std::mutex mutex_;
  mutable CanonicalTrees trees_;
};

// The nimber steps, over MisereGame.
class MisereSteps final : public NimberChecker {
 public:
  MisereSteps(std::unique_ptr<MisereGame> game, const Claim& claim, Budget& budget)
      : NimberChecker(std::move(game), claim, budget), position_(claim.position) {}

  [[nodiscard]] Interpretation interpret(StepContext& context) const override {
    return interpret_position(position_, "misere", context);
  }

 private:
  std::string position_;
};

// Handles `trees` and `tree` steps. The nimber steps can start only after step 1, because the
// claim's position cannot be read until that step has said which lands are small.
class MisereChecker final : public GameChecker {
 public:
  MisereChecker(std::unique_ptr<ImpartialGame> lands, Claim claim, Budget& budget)
      : lands_(std::move(lands)), claim_(std::move(claim)), budget_(budget) {}

  void record(WordReader step, StepContext& context) override {
    if (!checker_) {
      step.expect("trees");
      auto game =
          std::make_unique<MisereGame>(std::move(lands_), read_number(step.next(), 0, 20), budget_);
      step.finish();
      game_ = game.get();
      checker_ = std::make_unique<MisereSteps>(std::move(game), claim_, budget_);
    } else if (step.accept("tree")) {
      game_->define(step, context);
    } else {
      return checker_->record(step, context);
    }
    checker_->skip_step();
  }

  void verify(WordReader step, StepContext& context) const override {
    if (!step.accept("trees") && !step.accept("tree")) checker_->verify(step, context);
  }

  void conclude(StepContext& context) const override {
    require(checker_ != nullptr, "it has no steps");
    checker_->conclude(context);
  }

  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& context) const override {
    return checker_->proves_move(position, move, context);
  }

  [[nodiscard]] Interpretation interpret(StepContext& context) const override {
    return checker_->interpret(context);
  }

  [[nodiscard]] Caption caption(WordReader step) const override { return checker_->caption(step); }

 private:
  std::unique_ptr<ImpartialGame> lands_;
  Claim claim_;
  Budget& budget_;
  MisereGame* game_ = nullptr;
  std::unique_ptr<NimberChecker> checker_;
};

}  // namespace

std::unique_ptr<GameChecker> make_misere_checker(std::unique_ptr<ImpartialGame> lands,
                                                 const Claim& claim, Budget& budget) {
  require(!claim.nimber, "misère play has no nimbers");
  return std::make_unique<MisereChecker>(std::move(lands), claim, budget);
}

}  // namespace pencil::check::sprouts
