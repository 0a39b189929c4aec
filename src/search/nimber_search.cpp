// The driver of the nimber search. It reduces a sum of parts to questions about single parts,
// divides the memory, runs the threads of nimber/dfpn.hpp, and shares the search with a cluster.
#include "pencil/detail/nimber_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/node_counter.hpp"
#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "core/peer_exchange.hpp"
#include "core/store/answers.hpp"
#include "pencil/detail/distributed_search.hpp"
#include "proof/step_relay.hpp"
#include "search/nimber/peer_parts.hpp"
#include "search/nimber/peer_task.hpp"
#include "search/nimber_certifier.hpp"

namespace pencil::detail {

namespace {

using search::distinct_parts;
using search::Goal;
using search::NimberFacts;
using search::PeerTask;

constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

// Each thread has a workspace for its expander and its list of options.
constexpr std::size_t kMinWorkspace = std::size_t{1} << 20U;
constexpr std::size_t kMaxWorkspace = std::size_t{256} << 20U;

struct MemoryBudget {
  explicit MemoryBudget(const Resources& resources) {
    const std::size_t memory = memory_for_tables(resources.memory);
    const std::size_t workspaces = memory / 4;
    threads = std::clamp<std::size_t>(workspaces / kMinWorkspace, 1, resources.threads);
    workspace = std::clamp(workspaces / threads, kMinWorkspace, kMaxWorkspace);
    table = memory - std::min(workspaces, threads * workspace);
  }

  std::size_t threads;
  std::size_t workspace;
  std::size_t table;
};

}  // namespace

class NimberSearch::State final : public search::SearchAccess {
 public:
  State(ExpanderMaker make_expander, const Resources& resources, search::Algorithm algorithm,
        int form)
      : make_expander_(std::move(make_expander)),
        budget_(resources),
        seed_(resources.seed),
        store_(resources.store),
        scheduler_(resources.farm),
        shared_(budget_.table, algorithm, store_ ? &store_->section({kParts, form}) : nullptr) {
    shared_.threads_per_rank = budget_.threads;
    add_worker();
    if (const search::Predictor* const predictor = generator().predictor())
      unguided_nodes_ = predictor->unguided_nodes();
    // The processes of a cluster compare their proof numbers, so those must have one scale.
    if (unguided_nodes_ == 0U || scheduler_ != nullptr) use_predictions();
  }

  // Tries each heap that is not ruled out, from the smallest up, until one is a loss.
  Nimber nimber(Goal part, LimitMonitor& monitor) override {
    for (part.heap = 0;;) {
      const NimberFacts facts = decide(part, monitor);
      if (facts.solved()) return facts.lower_bound();
      part.heap = std::max(part.heap + 1, facts.lower_bound());
    }
  }

  NimberFacts decide(const Goal& goal, LimitMonitor& monitor) override {
    if (const NimberFacts facts = known(goal.key); facts.decides(goal.heap)) return facts;
    const std::uint64_t nodes_before = monitor.nodes();
    if (scheduler_ != nullptr &&
        !run(goal, JobScheduler::kNodesBeforeDistributing, monitor).decides(goal.heap)) {
      PeerTask task{PeerTask::Kind::decide, serial_, {}, goal.heap};
      task.add_part(goal.key, goal.effort);
      task.sums.end_sum();
      scheduler_->run_as_peers(task.bytes(generator().expander()), monitor, [&] {
        if (!std::exchange(has_had_peers_, true)) post_store(monitor);
        run(goal, kNoLimit, monitor);
      });
    }
    const NimberFacts facts = run(goal, kNoLimit, monitor);
    if (monitor.nodes() != nodes_before)
      shared_.store_cache.keep(*find(goal.key), StoreSection::kWanted);
    return facts;
  }

  [[nodiscard]] search::Node* find(Key key) const override {
    const search::Ref ref = shared_.table.find(key, search::PartTable::hash(key));
    return ref == search::kNoRef ? nullptr : &shared_.table.node(ref);
  }

