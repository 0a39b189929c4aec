// The interface between a proof-number search and a cluster (src/cluster). A task is a position
// with a yes-or-no question, encoded in bytes that mean the same in every process. The cluster only
// decides what is searched. Each process's own search draws every conclusion, from results that
// some process has proved.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/detail/limit_monitor.hpp"
#include "pencil/detail/proof_numbers.hpp"
#include "pencil/store.hpp"

namespace pencil::detail {

// A move that is not yet refuted, and the task to search in order to decide it.
struct Branch {
  std::string task;
  ProofNumbers numbers;  // The proof numbers of the task.
};

// The undecided moves of a task.
struct Expansion {
  std::vector<Branch> branches;  // Empty if the task is decided.
  // In the loss number, every branch except the most expensive is multiplied by this.
  float share = 1;
};

// A search that can exchange tasks and results with other processes.
class DistributedSearch {
 public:
  DistributedSearch() = default;
  DistributedSearch(const DistributedSearch&) = delete;
  DistributedSearch& operator=(const DistributedSearch&) = delete;
  virtual ~DistributedSearch() = default;

  // Lists the task's moves that the known results leave undecided.
  virtual Expansion expand_task(std::string_view task, LimitMonitor& monitor) = 0;
  // Searches for about `nodes` nodes, and stores the expensive results in its store.
  virtual void work(std::string_view task, std::uint64_t nodes, LimitMonitor& monitor) = 0;
  // Stores everything that is known about the task and its children, however cheap it was.
  virtual void store_with_children(std::string_view task, LimitMonitor& monitor) = 0;
  // Adds a result that another process has proved.
  virtual void learn(std::string_view key, const StoredValue& stored, LimitMonitor& monitor) = 0;
};

// Distributes a search over the worker processes. cluster::Coordinator implements it.
class JobScheduler {
 public:
  // A search runs locally for this many nodes before it is distributed.
  static constexpr std::uint64_t kNodesBeforeDistributing = 2000;

  struct Request {
    DistributedSearch& search;
    std::string setting;    // A worker's solver builds the same search from this.
    StoreSection* section;  // The workers' results are stored here, unless it is null.
    std::string task;
    std::uint64_t nodes;
  };

  JobScheduler() = default;
  JobScheduler(const JobScheduler&) = delete;
  JobScheduler& operator=(const JobScheduler&) = delete;
  virtual ~JobScheduler() = default;

  // Returns when the request's search knows enough to decide the task, or its nodes are used up.
  virtual void run(const Request& request, LimitMonitor& monitor) = 0;
  // Calls `search`, while every worker's solver joins in with `task`. Meanwhile the monitor has
  // peers, and counts their nodes too.
  virtual void run_as_peers(const std::string& task, LimitMonitor& monitor,
                            const std::function<void()>& search) = 0;
};

}  // namespace pencil::detail
