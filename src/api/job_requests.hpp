// Turns a request for a job into the engine's work. The work depends on the request alone, and it
// is for the server or the browser to queue it, time it and cancel it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "api/engine_tasks.hpp"
#include "api/session_cache.hpp"

namespace pencil::api {

struct JobPlan {
  bool is_move;    // A move is short, and needs one thread. Every other job is a solve.
  double seconds;  // The time limit for the work's budget.
  std::function<TaskResult(const TaskBudget&)> work;
};

// Both throw InputError or LimitError. `body` is that of POST /jobs.
JobPlan plan_job(SessionCache& sessions, const Json& body, double move_seconds);
JobPlan plan_move(const std::shared_ptr<const GameSession>& session, const std::string& player,
                  double move_seconds);

// Returns the fields that tell a job's progress.
Json progress_fields(const Progress& progress);

}  // namespace pencil::api
