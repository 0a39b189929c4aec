// The API's routes for games, as one worker of the static site answers them. Every call returns
// when its work is done. The queue of jobs is in the page: see web/src/engine/jobs.ts.
#pragma once

#include <functional>
#include <string>

#include "api/session_cache.hpp"

namespace pencil::wasm {

struct Reply {
  int status = 200;  // As in HTTP.
  std::string body{};
  std::string file{};  // A job's certificate.
};

// The page's side of a running job. Each function is called up to ten times a second.
struct JobObserver {
  std::function<void(const std::string&)> report;  // It is given a job's progress fields, as JSON.
  std::function<bool()> is_cancelled;
};

// No function throws. An error is a reply with the status and the body that the server would give.
class BrowserService {
 public:
  // `path` is the part after /api/v1. A job that is posted is only validated.
  Reply answer(const std::string& method, const std::string& path, const std::string& body);

  // Runs the job that `body` asks for, and replies with its result.
  Reply run_job(const std::string& body, double move_seconds, const JobObserver& observer);

  // Replies as `pencil solve --json` does, so that the two builds' searches can be compared.
  // `setup` is JSON with `game`, `flags` and `start`.
  static Reply solve(const std::string& setup);

 private:
  api::SessionCache sessions_;
};

}  // namespace pencil::wasm
