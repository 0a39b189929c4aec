// The worker's loop. A job is searched in growing slices until it is decided, passes its thresholds
// or uses up its nodes.
#include "cluster/worker.hpp"

#include <mutex>
#include <new>
#include <utility>

#include "cluster/job_tree.hpp"
#include "cluster/peer_relay.hpp"
#include "core/os/machine.hpp"

namespace pencil::cluster {

namespace {

// These are nodes for each thread. A job's proof numbers are checked after each slice.
constexpr std::uint64_t kFirstSlice = 1000;
constexpr std::uint64_t kMaxJobNodes = 40'000;
// A job may exceed its thresholds by this factor, which saves messages.
constexpr float kJobOverrun = 1.5F;

// The worker's store. Lookups find nothing, and stored results are collected for the next report.
class Outbox final : public ResultStore, public StoreSection {
 public:
  explicit Outbox(std::uint64_t least_work) : min_work_(least_work) {}

  StoreSection& shelf(const ResultKind& /*topic*/) override { return *this; }

  [[nodiscard]] std::uint64_t least_work() const override { return min_work_; }
  [[nodiscard]] bool is_empty() const override { return true; }
  std::optional<StoredValue> find(std::string_view /*key*/) override { return std::nullopt; }
  void for_each(const Visit& /*visit*/) override {}
  void keep(std::string_view key, const StoredValue& stored, std::uint64_t work) override {
    const std::scoped_lock lock(mutex_);
    if (is_collecting_) put_result(key, stored, work, results_);
  }

  std::string take() { return std::exchange(results_, {}); }
  // Peers post their results themselves.
  void set_collecting(bool is_collecting) { is_collecting_ = is_collecting; }

 private:
  std::uint64_t min_work_;
  std::mutex mutex_;
  bool is_collecting_ = true;
  std::string results_;
};

detail::Expansion run_job(const Job& job, detail::DistributedSearch& search, unsigned threads,
                          detail::LimitMonitor& monitor) {
  for_each_result(job.results, [&](std::string_view key, const StoredValue& stored,
                                   std::uint64_t /*work*/) { search.learn(key, stored, monitor); });
  detail::Expansion expansion;
  for (std::uint64_t slice = kFirstSlice, spent = 0; spent < kMaxJobNodes; slice += slice / 2) {
    search.work(job.task, slice * threads, monitor);
    spent += slice;
    expansion = search.expand_task(job.task, monitor);
    const detail::ProofNumbers numbers = numbers_of(expansion);
    if (expansion.branches.empty() || numbers.win >= job.thresholds.win * kJobOverrun ||
        numbers.loss >= job.thresholds.loss * kJobOverrun)
      break;
  }
  search.store_with_children(job.task, monitor);
  return expansion;
}

// Returns false if the whole run has ended meanwhile.
bool run_as_peer(Transport& transport, const std::string& task,
                 const std::function<void(std::string_view, detail::LimitMonitor&)>& join) {
  Cancellation stop;
  detail::LimitMonitor monitor({.cancellation = &stop});
  try {
    PeerRelay(transport, task, monitor, stop).run([&] { join(task, monitor); });
  } catch (const PeerRelay::RunEnded&) {
    return false;
  }
  return true;
}

}  // namespace

void run_worker(Transport& transport, Resources resources,
                const std::function<std::unique_ptr<AnySolver>(const Resources&)>& make_solver,
                const Cancellation* coordinator_lost) {
  resources = fit_to_machine(resources);
  // Every worker must load every shared result, so a result is shared only if it took at least one
  // node for each worker.
  const auto outbox = std::make_shared<Outbox>(transport.size() - 1);
  resources.store = outbox;
  std::unique_ptr<AnySolver> solver;
  for (std::string bytes; !(bytes = await_message(transport).bytes).empty();) {
    outbox->set_collecting(kind_of(bytes) == MessageKind::job);
    if (kind_of(bytes) == MessageKind::join) {
      const auto join = [&](std::string_view task, detail::LimitMonitor& monitor) {
        if (!solver) solver = make_solver(resources);
        solver->join_peers(task, monitor);
      };
      if (!run_as_peer(transport, std::string(content_of(bytes)), join)) return;
      continue;
    }
    detail::LimitMonitor monitor({.cancellation = coordinator_lost});
    Report report{.threads = resources.threads};
    try {
      const Job job = Job::read(content_of(bytes));
      if (!solver) solver = make_solver(resources);
      report.expansion = run_job(job, *solver->tasks(job.setting), resources.threads, monitor);
    } catch (const detail::Stopped& stopped) {
      report.stop = stopped.why();
    } catch (const std::bad_alloc&) {
      report.stop = Stop::memory;
    } catch (const std::exception& error) {
      report.error = error.what();
    }
    if (coordinator_lost != nullptr && coordinator_lost->requested()) continue;
    report.nodes = monitor.nodes();
    report.results = outbox->take();
    transport.send(0, report.bytes());
  }
}

}  // namespace pencil::cluster
