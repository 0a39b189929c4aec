// Runs rounds of search over BreakerDomain until the defence is proved or looks too expensive.
#include "games/mnk/guided/breaker_solver.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "games/mnk/guided/breaker_domain.hpp"

namespace pencil::mnk {

template <int Words>
GuidedResult BreakerSolver<Words>::search(const Board& board, Side attacker, std::uint64_t nodes,
                                          detail::LimitMonitor& monitor) {
  return with_peers(PeerTask::of(board, attacker), nodes, monitor, [&] {
    constexpr unsigned kThreadsPerPostedNode = 16;
    // Df-pn shares the table, and must not post its own proofs.
    const auto forget_peers = [](SharedTables<Words>* tables) { tables->peers = nullptr; };
    const std::unique_ptr<SharedTables<Words>, decltype(forget_peers)> tables(&shared_);
    tables->peers = monitor.peers();
    if (tables->peers != nullptr) {
      tables->min_posted_work = tables->peers->ranks() * resources_.threads / kThreadsPerPostedNode;
      if (!std::exchange(has_posted_store_, true)) tables->post_stored(monitor);
    }
    return search_here(board, attacker, nodes, monitor);
  });
}

template <int Words>
GuidedResult BreakerSolver<Words>::search_here(const Board& board, Side attacker,
                                               std::uint64_t nodes, detail::LimitMonitor& monitor) {
  GuidedResult found{std::nullopt, true};
  const auto make_domain = [&] {
    return std::make_unique<BreakerDomain<Words>>(board_tables_, shared_, board, attacker, nets(),
                                                  false);
  };
  const auto on_proof = [&](BreakerDomain<Words>& domain, const auto& root) {
    found.result = {false, root.node.proof->move, domain.goal()};
  };
  const std::uint64_t last_node = monitor.nodes() + nodes;
  while (!found.result && found.may_succeed && monitor.nodes() < last_node) {
    const std::uint64_t budget = std::min(round_nodes(), last_node - monitor.nodes());
    shared_.proofs.reserve((searched_ + budget) * 3 / 4, proof_bytes_, monitor);
    found.cost = run_round(make_domain, on_proof, *this, kGiveUpCost, budget, monitor);
    found.may_succeed = found.cost < kGiveUpCost;
  }
  return found;
}

template class BreakerSolver<kSmallWords>;
template class BreakerSolver<kMediumWords>;
template class BreakerSolver<kLargeWords>;

}  // namespace pencil::mnk
