// Reads the fields of each kind of job, and binds them to its task.
#include "api/job_requests.hpp"

#include <utility>

#include "api/certificate_tasks.hpp"
#include "api/game_requests.hpp"
#include "api/gomoku_tasks.hpp"
#include "api/request_fields.hpp"

namespace pencil::api {

namespace {

constexpr std::uint64_t kDefaultSolveSeconds = 60;
constexpr std::uint64_t kMaxSolveSeconds = 600;
constexpr std::uint64_t kMaxJobDepth = 8;
constexpr std::uint64_t kMaxRankedLines = 32;
constexpr std::size_t kMaxCertificateBytes = std::size_t{64} << 20U;

using JobWork = decltype(JobPlan::work);

// Makes a job's work from a task that has no file.
JobWork without_file(std::function<Json(const TaskBudget&)> task) {
  return [task = std::move(task)](const TaskBudget& budget) { return TaskResult{task(budget)}; };
}

void require_move_due(const GameSession& session) {
  if (session.referee().ending()) throw InputError("the game is over");
}

JobWork solve_work(const std::string& kind, const std::shared_ptr<const GameSession>& session,
                   const Json& body, double move_seconds) {
  const auto depth = static_cast<unsigned>(number_field(
      body, "depth", kMaxJobDepth, flag_field(body, "quick") ? session->quick_depth() : 0));
  if (kind == "analyze") {
    const auto lines = static_cast<std::size_t>(number_field(body, "lines", kMaxRankedLines, 0));
    return without_file(
        [=](const TaskBudget& budget) { return analyze_position(*session, depth, lines, budget); });
  }
  if (kind == "review") {
    if (session->referee().plies().empty()) throw InputError("the game has no moves to review");
    return without_file(
        [=](const TaskBudget& budget) { return review_moves(*session, depth, budget); });
  }
  if (kind == "certify") {
    return [=](const TaskBudget& budget) {
      return certify_position(*session, depth, kMaxCertificateBytes, budget);
    };
  }
  if (kind == "view") {
    return without_file([=, view = text_field(body, "view")](const TaskBudget& budget) {
      return compute_view(*session, view, budget);
    });
  }
  if (kind == "certified-move") {
    require_move_due(*session);
    return without_file([=, bytes = certificate_field(body)](const TaskBudget& budget) {
      return choose_certified_move(*session, bytes, move_seconds, budget);
    });
  }
  throw InputError(
      "kind must be move, swap2, analyze, review, view, certify, check or certified-move");
}

double seconds_field(const Json& body) {
  return static_cast<double>(number_field(body, "seconds", kMaxSolveSeconds, kDefaultSolveSeconds));
}

}  // namespace

// The analyzer loses track of a std::function that initialises a member of an aggregate.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
JobPlan plan_move(const std::shared_ptr<const GameSession>& session, const std::string& player,
                  double move_seconds) {
  require_offered_player(session->setup().game, player);
  require_move_due(*session);
  return {true, move_seconds, without_file([=](const TaskBudget& budget) {
            return choose_move(*session, player, budget);
          })};
}

JobPlan plan_job(SessionCache& sessions, const Json& body, double move_seconds) {
  const std::string kind = text_field(body, "kind");
  if (kind == "check") {
    const auto task = [bytes = certificate_field(body)](const TaskBudget& budget) {
      return check_bytes(bytes, budget);
    };
    return {false, seconds_field(body), without_file(task)};
  }
  const auto session = session_of(sessions, body);
  if (kind == "move") return plan_move(session, text_field(body, "player", "best"), move_seconds);
  if (kind == "swap2") {
    return {true, move_seconds,
            without_file([=](const TaskBudget& budget) { return answer_swap2(*session, budget); })};
  }
  return {false, seconds_field(body), solve_work(kind, session, body, move_seconds)};
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

Json progress_fields(const Progress& progress) {
  Json json{{"nodes", progress.nodes}, {"seconds", rounded(progress.seconds)}};
  if (progress.status.share_done)
    json["estimated_share_done"] = rounded(*progress.status.share_done);
  return json;
}

}  // namespace pencil::api
