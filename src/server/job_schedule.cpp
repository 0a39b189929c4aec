// Implements the choice of jobs. The lists are short, so each choice counts them afresh.
#include "server/job_schedule.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace pencil::server {

namespace {

// The numbers of running jobs from an owner's address, and from the owner.
using JobLoad = std::pair<std::size_t, std::size_t>;

JobLoad load_of(const JobOwner& owner, std::span<const PendingJob> jobs) {
  JobLoad load;
  for (const PendingJob& job : jobs) {
    if (!job.seconds_run || job.owner.address != owner.address) continue;
    ++load.first;
    if (job.owner == owner) ++load.second;
  }
  return load;
}

}  // namespace

std::optional<std::size_t> next_to_start(std::span<const PendingJob> jobs, std::size_t per_owner) {
  std::optional<std::size_t> next;
  JobLoad least;
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    if (jobs[at].seconds_run) continue;
    const JobLoad load = load_of(jobs[at].owner, jobs);
    if (load.second >= per_owner || (next && load >= least)) continue;
    next = at;
    least = load;
  }
  return next;
}

std::optional<std::size_t> solve_to_stop(std::span<const PendingJob> solves) {
  std::size_t running = 0;
  std::vector<std::size_t> long_solves;
  for (std::size_t at = 0; at < solves.size(); ++at) {
    const std::optional<double> seconds = solves[at].seconds_run;
    if (!seconds || solves[at].is_stopping) continue;
    ++running;
    if (*seconds >= kLongSolveSeconds) long_solves.push_back(at);
  }
  if (running < kSolveSlots || long_solves.size() <= kLongSolveSlots ||
      !next_to_start(solves, kSolvesPerOwner))
    return std::nullopt;
  return std::ranges::max(long_solves, {}, [&](std::size_t at) {
    return std::pair(load_of(solves[at].owner, solves), solves[at].seconds_run);
  });
}

}  // namespace pencil::server
