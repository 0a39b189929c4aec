// Writes results, analyses, lists of moves and errors as JSON.
#include "api/json.hpp"

#include <cmath>

#include "api/json_helpers.hpp"

namespace pencil::api {

namespace {

template <class Pairs>
void add_fields(const Pairs& fields, Json& json) {
  for (const auto& field : fields) {
    std::visit([&](const auto& value) { json[std::string(field.first)] = value; }, field.second);
  }
}

Json to_json(const Value& value) {
  Json json;
  std::visit(
      [&]<class T>(const T& data) {
        if constexpr (std::is_same_v<T, Values>) {
          json = Json::array();
          for (const Value& item : data) json.push_back(to_json(item));
        } else if constexpr (std::is_same_v<T, Details>) {
          json = Json::object();
          add_details(data, json);
        } else {
          json = data;
        }
      },
      value.data);
  return json;
}

void add_picture(const Picture& picture, Json& json) {
  json["picture"] = picture.text;
  if (!picture.svg.empty()) json["svg"] = picture.svg;
  add_details(picture.details, json);
  if (picture.stop) json["limit"] = name_of(*picture.stop);
}

void add_cost(const Cost& cost, Json& json) {
  if (cost.stop) json["limit"] = name_of(*cost.stop);
  json["nodes"] = cost.nodes;
  json["seconds"] = rounded(cost.seconds);
}

void add_if_any(const char* name, const std::optional<std::string>& text, Json& json) {
  if (text) json[name] = *text;
}

// Appends a list of `count` rows to a serialised object, as its last field. The rows are serialised
// one at a time, because a JSON tree of them all would take several times the memory of its text.
template <class MakeRow>
std::string line_with_list(std::string object, const char* name, std::size_t count,
                           MakeRow make_row) {
  object.pop_back();
  object += ",\"" + std::string(name) + "\":[";
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0) object += ',';
    object += json_line(make_row(index));
  }
  return std::move(object) + "]}";
}

Json resumption_json(const Resumption& resumed) {
  return {{"stored_results", resumed.stored_results},
          {"nodes", resumed.nodes},
          {"seconds", rounded(resumed.seconds)}};
}

Json answer_json(const AnyGame& game, const AnyPosition& position, const SolveQuery& query,
                 const Result& result) {
  Json json = position_json(game, position);
  add_outcome(result, json);
  for (const Outcome outcome : result.possible_outcomes) {
    json["possible_outcomes"].push_back(name_of(outcome));
  }
  json["best_move"] = or_null(result.best_move);
  add_if_any("best_numbered_move", result.best_numbered_move, json);
  if (!result.line.empty()) {
    json["line"] = result.line;
    json["line_is_whole"] = result.is_line_whole;
  }
  if (result.is_shortest) json["shortest"] = *result.is_shortest;
  if (!result.drawable) json["drawable"] = false;
  if (!result.warnings.empty()) json["warnings"] = result.warnings;
  if (result.suggested_move) json["suggested_move"] = *result.suggested_move;
  if (query.nimber) json["nimber"] = or_null(result.nimber);
  json["basis"] = name_of(result.basis);
  if (!result.reason.empty()) json["reason"] = result.reason;
  add_details(game.facts(position), json);
  add_cost(result, json);
  if (result.resumed.nodes > 0) json["resumed"] = resumption_json(result.resumed);
  return json;
}

Json move_json(const ListedMove& move) {
  return {{"move", move.move}, {"position", move.position}};
}

}  // namespace

