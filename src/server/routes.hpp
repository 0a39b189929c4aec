// The routes of the API. web/public/openapi.json describes each, and a test checks that the two
// lists agree.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/request_fields.hpp"
#include "api/session_cache.hpp"
#include "core/os/machine.hpp"
#include "server/room_registry.hpp"

namespace pencil::server {

// The state that all routes share.
struct Backend {
  explicit Backend(Settings given)
      : settings(std::move(given)),
        jobs(fit_to_machine(settings.resources)),
        rooms(settings, jobs) {}
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  ~Backend() { jobs.stop(); }  // A running engine still uses its room's store.

  Settings settings;
  api::SessionCache sessions;
  JobQueue jobs;
  RoomRegistry rooms;
};

struct RouteCall {
  Backend& backend;
  const Request& request;
  std::string id;  // The part of the path that matched {id}.
  api::Json body;
};

struct Route {
  std::string method;
  std::string path;  // The path after /api/v1.
  std::function<Response(const RouteCall&)> answer;
};

std::vector<Route> game_routes();
std::vector<Route> room_routes();

inline Response json_response(api::Json json, int status = 200) {
  return {status, "application/json", api::json_line(std::move(json))};
}

inline Response download(const std::string& name, const std::string& type, std::string bytes) {
  return {200,
          type,
          std::move(bytes),
          {{"Content-Disposition", "attachment; filename=\"" + name + '"'}}};
}

// Queues a job for an engine's move. Throws InputError if the game is over.
Response submit_move(const RouteCall& call, const std::shared_ptr<const api::GameSession>& session,
                     const std::string& player);

}  // namespace pencil::server
