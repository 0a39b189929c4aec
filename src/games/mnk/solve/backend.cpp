// Implements SolverBackend for each bitboard width. No search loop is compiled here.
#include "games/mnk/solve/backend.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include "core/os/machine.hpp"
#include "core/text/bytes.hpp"
#include "games/mnk/dfpn/dfpn_search.hpp"
#include "games/mnk/dfpn/proof_codec.hpp"
#include "games/mnk/guided/breaker_solver.hpp"
#include "games/mnk/proof/certifier.hpp"
#include "games/mnk/solve/attack_prover.hpp"

namespace pencil::mnk {

namespace {

// A round of df-pn gets one thread for this many nodes, as fewer do not repay starting one.
constexpr std::uint64_t kNodesPerThread = 1000;
// When the tables are sized, a result from another process counts as this many nodes.
constexpr std::uint64_t kNodesPerResult = 4;

// The memory of the guided searches. The breaker's proofs are in df-pn's table.
struct GuidedMemory {
  GuidedMemory(const Board& board, const SearchPlan& plan, std::size_t memory) {
    if (!plan.is_guided) return;
    const bool is_for_attack = favours_attack(board);
    attack = is_for_attack ? memory / 32 * 27 : memory / 8;
    breaker = is_for_attack ? memory / 32 : memory / 4;
  }

  std::size_t attack = 0;
  std::size_t breaker = 0;
};

template <int Words>
class SizedBackend final : public SolverBackend {
 public:
  SizedBackend(const Board& board, const Resources& resources, const SearchPlan& plan)
      : resources_(fit_threads(*board.geometry, resources)),
        plan_(plan),
        guided_memory_(board, plan, resources_.memory),
        board_tables_(board.geometry),
        empty_(board) {
    empty_.stones = {};
    empty_.is_turned = false;
    resources_.memory -= guided_memory_.attack + guided_memory_.breaker;
    if (resources.store)
      shared_.store = &resources.store->section({"proofs " + board.shape().name()});
  }

  [[nodiscard]] const SearchPlan& plan() const override { return plan_; }

  std::optional<GoalResult> search(const Board& board, const Goal& goal, std::uint64_t nodes,
                                   detail::LimitMonitor& monitor) override {
    return search_task({board, goal, 0}, nodes, monitor);
  }

  GuidedResult guided_search(GuidedSearch search, const Board& board, Side attacker,
                             std::uint64_t nodes, detail::LimitMonitor& monitor) override {
    reserve(0, monitor);
    if (search == GuidedSearch::breaker && nodes >= GuidedSolver::kMinSharedNodes)
      has_had_workers_ = resources_.farm != nullptr;
    const GuidedResult found = search == GuidedSearch::attack
                                   ? attack().search(board, attacker, nodes, monitor)
                                   : breaker().search(board, attacker, nodes, monitor);
    reserve(0, monitor);
    return found;
  }

  void certify(const Board& board, const GoalResult& result, Certificate& certificate,
               detail::LimitMonitor& monitor) override {
    Certificate::Step step = 0;
    if (result.is_zone_proof) {
      step = attack().certify(board, result.goal.attacker, certificate, monitor);
    } else {
      const auto write = [&] { step = write_proof(board, result, certificate, monitor); };
      PeerTask task = PeerTask::of(board, result.goal.attacker);
      task.to_certify = result;
      std::string bytes;
      put_record(task, bytes);
      has_had_workers_ ? resources_.farm->run_as_peers(bytes, monitor, write) : write();
    }
    certificate.add("position by " + std::to_string(step));
  }

  Certificate::Step write_proof(const Board& board, const GoalResult& result,
                                Certificate& certificate, detail::LimitMonitor& monitor) override {
    shared_.proofs.reserve(1, table_bytes(), monitor);
    const auto reprove = [&](const Task& task) {
      return search_again(task, result.attacker_wins, monitor);
    };
    return write_table_proof<Words>({board_tables_, shared_, plan_.weights, board, result, reprove},
                                    resources_.threads, certificate, monitor);
  }

  detail::Expansion expand_task(std::string_view bytes, detail::LimitMonitor& monitor) override {
    reserve(kNodesPerThread, monitor);
    return dfpn_.expand_task(Task::read(bytes, empty_), monitor);
  }

  void work(std::string_view bytes, std::uint64_t nodes, detail::LimitMonitor& monitor) override {
    search_locally(Task::read(bytes, empty_), nodes, monitor);
  }

  void store_with_children(std::string_view bytes, detail::LimitMonitor& monitor) override {
    reserve(kNodesPerThread, monitor);
    dfpn_.store_with_children(Task::read(bytes, empty_), monitor);
  }

  void learn(std::string_view key, const StoredValue& stored,
             detail::LimitMonitor& monitor) override {
    reserve(0, monitor);
    searched_ += kNodesPerResult;
    shared_.add_stored(decode_key(key), stored);
  }

  void save(detail::CheckpointWriter& writer) const override {
    writer.number(searched_);
    shared_.numbers.save(writer);
    shared_.proofs.save(writer);
    writer.record(attack_ != nullptr);
    if (attack_) attack_->save(writer);
    writer.record(breaker_ != nullptr);
    if (breaker_) breaker_->save(writer);
  }

  void restore(detail::CheckpointReader& reader) override {
    searched_ = reader.number();
    shared_.numbers.restore(reader, table_bytes());
    shared_.proofs.restore(reader, table_bytes());
    if (reader.record<bool>()) attack().restore(reader);
    if (reader.record<bool>()) breaker().restore(reader);
  }

