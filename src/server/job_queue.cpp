// Implements JobQueue: its limits, the life cycle of a job, and the removal of old results.
#include "server/job_queue.hpp"

#include <algorithm>
#include <utility>

#include "server/http.hpp"

namespace pencil::server {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMaxPendingMoves = 256;
constexpr std::size_t kMaxPendingSolves = 128;
constexpr std::ptrdiff_t kMaxSolvesPerAddress = 64;
constexpr std::ptrdiff_t kMaxSolvesPerOwner = 8;
constexpr std::size_t kMaxKeptJobs = 4096;
constexpr std::size_t kMaxKeptBytes = std::size_t{128} << 20U;
// A job that nobody polls for this long is cancelled. A browser runs a hidden page's timers only
// once a minute.
constexpr auto kAbandonedAfter = 90s;
constexpr auto kKeepResultsFor = 10min;
constexpr std::size_t kMaxMoveMemory = std::size_t{512} << 20U;

}  // namespace

JobQueue::JobQueue(const Resources& resources)
    : move_resources_(resources.with(
          1, std::clamp(resources.memory / 2 / resources.threads, kLeastMemory, kMaxMoveMemory))),
      solve_resources_(resources.with(std::max(resources.threads - 1, 1U),
                                      std::max(resources.memory / 2 / kSolveSlots, kLeastMemory))),
      moves_(resources.threads, 5),
      solves_(kSolveSlots, 15) {}

void JobQueue::stop() {
  stopping_.request();
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, job] : jobs_) job->cancellation.request();
  }
  moves_.stop();
  solves_.stop();
}

double JobQueue::Job::seconds_run() const {
  return std::chrono::duration<double>(Clock::now() - started_at).count();
}

api::Json JobQueue::Job::json() const {
  api::Json json{{"id", id}, {"state", state}};
  json.update(api::progress_fields(progress));
  if (state == "running") json["seconds"] = api::rounded(seconds_run());
  if (has_yielded) json["yielded"] = true;
  if (state == "done") json["result"] = api::Json::parse(result);
  if (state == "failed") json["error"] = result;
  return json;
}

std::vector<PendingJob> JobQueue::describe(const Jobs& jobs) {
  std::vector<PendingJob> described;
  described.reserve(jobs.size());
  for (const auto& job : jobs) {
    described.push_back({job->owner,
                         job->state == "running" ? std::optional(job->seconds_run()) : std::nullopt,
                         job->cancellation.requested()});
  }
  return described;
}

void JobQueue::require_room(const JobOwner& owner, bool is_move) {
  const Jobs& jobs = pending(is_move);
  const auto is_own = [&](const auto& job) { return job->owner == owner; };
  const auto is_from_address = [&](const auto& job) { return job->owner.address == owner.address; };
  if (!is_move && std::ranges::count_if(jobs, is_own) >= kMaxSolvesPerOwner)
    throw Refusal(429, "you have too many solves waiting; cancel one");
  if (!is_move && std::ranges::count_if(jobs, is_from_address) >= kMaxSolvesPerAddress)
    throw Refusal(429, "this address has too many solves waiting; try again in a moment");
  if (jobs.size() >= (is_move ? kMaxPendingMoves : kMaxPendingSolves))
    throw Refusal(503, "the engine is busy; try again in a moment");
}

api::Json JobQueue::submit(JobOwner owner, api::JobPlan plan) {
  const std::scoped_lock lock(mutex_);
  const bool is_move = plan.is_move;
  remove_old_jobs();
  require_room(owner, is_move);
  const std::shared_ptr<Job> job(new Job{random_token(16), std::move(owner), std::move(plan)});
  jobs_[job->id] = job;
  pending(is_move).push_back(job);
  offer_thread(is_move);
  share_engine();
  return job->json();
}

// A thread chooses its job only when it is free, so the pool's own order does not matter.
void JobQueue::offer_thread(bool is_move) {
  (is_move ? moves_ : solves_).add([this, is_move] { run_next(is_move); });
}

