// The queue for all the engine's work. Moves and solves have separate thread pools, and both run at
// a lower priority than requests. So a long solve delays neither a person's move nor an engine's.
// job_schedule.hpp decides whose job runs.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "api/job_requests.hpp"
#include "server/job_schedule.hpp"
#include "server/thread_pool.hpp"

namespace pencil::server {

class JobQueue {
 public:
  struct File {
    std::string name;
    std::string bytes;
  };

  explicit JobQueue(const Resources& resources);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue() { stop(); }

  // These throw Refusal. All except `file`, which returns the certificate, return the job as JSON.
  api::Json submit(JobOwner owner, api::JobPlan plan);
  api::Json poll(const std::string& id);
  api::Json cancel(const std::string& id);
  File file(const std::string& id);

  // Runs a task for a room's engine. A room has at most one such task, so it is never refused.
  void run_for_room(double seconds, std::function<void(const api::TaskBudget&)> task);

  // Cancels all work, and waits until it has stopped.
  void stop();

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    std::string id;
    JobOwner owner;
    api::JobPlan plan;  // Its work is empty once the job has started or been cancelled.
    std::string state = "queued";
    Clock::time_point polled_at = Clock::now();
    Clock::time_point started_at{};
    bool has_yielded = false;  // Whether it was stopped so that another job could start.
    Cancellation cancellation{};
    Progress progress{};
    std::string result{};  // The result as JSON, or the error message if the job failed.
    File file{};

    [[nodiscard]] bool is_pending() const { return state == "queued" || state == "running"; }
    [[nodiscard]] double seconds_run() const;
    [[nodiscard]] api::Json json() const;
  };

  using Jobs = std::vector<std::shared_ptr<Job>>;

  // These need the mutex.
  Job& find(const std::string& id);
  Jobs& pending(bool is_move) { return is_move ? pending_moves_ : pending_solves_; }
  static std::vector<PendingJob> describe(const Jobs& jobs);
  void require_room(const JobOwner& owner, bool is_move);
  void stop_job(Job& job);
  void share_engine();
  void offer_thread(bool is_move);
  void remove_old_jobs();

  void run_next(bool is_move);

  Resources move_resources_;
  Resources solve_resources_;
  Cancellation stopping_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Job>> jobs_;
  // The jobs that wait or run, in the order in which they came.
  Jobs pending_moves_;
  Jobs pending_solves_;
  ThreadPool moves_;
  ThreadPool solves_;
};

}  // namespace pencil::server
