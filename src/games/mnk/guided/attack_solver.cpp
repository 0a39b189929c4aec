// Runs rounds of search over AttackDomain, and manages the memory and the store of its proofs.
#include "games/mnk/guided/attack_solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "games/mnk/net/shipped_nets.hpp"

namespace pencil::mnk {

namespace {

// The section's name is stored in files, and must not change.
StoreSection* zone_proof_section(const std::string& board, const Resources& resources) {
  return resources.store ? &resources.store->section({"precedents " + board}) : nullptr;
}

}  // namespace

template <int Words>
AttackSolver<Words>::AttackSolver(std::shared_ptr<const Geometry> geometry, const Ruleset& rules,
                                  const std::optional<BoardRange>& range,
                                  const Resources& resources, bool learns)
    : GuidedSolver(resources, attack_nets(), learns),
      setting_(std::make_shared<AttackSetting<Words>>(geometry, rules, range)),
      range_(range),
      proofs_(resources.memory / 8 * 5, geometry->cells(),
              zone_proof_section(range ? range->name() : geometry->shape().name(), resources)) {}

template <int Words>
GuidedResult AttackSolver<Words>::search(const Board& board, Side winner, std::uint64_t nodes,
                                         detail::LimitMonitor& monitor) {
  // These searches are short and have a fixed number of nodes, which peers would partly waste.
  if (setting_->far_stones > 0) return search_here(board, winner, nodes, monitor);
  PeerTask task = PeerTask::of(board, winner);
  task.is_attack = true;
  task.range = range_;
  task.table_serial = peer_proofs_.serial();
  return with_peers(task, nodes, monitor,
                    [&] { return search_here(board, winner, nodes, monitor); });
}

template <int Words>
GuidedResult AttackSolver<Words>::search_here(const Board& board, Side winner, std::uint64_t nodes,
                                              detail::LimitMonitor& monitor) {
  float last_cost = 0;
  for (const std::uint64_t last_node = monitor.nodes() + nodes; monitor.nodes() < last_node;) {
    std::uint64_t budget = reserve_round();
    if (budget == 0) {
      // When the table of proved wins is full, the search clears it and reloads entries from the
      // store, which has the largest proofs. Without a store it gives up.
      clear_proofs();
      budget = resources_.store ? reserve_round() : 0;
      if (budget == 0) return {};
    }
    budget = std::min(budget, last_node - monitor.nodes());
    const auto [cost, root] =
        search_round(board, winner, AttackMode::solving, kGiveUpCost, budget, monitor);
    last_cost = cost;
    if (root) {
      last_win_ = {board, *root};
      const Cell move = root->proof == 0 ? root->threats[0] : proofs_[root->proof].move;
      return {{{true, move, {winner, !setting_->rules.weak, setting_->rules.exact, false}, true}}};
    }
    if (cost >= kGiveUpCost) return {};
  }
  return {std::nullopt, true, last_cost};
}

// A store keeps no edges, so a proof that depends on it is searched again along the stored moves.
template <int Words>
ProofEdge AttackSolver<Words>::complete_proof(const Board& board, Side winner,
                                              detail::LimitMonitor& monitor) {
  // Two threads may have proved different first moves, and only one was reported.
  const auto root =
      last_win_ && last_win_->first == board
          ? last_win_->second
          : search_round(board, winner, AttackMode::solving, kRefuted, 1, monitor).proof;
  if (root && (root->proof == 0 || proofs_[root->proof].is_complete)) return *root;
  clear_proofs();
  for (;;) {
    const std::uint64_t budget = reserve_round();
    if (budget == 0) throw detail::Stopped(Stop::memory);
    const RootState state =
        search_round(board, winner, AttackMode::certifying, kRefuted, budget, monitor);
    if (state.proof) return *state.proof;
    if (state.cost >= kRefuted) throw std::logic_error("a certificate needs a false step");
  }
}

// The engine knows nothing of ranges. On a small board, an attack is seldom what gets proved.
template <int Words>
bool AttackSolver<Words>::suits_engine() const {
  constexpr int kMinCells = 100;
  const Shape& shape = setting_->tables.geometry->shape();
  return GomokuBoard::supports(shape, setting_->rules) && shape.cells() >= kMinCells &&
         setting_->outside.none() &&
         resources_.threads * SecondOpinion::kBytes <= resources_.memory / 32;
}

// Reserves room for what the next round may prove, and returns its nodes, or 0 if there is no room.
template <int Words>
std::uint64_t AttackSolver<Words>::reserve_round() {
  for (std::uint64_t nodes = round_nodes(); nodes >= kMinRoundNodes; nodes /= 2) {
    if (proofs_.reserve(nodes + 2 * kMinRoundNodes)) return nodes;
  }
  return 0;
}

template <int Words>
void AttackSolver<Words>::clear_proofs() {
  if (resources_.store) resources_.store->flush();
  proofs_.clear();
  peer_proofs_.clear();
  last_win_.reset();
  table_.forget_proofs();
}

template <int Words>
typename AttackSolver<Words>::RootState AttackSolver<Words>::search_round(
    const Board& board, Side winner, AttackMode mode, float limit, std::uint64_t nodes,
    detail::LimitMonitor& monitor) {
  RootState state;
  const auto make_domain = [&] {
    auto domain = std::make_unique<AttackDomain<Words>>(*setting_, board, winner, nets(), proofs_,
                                                        table_, mode);
    if (suits_engine()) domain->use_engine(monitor);
    return domain;
  };
  const auto on_proof = [&](AttackDomain<Words>& domain, const auto& root) {
    state.proof = domain.edge_to(root);
  };
  state.cost = run_round(make_domain, on_proof, peer_proofs_, limit, nodes, monitor);
  return state;
}

template class AttackSolver<kMediumWords>;
template class AttackSolver<kWideWords>;
template class AttackSolver<kLargeWords>;

}  // namespace pencil::mnk
