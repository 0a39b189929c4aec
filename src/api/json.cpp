#include "api/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace pencil::api {

namespace {

using Json = nlohmann::ordered_json;

template <class Pairs>
void add_fields(const Pairs& fields, Json& json) {
  for (const auto& field : fields) {
    std::visit([&](const auto& value) { json[std::string(field.first)] = value; }, field.second);
  }
}

// Bytes of users' text that are not UTF-8 are replaced, so that the line is always valid JSON.
std::string line(Json json, const Fields& more = {}) {
  add_fields(more, json);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json subject(const AnyGame& game, const AnyPosition& position) {
  Json json{{"game", game.name()}, {"position", game.print(position)}, {"rules", Json::object()}};
  add_fields(game.rules(), json["rules"]);
  return json;
}

void add_outcome(const Verdict& verdict, Json& json) {
  json["outcome"] = name_of(verdict.outcome);
  if (verdict.win_probability) json["win_probability"] = *verdict.win_probability;
}

Json answer(const AnyGame& game, const AnyPosition& position, const Question& question,
            const Result& result) {
  Json json = subject(game, position);
  add_outcome(result, json);
  for (const Outcome outcome : result.possible_outcomes) {
    json["possible_outcomes"].push_back(name_of(outcome));
  }
  json["best_move"] = or_null(result.best_move);
  if (question.nimber) json["nimber"] = or_null(result.nimber);
  json["basis"] = name_of(result.basis);
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (result.stop) json["limit"] = name_of(*result.stop);
  json["nodes"] = result.nodes;
  json["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  return json;
}

Json listed(const ListedMove& move) { return {{"move", move.move}, {"position", move.position}}; }

}  // namespace

std::string result_json(const AnyGame& game, const AnyPosition& position, const Question& question,
                        const Result& result, const Fields& more) {
  return line(answer(game, position, question, result), more);
}

std::string analysis_json(const AnyGame& game, const AnyPosition& position,
                          const Question& question, const Analysis& analysis) {
  Json json = answer(game, position, question, analysis);
  Json& moves = json["moves"] = Json::array();
  for (const AnalysedMove& move : analysis.moves) {
    moves.push_back(listed(move));
    add_outcome(move.verdict, moves.back());
    if (question.nimber) moves.back()["nimber"] = or_null(move.nimber);
  }
  return line(std::move(json));
}

std::string moves_json(const AnyGame& game, const AnyPosition& position,
                       const std::vector<ListedMove>& moves) {
  Json json = subject(game, position);
  Json& list = json["moves"] = Json::array();
  for (const ListedMove& move : moves) list.push_back(listed(move));
  return line(std::move(json));
}

std::string error_json(const std::exception& error, const Fields& more) {
  Json json{{"error", error.what()}};
  const auto* input = dynamic_cast<const InputError*>(&error);
  if (input != nullptr && input->column() != 0) json["column"] = input->column();
  return line(std::move(json), more);
}

std::string fields_json(const Fields& fields) { return line(Json::object(), fields); }

}  // namespace pencil::api
