// Verifies the steps of m,n,k-games and cubes:
//
//   SIDE AIM first|second BOARD by REASON   a statement; see statement.hpp and reasons.hpp
//   symmetry CELL...                        the cells' images, which map lines to lines
//   position by STEP                        that step's statement covers the claim's position
//   carry, between, beyond, tiling          as step 1, name a stand-in board: see stand_in.hpp
//                                           `beyond` may also start a later section
//   opening, distant, plane                 five in a row on the plane: see plane.hpp
//   groups GROUP...                         O blocks the empty board: see groups.hpp
//   stealing                                X does not lose on the empty board
//   repeating PERIOD PAIR...                O blocks the empty plane, and so any rectangle
#include "check/mnk/checker.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <iterator>
#include <utility>

#include "check/common/rule_reader.hpp"
#include "check/mnk/groups.hpp"
#include "check/mnk/plane.hpp"
#include "check/mnk/repeating_pairing.hpp"
#include "check/mnk/section.hpp"

namespace pencil::check::mnk {

namespace {

// Puts the layers of a three-dimensional cube next to each other.
std::vector<std::string> side_by_side(const std::vector<std::string>& rows) {
  std::vector<std::string> joined(rows[0].size());
  for (std::size_t at = 0; at < rows.size(); ++at)
    joined[at % joined.size()] += (at < joined.size() ? "" : " ") + rows[at];
  return joined;
}

class MnkChecker final : public GameChecker {
 public:
  MnkChecker(const Claim& claim, const Ruleset& rules, Budget& budget)
      : root_(claim.position, rules, budget), outcome_(claim.outcome), budget_(budget) {
    sections_.emplace_back(1, root_, nullptr, budget);
  }

  void record(WordReader step, StepContext& context) override {
    budget_.take(2 * sizeof(int));
    win_lengths_.push_back(0);
    first_moves_.push_back(kNoMove);
    if (std::exchange(starts_batch_, false)) {
      while (sections_.size() > 1) sections_.pop_front();  // Their steps have all been verified.
    }
    const StepKind kind = read_kind(step);
    if (kind == StepKind::x || kind == StepKind::o)
      return record_statement(kind == StepKind::x ? kX : kO, step, context);
    if (kind == StepKind::symmetry) {
      record_symmetry(step, context);
    } else if (kind == StepKind::position) {
      step.expect("by");
      const Step cited = context.cite(step);
      const Goal goal = current().statements().goal(cited);
      (goal.aim == Aim::wins ? wins_ : holds_)[goal.winner] = context.step();
      first_moves_.back() = first_moves_[cited];
    } else if (kind <= StepKind::tiling) {
      start_section(kind, step, context);
    } else if (kind <= StepKind::plane) {
      record_plane_step(kind, step, context);
    } else {
      holds_[kind == StepKind::stealing ? kX : kO] = context.step();
      first_moves_.back() = kAnyMove;
    }
    current().statements().skip();
  }

  void prepare() override { starts_batch_ = true; }

  void verify(WordReader step, StepContext& context) const override {
    const StepKind kind = read_kind(step);
    if (kind <= StepKind::plane) return;  // It was verified when it was recorded.
    const Section& section = section_of(context.step());
    if (kind == StepKind::symmetry) return verify_symmetry(section, context);
    if (kind == StepKind::position) {
      step.next();
      verify_position(section, context.cite(step), context);
    } else if (kind == StepKind::stealing) {
      // Trusted: strategy stealing. If O had a winning strategy, X could move anywhere and then
      // follow that strategy.
      require_empty_board();
    } else if (kind == StepKind::repeating) {
      require_empty_board();
      require(root_.board.size().dimensions == 0, "a cube is no part of the plane");
      verify_repeating(step, root_.board.size().k, context);
    } else if (kind == StepKind::groups) {
      require_empty_board();
      verify_groups(step, root_.board, context);
    } else {
      for (int word = 0; word < 4; ++word) step.next();  // Skips the statement and `by`.
      section.statements().verify(step, section.symmetries, context);
    }
    step.finish();
  }

  void conclude(StepContext& context) const override {
    const int mover = root_.mover;
    const auto shown = [&](Step step) {
      if (step != 0) context.use(step);
      return step != 0;
    };
    const bool is_won = root_.has_line(1 - mover);
    const auto holds = [&](int side) {
      return !is_won && (root_.is_full() || shown(holds_[side]));
    };
    const auto wins = [&](int side) {
      if (is_won) return side != mover;
      return root_.rules.weak && side == kO ? holds(kO) : shown(wins_[side]);
    };
    require(outcome_ == Outcome::draw ? !root_.rules.weak && holds(kX) && holds(kO)
                                      : wins(outcome_ == Outcome::win ? mover : 1 - mover),
            "the steps do not prove the outcome that is claimed");
    if (sections_.back().stand_in() != nullptr) context.use(sections_.back().first());
  }

