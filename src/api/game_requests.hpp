// The requests about a game that are answered at once. They need no threads, sockets or files, so
// the server and the WebAssembly build share them. web/public/openapi.json describes each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/json_helpers.hpp"
#include "api/session_cache.hpp"

namespace pencil::api {

// Replays the game that a request holds. This and each `answer` throw InputError or LimitError.
std::shared_ptr<const GameSession> session_of(SessionCache& sessions, const Json& body);

struct GameRoute {
  std::string method;
  std::string path;  // The path after /api/v1.
  Json (*answer)(SessionCache& sessions, const Json& body);
};

const std::vector<GameRoute>& game_routes();

}  // namespace pencil::api
