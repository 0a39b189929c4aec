// Words Saaguan's rules and results. The conditions for winning are those of State::has_won.
#include "games/saaguan/view/rule_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "core/draw/presenter.hpp"
#include "games/saaguan/rules/notation.hpp"

namespace pencil::saaguan {

namespace {

std::string winning_sentence(const Ruleset& rules) {
  const std::string by_score = fmt::format("reaching a score of {}", rules.target);
  const std::string for_two = "leaving the other player only 2 robots" +
                              (rules.target_for_two ? ", or by " + by_score : "");
  if (rules.seats == 2) return fmt::format("Win by {}.", for_two);
  if (!rules.count_remaining) return fmt::format("Win by {}.", by_score);
  return fmt::format("Win by {}. Once two players remain, win by {}.", by_score, for_two);
}

std::string quiet_turns_text(const Ruleset& rules) {
  return fmt::format("{} turn{} each without a shutdown", rules.quiet_turns,
                     rules.quiet_turns == 1 ? "" : "s");
}

}  // namespace

std::string seat_name(int seat) { return capitalised(kColours[seat]); }

std::vector<std::string> rule_phrases(const Ruleset& rules,
                                      const std::vector<std::string>& house_rules) {
  const Ruleset usual;
  std::vector<std::string> phrases{
      fmt::format("{} of side {}", rules.hex ? "Hexagon" : "Octagon", rules.side),
      fmt::format("{} players with {} robots", rules.seats, rules.robots)};
  if (rules.seats == 2) phrases.emplace_back("2 robots left loses");
  if (rules.seats > 2 || rules.target_for_two)
    phrases.push_back(fmt::format("A score of {} wins", rules.target));
  if (rules.quiet_turns != usual.quiet_turns)
    phrases.push_back("A draw after " + quiet_turns_text(rules));
  if (rules.repetitions != usual.repetitions)
    phrases.push_back(fmt::format("A draw if a position comes {} times", rules.repetitions));
  for (const std::string& clause : house_rules) phrases.push_back(capitalised(clause));
  return phrases;
}

std::vector<std::string> rule_sentences(const Ruleset& rules,
                                        const std::vector<std::string>& house_rules) {
  std::vector<std::string> sentences{
      fmt::format("Each player has {} robots.", rules.robots),
      fmt::format("In a turn, make up to {} movements, or add a robot in the corridor. You cannot "
                  "add one while you have {} there.",
                  kMaxMovements, kMaxInCorridor),
      fmt::format("Two beams {} lock a robot, and three shut it down.",
                  rules.separate_beams ? "of the same enemy" : "of any enemies"),
      fmt::format("A robot in the corridor sends {} beam, and {} be hit. One in the arena {} "
                  "go back.",
                  rules.dark_corridor ? "no" : "its", rules.open_corridor ? "can" : "cannot",
                  rules.retreat ? "may" : "may not"),
      winning_sentence(rules),
      fmt::format(
          "A turn that brings no robot into the arena is idle{}. After {} idle turns "
          "in a row, you resign.",
          rules.strict_idle ? "" : " if you have a robot in the corridor or none in the arena",
          kIdleTurns),
      fmt::format("The game is a draw if a position comes {} times, or after {}.",
                  rules.repetitions, quiet_turns_text(rules))};
  if (!house_rules.empty())
    sentences.push_back(fmt::format("House rules: {}.", fmt::join(house_rules, "; ")));
  return sentences;
}

std::string ending_sentence(const State& state) {
  const Board& rules = state.board();
  if (state.winner == kNoSeat)
    return fmt::format("The players have had {}.", quiet_turns_text(rules));
  const int next = state.next_seat(state.winner);
  if (next == state.winner) {
    return fmt::format("{} has resigned, by being idle for {} turns in a row.",
                       rules.seats == 2 ? seat_name(1 - state.winner) : "Every other player",
                       kIdleTurns);
  }
  const int counted = rules.seats - (rules.count_remaining ? std::popcount(state.resigned) : 0);
  if (const int left = state.robots_left(next); counted == 2 && left <= 2)
    return fmt::format("{} has {} robot{} left.", seat_name(next), left, left == 1 ? "" : "s");
  if (state.scores[state.winner] >= rules.target)
    return fmt::format("{} has reached a score of {}.", seat_name(state.winner), rules.target);
  return fmt::format("The position names {} as the winner.", seat_name(state.winner));
}

std::string resignation_warning(int seat) {
  return fmt::format(
      "This turn brings no robot into the arena. That makes {} idle turns in a "
      "row, so {} would resign.",
      kIdleTurns, seat_name(seat));
}

}  // namespace pencil::saaguan