  // Only the claim's position is asked about, because check/strategy plays the later moves.
  //
  // Trusted: after `stealing`, every first move draws. If O could win after one, X could win by
  // playing that strategy first, and `conclude` has seen that X cannot.
  bool proves_move(const std::string& /*position*/, const std::string& move,
                   StepContext& /*context*/) const override {
    const Position& real = root_.window ? *root_.window : root_;
    if (real.board.size().is_infinite() || real.has_line(1 - real.mover)) return false;
    const int cell = real.board.read_cell(move);
    if (real.stones[cell] != '.') return false;
    if (real.completes_line(real.stones, real.mover, cell)) return outcome_ == Outcome::win;
    const bool only_holds = outcome_ == Outcome::draw || (root_.rules.weak && root_.mover == kO);
    const Step step = (only_holds ? holds_ : wins_)[root_.mover];
    const int first = first_moves_[step];
    if (first < 0 || step < sections_.back().first()) return first == kAnyMove;
    if (const StandIn* const stand_in = sections_.back().stand_in())
      return stand_in->may_place(first, cell);
    // If the statement's move is on a taken cell, it is a pass, and no move is worse than that.
    return first == cell || real.stones[first] != '.';
  }

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    Interpretation understood{root_.text(),
                              {{"weak", root_.rules.weak}, {"exact", root_.rules.exact}}};
    if (const auto why = root_.why_unreachable()) {
      understood.reachable = false;
      understood.warnings.push_back("no game reaches this position: " + *why);
    }
    return understood;
  }

  [[nodiscard]] Caption caption(WordReader step) const override {
    const std::string side(step.next());
    if (side.size() > 1) return {{}, side, step.rest(), side != "position"};
    Caption caption;
    caption.statement = side + ' ' + std::string(step.next());
    caption.answers_all = step.choose({"first", "second"}) == 1;
    std::string marks(step.next());
    std::ranges::replace(marks, '1', '-');  // The stones stand out better among dashes.
    for (const std::string_view row : split(marks, '/')) caption.rows.emplace_back(row);
    if (board().size().dimensions == 3) caption.rows = side_by_side(caption.rows);
    step.next();
    caption.reason = step.next();
    if (caption.reason == "move") {
      caption.reason += ' ' + std::string(step.next());
    } else if (caption.reason == "threats") {
      caption.reason = ("threats " + step.rest()).substr(0, 26);
    }
    return caption;
  }

 private:
  // The first four are those of StandIn::Kind.
  enum class StepKind : std::uint8_t {
    carry,
    between,
    beyond,
    tiling,
    opening,
    distant,
    plane,
    x,
    o,
    symmetry,
    position,
    stealing,
    repeating,
    groups
  };
  enum class Reason : std::uint8_t { move, threats, replies, image, pairs };

  static constexpr int kNoMove = -1;
  static constexpr int kAnyMove = -2;

  static StepKind read_kind(WordReader& step) {
    return static_cast<StepKind>(
        step.choose({"carry", "between", "beyond", "tiling", "opening", "distant", "plane", "x",
                     "o", "symmetry", "position", "stealing", "repeating", "groups"}));
  }

  Section& current() { return sections_.back(); }
  [[nodiscard]] const Board& board() const { return sections_.back().board(); }
  [[nodiscard]] const Section& section_of(Step step) const {
    return *std::prev(std::ranges::upper_bound(sections_, step, {}, &Section::first));
  }

  void start_section(StepKind kind, WordReader& step, StepContext& context) {
    const StandIn* const last = current().stand_in();
    require(context.step() == 1 ||
                (kind == StepKind::beyond && last != nullptr && last->covers_plane()),
            "another board can be named only in the first step");
    if (kind != StepKind::beyond || !root_.window || root_.rules.exact) require_empty_board();
    sections_.emplace_back(
        context.step(), root_,
        std::make_unique<StandIn>(static_cast<StandIn::Kind>(kind), step, root_, budget_, context),
        budget_);
  }

  void record_plane_step(StepKind kind, WordReader& step, StepContext& context) {
    require_empty_board();
    require(root_.board.size().text() == "inf,inf,5",
            "this holds only for five in a row on the plane");
    require(current().stand_in() != nullptr && current().stand_in()->covers_plane(),
            "it needs a `beyond` step with a border on all sides");
    if (kind == StepKind::opening) return replies_.add_opening(step, current(), context);
    if (kind == StepKind::distant) return replies_.add_distant(step, current(), context);
    step.finish();
    replies_.require_all();
    wins_[kX] = context.step();
  }

  // The theorems about empty boards all assume that an extra stone never hurts its owner, which is
  // false under the exact rule.
  void require_empty_board() const {
    require(!root_.rules.exact && root_.is_empty(),
            "this holds only for an empty board, and not under the exact rule");
  }