  [[nodiscard]] NimberFacts known(Key key) const {
    const search::Node* const node = find(key);
    return node == nullptr ? NimberFacts{} : node->known();
  }

  [[nodiscard]] std::optional<Nimber> known_nimber(Key key) const {
    const NimberFacts facts = known(key);
    return facts.solved() ? facts.lower_bound() : shared_.store_cache.nimber(key);
  }

  [[nodiscard]] std::optional<Nimber> known_nimber(const Sums& sums) const {
    Nimber sum = 0;
    for (const Goal& part : distinct_parts(sums, 0)) {
      const auto nimber = known_nimber(part.key);
      if (!nimber) return std::nullopt;
      sum ^= *nimber;
    }
    return sum;
  }

  // The table holds most sums only in their simplified form.
  [[nodiscard]] std::optional<Nimber> known_nimber_simplified(const Sums& sums) const {
    if (generator().simplifier() == nullptr) return std::nullopt;
    std::vector<Key> parts;
    for (const Goal& part : distinct_parts(sums, 0)) parts.push_back(part.key);
    search::Options simple;
    generator().simplifier()->simplify(parts, simple);
    const std::optional<Nimber> sum = known_nimber(simple.sums);
    return sum ? std::optional(*sum ^ simple.heap(0)) : std::nullopt;
  }

  [[nodiscard]] const search::StoreCache& store_cache() const { return shared_.store_cache; }
  [[nodiscard]] const search::OptionGenerator& generator() const {
    return shared_.workers[0]->generator();
  }
  [[nodiscard]] unsigned threads() const override { return budget_.threads; }
  const search::OptionGenerator& generator_of(unsigned thread) override {
    while (shared_.workers.size() <= thread) add_worker();
    return shared_.workers[thread]->generator();
  }
  void keep(const Goal& part, StoredValue stored) override {
    shared_.store_cache.keep(part.key, shared_.workers[0]->cost(part), std::move(stored),
                             StoreSection::kWanted);
  }

  // The workers help if they have searched too. Only the calling thread may talk to them, so each
  // process searches alone for the results that it lacks.
  void certify(const Sums& sums, const Claim& claim, const std::function<std::string(Key)>& print,
               Certificate& certificate, LimitMonitor& monitor) {
    const bool needs_nimbers = claim.nimber || claim.outcome == Outcome::loss;
    const auto write = [&] {
      search::write_nimber_proof(*this, sums, needs_nimbers, print, certificate, monitor);
    };
    if (scheduler_ == nullptr) return write();
    const PeerTask task{
        needs_nimbers ? PeerTask::Kind::certify_nimbers : PeerTask::Kind::certify_win, serial_,
        sums};
    JobScheduler* const scheduler = std::exchange(scheduler_, nullptr);
    try {
      has_had_peers_ ? scheduler->run_as_peers(task.bytes(generator().expander()), monitor, write)
                     : write();
    } catch (...) {
      scheduler_ = scheduler;
      throw;
    }
    scheduler_ = scheduler;
  }

  void join_peers(std::string_view bytes, const PrinterMaker& make_printer, LimitMonitor& monitor) {
    const PeerTask task = PeerTask::read(bytes, generator().expander());
    // Rank 0 has a new solver, perhaps because what the last one proved rested on a false import.
    if (std::exchange(serial_, task.serial) != task.serial) shared_.table.clear();
    use_predictions();
    if (task.kind == PeerTask::Kind::decide) {
      const Sums::Part& part = task.sums[0].front();
      run({task.sums.key(part), part.effort, task.heap}, kNoLimit, monitor);
      return;
    }
    Certificate certificate = certificate_of_worker();
    search::write_nimber_proof(*this, task.sums, task.kind == PeerTask::Kind::certify_nimbers,
                               make_printer(certificate), certificate, monitor);
  }

  void name_parts_by(std::function<std::string(Key)> print) {
    shared_.print_part = std::move(print);
  }

