// Gives the search for a line its time, and reports a search by fours or by threats.
#include "cli/line_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "cli/written_position.hpp"
#include "play/winning_line.hpp"

namespace pencil::cli {

namespace {

// Without --time, a line that was asked for gets this long, and one that was not gets less.
constexpr double kAskedLineSeconds = 10;
constexpr double kLineSeconds = 0.5;

bool asks_for_kind(const Arguments& arguments) {
  return arguments.has("vcf") || arguments.has("vct");
}

}  // namespace

void check_line_flags(const Arguments& arguments) {
  if (arguments.has("vcf") && arguments.has("vct"))
    throw InputError("give --vcf or --vct, not both");
  for (const char* flag : {"proof", "proofs", "explain", "nimber"}) {
    if (asks_for_kind(arguments) && arguments.has(flag))
      throw InputError(fmt::format("--{} needs the whole solver; leave out --vcf and --vct", flag));
  }
}

Result solve_with_line(Session& session, const Arguments& arguments, const AnyPosition& position,
                       std::string_view text, Certificate* certificate) {
  Limits limits = session.query().limits;
  if (asks_for_kind(arguments)) {
    return play::solve_by_kind(session.adviser(), position,
                               arguments.has("vcf") ? WinKind::fours : WinKind::threats, limits);
  }
  const bool is_asked = arguments.has("line") || arguments.has("shortest");
  if (is_asked && session.game().standing(position).mover)
    throw InputError(session.game().name() + " has no line of moves and replies to show");
  Result result = solve_written(session, position, text, certificate);
  const bool is_usual = find_game(session.game().name()).make_analyst && !arguments.has("batch") &&
                        result.basis != Basis::theorem && arguments.coordinator == nullptr;
  if (result.stop || !(is_asked || is_usual)) return result;
  const double left = limits.seconds ? *limits.seconds - result.seconds : kAskedLineSeconds;
  limits.seconds = std::clamp(is_asked ? left : kLineSeconds, 0.0, std::max(left, 0.0));
  const auto add = arguments.has("shortest") ? play::add_shortest_line : play::add_winning_line;
  const std::optional<std::string> solvers_move = result.best_move;
  add(session.adviser(), session.solver(), position, limits, result);
  if (result.best_move != solvers_move) {
    // A strategy or a certificate is about the solver's move, so that stays the best move.
    if (!result.strategy.empty() || certificate != nullptr) result.best_move = solvers_move;
    annotate(session.game(), text, limits, result);
  }
  return result;
}

std::optional<std::string> text_by_kind(const Arguments& arguments, const Result& result) {
  if (!asks_for_kind(arguments)) return std::nullopt;
  const char* const kind = arguments.has("vcf") ? "fours" : "threats";
  std::string text = fmt::format("The player to move has no win by {} alone.", kind);
  if (result.stop) text = fmt::format("No win by {} was found: {}.", kind, stop_text(*result.stop));
  if (result.outcome == Outcome::win) {
    text = fmt::format(
        "The player to move {} by {} in {}: {}\n{}", paint(Colour::green, "wins"), kind,
        count_with_noun((result.line.size() + 1) / 2, "move"), fmt::join(result.line, " "),
        result.is_shortest == true ? "No such win is quicker."
                                   : "It is not proved that no such win is quicker.");
  }
  return text + '\n' + paint(Colour::dim, fmt::format("Searched {}.", cost_text(result)));
}

}  // namespace pencil::cli
