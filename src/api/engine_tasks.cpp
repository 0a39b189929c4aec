// Implements the engine's tasks on a game session, and writes their results as JSON.
#include "api/engine_tasks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/game_review.hpp"
#include "api/play_json.hpp"
#include "pencil/certificate.hpp"
#include "pencil/memory_budget.hpp"
#include "pencil/players.hpp"
#include "play/ranking.hpp"

namespace pencil::api {

namespace {

// A depth of 0 selects the game's default depth.
SolveQuery query_for(unsigned depth, const TaskBudget& budget) {
  SolveQuery query;
  query.limits = budget.limits;
  if (depth > 0) query.depth = depth;
  return query;
}

// Adds the warnings about the start as it was written. Moves in version 1 of the notation may mean
// something else in the current version, so they are left out of the text that is inspected.
void add_warnings(const GameSession& session, Result& result) {
  const GameSetup& setup = session.setup();
  const GameEntry& entry = find_game(setup.game);
  if (!entry.inspect) return;
  PositionNotes notes = entry.inspect(
      setup.notation == Notation::v1 ? setup.start.substr(0, setup.start.find(':')) : setup.start);
  result.drawable = notes.drawable;
  result.warnings = std::move(notes.warnings);
}

}  // namespace

std::vector<std::string> offered_players(const std::string& game) {
  std::vector<std::string> names = play::player_names(*make_game(game));
  std::erase_if(names, [](const std::string& name) { return name.find(':') != std::string::npos; });
  return names;
}

void require_offered_player(const std::string& game, const std::string& player) {
  const std::vector<std::string> names = offered_players(game);
  if (std::ranges::find(names, player) == names.end())
    throw InputError(fmt::format("{} has no player {} here; choose from {}", game, quote(player),
                                 fmt::join(names, ", ")));
}

Json choose_move(const GameSession& session, const std::string& player, const TaskBudget& budget) {
  require_offered_player(session.setup().game, player);
  const play::Referee& referee = session.referee();
  const auto game = make_game(session.setup().game, session.setup().rules);
  const Decision decision = session.in_current_notation().referee.ask(
      *play::make_player(*game, player, {budget.resources}), budget.limits, game.get());
  Json json{{"move", referee.game().spell(referee.position(), decision.move)}};
  add_outcome(decision.verdict, json);
  if (!decision.remark.empty()) json["remark"] = decision.remark;
  add_details(decision.working, json);
  return json;
}

Json analyze_position(const GameSession& session, unsigned depth, std::size_t lines,
                      const TaskBudget& budget) {
  const AnyGame& game = session.referee().game();
  const AnyPosition& position = session.referee().position();
  const SolveQuery query = query_for(depth, budget);
  const auto solver = game.solver(budget.resources);
  Analysis analysis;
  if (lines == 0) {
    analysis = solver->analyze(position, query);
  } else {
    play::Adviser adviser(game, session.setup().rules, budget.resources);
    analysis = play::rank_moves(adviser, *solver, position, {query, lines});
  }
  add_warnings(session, analysis);
  return Json::parse(analysis_json(game, position, query, analysis));
}

Json review_moves(const GameSession& session, unsigned depth, const TaskBudget& budget) {
  const play::Record record = session.in_current_notation();
  const auto game = make_game(session.setup().game, session.setup().rules);
  const auto solver = game->solver(budget.resources);
  play::Adviser adviser(*game, session.setup().rules, budget.resources);
  const auto positions = static_cast<double>(record.referee.positions().size());
  const double seconds =
      std::min(kReviewSeconds, budget.limits.seconds.value_or(positions) / positions);

  const detail::LimitMonitor clock;
  std::uint64_t nodes = 0;
  double solved = 0;
  SolveQuery query = query_for(depth, budget);
  query.limits.seconds = seconds * kReviewSolverShare;
  query.limits.on_progress = [&](const Progress& own) {
    Progress whole{nodes + own.nodes, clock.seconds()};
    whole.status.share_done = std::min(solved / positions, 1.0);
    if (budget.limits.on_progress) budget.limits.on_progress(whole);
  };
  bool is_cancelled = false;
  const auto solve = [&](const AnyPosition& position) {
    query.limits.on_progress({});
    Result result = solver->solve(position, query);
    nodes += result.nodes;
    ++solved;
    is_cancelled = is_cancelled || result.stop == Stop::cancelled;
    return result;
  };
  const auto reviews =
      review_game(record.referee, adviser, solve, {seconds, budget.limits.cancellation});
  Json json = Json::parse(review_json(record.referee, reviews));
  json["svg"] = play::review_chart(record.referee, reviews);
  if (is_cancelled) json["limit"] = name_of(Stop::cancelled);
  return json;
}

Json compute_view(const GameSession& session, const std::string& view, const TaskBudget& budget) {
  const std::vector<ViewFlag>& views = find_game(session.setup().game).views;
  const auto found = std::ranges::find(views, view, &ViewFlag::name);
  if (found == views.end() || !is_offered_view(*found))
    throw InputError(fmt::format("{} has no view {} here", session.setup().game, quote(view)));
  const Picture picture = session.referee().game().draw(
      session.referee().position(),
      {view, "", session.setup().seed, false, budget.resources.memory}, budget.limits);
  Json json = Json::object();
  add_details(picture.details, json);
  if (picture.stop) json["limit"] = name_of(*picture.stop);
  return json;
}

TaskResult certify_position(const GameSession& session, unsigned depth, std::size_t max_bytes,
                            const TaskBudget& budget) {
  const auto game = make_game(session.setup().game, session.setup().rules);
  const play::Record current = session.in_current_notation();
  const AnyPosition position = game->parse(current.game->print(current.referee.position()));
  std::string file;
  const auto append = [&](std::string_view bytes) {
    if (file.size() + bytes.size() > max_bytes)
      throw LimitError("the certificate is too large to download; use pencil solve --proof");
    file += bytes;
  };
  Resources resources = budget.resources;
  Certificate certificate(append, {.memory = reserve_for_certificate(resources)});
  SolveQuery query = query_for(depth, budget);
  query.certificate = &certificate;
  Result solved = game->solver(resources)->solve(position, query);
  add_warnings(session, solved);
  Json result = Json::parse(result_json(*game, position, query, solved));
  result["proof_steps"] = certificate.is_complete() ? Json(certificate.steps()) : Json();
  return {std::move(result), certificate.is_complete() ? std::move(file) : "",
          game->name() + ".proof"};
}

}  // namespace pencil::api
