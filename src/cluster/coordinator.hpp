// The coordinator of a distributed search, which runs on rank 0. It assigns the leaves of a JobTree
// to idle workers. With each job it sends the results that other workers have proved since that
// worker's previous job. Only the coordinator has the store. It also starts the searches that all
// ranks run as peers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cluster/job_tree.hpp"

namespace pencil::cluster {

class Coordinator final : public detail::JobScheduler {
 public:
  struct Load {
    std::uint64_t workers;
    std::uint64_t jobs = 0;
    double busy_seconds = 0;  // The processor time spent on jobs and messages.
  };

  Coordinator(Transport& transport, std::size_t memory);
  // Waits for the running jobs unless a rank is lost, and tells the workers to exit.
  ~Coordinator() override;

  void run(const Request& request, detail::LimitMonitor& monitor) override;
  void run_as_peers(const std::string& task, detail::LimitMonitor& monitor,
                    const std::function<void()>& search) override;
  [[nodiscard]] Load load() const { return load_; }

 private:
  struct Worker {
    std::optional<JobTree::Assignment> assignment;
    std::uint64_t next_batch = 0;  // The first batch that the worker has not been sent.
  };
  // The results from one report, kept until every other worker has been sent them.
  struct Batch {
    int from;
    std::string results;
  };

  void change_setting(const Request& request, detail::LimitMonitor& monitor);
  void discard_running_jobs();
  void await_reports();
  void assign_jobs(const Request& request, detail::LimitMonitor& monitor);
  void process_report(const Transport::Message& message, const Request& request,
                      detail::LimitMonitor& monitor);
  void queue_results(int from, std::string results);

  Transport& transport_;
  std::size_t memory_;
  std::vector<Worker> workers_;  // Indexed by rank.
  int running_jobs_ = 0;
  std::vector<Transport::Message> early_reports_;  // Those of running jobs, which wait for `run`.
  std::optional<std::string> setting_;
  JobTree tree_;
  std::deque<Batch> batches_;
  std::uint64_t first_batch_ = 0;
  std::size_t batch_bytes_ = 0;
  Load load_;
};

}  // namespace pencil::cluster