  void save(CheckpointWriter& writer) const {
    writer.record(unguided_nodes_.has_value());
    writer.number(unguided_done_);
    writer.text(generator().expander().introduce_all());
    shared_.table.save(writer);
    writer.number(shared_.workers.size());
    for (const auto& worker : shared_.workers) {
      search::save_path(worker->paused_path(), writer);
      writer.text(worker->generator().expander().save_cache());
    }
  }

  void restore(CheckpointReader& reader) {
    if (!reader.record<bool>()) use_predictions();
    unguided_done_ = reader.number();
    generator().expander().meet(reader.text());
    shared_.table.restore(reader);
    for (std::size_t index = 0, saved = reader.number(); index < saved; ++index) {
      search::PausedPath path = search::restore_path(reader);
      const std::string cache = reader.text();
      if (index >= budget_.threads) continue;
      if (index == shared_.workers.size()) add_worker();
      shared_.workers[index]->paused_path() = std::move(path);
      shared_.workers[index]->generator().expander().restore_cache(cache);
    }
  }

 private:
  void post_store(LimitMonitor& monitor) const {
    if (shared_.store_cache.section() == nullptr) return;
    shared_.store_cache.section()->for_each([&](std::string_view key, const StoredValue& stored) {
      monitor.check();
      std::string record;
      search::PeerPart{
          key_of(key),
          {search::stored_facts(stored), search::stored_cost(stored), search::kWorkOfStoredResult}}
          .put(record);
      monitor.peers()->post(record);
    });
  }

  // The proof numbers so far are dropped, because they were estimated without predictions.
  void use_predictions() {
    if (!std::exchange(unguided_nodes_, std::nullopt)) return;
    for (const auto& worker : shared_.workers) worker->use_predictions();
    shared_.table.for_each_node([&](const search::Node& node) {
      if (node.moves == search::kNoRef) return;
      for (auto& numbers : shared_.table.moves(node.moves).numbers) numbers = ProofNumbers{};
    });
  }

  // Searches for about `nodes` nodes, or until the goal is decided. The goal's part is in the table
  // afterwards.
  NimberFacts run(const Goal& goal, std::uint64_t nodes, LimitMonitor& monitor) {
    monitor.check();
    const std::uint64_t before = monitor.nodes();
    const std::uint64_t node_limit = before + std::min(nodes, kNoLimit - before);
    if (unguided_nodes_) {
      const NodeCounter counter(monitor, unguided_done_);
      const std::uint64_t left = *unguided_nodes_ - std::min(*unguided_nodes_, unguided_done_);
      const NimberFacts facts = run_until(goal, std::min(node_limit, before + left), monitor);
      if (facts.decides(goal.heap) || monitor.nodes() >= node_limit) return facts;
      use_predictions();
    }
    return run_until(goal, node_limit, monitor);
  }

  // Every search begins with a short run on the calling thread, which ends at the first check of
  // the node limit, so that a small search never pays for starting threads.
  NimberFacts run_until(const Goal& goal, std::uint64_t node_limit, LimitMonitor& monitor) {
    if (budget_.threads > 1 && !shared_.workers[0]->is_paused_at(goal)) {
      const NimberFacts facts = run_workers(1, goal, 0, monitor);
      if (facts.decides(goal.heap) || monitor.nodes() >= node_limit) return facts;
    }
    for (;;) {
      monitor.checkpoint_if_due();
      const NimberFacts facts = run_workers(budget_.threads, goal, node_limit, monitor);
      if (facts.decides(goal.heap) || monitor.nodes() >= node_limit) return facts;
    }
  }