// Bytes of users' text that are not UTF-8 are replaced, so that the line is always valid JSON.
std::string json_line(Json json, const Fields& more) {
  add_fields(more, json);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json position_json(const AnyGame& game, const AnyPosition& position) {
  Json json{{"game", game.name()}, {"position", game.print(position)}, {"rules", Json::object()}};
  add_fields(game.rules(), json["rules"]);
  return json;
}

void add_details(const Details& details, Json& json) {
  for (const auto& [name, value] : details) json[name] = to_json(value);
}

void add_outcome(const Verdict& verdict, Json& json) {
  json["outcome"] = name_of(verdict.outcome);
  if (verdict.win_probability) json["win_probability"] = *verdict.win_probability;
  if (verdict.unchecked) json["unchecked"] = true;
}

double rounded(double number) { return std::round(number * 1e6) / 1e6; }

std::string result_json(const AnyGame& game, const AnyPosition& position, const SolveQuery& query,
                        const Result& result, const Fields& more) {
  std::string text = json_line(answer_json(game, position, query, result), more);
  if (!query.explain) return text;
  return line_with_list(
      std::move(text), "strategy", result.strategy.size(), [&](std::size_t index) {
        const Reply& reply = result.strategy[index];
        Json row{
            {"move", reply.move}, {"position", reply.position}, {"reply", or_null(reply.reply)}};
        add_outcome(reply.verdict, row);
        add_if_any("numbered_move", reply.numbered_move, row);
        add_if_any("numbered_reply", reply.numbered_reply, row);
        return row;
      });
}

std::string analysis_json(const AnyGame& game, const AnyPosition& position, const SolveQuery& query,
                          const Analysis& analysis, const Picture* picture) {
  Json json = answer_json(game, position, query, analysis);
  if (picture != nullptr) add_picture(*picture, json);
  return line_with_list(json_line(std::move(json)), "moves", analysis.moves.size(),
                        [&](std::size_t index) {
                          const AnalysedMove& move = analysis.moves[index];
                          Json row = move_json(move);
                          add_outcome(move.verdict, row);
                          if (query.nimber) row["nimber"] = or_null(move.nimber);
                          add_if_any("numbered_move", move.numbered_move, row);
                          if (move.score) row["score"] = rounded(*move.score);
                          if (!move.line.empty()) row["line"] = move.line;
                          return row;
                        });
}

std::string moves_json(const AnyGame& game, const AnyPosition& position,
                       const std::vector<ListedMove>& moves,
                       const std::vector<std::optional<std::string>>& numbered) {
  return line_with_list(json_line(position_json(game, position)), "moves", moves.size(),
                        [&](std::size_t index) {
                          Json row = move_json(moves[index]);
                          if (!numbered.empty()) add_if_any("numbered_move", numbered[index], row);
                          return row;
                        });
}

std::string count_json(const AnyGame& game, const AnyPosition& position, const CountQuery& query,
                       const Count& count) {
  Json json = position_json(game, position);
  if (query.depth) json["depth"] = *query.depth;
  for (const auto& [name, digits] : count.figures) json[name] = digits;
  if (count.stop) json["outcome"] = name_of(Outcome::unknown);
  add_cost(count, json);
  return json_line(std::move(json));
}

std::string picture_json(const AnyGame& game, const AnyPosition& position, const Picture& picture) {
  Json json = position_json(game, position);
  add_picture(picture, json);
  return json_line(std::move(json));
}

std::string progress_json(const AnyGame& game, const AnyPosition& position,
                          const Progress& progress) {
  const SearchStatus& status = progress.status;
  Json json = position_json(game, position);
  json["nodes"] = progress.resumed.nodes + progress.nodes;
  json["seconds"] = rounded(progress.resumed.seconds + progress.seconds);
  json["memory"] = progress.memory;
  json["resumed"] = resumption_json(progress.resumed);
  json["question"] = status.question;
  json["line"] = Json::array();
  for (const LineStep& step : status.line)
    json["line"].push_back({{"settled", step.settled}, {"open", step.open}, {"move", step.move}});
  json["proof_number"] = or_null(status.proof_number);
  json["disproof_number"] = or_null(status.disproof_number);
  json["estimated_cost"] = or_null(status.cost);
  json["estimated_share_done"] = status.share_done ? Json(rounded(*status.share_done)) : Json();
  return json_line(json);
}

std::string error_json(const std::exception& error, const Fields& more) {
  Json json{{"error", error.what()}};
  const auto* input = dynamic_cast<const InputError*>(&error);
  if (input != nullptr && input->column() != 0) json["column"] = input->column();
  return json_line(std::move(json), more);
}

std::string fields_json(const Fields& fields) { return json_line(Json::object(), fields); }

}  // namespace pencil::api
