// Checks each request, finds its route or file, and turns errors into responses.
#include "server/service.hpp"

#include "server/assets.hpp"
#include "server/request_filter.hpp"
#include "server/routes.hpp"

namespace pencil::server {

namespace {

constexpr std::string_view kApi = "/api/v1";

const std::vector<Route>& all_routes() {
  static const std::vector<Route> routes = [] {
    std::vector<Route> listed = game_routes();
    for (const Route& route : room_routes()) listed.push_back(route);
    return listed;
  }();
  return routes;
}

// If the path matches the pattern, returns the part that matched {id}, which is empty if the
// pattern has none.
std::optional<std::string> match(std::string_view pattern, std::string_view path) {
  if (!path.starts_with(kApi)) return std::nullopt;
  path.remove_prefix(kApi.size());
  const std::size_t id_start = pattern.find("{id}");
  if (id_start == std::string_view::npos) return path == pattern ? std::optional("") : std::nullopt;
  if (!path.starts_with(pattern.substr(0, id_start))) return std::nullopt;
  const std::size_t end = std::min(path.find('/', id_start), path.size());
  if (end == id_start || path.substr(end) != pattern.substr(id_start + 4)) return std::nullopt;
  return std::string(path.substr(id_start, end - id_start));
}

class MethodNotAllowed : public Refusal {
 public:
  MethodNotAllowed(const std::string& method, std::string allowed)
      : Refusal(405, "this path does not take " + quote(method)), allowed_(std::move(allowed)) {}

  [[nodiscard]] const std::string& allowed() const { return allowed_; }

 private:
  std::string allowed_;
};

int status_of(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->status();
  if (dynamic_cast<const InputError*>(&error) != nullptr) return 400;
  return dynamic_cast<const LimitError*>(&error) != nullptr ? 422 : 500;
}

}  // namespace

struct Service::Impl {
  explicit Impl(const Settings& settings)
      : filter(settings), assets(read_assets(settings.web)), backend(settings) {}

  // The handler of a request: either a route, with the id from its path, or a static file.
  struct Target {
    const Route* route = nullptr;
    std::string id{};
    const Response* asset = nullptr;
  };

  // Throws Refusal if nothing handles the request.
  [[nodiscard]] Target find(const Request& request) const {
    const std::string method = request.method == "HEAD" ? "GET" : request.method;
    std::string allowed;
    const auto allow = [&](const std::string& other) {
      allowed += (allowed.empty() ? "" : ", ") + (other == "GET" ? "GET, HEAD" : other);
    };
    for (const Route& route : all_routes()) {
      const std::optional<std::string> id = match(route.path, request.path);
      if (id && route.method == method) return {&route, *id};
      if (id) allow(route.method);
    }
    const auto asset =
        assets.find(match("/openapi.json", request.path) ? "/openapi.json" : request.path);
    if (asset != assets.end() && method == "GET") return {.asset = &asset->second};
    if (asset != assets.end()) allow("GET");
    if (!allowed.empty()) throw MethodNotAllowed(request.method, allowed);
    throw Refusal(404, "there is nothing at " + quote(request.path));
  }

  Response route(const Request& request) {
    const Target target = find(request);
    if (target.route == nullptr) return *target.asset;
    const std::string_view body = request.method == "POST" ? request.body : std::string_view();
    return target.route->answer({backend, request, target.id, api::parse_request(body)});
  }

  RequestFilter filter;
  std::map<std::string, Response, std::less<>> assets;
  Backend backend;
};

Service::Service(const Settings& settings) : impl_(std::make_unique<Impl>(settings)) {}

Service::~Service() = default;

Response Service::answer(const Request& request) {
  try {
    impl_->filter.check(request);
    Response response = impl_->route(request);
    RequestFilter::add_security_headers(response);
    return response;
  } catch (const std::exception& error) {
    return refuse(error);
  }
}

std::optional<Response> Service::check_head(const Request& request) {
  try {
    impl_->filter.check(request);
    static_cast<void>(impl_->find(request));
    return std::nullopt;
  } catch (const std::exception& error) {
    return refuse(error);
  }
}

Service::WebSocketReply Service::open(const Request& request) {
  try {
    impl_->filter.check(request);
    const std::optional<std::string> id = match("/rooms/{id}/live", request.path);
    if (!id) throw Refusal(404, "there is no WebSocket at " + quote(request.path));
    return {std::nullopt,
            [room = impl_->backend.rooms.find(*id)](const std::shared_ptr<Watcher>& watcher) {
              room->add_watcher(watcher);
            }};
  } catch (const std::exception& error) {
    return {refuse(error)};
  }
}

bool Service::is_for_room(const Request& request) {
  return request.path.starts_with(std::string(kApi) + "/rooms/");
}

Response Service::refuse(const std::exception& error) {
  Response response{status_of(error), "application/json", api::error_json(error)};
  if (const auto* refusal = dynamic_cast<const MethodNotAllowed*>(&error))
    response.headers.emplace_back("Allow", refusal->allowed());
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  RequestFilter::add_security_headers(response);
  return response;
}

std::vector<std::pair<std::string, std::string>> Service::routes() {
  std::vector<std::pair<std::string, std::string>> listed{{"GET", "/openapi.json"}};
  for (const Route& route : all_routes()) listed.emplace_back(route.method, route.path);
  return listed;
}

}  // namespace pencil::server
