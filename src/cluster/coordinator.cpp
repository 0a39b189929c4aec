// The coordinator's loop: it processes reports, queues their results for the other workers, and
// assigns new jobs.
#include "cluster/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cluster/peer_relay.hpp"
#include "pencil/error.hpp"

namespace pencil::cluster {

namespace {

// Limits the results in one message. A worker that is further behind catches up over several jobs.
constexpr std::size_t kMaxResultBytes = std::size_t{16} << 20U;

}  // namespace

Coordinator::Coordinator(Transport& transport, std::size_t memory)
    : transport_(transport),
      memory_(memory),
      workers_(transport.size()),
      tree_(memory / 4),
      load_{workers_.size() - 1} {}

Coordinator::~Coordinator() {
  try {
    discard_running_jobs();
  } catch (const SystemError&) {
    // A rank is lost, so its report will never come. The transport's owner reports that.
  }
  for (int rank = 1; rank < transport_.size(); ++rank) transport_.send(rank, {});
}

void Coordinator::discard_running_jobs() {
  await_reports();
  for (const auto& report : std::exchange(early_reports_, {}))
    workers_[report.from].assignment.reset();
  running_jobs_ = 0;
}

void Coordinator::await_reports() {
  while (std::ssize(early_reports_) < running_jobs_)
    early_reports_.push_back(await_message(transport_));
}

void Coordinator::run_as_peers(const std::string& task, detail::LimitMonitor& monitor,
                               const std::function<void()>& search) {
  await_reports();
  Cancellation unused;
  PeerRelay relay(transport_, task, monitor, unused);
  load_.jobs += load_.workers;
  relay.run(search);
  load_.busy_seconds += relay.busy_seconds();
}

// The reports of jobs that are still running when this returns are processed by the next call.
void Coordinator::run(const Request& request, detail::LimitMonitor& monitor) {
  if (setting_ != request.setting) change_setting(request, monitor);
  const std::uint64_t first_node = monitor.nodes();
  while (!early_reports_.empty()) {
    const Transport::Message report = std::move(early_reports_.back());
    early_reports_.pop_back();
    process_report(report, request, monitor);
  }
  std::optional<Transport::Message> message;
  for (;; message = await_message(transport_, [&] { monitor.check(); })) {
    const double start = thread_seconds();
    for (; message; message = transport_.poll()) process_report(*message, request, monitor);
    const bool is_done = request.search.expand_task(request.task, monitor).branches.empty() ||
                         monitor.nodes() - first_node >= request.nodes;
    if (!is_done) assign_jobs(request, monitor);
    load_.busy_seconds += thread_seconds() - start;
    if (is_done || running_jobs_ == 0) return;
  }
}

void Coordinator::change_setting(const Request& request, detail::LimitMonitor& monitor) {
  discard_running_jobs();
  setting_ = request.setting;
  tree_ = JobTree(memory_ / 4);
  first_batch_ += std::exchange(batches_, {}).size();
  batch_bytes_ = 0;
  if (request.section == nullptr) return;
  std::string results;
  request.section->for_each([&](std::string_view key, const StoredValue& stored) {
    put_result(key, stored, 0, results);
    if (results.size() < kMaxResultBytes / 16) return;
    monitor.check();
    queue_results(0, std::exchange(results, {}));
  });
  queue_results(0, std::move(results));
}

// If memory is short, the oldest batches are dropped. A worker that misses one may have to prove
// its results again.
void Coordinator::queue_results(int from, std::string results) {
  batch_bytes_ += results.size();
  batches_.push_back({from, std::move(results)});
  const std::uint64_t wanted =
      std::ranges::min_element(workers_.begin() + 1, workers_.end(), {}, &Worker::next_batch)
          ->next_batch;
  for (; first_batch_ < wanted || batch_bytes_ > memory_ / 4 * 3; ++first_batch_) {
    batch_bytes_ -= batches_.front().results.size();
    batches_.pop_front();
  }
}

void Coordinator::assign_jobs(const Request& request, detail::LimitMonitor& monitor) {
  for (int rank = 1; rank < transport_.size(); ++rank) {
    Worker& worker = workers_[rank];
    if (worker.assignment) continue;
    worker.assignment = tree_.assign(request.search, request.task, rank, monitor);
    if (!worker.assignment) return;
    const std::string& task = worker.assignment->path.back();
    Job job{request.setting, task, worker.assignment->thresholds, {}};
    worker.next_batch = std::max(worker.next_batch, first_batch_);
    while (worker.next_batch - first_batch_ < batches_.size() &&
           job.results.size() < kMaxResultBytes) {
      const Batch& batch = batches_[worker.next_batch++ - first_batch_];
      if (batch.from != rank) job.results += batch.results;
    }
    transport_.send(rank, with_kind(MessageKind::job, job.bytes()));
    ++running_jobs_;
    ++load_.jobs;
  }
}

void Coordinator::process_report(const Transport::Message& message, const Request& request,
                                 detail::LimitMonitor& monitor) {
  --running_jobs_;
  const JobTree::Assignment assignment = *std::exchange(workers_[message.from].assignment, {});
  Report report = Report::read(message.bytes);
  tree_.release(assignment, report, message.from);
  monitor.add_nodes(report.nodes);
  for_each_result(report.results,
                  [&](std::string_view key, const StoredValue& stored, std::uint64_t work) {
                    if (request.section != nullptr) request.section->keep(key, stored, work);
                    request.search.learn(key, stored, monitor);
                  });
  queue_results(message.from, std::move(report.results));
  if (report.stop) throw detail::Stopped(*report.stop);
  if (!report.error.empty())
    throw SystemError(fmt::format("rank {} failed: {}", message.from, report.error));
}

}  // namespace pencil::cluster