// A waiting job frees its game at once. A running one ends soon, with what it has found.
void JobQueue::stop_job(Job& job) {
  job.cancellation.request();
  if (job.state != "queued") return;
  job.plan.work = nullptr;
  job.state = "cancelled";
  std::erase_if(pending(job.plan.is_move), [&](const auto& one) { return one.get() == &job; });
}

// Stops the jobs that nobody waits for, and a long solve that keeps another person waiting. Every
// poll calls this, so it needs no timer.
void JobQueue::share_engine() {
  for (const bool is_move : {true, false}) {
    for (const auto& job : Jobs(pending(is_move))) {
      if (Clock::now() - job->polled_at > kAbandonedAfter) stop_job(*job);
    }
  }
  if (const auto at = solve_to_stop(describe(pending_solves_))) {
    pending_solves_[*at]->has_yielded = true;
    stop_job(*pending_solves_[*at]);
  }
}

void JobQueue::run_next(bool is_move) {
  std::unique_lock lock(mutex_);
  share_engine();
  const auto next =
      next_to_start(describe(pending(is_move)), is_move ? kMaxPendingMoves : kSolvesPerOwner);
  if (!next) return;
  const std::shared_ptr<Job> job = pending(is_move)[*next];
  const auto work = std::exchange(job->plan.work, nullptr);
  job->state = "running";
  job->started_at = Clock::now();
  lock.unlock();

  const auto report = [&](const Progress& progress) {
    const std::scoped_lock held(mutex_);
    job->progress = progress;
    share_engine();
  };
  try {
    api::TaskResult done = work({is_move ? move_resources_ : solve_resources_,
                                 {job->plan.seconds, &job->cancellation, report}});
    std::string result = api::json_line(std::move(done.result));
    lock.lock();
    job->state = "done";
    job->result = std::move(result);
    job->file = {std::move(done.file_name), std::move(done.file)};
  } catch (const std::exception& error) {
    lock.lock();
    job->state = "failed";
    job->result = error.what();
  }
  std::erase(pending(is_move), job);
  remove_old_jobs();
  // The owner's next solve may have been passed over while this one ran.
  if (!is_move) offer_thread(is_move);
}

void JobQueue::run_for_room(double seconds, std::function<void(const api::TaskBudget&)> task) {
  moves_.add([this, seconds, task = std::move(task)] {
    task({move_resources_, {seconds, &stopping_, {}}});
  });
}

JobQueue::Job& JobQueue::find(const std::string& id) {
  const auto found = jobs_.find(id);
  if (found == jobs_.end())
    throw Refusal(404, "there is no such job; results are kept for ten minutes");
  found->second->polled_at = Clock::now();
  return *found->second;
}

api::Json JobQueue::poll(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const Job& job = find(id);
  share_engine();
  return job.json();
}

api::Json JobQueue::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  Job& job = find(id);
  stop_job(job);
  return job.json();
}

JobQueue::File JobQueue::file(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const Job& job = find(id);
  if (job.file.bytes.empty()) throw Refusal(404, "this job has no certificate");
  return job.file;
}

// Removes finished jobs that have expired or that exceed the limits, the least recently polled
// first.
void JobQueue::remove_old_jobs() {
  std::vector<std::shared_ptr<Job>> finished;
  for (const auto& [id, job] : jobs_) {
    if (!job->is_pending()) finished.push_back(job);
  }
  std::ranges::sort(finished, std::greater{}, &Job::polled_at);
  std::size_t bytes = 0;
  for (std::size_t at = 0; at < finished.size(); ++at) {
    const Job& job = *finished[at];
    bytes += job.result.size() + job.file.bytes.size();
    if (at >= kMaxKeptJobs || bytes > kMaxKeptBytes ||
        Clock::now() - job.polled_at > kKeepResultsFor)
      jobs_.erase(job.id);
  }
}

}  // namespace pencil::server
