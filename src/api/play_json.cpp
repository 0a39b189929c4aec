// Writes moves, games, matches and training as JSON.
#include "api/play_json.hpp"

#include <cmath>

#include "api/json_helpers.hpp"

namespace pencil::api {

std::string decision_json(const AnyGame& game, const AnyPosition& position,
                          const std::string& player, const Decision& decision, double seconds,
                          const Fields& more) {
  Json json = position_json(game, game.apply(position, decision.move));
  json["from"] = game.print(position);
  json["player"] = player;
  json["move"] = decision.move;
  json["proved"] = decision.verdict.outcome != Outcome::unknown;
  add_outcome(decision.verdict, json);
  if (decision.score) json["score"] = rounded(*decision.score);
  if (!decision.remark.empty()) json["remark"] = decision.remark;
  json["nodes"] = decision.nodes;
  json["seconds"] = rounded(seconds);
  return json_line(std::move(json), more);
}

std::string match_json(const AnyGame& game, const play::Match& match, const play::Tally& tally) {
  Json json = position_json(game, match.openings.front());
  json["openings"] = match.openings.size();
  for (const play::Entrant& entrant : match.entrants) json["players"].push_back(entrant.spec);
  json["seed"] = match.settings.resources.seed;
  json["games"] = tally.games;
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["forfeits"] = tally.forfeits;
  json["first_seat_wins"] = tally.first_seat_wins;
  for (std::size_t at = 0; at < match.entrants.size(); ++at) {
    const play::Score score = tally.score(at);
    json["scores"].push_back(rounded(score.share));
    json["score_intervals"].push_back({rounded(score.low), rounded(score.high)});
    json["longest_move_seconds"].push_back(rounded(tally.longest_move[at]));
  }
  if (match.entrants.size() == 2) {
    const auto elo = [](double share) {
      return play::elo_of(share) ? Json(rounded(*play::elo_of(share))) : Json();
    };
    const play::Score score = tally.score(0);
    json["elo"] = elo(score.share);
    json["elo_interval"] = {elo(score.low), elo(score.high)};
  }
  if (match.sprt) {
    const bool is_decided = play::Sprt::is_decided(tally.llr);
    json["llr"] = rounded(tally.llr);
    json["accepted_elo"] =
        is_decided ? Json(tally.llr > 0 ? match.sprt->elo1 : match.sprt->elo0) : Json();
  }
  if (tally.stop) json["limit"] = name_of(*tally.stop);
  return json_line(std::move(json), {{"seconds", rounded(tally.seconds)}});
}

std::string ply_json(const play::Referee& referee) {
  const play::Ply& ply = referee.plies().back();
  return json_line({{"player", ply.seat + 1},
                    {"move", ply.move},
                    {"position", referee.game().print(referee.position())}});
}

std::string ending_json(const play::Referee& referee) {
  Json json = position_json(referee.game(), referee.position());
  const std::optional<play::Ending> ending = referee.ending();
  json["seed"] = referee.seed();
  json["over"] = ending.has_value();
  json["winner"] = ending && ending->winner ? Json(*ending->winner + 1) : Json();
  return json_line(std::move(json));
}

std::string review_json(const play::Referee& referee,
                        const std::vector<play::MoveReview>& reviews) {
  Json json = position_json(referee.game(), referee.positions().front());
  Json& moves = json["moves"] = Json::array();
  for (std::size_t at = 0; at < reviews.size(); ++at) {
    const play::Ply& ply = referee.plies()[at];
    Json move{{"player", ply.seat + 1},
              {"move", ply.move},
              {"position", referee.game().print(referee.positions()[at + 1])}};
    add_outcome(reviews[at].after, move);
    add_outcome(reviews[at].before, move["before"]);
    move["mistake"] = reviews[at].is_mistake;
    if (reviews[at].better) move["better_move"] = *reviews[at].better;
    if (reviews[at].score_after) move["score"] = rounded(*reviews[at].score_after);
    if (reviews[at].score_before) move["before"]["score"] = rounded(*reviews[at].score_before);
    if (reviews[at].likely_better) move["likely_better_move"] = *reviews[at].likely_better;
    moves.push_back(std::move(move));
  }
  if (const auto ending = referee.ending(); ending && ending->is_forfeit())
    json["forfeit"] = ending->cause;
  Json& spans = json["lost_wins"] = Json::array();
  for (const play::LostWin& span : play::lost_wins(referee, reviews)) {
    spans.push_back({{"player", span.seat + 1},
                     {"first", span.first + 1},
                     {"last", span.last + 1},
                     {"likeliest", span.likeliest + 1}});
  }
  return json_line(std::move(json));
}

std::string training_json(const AnyGame& game, const AnyPosition& start, const learn::Model& model,
                          const learn::HeldOutAccuracy& accuracy, const Fields& files) {
  Json json = position_json(game, start);
  const learn::CurvePoint last = model.curve.empty() ? learn::CurvePoint{} : model.curve.back();
  json["games"] = last.games;
  json["seconds"] = rounded(last.seconds);
  json["value_loss"] = model.curve.empty() ? Json() : Json(rounded(last.loss.value));
  json["policy_loss"] = model.curve.empty() ? Json() : Json(rounded(last.loss.policy));
  if (accuracy.positions > 0)
    json["held_out"] = {{"positions", accuracy.positions},
                        {"right", accuracy.right},
                        {"majority", accuracy.majority}};
  return json_line(std::move(json), files);
}

}  // namespace pencil::api
