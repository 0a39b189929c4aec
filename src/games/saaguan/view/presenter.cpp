// Implements Saaguan's BoardPresenter: the scene to draw, and the preview of a turn that is being
// entered.
#include "games/saaguan/view/presenter.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "games/saaguan/rules/notation.hpp"
#include "games/saaguan/view/picture.hpp"
#include "games/saaguan/view/rule_text.hpp"

namespace pencil::saaguan {

namespace {

// Lists the robots. `reach` is the number of cells that a beam crosses before the cell where it
// ends.
Value robots_value(const Robots& robots) {
  const Board& board = robots.board();
  Values listed;
  for_each(robots.all(), [&](Robot robot) {
    const Cell end = robots.beam_end(robot);
    const int reach = (end - robots.ahead(robot)) / board.step(robots.facing(robot));
    listed.push_back({Details{{"seat", integer_value(owner(robot))},
                              {"cell", {board.name(robots.cell(robot))}},
                              {"facing", integer_value(robots.facing(robot))},
                              {"locked", {(robots.locked() & bit_of(robot)) != 0}},
                              {"lit", {(robots.lit() & bit_of(robot)) != 0}},
                              {"reach", integer_value(reach)},
                              {"stopped", {robots.at(end) != kNoRobot}},
                              {"hits", {robots.hits_enemy(robot)}},
                              {"id", integer_value(robot)}}});
  });
  return {listed};
}

// Says why no movement can follow those of `turn`. It is empty if one can.
std::string why_turn_is_full(const Turn& turn) {
  if (turn.size > 0 && turn.slots[0].action == Action::add)
    return "a turn that adds a robot does nothing else";
  if (turn.size < kMaxMovements) return {};
  return fmt::format("a turn has at most {} movements", kMaxMovements);
}

// The facings that a new robot may have on the cell.
Values facings_for_add(const State& state, Cell cell) {
  Values facings;
  for (int facing = 0; facing < state.board().facings(); ++facing) {
    if (state.allows({Action::add, cell, static_cast<std::uint8_t>(facing)}))
      facings.push_back(integer_value(facing));
  }
  return facings;
}

// Lists what may follow the movements of `turn`, which have been made in `state`. For each cell it
// gives the letters of its robot's movements, or the facings that a new robot may have. `refused`
// gives the reasons for the mover's other movements, and `no_add` the reason for having no `adds`.
// If `why_full` is not empty, it is the reason why nothing may follow.
Value options_value(const State& state, const Turn& turn, const std::string& why_full) {
  const Board& board = state.board();
  const bool is_first = turn.size == 0 && why_full.empty();
  Details moves;
  Details refused;
  Details adds;
  for (const Cell cell : board.cells()) {
    const Robot robot = state.robots.at(cell);
    if (robot != kNoRobot && owner(robot) == state.mover) {
      std::string letters;
      Details reasons;
      for (const Action action : {Action::forward, Action::left, Action::right}) {
        const std::string letter(1, "FLR"[static_cast<int>(action)]);
        if (why_full.empty() && state.allows({action, cell})) {
          letters += letter;
        } else {
          reasons.push_back(
              {letter, {why_full.empty() ? refusal(state, {action, cell}) : why_full}});
        }
      }
      if (!letters.empty()) moves.push_back({board.name(cell), {letters}});
      if (!reasons.empty()) refused.push_back({board.name(cell), {reasons}});
    }
    const Values facings = is_first ? facings_for_add(state, cell) : Values();
    if (!facings.empty()) adds.push_back({board.name(cell), {facings}});
  }
  const bool may_pass =
      is_first && !state.is_over() && (board.free_pass || (moves.empty() && adds.empty()));
  Details options{
      {"moves", {moves}}, {"adds", {adds}}, {"pass", {may_pass}}, {"refused", {refused}}};
  if (is_first && !state.may_add())
    options.push_back({"no_add", {refusal(state, {Action::add, board.cells().front()})}});
  return {options};
}

Value seats_value(const State& state) {
  Values seats;
  for (int seat = 0; seat < state.board().seats; ++seat) {
    seats.push_back({Details{{"colour", {std::string(kColours[seat])}},
                             {"hand", integer_value(state.hands[seat])},
                             {"score", integer_value(state.scores[seat])},
                             {"idle", integer_value(state.idle[seat])},
                             {"out", {state.has_resigned(seat)}}}});
  }
  return {seats};
}

// Prefers a new robot that faces the arena, because a game starts with those.
Turn example_turn(const State& state) {
  const Board& board = state.board();
  std::optional<Movement> found;
  for (const Cell cell : board.cells()) {
    for (int facing = 0; facing < board.facings(); ++facing) {
      const Movement add{Action::add, cell, static_cast<std::uint8_t>(facing)};
      if (!state.allows(add)) continue;
      if (board.zone(cell + board.step(facing)) == Zone::arena) return Turn().with(add);
      found = add;
    }
    for (const Action action : {Action::left, Action::forward}) {
      if (state.allows({action, cell})) found = {action, cell};
    }
  }
  return found ? Turn().with(*found) : Turn();
}

class SaaguanPresenter final : public BoardPresenter {
 public:
  explicit SaaguanPresenter(std::vector<std::string> house_rules)
      : house_rules_(std::move(house_rules)) {}

