// Implements the English text for results, strategies and costs.
#include "cli/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <variant>

#include "cli/console.hpp"
#include "pencil/catalog.hpp"

namespace pencil::cli {

namespace {

std::string rule_text(const std::string& name, const std::string& value) {
  return name == "play" ? fmt::format(", {} play", value) : fmt::format(", {} {}", name, value);
}
std::string rule_text(const std::string& name, std::int64_t value) {
  return fmt::format(", {} {}", name, value);
}
std::string rule_text(const std::string& name, bool value) { return value ? ", " + name : ""; }

Colour colour_of(Outcome outcome) {
  if (outcome == Outcome::win) return Colour::green;
  return outcome == Outcome::loss ? Colour::red : Colour::yellow;
}

std::string winner_text(const Result& result) {
  const auto painted = [&](std::string_view text) {
    return paint(colour_of(result.outcome), text);
  };
  std::string move = ".";
  if (result.best_move) {
    move = " with " + paint(Colour::bold, result.best_numbered_move.value_or(*result.best_move));
    if (result.best_numbered_move) move += ", which leaves " + *result.best_move;
  }
  switch (result.outcome) {
    case Outcome::win: return "The player to move " + painted("wins") + move;
    case Outcome::loss:
      return "The player to move " + painted("loses") + ": the other player wins.";
    case Outcome::draw: return "The player to move " + painted("draws") + move;
    case Outcome::chance:
      return fmt::format("The player to move has a chance of {} to win{}",
                         painted(outcome_text(result)), move);
    default:
      return fmt::format("The outcome is {}: {}.", painted("unknown"),
                         result.stop ? stop_text(*result.stop) : "no forced result was found");
  }
}

// The work of this run, and of all runs if it went on from a checkpoint.
std::string work_text(const Result& result) {
  const Resumption& earlier = result.resumed;
  if (earlier.nodes == 0) return cost_text(result);
  return fmt::format(
      "{}, and {} with the earlier runs", cost_text(result),
      cost_text({{}, earlier.nodes + result.nodes, earlier.seconds + result.seconds}));
}

std::string basis_text(const Result& result) {
  if (result.outcome == Outcome::unknown) {
    std::vector<std::string_view> open;
    for (const Outcome outcome : result.possible_outcomes) open.push_back(name_of(outcome));
    return fmt::format("Still possible: {}. Searched {}.", fmt::join(open, ", "),
                       work_text(result));
  }
  switch (result.basis) {
    case Basis::theorem: return "Proved by a theorem: " + result.reason + '.';
    case Basis::cited: return "Cited, and not proved by Pencil: " + result.reason + '.';
    case Basis::store:
      return fmt::format("Found in the store, in {}.", duration_text(result.seconds));
    case Basis::table:
      return fmt::format("Proved by a table of {} in {}.",
                         count_with_noun(result.nodes, "position"), duration_text(result.seconds));
    default:
      return fmt::format("{} by {}: {}.", result.unchecked ? "Found" : "Proved",
                         name_of(result.basis), work_text(result)) +
             (result.reason.empty() ? "" : "\nIt uses a theorem: " + result.reason + '.');
  }
}

std::string move_text(const Reply& reply) { return reply.numbered_move.value_or(reply.move); }

std::string reply_text(const Reply& reply) {
  if (reply.reply) return reply.numbered_reply.value_or(*reply.reply);
  if (reply.verdict.outcome == Outcome::unknown) return "unknown";
  return reply.verdict.outcome == Outcome::chance ? "chance decides" : "none: the game is over";
}

constexpr std::size_t kMaxNamedMoves = 8;
constexpr std::size_t kMaxAlignedWidth = 32;

// The moves that share an answer.
struct ReplyGroup {
  std::string answer;
  std::vector<std::string> moves;