  void record_statement(int winner, WordReader& step, StepContext& context) {
    const Goal goal = Goal::read(winner, step);
    current().statements().add(goal, board().read_rows(step.next(), "XO1234."));
    step.expect("by");
    if (goal.first) first_moves_.back() = first_move(step, context);
    win_lengths_.back() = win_length(step, context);
  }

  static Reason read_reason(WordReader& step) {
    return static_cast<Reason>(step.choose({"move", "threats", "replies", "image", "pairs"}));
  }

  // Reads a reason, and returns the move that its strategy starts with. A pairing that blocks every
  // line leaves the winner's move free.
  int first_move(WordReader step, const StepContext& context) {
    const Reason reason = read_reason(step);
    if (reason == Reason::move || reason == Reason::threats)
      return step.done() ? kNoMove : board().read_cell(step.next());
    if (reason == Reason::image) {
      const auto images = current().symmetries.find(context.earlier(step));
      const int image = first_moves_[context.earlier(step)];
      if (image < 0 || images == current().symmetries.end()) return image;
      return static_cast<int>(std::ranges::find(images->second, image) - images->second.begin());
    }
    for (; !step.done(); step.next()) {
      if (step.accept("potential")) return kNoMove;
      if (step.accept("and")) return first_moves_[context.earlier(step)];
    }
    return kAnyMove;
  }

  // Reads a reason, and returns an upper bound on the winner's moves. Only a `carry` needs that.
  int win_length(WordReader& step, StepContext& context) const {
    const Reason reason = read_reason(step);
    if (reason == Reason::move || reason == Reason::image) step.next();
    int longest = 1;
    const StandIn* const stand_in = sections_.back().stand_in();
    while (stand_in != nullptr && stand_in->needs_moves() && reason != Reason::pairs &&
           !step.done()) {
      if (reason == Reason::threats) {
        step.next();
        ++longest;
      } else {
        longest = std::max(longest, win_lengths_[context.cite(step)]);
      }
    }
    return std::min(longest + (reason == Reason::move ? 1 : 0), Size::kInfinite);
  }

  void record_symmetry(WordReader& step, const StepContext& context) {
    budget_.take(128 + board().cells() * sizeof(int));
    std::vector<int>& images = current().symmetries[context.step()];
    while (!step.done() && std::ssize(images) <= board().cells())
      images.push_back(board().read_cell(step.next()));
    require(std::ssize(images) == board().cells(), "it must give one image for each cell");
  }

  static void verify_symmetry(const Section& section, StepContext& context) {
    const std::vector<int>& images = section.symmetries.at(context.step());
    std::vector<bool> is_image(images.size());
    for (const int image : images) {
      require(!is_image[image], "two cells have one image");
      is_image[image] = true;
    }
    for (const int cell : section.board().outside()) {
      require(std::ranges::binary_search(section.board().outside(), images[cell]),
              "it maps a cell outside the inner board into it");
    }
    const std::vector<Line>& lines = section.board().lines();
    for (Line line : lines) {
      context.spend(20 * line.cells.size());
      for (std::vector<int>* cells : {&line.cells, &line.flanks}) {
        for (int& cell : *cells) cell = images[cell];
        std::ranges::sort(*cells);
      }
      require(std::ranges::binary_search(lines, line), "the image of a line is no line");
    }
  }

  void verify_position(const Section& section, Step cited, StepContext& context) const {
    const StandIn* const stand_in = section.stand_in();
    const Goal goal = section.statements().goal(cited);
    std::string marks = stand_in != nullptr ? stand_in->stones() : root_.stones;
    std::ranges::replace(marks, '.', '1');
    require(section.statements().covers(cited, {goal.winner, goal.aim, goal.winner == root_.mover},
                                        marks, context),
            "the step that it cites does not cover the position");
    require(stand_in == nullptr || stand_in->carries(goal, win_lengths_[cited]),
            "the result does not carry to the claim's board");
  }

  Position root_;
  Outcome outcome_;
  Budget& budget_;
  std::deque<Section> sections_;  // Those that the batch of steps is in.
  bool starts_batch_ = false;
  PlaneReplies replies_;
  std::deque<int> win_lengths_{0};        // Indexed by step.
  std::deque<int> first_moves_{kNoMove};  // Indexed by step. Each is a cell, kNoMove or kAnyMove.
  // For each side, a step that shows that it wins, or does not lose, the claim's position.
  std::array<Step, 2> wins_{};
  std::array<Step, 2> holds_{};
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(const Claim& claim, Budget& budget) {
  RuleReader reader(claim.rules);
  const Ruleset rules{reader.is_set("weak"), reader.is_set("exact")};
  reader.finish();
  require(claim.outcome != Outcome::chance && !claim.nimber,
          "this game has no chance and no nimbers");
  return std::make_unique<MnkChecker>(claim, rules, budget);
}

}  // namespace pencil::check::mnk
