// Implements BrowserService with the routes and the jobs that the server also uses.
#include "wasm/browser_service.hpp"

#include <chrono>
#include <new>

#include "api/game_requests.hpp"
#include "api/job_requests.hpp"
#include "api/json_helpers.hpp"
#include "api/request_fields.hpp"
#include "core/limit_check_hook.hpp"

namespace pencil::wasm {

namespace {

constexpr std::chrono::milliseconds kPollInterval{100};
// A phone must be able to spare these.
constexpr std::size_t kMoveMemory = std::size_t{64} << 20U;
constexpr std::size_t kSolveMemory = std::size_t{256} << 20U;

Reply reply_or_refuse(const std::function<Reply()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    return {400, api::error_json(error)};
  } catch (const LimitError& error) {
    return {422, api::error_json(error)};
  } catch (const std::bad_alloc&) {
    return {422, api::error_json(LimitError("the browser has too little memory for this"))};
  } catch (const std::exception& error) {
    return {500, api::error_json(error)};
  }
}

}  // namespace

Reply BrowserService::answer(const std::string& method, const std::string& path,
                             const std::string& body) {
  return reply_or_refuse([&]() -> Reply {
    if (method == "POST" && path == "/jobs") {
      api::plan_job(sessions_, api::parse_request(body), 0);
      return {202, "{}"};
    }
    for (const api::GameRoute& route : api::game_routes()) {
      if (route.method == method && route.path == path)
        return {200, api::json_line(route.answer(sessions_, api::parse_request(body)))};
    }
    return {404, api::error_json(InputError("there is nothing at " + quote(path)))};
  });
}

Reply BrowserService::run_job(const std::string& body, double move_seconds,
                              const JobObserver& observer) {
  return reply_or_refuse([&]() -> Reply {
    const api::JobPlan plan = api::plan_job(sessions_, api::parse_request(body), move_seconds);
    Cancellation cancellation;
    const auto on_progress = [&](const Progress& progress) {
      observer.report(api::progress_fields(progress).dump());
    };
    auto next_poll = std::chrono::steady_clock::now() + kPollInterval;
    const LimitCheckHook hook([&] {
      const auto now = std::chrono::steady_clock::now();
      if (now < next_poll || cancellation.requested()) return;
      next_poll = now + kPollInterval;
      if (observer.is_cancelled()) cancellation.request();
    });
    api::TaskResult done = plan.work({{1, plan.is_move ? kMoveMemory : kSolveMemory},
                                      {plan.seconds, &cancellation, on_progress}});
    return {200, api::json_line(std::move(done.result)), std::move(done.file)};
  });
}

Reply BrowserService::solve(const std::string& setup) {
  return reply_or_refuse([&]() -> Reply {
    const api::GameSetup given = api::read_setup(api::parse_request(setup));
    const auto game = make_game(given.game, given.rules);
    const AnyPosition position = game->parse(given.start);
    const SolveQuery query;
    const Result result = game->solver({1, kSolveMemory})->solve(position, query);
    return {200, api::result_json(*game, position, query, result)};
  });
}

}  // namespace pencil::wasm