 private:
  // Lowers the number of threads until they fit, and leaves the remaining memory for the tables.
  static Resources fit_threads(const Lines& lines, Resources resources) {
    const std::size_t budget = memory_for_tables(resources.memory);
    const std::size_t fixed = lines.size() * (sizeof(Bitboard<Words>) + sizeof(Line));
    const std::size_t each = DfpnSearch<Words>::bytes_per_thread(lines);
    if (fixed + each > budget) throw detail::Stopped(Stop::memory);
    resources.threads = std::clamp<std::size_t>((budget - fixed) / 4 / each, 1, resources.threads);
    resources.memory = budget - fixed - resources.threads * each;
    return resources;
  }

  // Each of df-pn's two tables may take a third, which leaves room for the old one while it grows.
  [[nodiscard]] std::size_t table_bytes() const { return resources_.memory / 3; }

  // Grows the tables for `nodes` more nodes, and reports the memory in use.
  void reserve(std::uint64_t nodes, detail::LimitMonitor& monitor) {
    shared_.numbers.reserve((searched_ + nodes) / 2, table_bytes(), monitor);
    shared_.proofs.reserve((searched_ + nodes) / 2, table_bytes(), monitor);
    monitor.set_memory(shared_.numbers.memory() + shared_.proofs.memory() +
                       (attack_ ? attack_->memory() : 0) + (breaker_ ? breaker_->memory() : 0));
  }

  // These are made on first use, because they map memory or open a section of the store.
  AttackProver& attack() {
    if (!attack_) {
      attack_ = make_attack_prover(board_tables_.geometry, plan_.rules, std::nullopt,
                                   resources_.with(resources_.threads, guided_memory_.attack),
                                   plan_.learns);
    }
    return *attack_;
  }
  BreakerSolver<Words>& breaker() {
    if (!breaker_) {
      breaker_ = std::make_unique<BreakerSolver<Words>>(
          board_tables_, shared_, table_bytes(),
          resources_.with(resources_.threads, guided_memory_.breaker), plan_.learns);
    }
    return *breaker_;
  }

  // Proves again a result that is known to be true. A search by threats may miss it, so searches
  // with more quiet moves, and the full search, take turns with it. Any thread may be the caller,
  // so it does not use a cluster.
  GoalResult search_again(Task task, bool attacker_wins, detail::LimitMonitor& monitor) {
    std::vector<Goal> goals{task.goal};
    for (int quiet_moves = 1; goals.back().threats_only; ++quiet_moves) {
      Goal goal = task.goal;
      goal.threats_only = quiet_moves <= kMaxQuietMoves;
      goal.quiet_below = goal.threats_only ? quiet_limit(task.board, quiet_moves) : 0;
      goals.push_back(goal);
    }
    for (std::uint64_t nodes = kNodesPerThread; !goals.empty(); nodes = next_round_nodes(nodes)) {
      for (std::size_t at = 0; at < goals.size(); ++at) {
        task.goal = goals[at];
        const auto result = search_locally(task, (nodes >> (2 * at)) + 1, monitor);
        if (result && result->attacker_wins == attacker_wins) return *result;
        if (result) goals.erase(goals.begin() + at--);
      }
      monitor.check();
    }
    throw std::logic_error("a certificate needs a false step");
  }

  // Searches on this machine, or on the cluster if there is one and the budget is large enough.
  std::optional<GoalResult> search_task(const Task& task, std::uint64_t nodes,
                                        detail::LimitMonitor& monitor) {
    constexpr std::uint64_t kLocalNodes = detail::JobScheduler::kNodesBeforeDistributing;
    // A task gives its mover only by the parity of its stones.
    if (resources_.farm == nullptr || task.board.is_turned || nodes < 4 * kLocalNodes)
      return search_locally(task, nodes, monitor);
    if (auto result = search_locally(task, kLocalNodes, monitor)) return result;
    has_had_workers_ = true;
    resources_.farm->run({*this, empty_.shape().name(), shared_.store, task.bytes(), nodes},
                         monitor);
    return search_locally(task, 1, monitor);
  }

  std::optional<GoalResult> search_locally(const Task& task, std::uint64_t nodes,
                                           detail::LimitMonitor& monitor) {
    reserve(nodes, monitor);
    Round round(monitor, nodes, resources_.threads, kNodesPerThread);
    std::optional<GoalResult> result;
    round.run(searched_, [&] {
      const auto proved = dfpn_.prove(task, round);
      if (proved && round.claim_result()) result = proved;
    });
    return result;
  }

  Resources resources_;  // Its memory is df-pn's share.
  SearchPlan plan_;
  GuidedMemory guided_memory_;
  BoardTables<Words> board_tables_;
  Board empty_;
  SharedTables<Words> shared_;
  DfpnSearch<Words> dfpn_{board_tables_, shared_, plan_.weights, plan_.depth_first,
                          resources_.seed};
  std::uint64_t searched_ = 0;    // The nodes that df-pn has searched, which size its tables.
  bool has_had_workers_ = false;  // If so, their tables can help to write a certificate.
  std::unique_ptr<AttackProver> attack_;
  std::unique_ptr<BreakerSolver<Words>> breaker_;
};

}  // namespace

std::unique_ptr<SolverBackend> make_backend(const Board& board, const Resources& resources,
                                            const SearchPlan& plan) {
  const int cells = board.geometry->cells();
  if (cells <= 64 * kSmallWords)
    return std::make_unique<SizedBackend<kSmallWords>>(board, resources, plan);
  if (cells <= 64 * kMediumWords)
    return std::make_unique<SizedBackend<kMediumWords>>(board, resources, plan);
  return std::make_unique<SizedBackend<kLargeWords>>(board, resources, plan);
}

}  // namespace pencil::mnk
