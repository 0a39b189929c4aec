// The command `match`: engines against each other, with scores and records.
#include "pencil/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "api/play_json.hpp"
#include "cli/console.hpp"
#include "cli/grid.hpp"
#include "cli/play_arguments.hpp"
#include "cli/result_text.hpp"
#include "core/os/files.hpp"
#include "core/text/text.hpp"
#include "play/record.hpp"

namespace pencil::cli {

namespace {

void keep_records(const Arguments& arguments, const AnyGame& game, const RuleChoices& rules,
                  play::Match& match) {
  const std::string folder = arguments.get("records");
  const std::string format = lower_case(arguments.get("record-format", "txt"));
  if (format != "txt" && format != "sgf" && format != "psq")
    throw InputError("--record-format takes txt, sgf or psq, not " + quote(format));
  const auto path = [folder, format](std::uint64_t index) {
    return fmt::format("{}/game-{:04}.{}", folder, index + 1, format);
  };
  make_folder(folder);
  if (exists(path(0)))
    throw InputError(
        fmt::format("{} already holds the records of a match; name another folder", quote(folder)));
  for (const AnyPosition& opening : match.openings)
    play::require_record_path(path(0), play::Referee(game, opening, 0), rules);
  match.on_game = [&, path](std::uint64_t index, const play::Referee& referee,
                            const std::vector<int>& seating) {
    std::vector<std::string> players;
    players.reserve(seating.size());
    for (const int entrant : seating) players.push_back(match.entrants[entrant].spec);
    play::save_record(path(index), referee, rules, players);
  };
}

play::Sprt parse_sprt(const std::string& text) {
  const std::vector<std::string_view> words = words_in(text, ",");
  std::array<double, 2> elos{};
  bool is_valid = words.size() == 2;
  for (std::size_t at = 0; is_valid && at < 2; ++at) {
    const char* const end = words[at].data() + words[at].size();
    is_valid =
        std::from_chars(words[at].data(), end, elos[at]).ptr == end && std::abs(elos[at]) <= 1000;
  }
  if (!is_valid || elos[0] >= elos[1])
    throw InputError(
        "--sprt takes two Elo differences up to 1000, the lower first, such as 0,10, and not " +
        quote(text));
  return {elos[0], elos[1]};
}

std::string sprt_text(const play::Sprt& test, double llr) {
  const std::string ratio = fmt::format(
      "the log-likelihood ratio is {:.2f}, and its bounds are ±{:.2f}.", llr, play::Sprt::kBound);
  if (!play::Sprt::is_decided(llr)) return "The SPRT is undecided: " + ratio;
  return fmt::format("The SPRT {}, accepting a lead of {:g} Elo: {}", llr > 0 ? "passed" : "failed",
                     llr > 0 ? test.elo1 : test.elo0, ratio);
}

std::string elo_text(double share) {
  const auto elo = play::elo_of(share);
  return elo ? fmt::format("{:+.0f}", *elo) : (share > 0 ? "+inf" : "-inf");
}

void print_tally(const play::Match& match, const play::Tally& tally) {
  std::size_t width = 0;
  for (const play::Entrant& entrant : match.entrants) width = std::max(width, entrant.spec.size());
  const Grid grid(GridFormat::text, {{"player", width},
                                     {"wins", 6, true},
                                     {"score", 6, true},
                                     {"95% interval", 16, true},
                                     {"longest move", 0, true}});
  for (std::size_t at = 0; at < match.entrants.size(); ++at) {
    const play::Score score = tally.score(at);
    grid.print_row({printable(match.entrants[at].spec), with_commas(tally.wins[at]),
                    fmt::format("{:.1f}%", 100 * score.share),
                    fmt::format("{:.1f}% to {:.1f}%", 100 * score.low, 100 * score.high),
                    duration_text(tally.longest_move[at])});
  }
  print_line(fmt::format("{} in {}: {} drawn, and {} won by the first to move.",
                         count_with_noun(tally.games, "game"), duration_text(tally.seconds),
                         with_commas(tally.draws), with_commas(tally.first_seat_wins)));
  for (std::size_t at = 0; at < match.entrants.size(); ++at) {
    if (tally.forfeits[at] > 0)
      print_line(fmt::format("{} forfeited {}, the last time because {}.",
                             printable(match.entrants[at].spec),
                             count_with_noun(tally.forfeits[at], "game"), tally.last_forfeit[at]));
  }
  if (const play::Score score = tally.score(0); match.entrants.size() == 2 && tally.games > 0) {
    print_line(fmt::format("Elo of the first player over the second: {} ({} to {}).",
                           elo_text(score.share), elo_text(score.low), elo_text(score.high)));
  }
  if (match.sprt) print_line(sprt_text(*match.sprt, tally.llr));
  if (tally.stop) print_line(fmt::format("The match is incomplete: {}.", stop_text(*tally.stop)));
}

Status run_match(const Arguments& arguments) {
  const Openings openings = chosen_openings(arguments, "openings");
  const AnyGame* game = openings.game.get();
  play::Match match{chosen_entrants(arguments), openings.positions};
  if (match.entrants.empty())
    throw InputError("a match needs --players, such as --players perfect,random");
  match.random_moves = static_cast<unsigned>(
      parse_count("opening-moves", arguments.get("opening-moves", "0"), 0, 1000));
  match.games = parse_count(
      "games", arguments.get("games", arguments.has("sprt") ? "100000" : "100"), 1, 1'000'000'000);
  match.fixed_seats = arguments.has("fixed-seats");
  match.swap2 = arguments.has("swap2");
  if (arguments.has("sprt")) match.sprt = parse_sprt(arguments.get("sprt"));
  if (arguments.has("draw-after"))
    match.draw_after = parse_count("draw-after", arguments.get("draw-after"), 1, 1'000'000);
  match.settings = player_settings(arguments);
  match.limits = {arguments.seconds(), &InterruptGuard::cancellation()};
  if (arguments.has("records")) keep_records(arguments, *game, openings.rules, match);

  const play::Tally tally = [&] {
    ProgressLine line;
    if (!arguments.has("quiet")) {
      match.limits.on_progress = [&](const Progress& now) {
        line.show(now.seconds, fmt::format("{} of {} played", with_commas(now.nodes),
                                           count_with_noun(match.games, "game")));
      };
    }
    return play::run_match(*game, match);
  }();
  if (arguments.has("json")) {
    print_line(api::match_json(*game, match, tally));
  } else {
    print_line(match.openings.size() == 1
                   ? position_heading(*game, match.openings[0])
                   : fmt::format("{}, from {}", game->name(),
                                 count_with_noun(match.openings.size(), "opening")));
    print_tally(match, tally);
  }
  return status_of(Cost{tally.stop});
}

}  // namespace

Command match_command() {
  return {
      "match",
      "Play engines against each other",
      {game_operand(), position_operand()},
      with_players({{"games", "N", "Games to play (default: 100)"},
                    {"fixed-seats", "", "Keep the players in their seats instead of rotating them"},
                    {"openings", "FILE", "Start from these positions in turn, one a line"},
                    {"opening-moves", "N", "Start each round of games with N random moves"},
                    {"draw-after", "N", "Count a game as drawn once it has had N moves"},
                    {"records", "DIR", "Save each game's record in this folder"},
                    {"record-format", "NAME", "The records' format: txt (default), sgf or psq"},
                    {"sprt", "ELO0,ELO1",
                     "Stop once a test decides between these two leads for the first player"},
                    swap2_flag()}),
      {"match qnim 11 --players quantum,random --games 2000 --seed 1",
       "match mnk 9,9,5 --players best@100ms,mcts@1s --opening-moves 2"},
      run_match};
}

}  // namespace pencil::cli
