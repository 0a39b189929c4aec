// Implements `analyze --record`, and prints its table of moves.
#include "cli/review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/game_review.hpp"
#include "api/play_json.hpp"
#include "cli/console.hpp"
#include "cli/grid.hpp"
#include "cli/play_arguments.hpp"
#include "cli/result_text.hpp"
#include "cli/session.hpp"
#include "core/os/output_file.hpp"

namespace pencil::cli {

namespace {

std::string lost_win_text(const play::Referee& referee, const play::LostWin& span) {
  return fmt::format("Player {} lost a proved win in moves {} to {}, most likely with move {}, {}.",
                     span.seat + 1, span.first + 1, span.last + 1, span.likeliest + 1,
                     referee.plies()[span.likeliest].move);
}

std::string mistake_text(const play::MoveReview& entry) {
  if (entry.likely_better)
    return paint(Colour::yellow, "? a likely mistake") + "; " + *entry.likely_better +
           " looks better";
  if (!entry.is_mistake) return "";
  const std::string lost = entry.before.outcome == Outcome::chance
                               ? "some of the chance"
                               : fmt::format("a {}", name_of(entry.before.outcome));
  return paint(Colour::red, "?? threw away " + lost) +
         (entry.better ? "; " + *entry.better + " keeps it" : "");
}

void print_review(const play::Referee& referee, const std::vector<play::MoveReview>& reviews) {
  print_line(position_heading(referee.game(), referee.positions().front()));
  std::size_t move_width = 0;
  std::size_t width = 0;
  for (std::size_t at = 0; at < reviews.size(); ++at) {
    move_width = std::max(move_width, referee.plies()[at].move.size());
    width = std::max({width, outcome_or_guess(reviews[at].before, reviews[at].score_before).size(),
                      outcome_or_guess(reviews[at].after, reviews[at].score_after).size()});
  }
  const Grid grid(GridFormat::text, {{"no.", 3, true},
                                     {"player", 0, true},
                                     {"move", move_width},
                                     {"before", width},
                                     {"after", width},
                                     {""}});
  for (std::size_t at = 0; at < reviews.size(); ++at) {
    const play::Ply& ply = referee.plies()[at];
    grid.print_row({std::to_string(at + 1), std::to_string(ply.seat + 1), ply.move,
                    outcome_or_guess(reviews[at].before, reviews[at].score_before),
                    outcome_or_guess(reviews[at].after, reviews[at].score_after),
                    mistake_text(reviews[at])});
  }
  print_line(count_with_noun(std::ranges::count(reviews, true, &play::MoveReview::is_mistake),
                             "proved mistake") +
             ". Outcomes are for the player who moved.");
  if (const auto ending = referee.ending(); ending && ending->is_forfeit())
    print_line(fmt::format("Player {} then forfeited: {}.", referee.mover() + 1,
                           printable(ending->cause)));
  for (const play::LostWin& span : play::lost_wins(referee, reviews)) {
    if (span.first != span.last || !reviews[span.first].is_mistake)
      print_line(lost_win_text(referee, span));
  }
}

}  // namespace

Status review_record(const Arguments& given) {
  const play::Record record = chosen_record(given, "record");
  Arguments arguments = given;
  arguments.rules = record.rules;
  // Without a limit, the opening of a large game would never finish.
  const double seconds = given.seconds().value_or(api::kReviewSeconds);
  arguments.values["time"] = fmt::format("{:f}", seconds * api::kReviewSolverShare);
  std::optional<DraftFile> chart;
  if (given.has("svg")) chart.emplace(given.get("svg"));
  Session session(arguments, make_game(record.game->name(), record.rules));
  Status status = Status::answered;
  const auto solve = [&](const AnyPosition& position) {
    Result result = session.solve(position);
    status = graver(status, status_of(result));
    return result;
  };
  const auto reviews = api::review_game(record.referee, session.adviser(), solve,
                                        {seconds, &InterruptGuard::cancellation()});
  if (chart) {
    chart->write(play::review_chart(record.referee, reviews) + '\n');
    chart->commit();
  }
  if (given.get("svg") == "-") return status;
  arguments.has("json") ? print_line(api::review_json(record.referee, reviews))
                        : print_review(record.referee, reviews);
  return status;
}

}  // namespace pencil::cli
