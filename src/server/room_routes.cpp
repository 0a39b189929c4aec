// The routes under /rooms, for online games.
#include <algorithm>
#include <limits>

#include "core/text/text.hpp"
#include "server/routes.hpp"

namespace pencil::server {

namespace {

constexpr std::ptrdiff_t kMaxNameLength = 32;
constexpr std::size_t kMaxRequestIdBytes = 64;

std::shared_ptr<Room> room_of(const RouteCall& call) { return call.backend.rooms.find(call.id); }

Response room_response(const Room::Message& message, int status = 200) {
  return {status, "application/json", *message};
}

std::string token_of(const RouteCall& call) {
  const std::vector<std::string_view> words = words_in(call.request.authorization);
  return words.size() == 2 && lower_case(words[0]) == "bearer" ? std::string(words[1]) : "";
}

std::int64_t counter_field(const RouteCall& call, const char* name) {
  return static_cast<std::int64_t>(
      api::number_field(call.body, name, std::numeric_limits<std::int32_t>::max()));
}

std::int64_t turn_of(const RouteCall& call) { return counter_field(call, "turn"); }

int seat_field(const RouteCall& call, const char* name) {
  return static_cast<int>(api::number_field(call.body, name, kMaxSeats - 1));
}

// Returns the token that the client has chosen for itself, or an empty string.
std::string chosen_token(const RouteCall& call) {
  std::string token = api::text_field(call.body, "token", "");
  if (!token.empty()) require_token_form(token);
  return token;
}

Response create_room(const RouteCall& call) {
  std::vector<std::string> engines;
  for (const api::Json& seat : api::list_field(call.body, "seats")) {
    if (engines.size() == kMaxSeats) throw InputError("no game has so many seats");
    engines.push_back(api::text_field(seat, "engine", ""));
  }
  return room_response(call.backend.rooms
                           .create(api::read_setup(call.body), engines,
                                   api::flag_field(call.body, "hints"), chosen_token(call))
                           ->message(),
                       201);
}

Response take_seat(const RouteCall& call) {
  const std::string name = printable(trim(api::text_field(call.body, "name", "")));
  if (std::ranges::count_if(name, [](char byte) { return (byte & 0xc0) != 0x80; }) > kMaxNameLength)
    throw InputError("a name has up to 32 characters");
  const int seat = seat_field(call, "seat");
  std::optional<int> from;
  if (!call.body.value("from", api::Json()).is_null()) from = seat_field(call, "from");
  std::string token = chosen_token(call);
  if (token.empty()) token = new_secret();
  room_of(call)->change_seating([&](Seating& seating) { seating.take(token, seat, name, from); });
  return json_response({{"seat", seat}, {"token", token}}, 201);
}

Response leave_seat(const RouteCall& call) {
  return room_response(room_of(call)->change_seating(
      [&](Seating& seating) { seating.leave(token_of(call), seat_field(call, "seat")); }));
}

Response free_seat(const RouteCall& call) {
  return room_response(room_of(call)->change_seating([&](Seating& seating) {
    seating.free_seat(token_of(call), seat_field(call, "seat"), counter_field(call, "seating"));
  }));
}

Response transfer_seat(const RouteCall& call) {
  const std::string token = api::text_field(call.body, "token");
  require_token_form(token);
  return room_response(room_of(call)->change_seating(
      [&](Seating& seating) { seating.transfer(api::text_field(call.body, "code"), token); }));
}

UndoAction undo_action_of(const RouteCall& call) {
  const std::string action = api::text_field(call.body, "action", "");
  if (action.empty()) return UndoAction::ask_or_agree;
  if (action == "ask") return UndoAction::ask;
  if (action == "agree") return UndoAction::agree;
  if (action == "refuse") return UndoAction::refuse;
  if (action == "withdraw") return UndoAction::withdraw;
  throw InputError("action must be ask, agree, refuse or withdraw");
}

Response undo_in_room(const RouteCall& call) {
  const UndoAction action = undo_action_of(call);
  const std::string id =
      action == UndoAction::ask_or_agree ? new_secret() : api::text_field(call.body, "request");
  if (id.empty() || id.size() > kMaxRequestIdBytes)
    throw InputError("request must be an id of 1 to 64 bytes");
  return room_response(room_of(call)->undo(token_of(call), turn_of(call), action, id));
}

Response refuse_plain_request(const RouteCall& /*call*/) {
  throw Refusal(426, "this route is a WebSocket");
}

}  // namespace

std::vector<Route> room_routes() {
  return {
      {"POST", "/rooms", create_room},
      {"GET", "/rooms/{id}",
       [](const RouteCall& call) { return room_response(room_of(call)->message()); }},
      {"GET", "/rooms/{id}/live", refuse_plain_request},
      {"GET", "/rooms/{id}/record",
       [](const RouteCall& call) {
         return download("pencil-game.txt", "text/plain; charset=utf-8", room_of(call)->record());
       }},
      {"GET", "/rooms/{id}/access",
       [](const RouteCall& call) { return json_response(room_of(call)->access(token_of(call))); }},
      {"POST", "/rooms/{id}/seats", take_seat},
      {"POST", "/rooms/{id}/seats/leave", leave_seat},
      {"POST", "/rooms/{id}/seats/free", free_seat},
      {"POST", "/rooms/{id}/seats/transfer", transfer_seat},
      {"POST", "/rooms/{id}/draft",
       [](const RouteCall& call) {
         return json_response(
             room_of(call)->session()->preview_json(api::text_field(call.body, "gesture")));
       }},
      {"POST", "/rooms/{id}/moves",
       [](const RouteCall& call) {
         return room_response(
             room_of(call)->move(token_of(call), turn_of(call), api::read_entry(call.body)));
       }},
      {"POST", "/rooms/{id}/undo", undo_in_room},
      {"POST", "/rooms/{id}/hint",
       [](const RouteCall& call) {
         return submit_move(call, room_of(call)->session_for_hint(token_of(call)), "best");
       }},
  };
}

}  // namespace pencil::server
