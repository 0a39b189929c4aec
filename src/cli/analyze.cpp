// The command `analyze`: every move of a position with its outcome.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "cli/review.hpp"
#include "cli/session.hpp"
#include "cli/views.hpp"
#include "cli/written_position.hpp"
#include "play/ranking.hpp"

namespace pencil::cli {

namespace {

// Beside guesses, more moves than this with one outcome and no line are named together.
constexpr std::ptrdiff_t kMaxBareMoves = 8;
constexpr std::size_t kListWidth = 100;

std::string verdict_text(const AnalysedMove& move) {
  return outcome_or_guess(move.verdict, move.score);
}

// Takes the many moves with this outcome and no line out of the list, and returns their names.
std::string take_bare_moves(std::vector<AnalysedMove>& moves, Outcome outcome) {
  const auto is_bare = [&](const AnalysedMove& move) {
    return move.verdict.outcome == outcome && move.line.empty();
  };
  const std::ptrdiff_t count = std::ranges::count_if(moves, is_bare);
  if (count <= kMaxBareMoves) return {};
  std::string text = fmt::format(
      "\n{} more moves {}", with_commas(count),
      outcome == Outcome::loss ? "are proved to lose:" : "are not proved, and have no guess.");
  std::size_t column = kListWidth;
  for (const AnalysedMove& move : moves) {
    if (!is_bare(move) || outcome != Outcome::loss) continue;
    const std::string name = move.numbered_move.value_or(move.move);
    if (column + name.size() >= kListWidth) {
      text += "\n ";
      column = 1;
    }
    text += ' ' + name;
    column += name.size() + 1;
  }
  std::erase_if(moves, is_bare);
  return text;
}

void print_moves(std::vector<AnalysedMove> moves, bool nimbers, bool is_over) {
  if (moves.empty() && !is_over)
    return print_line("\nThe moves could not be listed within the limits.");
  if (moves.empty()) return print_line("\nThe game is over: there are no moves.");
  print_line(fmt::format("\n{}, with the outcome for the player who makes {}:",
                         count_with_noun(moves.size(), "move"), moves.size() == 1 ? "it" : "each"));
  std::ranges::stable_sort(moves, play::ranks_above);
  const bool has_guesses =
      std::ranges::any_of(moves, [](const AnalysedMove& move) { return move.score.has_value(); });
  std::string rest = take_bare_moves(moves, Outcome::unknown);
  if (!nimbers &&
      std::ranges::any_of(moves, [](const AnalysedMove& move) { return !move.line.empty(); }))
    rest += take_bare_moves(moves, Outcome::loss);
  std::size_t width = 0;
  for (const AnalysedMove& move : moves) width = std::max(width, verdict_text(move).size());
  std::size_t numbered_width = 0;
  for (const AnalysedMove& move : moves) {
    if (move.numbered_move)
      numbered_width = std::max(numbered_width, move.numbered_move->size() + 2);
  }
  for (const AnalysedMove& move : moves) {
    const std::string nimber = nimbers ? fmt::format("leaves nimber {:<2}  ",
                                                     move.nimber ? with_commas(*move.nimber) : "?")
                                       : "";
    const std::string verdict = move.score ? fmt::format("{:<{}}", verdict_text(move), width)
                                           : painted_outcome(move.verdict, width);
    const std::string line =
        move.line.size() < 2
            ? ""
            : paint(Colour::dim,
                    fmt::format("  {}", fmt::join(std::span(move.line).subspan(1), " ")));
    print_line(fmt::format("  {}  {}{:<{}}{}{}", verdict, nimber, move.numbered_move.value_or(""),
                           numbered_width, move.move, line));
  }
  if (has_guesses) rest += "\nA guess is an engine's estimate of the score, and is not proved.";
  if (!rest.empty()) print_line(rest);
}

Status run_analyze(const Arguments& arguments) {
  if (arguments.has("record")) return review_record(arguments);
  if (!arguments.has("GAME")) throw InputError("analyze needs a GAME, or --record FILE");
  Session session(arguments);
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(arguments.position());
  std::optional<Picture> picture;
  if (!chosen_view(arguments).name.empty() || arguments.has("svg"))
    picture = draw(game, position, arguments);
  const bool json = arguments.has("json");
  if (!json && picture && !picture->svg.empty()) {
    print_line(picture->svg);
    return status_of(Cost{picture->stop});
  }
  std::optional<std::size_t> lines;
  if (arguments.has("lines")) lines = parse_count("lines", arguments.get("lines"), 1, 1024);
  if (!json) print_line(position_heading(game, position, arguments.position()));
  Analysis analysis = analyze_written(session, position, arguments.position(), lines);
  const Status saved = session.save();
  if (json) {
    print_line(api::analysis_json(game, position, session.query(), analysis,
                                  picture ? &*picture : nullptr));
  } else {
    print_line(answer_text(session.query(), analysis));
    print_moves(std::move(analysis.moves), session.query().nimber,
                game.standing(position).phase != Phase::move);
    if (picture) print_line('\n' + picture->text);
  }
  return graver(graver(status_of(analysis), saved),
                status_of(Cost{picture ? picture->stop : std::nullopt}));
}

}  // namespace

Command analyze_command() {
  return {"analyze",
          "Rank the moves by their outcomes, or by an engine's guesses",
          {optional_game_operand(), position_operand()},
          with_views(
              "analyze",
              {{"record", "FILE", "Solve each position of a saved game, and mark the mistakes"},
               {"lines", "N", "Moves that get a guess or a line (default: 5)"},
               db_flag(),
               checkpoint_flag(),
               progress_flag(),
               nimber_flag(),
               depth_flag(),
               algorithm_flag(),
               {"svg", "FILE", "Write the picture, or a record's chart, as SVG too; - is stdout"}}),
          {"analyze sprouts 5", "analyze sprouts '0*3.AB|0.AB' --nimber --json",
           "analyze mnk 15,15,5:h8i9 --time 2s --lines 3", "analyze --record game.txt",
           "analyze qnim 9 --quantum"},
          run_analyze,
          true};
}

}  // namespace pencil::cli
