// The routes for games that the client stores. src/api answers them, and jobs go through the queue.
#include "api/game_requests.hpp"
#include "server/routes.hpp"

namespace pencil::server {

namespace {

constexpr std::size_t kMaxClientBytes = 64;

Response submit(const RouteCall& call, api::JobPlan plan) {
  JobOwner owner{call.request.client, api::text_field(call.body, "client", "")};
  if (owner.client.size() > kMaxClientBytes) throw InputError("client has up to 64 bytes");
  return json_response(call.backend.jobs.submit(std::move(owner), std::move(plan)), 202);
}

Response submit_job(const RouteCall& call) {
  return submit(
      call, api::plan_job(call.backend.sessions, call.body, call.backend.settings.move_seconds));
}

Response download_certificate(const RouteCall& call) {
  JobQueue::File file = call.backend.jobs.file(call.id);
  return download(file.name, "application/zstd", std::move(file.bytes));
}

}  // namespace

Response submit_move(const RouteCall& call, const std::shared_ptr<const api::GameSession>& session,
                     const std::string& player) {
  return submit(call, api::plan_move(session, player, call.backend.settings.move_seconds));
}

std::vector<Route> game_routes() {
  std::vector<Route> routes{
      {"POST", "/jobs", submit_job},
      {"GET", "/jobs/{id}",
       [](const RouteCall& call) { return json_response(call.backend.jobs.poll(call.id)); }},
      {"DELETE", "/jobs/{id}",
       [](const RouteCall& call) { return json_response(call.backend.jobs.cancel(call.id)); }},
      {"GET", "/jobs/{id}/certificate", download_certificate},
  };
  for (const api::GameRoute& route : api::game_routes()) {
    routes.push_back({route.method, route.path, [answer = route.answer](const RouteCall& call) {
                        return json_response(answer(call.backend.sessions, call.body));
                      }});
  }
  return routes;
}

}  // namespace pencil::server
