// Implements printing Saaguan's positions and turns, and reading turns.
#include "games/saaguan/rules/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "core/text/text.hpp"
#include "games/saaguan/rules/turn_generator.hpp"
#include "pencil/error.hpp"

namespace pencil::saaguan {

namespace {

constexpr std::string_view kActions = "FLR";

class TurnParser {
 public:
  TurnParser(const State& state, std::string_view text) : state_(state), text_(text) {}

  Turn parse() {
    for (const std::string_view word : words_in(text_, ",;")) take(word);
    if (turn_.size == 0) fail(text_, "the turn is empty; write one such as +e13S or e9FFL,h11R");
    return turn_;
  }

 private:
  [[noreturn]] void fail(std::string_view part, const std::string& message) const {
    throw InputError(message, text_, part.data() - text_.data());
  }

  void take(std::string_view word) {
    const bool adds = word.starts_with('+');
    const std::size_t end = word.find_last_of("0123456789") + 1;
    const std::string letters = lower_case(word.substr(end));
    const auto facing = state_.board().find_facing(letters);
    if (end == 0 || letters.empty() ||
        (adds ? !facing : letters.find_first_not_of("flr") != std::string::npos)) {
      fail(word, fmt::format("{} is no movement; write a cell and then F, L or R, as in e9FL, or "
                             "add a robot with its facing, as in +e13S",
                             quote(word)));
    }
    const std::string_view name = word.substr(0, end).substr(adds ? 1 : 0);
    auto cell = state_.board().find_cell(name);
    if (!cell) fail(word, quote(name) + " is off the board");
    if (adds) return make({Action::add, *cell, static_cast<std::uint8_t>(*facing)}, word);
    for (std::size_t at = 0; at < letters.size(); ++at) {
      const Movement movement{static_cast<Action>(lower_case(kActions).find(letters[at])), *cell};
      if (movement.action == Action::forward && state_.allows(movement))
        cell = state_.robots.ahead(state_.robots.at(*cell));
      make(movement, word.substr(at == 0 ? 0 : end + at));
    }
  }

  void make(const Movement& movement, std::string_view part) {
    if (turn_.size == kMaxMovements) fail(part, "a turn has at most three movements");
    if (turn_.size > 0 && (movement.action == Action::add || turn_.slots[0].action == Action::add))
      fail(part, "a turn that adds a robot does nothing else");
    if (!state_.allows(movement)) fail(part, refusal(state_, movement));
    state_.move(movement);
    turn_ = turn_.with(movement);
  }

  State state_;
  std::string_view text_;
  Turn turn_;
};

}  // namespace

std::string robot_name(const Robots& robots, Robot robot) {
  return fmt::format("{} {}", kColours[owner(robot)], robots.board().name(robots.cell(robot)));
}

std::string refusal(const State& state, const Movement& movement) {
  const Board& board = state.board();
  const Robots& robots = state.robots;
  const std::string cell = board.name(movement.cell);
  const std::string_view mover = kColours[state.mover];
  const Robot robot = robots.at(movement.cell);
  if (state.is_over()) return "the game is over";
  if (movement.action == Action::add) {
    if (state.hands[state.mover] == 0) return fmt::format("{} has no robot in hand", mover);
    if (!state.may_add()) return fmt::format("{} already has two robots in the corridor", mover);
    if (board.zone(movement.cell) != Zone::corridor)
      return cell + " is in the arena, and robots are added in the corridor";
    return robot != kNoRobot ? robot_name(robots, robot) + " is on that cell"
                             : "a new robot must face the arena";
  }
  if (board.zone(movement.cell) == Zone::outside) return "the robot has left the board";
  if (robot == kNoRobot) return "there is no robot on " + cell;
  const std::string name = robot_name(robots, robot);
  if (owner(robot) != state.mover)
    return fmt::format("{} is not a robot of {}, who is to move", name, mover);
  if ((robots.locked() & bit_of(robot)) != 0) return name + " is locked";
  const Cell to = robots.ahead(robot);
  if (board.zone(to) == Zone::outside) return name + " would advance off the board";
  if (!robots.is_free(to))
    return fmt::format("{} would advance onto {}", name, robot_name(robots, robots.at(to)));
  return name + (board.zone(to) < board.zone(movement.cell) && !board.retreat
                     ? " would go back into the corridor"
                     : " would advance to its own shutdown");
}

std::string print_state(const State& state) {
  const Board& board = state.board();
  if (state == State(board)) return "start";
  std::vector<std::vector<std::string>> poses(board.seats);
  for (const Cell cell : board.cells()) {
    const Robot robot = state.robots.at(cell);
    if (robot == kNoRobot) continue;
    poses[owner(robot)].push_back(
        fmt::format("{}{}{}", board.name(cell), board.facing_name(state.robots.facing(robot)),
                    (state.robots.locked() & bit_of(robot)) != 0 ? "*" : ""));
  }
  std::string text;
  std::vector<std::string_view> out;
  for (int seat = 0; seat < board.seats; ++seat) {
    if (!poses[seat].empty())
      text += fmt::format("{}={} ", kColours[seat], fmt::join(poses[seat], ","));
    if (state.has_resigned(seat)) out.push_back(kColours[seat]);
  }
  const auto each = [&](const auto& counts) {
    return fmt::format("{}", fmt::join(counts.begin(), counts.begin() + board.seats, ","));
  };
  text += fmt::format("turn={} hand={} score={} idle={} quiet={}", kColours[state.mover],
                      each(state.hands), each(state.scores), each(state.idle), state.quiet);
  if (!out.empty()) text += fmt::format(" out={}", fmt::join(out, ","));
  if (state.winner != kNoSeat) text += fmt::format(" winner={}", kColours[state.winner]);
  return text;
}

std::string print_turn(const State& state, const Turn& turn) {
  const Board& board = state.board();
  if (turn.size == 0) return "pass";
  if (const Movement& first = turn.slots[0]; first.action == Action::add)
    return fmt::format("+{}{}", board.name(first.cell), board.facing_name(first.facing));
  std::string text;
  State now = state;
  Cell last = 0;  // Where the robot that moved last stands.
  for (const Movement& movement : turn.movements()) {
    if (movement.cell != last) text += (text.empty() ? "" : ",") + board.name(movement.cell);
    text += kActions[static_cast<std::size_t>(movement.action)];
    last = movement.action == Action::forward ? now.robots.ahead(now.robots.at(movement.cell))
                                              : movement.cell;
    now.move(movement);
  }
  return text;
}

Turn parse_turn(const State& state, std::string_view text) {
  text = trim(text);
  if (lower_case(text) != "pass") return TurnParser(state, text).parse();
  if (!TurnGenerator().any_of(state,
                              [](const Turn& turn, const State&) { return turn.size == 0; })) {
    throw InputError(state.is_over() ? "the game is over"
                                     : "only a player who can do nothing else passes");
  }
  return {};
}

}  // namespace pencil::saaguan