  // All threads search from the root. The first to finish or fail ends the work of the others.
  NimberFacts run_workers(std::size_t threads, const Goal& goal, std::uint64_t node_limit,
                          LimitMonitor& monitor) {
    while (shared_.workers.size() < threads) add_worker();
    search::Safepoint& safepoint = shared_.safepoint;
    safepoint.reset();
    NimberFacts result;
    run_threads(threads, [&](unsigned index, const std::atomic<bool>& /*failed*/) {
      if (!safepoint.enter()) return;
      try {
        const NimberFacts facts = shared_.workers[index]->decide(goal, node_limit, monitor);
        if (safepoint.finish()) result = facts;
      } catch (...) {
        safepoint.finish(std::current_exception());
      }
      safepoint.leave();
    });
    safepoint.rethrow_failure();
    return result;
  }

  void add_worker() {
    search::ChildGenerator children(
        shared_.table, shared_.store_cache,
        search::OptionGenerator(make_expander_(budget_.workspace / 4 * 3)), budget_.workspace / 8,
        seed_);
    shared_.workers.push_back(std::make_unique<search::DfpnSearch>(shared_, std::move(children)));
    if (!unguided_nodes_) shared_.workers.back()->use_predictions();
  }

  ExpanderMaker make_expander_;
  MemoryBudget budget_;
  std::uint64_t serial_ = next_serial();  // On a worker, that of rank 0's search.
  std::uint64_t seed_;
  std::shared_ptr<ResultStore> store_;
  JobScheduler* scheduler_;
  bool has_had_peers_ = false;
  search::SharedState shared_;
  // How many nodes are searched without predictions. It is empty once they are in use.
  std::optional<std::uint64_t> unguided_nodes_ = 0;
  std::uint64_t unguided_done_ = 0;
};

std::vector<std::string> NimberSearch::algorithms() { return {"dfpn", "dfs"}; }

NimberSearch::NimberSearch(ExpanderMaker make_expander, const Resources& resources,
                           std::string_view algorithm, int form)
    : state_(std::make_unique<State>(
          std::move(make_expander), fit_to_machine(resources),
          algorithm == "dfs" ? search::Algorithm::dfs : search::Algorithm::dfpn, form)) {}

NimberSearch::~NimberSearch() = default;

// The sum is lost exactly when the hardest part's nimber equals the exclusive or of the others'.
// That is one yes-or-no question about the hardest part, which is far cheaper than finding its
// nimber.
bool NimberSearch::is_loss(const Sums& sums, LimitMonitor& monitor) {
  std::vector<Goal> parts = distinct_parts(sums, 0);
  if (parts.empty()) return true;
  for (; parts.size() > 1; parts.pop_back()) parts[0].heap ^= state_->nimber(parts.back(), monitor);
  return !state_->decide(parts[0], monitor).rules_out(parts[0].heap);
}

Nimber NimberSearch::nimber(const Sums& sums, LimitMonitor& monitor) {
  Nimber sum = 0;
  for (std::vector<Goal> parts = distinct_parts(sums, 0); !parts.empty(); parts.pop_back()) {
    sum ^= state_->nimber(parts.back(), monitor);
  }
  return sum;
}

void NimberSearch::certify(const Sums& sums, const Claim& claim,
                           const std::function<std::string(Key)>& print, Certificate& certificate,
                           LimitMonitor& monitor) {
  state_->certify(sums, claim, print, certificate, monitor);
}

std::optional<Nimber> NimberSearch::known_nimber(const Sums& sums) const {
  const std::optional<Nimber> sum = state_->known_nimber(sums);
  return sum ? sum : state_->known_nimber_simplified(sums);
}

bool NimberSearch::has_stored_results() const {
  const StoreSection* const section = state_->store_cache().section();
  return section != nullptr && !section->is_empty();
}

void NimberSearch::join_peers(std::string_view task, const PrinterMaker& make_printer,
                              LimitMonitor& monitor) {
  state_->join_peers(task, make_printer, monitor);
}

void NimberSearch::name_parts_by(std::function<std::string(Key)> print) {
  state_->name_parts_by(std::move(print));
}

void NimberSearch::save_checkpoint(CheckpointWriter& writer) const { state_->save(writer); }

void NimberSearch::restore_checkpoint(CheckpointReader& reader) { state_->restore(reader); }

}  // namespace pencil::detail