  [[nodiscard]] Details scene(const AnyPosition& position,
                              const AnyGeometry& /*geometry*/) const override {
    const auto& state = std::any_cast<const State&>(position);
    const Board& board = state.board();
    Values facings;
    Values bearings;  // In degrees clockwise from the top of the board.
    for (int facing = 0; facing < board.facings(); ++facing) {
      facings.push_back({std::string(board.facing_name(facing))});
      bearings.push_back(integer_value(board.hex ? 30 + 60 * facing : 45 * facing));
    }
    const auto cell_value = [&](Cell cell) {
      return Value{Details{{"name", {board.name(cell)}},
                           {"column", integer_value(Board::column(cell))},
                           {"row", integer_value(Board::row(cell))},
                           {"corridor", {board.zone(cell) == Zone::corridor}}}};
    };
    return {{"hex", {board.hex}},
            {"cells", list_of(board.cells(), cell_value)},
            {"facings", {facings}},
            {"bearings", {bearings}},
            {"idle_limit", integer_value(kIdleTurns)},
            {"seats", seats_value(state)},
            {"mover", integer_value(state.mover)},
            {"robots", robots_value(state.robots)},
            {"options", options_value(state, {}, "")}};
  }

  [[nodiscard]] MovePreview preview(const AnyPosition& position, const AnyGeometry& /*geometry*/,
                                    std::string_view gesture) const override {
    const auto& before = std::any_cast<const State&>(position);
    const Turn turn = parse_turn(before, gesture);
    State state = before;
    Events events;
    for (const Movement& movement : turn.movements()) state.move(movement, &events);
    const std::string why_full =
        turn.size == 0 ? "a turn that passes does nothing else" : why_turn_is_full(turn);
    Details details{{"robots", robots_value(state.robots)},
                    {"options", options_value(state, turn, why_full)}};
    state.end_turn(&events);
    details.push_back({"seats", seats_value(state)});
    if (state.has_resigned(before.mover))
      details.push_back({"resignation", {resignation_warning(before.mover)}});
    details.push_back(
        {"frames", list_of(events, [](const Event& event) {
           Value frame = event_value(event);
           std::get<Details>(frame.data).push_back({"text", {event_text(event)}});
           std::get<Details>(frame.data).push_back({"robots", robots_value(event.after)});
           return frame;
         })});
    return {print_turn(before, turn), details};
  }

  [[nodiscard]] std::vector<std::string> seat_names(const AnyPosition& start) const override {
    const auto& state = std::any_cast<const State&>(start);
    const int seats = state.board().seats;
    std::vector<std::string> names(seats);
    for (int seat = 0; seat < seats; ++seat) names[seat] = seat_name((state.mover + seat) % seats);
    return names;
  }

  [[nodiscard]] std::vector<std::string> rule_names(const AnyPosition& start) const override {
    return rule_phrases(std::any_cast<const State&>(start).board(), house_rules_);
  }

  [[nodiscard]] std::vector<std::string> rule_summary(const AnyPosition& start) const override {
    return rule_sentences(std::any_cast<const State&>(start).board(), house_rules_);
  }

  [[nodiscard]] std::string ending_reason(const AnyPosition& position) const override {
    return ending_sentence(std::any_cast<const State&>(position));
  }

  [[nodiscard]] bool has_resigned(const AnyPosition& start, const AnyPosition& position,
                                  int seat) const override {
    const auto& state = std::any_cast<const State&>(position);
    return state.has_resigned((std::any_cast<const State&>(start).mover + seat) %
                              state.board().seats);
  }

  [[nodiscard]] std::string example_move(const AnyPosition& position) const override {
    const auto& state = std::any_cast<const State&>(position);
    return print_turn(state, example_turn(state));
  }

  [[nodiscard]] unsigned quick_depth() const override { return 2; }

 private:
  std::vector<std::string> house_rules_;
};

}  // namespace

std::unique_ptr<BoardPresenter> make_presenter(std::vector<std::string> house_rules) {
  return std::make_unique<SaaguanPresenter>(std::move(house_rules));
}

}  // namespace pencil::saaguan
