// Answers the requests for the list of games, /tables and /records.
#include "api/game_requests.hpp"

#include "api/engine_tasks.hpp"
#include "api/gomoku_tasks.hpp"
#include "api/request_fields.hpp"

namespace pencil::api {

namespace {

Json list_games(SessionCache& /*sessions*/, const Json& /*body*/) {
  Json listed = Json::array();
  for (const GameEntry& game : games()) {
    if (!game.make_easel) continue;
    Json flags = Json::array();
    for (const RuleFlag& flag : game.flags)
      flags.push_back({{"name", flag.name},
                       {"takes_value", !flag.value_name.empty()},
                       {"help", flag.help},
                       {"choices", flag.choices}});
    Json views = Json::array();
    for (const ViewFlag& view : game.views) {
      if (is_offered_view(view)) views.push_back({{"name", view.name}, {"help", view.help}});
    }
    listed.push_back({{"name", game.name},
                      {"notation", game.summary},
                      {"start", game.start},
                      {"flags", flags},
                      {"views", views},
                      {"players", offered_players(game.name)}});
  }
  return {{"games", listed}};
}

Json view_game(SessionCache& sessions, const Json& body) {
  return session_of(sessions, body)->view();
}

Json preview_gesture(SessionCache& sessions, const Json& body) {
  return session_of(sessions, body)->preview_json(text_field(body, "gesture"));
}

Json list_features(SessionCache& sessions, const Json& body) {
  const auto session = session_of(sessions, body);
  std::vector<std::string> formats = gomoku_formats(*session);
  formats.insert(formats.begin(), "txt");
  return {{"record_formats", formats}, {"swap2", or_null(swap2_state(*session))}};
}

// A gesture is a shape on the paper, so it is the same in every notation.
Json upgrade_game(SessionCache& sessions, const Json& body) {
  const auto session = session_of(sessions, body);
  Json game = game_json(session->in_current_notation());
  const Json& given = list_field(body, "moves");
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string gesture = read_entry(given[at]).gesture;
    if (!gesture.empty()) game["moves"][at]["gesture"] = gesture;
  }
  return game;
}

Json write_record_text(SessionCache& sessions, const Json& body) {
  std::vector<std::string> players;
  for (const Json& player : list_field(body, "players"))
    players.push_back(text_field({{"player", player}}, "player"));
  const auto session = session_of(sessions, body);
  const std::string format = text_field(body, "format", "txt");
  return {{"text", format == "txt" ? session->record(players, true)
                                   : write_gomoku_file(*session, format, players)}};
}

Json read_record_text(SessionCache& /*sessions*/, const Json& body) {
  if (!body.contains("text") || !body["text"].is_string())
    throw InputError("text must be the text of a record");
  Json game =
      record_json(body["text"], notation_field(body) == Notation::current, flags_field(body));
  // A client that does not know this field would send it back after taking moves away.
  if (!flag_field(body, "forfeit")) game.erase("forfeit");
  return game;
}

}  // namespace

std::shared_ptr<const GameSession> session_of(SessionCache& sessions, const Json& body) {
  std::vector<MoveEntry> entries;
  for (const Json& move : list_field(body, "moves")) entries.push_back(read_entry(move));
  return with_forfeit(sessions.get(read_setup(body), entries), body);
}

const std::vector<GameRoute>& game_routes() {
  static const std::vector<GameRoute> routes{{"GET", "/games", list_games},
                                             {"POST", "/tables", view_game},
                                             {"POST", "/tables/draft", preview_gesture},
                                             {"POST", "/tables/features", list_features},
                                             {"POST", "/tables/upgrade", upgrade_game},
                                             {"POST", "/records/write", write_record_text},
                                             {"POST", "/records/read", read_record_text}};
  return routes;
}

}  // namespace pencil::api