  [[nodiscard]] std::string label() const { return fmt::format("{}", fmt::join(moves, ", ")); }
};

std::vector<ReplyGroup> grouped_replies(const std::vector<Reply>& strategy) {
  std::vector<ReplyGroup> groups;
  std::map<std::string, std::size_t> indices;
  for (const Reply& reply : strategy) {
    std::string answer = reply_text(reply);
    if (reply.verdict.outcome != Outcome::win && reply.verdict.outcome != Outcome::unknown)
      answer += " (" + outcome_text(reply.verdict) + ')';
    if (indices.try_emplace(answer, groups.size()).second) groups.push_back({answer, {}});
    groups[indices[answer]].moves.push_back(move_text(reply));
  }
  return groups;
}

// Returns the strategy after a blank line, or an empty string if there is none.
std::string strategy_text(const Result& result) {
  if (result.strategy.empty()) return {};
  std::string text =
      result.best_move
          ? fmt::format(
                "\n\nAfter {}, each move of the other player, up to symmetry, and its answer:",
                result.best_numbered_move.value_or(*result.best_move))
          : "\n\nEach move, up to symmetry, and the reply that refutes it:";
  std::vector<ReplyGroup> groups = grouped_replies(result.strategy);
  const auto largest = std::ranges::max_element(
      groups, {}, [](const ReplyGroup& group) { return group.moves.size(); });
  if (largest->moves.size() > kMaxNamedMoves) {
    largest->moves = {groups.size() == 1
                          ? fmt::format("all {} moves", largest->moves.size())
                          : fmt::format("the other {} moves", largest->moves.size())};
    std::rotate(largest, largest + 1, groups.end());
  }
  std::size_t width = 0;
  for (const ReplyGroup& group : groups) {
    if (group.label().size() <= kMaxAlignedWidth || group.moves.size() == 1)
      width = std::max(width, group.label().size());
  }
  for (const ReplyGroup& group : groups)
    text += fmt::format("\n  {:<{}}  ->  {}", group.label(), width, group.answer);
  return text;
}

// Returns the winning line with a line ending, or an empty string if there is none.
std::string line_text(const Result& result) {
  if (result.line.empty() || (result.line.size() == 1 && !result.is_line_whole)) return {};
  const std::string moves = fmt::format("{}", fmt::join(result.line, " "));
  if (!result.is_line_whole) return "The win starts: " + moves + '\n';
  const std::size_t winners = (result.line.size() + (result.outcome == Outcome::win ? 1 : 0)) / 2;
  std::string text = fmt::format("A win in {}: {}\n", count_with_noun(winners, "move"), moves);
  if (result.is_shortest)
    text +=
        *result.is_shortest ? "No win is quicker.\n" : "It is not proved that no win is quicker.\n";
  return text;
}

}  // namespace

std::string with_commas(std::string digits) {
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string with_commas(std::uint64_t number) { return with_commas(std::to_string(number)); }

std::string count_with_noun(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  if (seconds < 0.01) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1e3);
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  const auto whole = static_cast<std::uint64_t>(seconds);
  if (whole < 7200) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string_view stop_text(Stop stop) {
  switch (stop) {
    case Stop::time: return "the time limit was reached";
    case Stop::memory: return "the work needs more --memory";
    default: return "the work was interrupted";
  }
}

std::string cost_text(const Cost& cost) {
  return fmt::format("{} in {}", count_with_noun(cost.nodes, "node"), duration_text(cost.seconds));
}

std::string position_text(const AnyGame& game, const AnyPosition& position,
                          std::string_view written, const std::vector<std::string>& moves) {
  const GameEntry& entry = find_game(game.name());
  if (!entry.for_people) {
    AnyPosition now = position;
    for (const std::string& move : moves) now = game.apply(now, move);
    return game.print(now);
  }
  RuleChoices flags;
  for (const auto& rule : game.rules()) {
    if (rule == Rules::value_type{rule.first, true}) flags[rule.first];
  }
  return entry.for_people(flags, written.empty() ? game.print(position) : std::string(written),
                          moves);
}

std::string position_heading(const AnyGame& game, const AnyPosition& position,
                             std::string_view written) {
  std::string text = fmt::format("{} {}", game.name(),
                                 paint(Colour::bold, position_text(game, position, written)));
  if (const std::string words = game.describe(position); !words.empty()) text += " (" + words + ')';
  for (const auto& rule : game.rules()) {
    text +=
        std::visit([&](const auto& value) { return rule_text(rule.first, value); }, rule.second);
  }
  return text;
}

std::string outcome_text(const Verdict& verdict) {
  if (verdict.win_probability) return fmt::format("{:.9f}", *verdict.win_probability);
  return std::string(name_of(verdict.outcome));
}

std::string outcome_or_guess(const Verdict& verdict, std::optional<double> score) {
  if (verdict.outcome != Outcome::unknown || !score) return outcome_text(verdict);
  return fmt::format("guess {:.0f}%", 100 * *score);
}

std::string painted_outcome(const Verdict& verdict, std::size_t width) {
  return paint(colour_of(verdict.outcome), fmt::format("{:<{}}", outcome_text(verdict), width));
}

std::string answer_text(const SolveQuery& query, const Result& result) {
  std::string text = winner_text(result) + '\n' + line_text(result);
  if (result.suggested_move)
    text += fmt::format("A good move may be {}, but that is a guess.\n", *result.suggested_move);
  if (result.nimber) {
    text += fmt::format("Its nimber is {}.\n", *result.nimber);
  } else if (query.nimber && result.stop && result.outcome != Outcome::unknown) {
    text += fmt::format("Its nimber is unknown: {}.\n", stop_text(*result.stop));
  }
  if (result.unchecked)
    text +=
        paint(Colour::yellow,
              "This is unchecked: it may rest on imported values. --proof does without them.\n");
  return text + paint(Colour::dim, basis_text(result)) + strategy_text(result);
}

std::string answer_line(const SolveQuery& query, const Result& result) {
  std::string text = painted_outcome(result);
  if (result.best_move) text += " with " + result.best_numbered_move.value_or(*result.best_move);
  if (query.nimber) text += ", nimber " + (result.nimber ? with_commas(*result.nimber) : "unknown");
  if (!result.line.empty()) text += fmt::format("; line {}", fmt::join(result.line, " "));
  for (const ReplyGroup& group : grouped_replies(result.strategy))
    text += fmt::format("; {} -> {}", group.label(), group.answer);
  if (result.unchecked) text += "; unchecked";
  if (result.stop) text += fmt::format("; {}", stop_text(*result.stop));
  return text +
         paint(Colour::dim, " (" +
                                (result.basis == Basis::theorem || result.basis == Basis::cited
                                     ? result.reason
                                     : cost_text(result)) +
                                ')');
}

std::string decision_text(const Decision& decision) {
  std::string text = decision.remark;
  if (text.empty() && decision.verdict.outcome == Outcome::chance) {
    text = fmt::format("proved best, with a chance of {:.1f}% to win",
                       100 * decision.verdict.win_probability.value_or(0));
  } else if (text.empty() && decision.verdict.outcome != Outcome::unknown) {
    text = fmt::format("{} {}", decision.verdict.unchecked ? "an unchecked" : "a proved",
                       name_of(decision.verdict.outcome));
  }
  return text.empty() ? "" : paint(Colour::dim, " (" + text + ')');
}

}  // namespace pencil::cli
