// Gives the rules of Tactics to the nimber steps. It also verifies the single step about the whole
// position that may stand in their place:
//
//   position is N by sweep [losing COUNT]    position is 0 by mirror
//   position not 0 by sweep [losing COUNT]   position not 0 by mirror MOVE
//
// If step 1 is `graphs`, the nimber steps have the rules of graph_game.hpp instead.
#include "check/tactics/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/common/nimber_checker.hpp"
#include "check/common/rule_reader.hpp"
#include "check/tactics/graph_game.hpp"
#include "check/tactics/sweep.hpp"
#include "core/text/text.hpp"

namespace pencil::check::tactics {

namespace {

// In misère play nimbers do not add, so the whole position is one Part. A finished game gets one
// extra move, to the empty sum. The player who could not move then moves last, and so wins as in
// normal play.
class Game final : public ImpartialGame {
 public:
  explicit Game(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] Sum read(std::string_view position) const override {
    Sum parts;
    for (const std::string_view text : pieces_of(position)) {
      for (const std::string& part : Board::read(text).parts(rules_)) parts.push_back(part);
      require(parts.size() <= 128, "a position has more than 128 parts");
    }
    return simplified(parts);
  }

  [[nodiscard]] std::string print(const Part& part) const override { return part; }

  bool any_option(const Part& part, StepContext& context, const Visit& visit) const override {
    const std::vector<std::string_view> pieces = pieces_of(part);
    if (pieces.empty()) return visit({});
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      const Board board = Board::read(pieces[at]);
      for (const Run& run : board.moves(rules_)) {
        context.spend(8 * part.size());
        Sum left = board.after(run).parts(rules_);
        left.insert(left.end(), pieces.begin(), pieces.begin() + at);
        left.insert(left.end(), pieces.begin() + at + 1, pieces.end());
        if (visit(simplified(left))) return true;
      }
    }
    return false;
  }

  [[nodiscard]] Sum after(const std::string& position, const std::string& move) const override {
    return simplified(Board::read(position).after(rules_, move).parts(rules_));
  }

 private:
  static std::vector<std::string_view> pieces_of(std::string_view text) {
    return text == "!" ? std::vector<std::string_view>() : split(text, '+');
  }

  // In misère play, joins the parts into one.
  //
  // Trusted: two parts of one move each never change a misère outcome. The winner answers one with
  // the other. If all other moves run out first, the winner takes one and leaves the last move to
  // the loser.
  [[nodiscard]] Sum simplified(Sum parts) const {
    if (!rules_.misere) return parts;
    const std::string one_move(rules_.shortest, '.');
    if (std::erase(parts, one_move) % 2 == 1) parts.push_back(one_move);
    std::ranges::sort(parts);
    return {parts.empty() ? "!" : join(parts, "+")};
  }

  Ruleset rules_;
};

class TacticsChecker final : public NimberChecker {
 public:
  TacticsChecker(const Ruleset& rules, const Claim& claim, Budget& budget)
      : NimberChecker(std::make_unique<Game>(rules), claim, budget),
        rules_(rules),
        board_(Board::read(claim.position)),
        needs_is_(claim.outcome == Outcome::loss || claim.nimber),
        needed_nimber_(claim.nimber.value_or(0)),
        budget_(budget) {}

  void record(WordReader step, StepContext& context) override {
    if (context.step() == 1 && step.accept("graphs")) {
      use_game_with_moves(make_graph_game(step, rules_, budget_));
      step.finish();
      return skip_step();
    }
    if (!step.accept("position")) return NimberChecker::record(step, context);
    require(context.step() == 1, "a step about the whole position must be the first");
    require((step.choose({"is", "not"}) == 0) == needs_is_ &&
                read_number(step.next(), 0, 128) == static_cast<int>(needed_nimber_),
            "it does not say what the claim says");
    has_whole_step_ = true;
    skip_step();
  }

