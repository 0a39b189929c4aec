// What the two guided solvers have in common: they run a ProofCostSearch in rounds, on all threads,
// over one CostTable. A guided solver can prove only one answer. If the estimated size of the proof
// passes a bound, it gives up and df-pn takes over.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "games/mnk/guided/guided_result.hpp"
#include "games/mnk/guided/online_learner.hpp"
#include "games/mnk/guided/peer_task.hpp"
#include "pencil/detail/distributed_search.hpp"

namespace pencil::mnk {

class GuidedSolver {
 public:
  static constexpr std::uint64_t kMinSharedNodes = 4000;

  // With `learns`, it fine-tunes a copy of the networks as it goes.
  GuidedSolver(Resources resources, const CostNets& nets, bool learns)
      : resources_(std::move(resources)),
        shipped_nets_(nets),
        learner_(learns ? std::make_unique<OnlineLearner>(nets) : nullptr) {}

  [[nodiscard]] std::size_t memory() const { return table_.memory(); }

  void save(detail::CheckpointWriter& writer) const {
    writer.number(searched_);
    table_.save(writer);
    if (learner_) writer.record(learner_->nets());
  }
  void restore(detail::CheckpointReader& reader) {
    searched_ = reader.number();
    table_.restore(reader, table_bytes());
    if (learner_) reader.read(std::span(&learner_->nets(), 1));
  }

 protected:
  static constexpr std::uint64_t kMinRoundNodes = 500;

  // Rounds get longer as the search goes on, so that the tables grow in few steps.
  [[nodiscard]] std::uint64_t round_nodes() const {
    return std::clamp(searched_ / 4, kMinRoundNodes,
                      learner_ ? kLearningRoundNodes : kMaxRoundNodes);
  }

  [[nodiscard]] const CostNets& nets() const { return learner_ ? learner_->nets() : shipped_nets_; }

  // Calls `search`. If there is a cluster and `nodes` are enough to share, its workers join in.
  template <class Search>
  GuidedResult with_peers(const PeerTask& task, std::uint64_t nodes, detail::LimitMonitor& monitor,
                          Search search) {
    if (resources_.farm == nullptr || nodes < kMinSharedNodes) return search();
    std::string bytes;
    put_record(task, bytes);
    GuidedResult found;
    resources_.farm->run_as_peers(bytes, monitor, [&] { found = search(); });
    return found;
  }

  // Searches for about `nodes`, or until the root is proved or its cost reaches `limit`, and
  // returns the root's cost. Each thread gets its own domain from `make_domain()`. If the root is
  // proved, `on_proof(domain, root)` is called once.
  template <class MakeDomain, class OnProof>
  float run_round(MakeDomain make_domain, OnProof on_proof, PeerProofs& proofs, float limit,
                  std::uint64_t nodes, detail::LimitMonitor& monitor) {
    table_.reserve((searched_ + nodes) / 2, table_bytes(), monitor);
    Round round(monitor, nodes, resources_.threads, kMinRoundNodes);
    std::optional<PeerCosts> peers;
    if (monitor.peers() != nullptr)
      peers.emplace(*monitor.peers(), table_, proofs, resources_.threads);
    const std::uint64_t threads =
        std::uint64_t{round.threads()} * (peers ? monitor.peers()->ranks() : 1);
    const auto visit_nodes =
        static_cast<float>(std::min(nodes / threads / threads + 1, kMaxVisitNodes));
    std::atomic<float> open_cost = 0;
    std::optional<float> proved_cost;
    round.run(searched_, [&] {
      const auto domain = make_domain();
      LearningSearch search(*domain, table_, round, learner_.get());
      if (peers) search.use_peers(*peers);
      auto root = domain->root();
      float cost = 0;
      do {
        open_cost = cost = search.run(root, limit, visit_nodes);
      } while (root.proof_id == 0 && cost < limit && !round.is_over());
      if (root.proof_id == 0 || !round.claim_result()) return;
      proved_cost = cost;
      on_proof(*domain, root);
    });
    if (learner_) learner_->train();
    return proved_cost.value_or(open_cost);
  }

  Resources resources_;
  CostTable table_;
  std::uint64_t searched_ = 0;  // The nodes of all rounds so far.

 private:
  static constexpr std::uint64_t kMaxRoundNodes = 1'000'000;
  // The networks learn between rounds.
  static constexpr std::uint64_t kLearningRoundNodes = 100'000;
  // After this many nodes, a thread returns to the root and chooses its path again.
  static constexpr std::uint64_t kMaxVisitNodes = 20'000;

  // While the table grows, the old one takes up to half as much memory again.
  [[nodiscard]] std::size_t table_bytes() const { return resources_.memory / 4; }

  const CostNets& shipped_nets_;
  std::unique_ptr<OnlineLearner> learner_;
};

}  // namespace pencil::mnk