  void verify(WordReader step, StepContext& context) const override {
    if (!step.accept("position")) return NimberChecker::verify(step, context);
    step.next();
    step.next();
    step.expect("by");
    step.choose({"sweep", "mirror"}) == 0 ? verify_sweep(step) : verify_mirror(step);
    step.finish();
  }

  void conclude(StepContext& context) const override {
    has_whole_step_ ? context.use(1) : NimberChecker::conclude(context);
  }

  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& context) const override {
    const Board after = Board::read(position).after(rules_, move);
    return (swept_ && swept_->is_lost(after)) || (!rules_.misere && can_be_mirrored(after)) ||
           NimberChecker::proves_move(position, move, context);
  }

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    const bool is_empty = board_.squares.find('X') == std::string::npos;
    return {is_empty ? fmt::format("{}x{}", board_.rows, board_.columns) : board_.text(),
            {{"play", std::string(rules_.misere ? "misere" : "normal")},
             {"runs", fmt::format("{}-{}", rules_.shortest, rules_.longest)}}};
  }

  [[nodiscard]] Caption caption(WordReader step) const override {
    if (!step.accept("position")) return NimberChecker::caption(step);
    Caption caption{
        {}, fmt::format("{} {}", needs_is_ ? "is" : "not", needed_nimber_), {}, needs_is_};
    const std::string text = board_.text();
    for (const std::string_view row : split(text, '/')) caption.rows.emplace_back(row);
    step.next();
    step.next();
    caption.reason = step.rest();
    return caption;
  }

 private:
  void verify_sweep(WordReader& step) const {
    const SweepResult& result = swept_.emplace(sweep(board_, rules_, needed_nimber_, budget_));
    require(result.has_nimber.back() == needs_is_, "the sweep finds otherwise");
    if (step.accept("losing") && whole_number(step.next()) != result.losing)
      throw InvalidCertificate(fmt::format("the sweep finds {} losing positions", result.losing));
  }

  void verify_mirror(WordReader& step) const {
    require(!rules_.misere && needed_nimber_ == 0, "mirroring only shows who wins normal play");
    require(can_be_mirrored(needs_is_ ? board_ : board_.after(rules_, step.next())),
            "a half turn changes the board, or a move overlaps its own image");
  }

  // The mirror strategy: if a half turn maps the live squares to themselves, and no move overlaps
  // its own image, the second player can always answer with the image.
  [[nodiscard]] bool can_be_mirrored(const Board& board) const {
    const Board live = board.only(board.live_squares(rules_));
    const auto overlaps_image = [&](const Run& run) {
      return std::ranges::any_of(run, [&](int square) {
        return std::ranges::count(run, live.rows * live.columns - 1 - square) != 0;
      });
    };
    return std::equal(live.squares.begin(), live.squares.end(), live.squares.rbegin()) &&
           std::ranges::none_of(live.moves(rules_), overlaps_image);
  }

  Ruleset rules_;
  Board board_;
  bool needs_is_;
  Nimber needed_nimber_;
  Budget& budget_;
  bool has_whole_step_ = false;
  mutable std::optional<SweepResult> swept_;  // Only the verification of step 1 sets it.
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(const Claim& claim, Budget& budget) {
  RuleReader list(claim.rules);
  const std::string play = list.text("play");
  const std::string runs = list.text("runs");
  list.finish();
  const auto lengths = split(runs, '-');
  require(lengths.size() == 2, "the rule runs is written as in 1-4");
  const int shortest = read_number(lengths[0], 1, 1'000'000);
  const Ruleset rules{shortest, read_number(lengths[1], shortest, 1'000'000),
                      WordReader(play).choose({"normal", "misere"}) == 1};
  require(!rules.misere || !claim.nimber, "misère play has no nimbers");
  return std::make_unique<TacticsChecker>(rules, claim, budget);
}

}  // namespace pencil::check::tactics
