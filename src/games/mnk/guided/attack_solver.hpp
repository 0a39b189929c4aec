// The guided solver for attacks. It tries to prove that one player can force a line. On a board
// such as Gomoku's the winner needs quiet moves, and each of those has some two hundred replies.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "games/mnk/guided/attack_domain.hpp"
#include "games/mnk/guided/guided_solver.hpp"
#include "games/mnk/guided/peer_zone_proofs.hpp"

namespace pencil::mnk {

template <int Words>
class AttackSolver final : public GuidedSolver {
 public:
  // It uses all of `resources.memory`. With a range, the geometry must be that of its outer board.
  AttackSolver(std::shared_ptr<const Geometry> geometry, const Ruleset& rules,
               const std::optional<BoardRange>& range, const Resources& resources, bool learns);

  // Searches about `nodes` more nodes for a proof that `winner` forces a line.
  GuidedResult search(const Board& board, Side winner, std::uint64_t nodes,
                      detail::LimitMonitor& monitor);
  // For a win that `search` has found, returns the root of a proof that is wholly in `proofs()`.
  ProofEdge complete_proof(const Board& board, Side winner, detail::LimitMonitor& monitor);

  [[nodiscard]] std::shared_ptr<const AttackSetting<Words>> setting() const { return setting_; }
  [[nodiscard]] const ZoneProofTable<Words>& proofs() const { return proofs_; }
  [[nodiscard]] std::size_t memory() const { return GuidedSolver::memory() + proofs_.memory(); }

  void save(detail::CheckpointWriter& writer) const {
    GuidedSolver::save(writer);
    proofs_.save(writer);
  }
  void restore(detail::CheckpointReader& reader) {
    GuidedSolver::restore(reader);
    if (!proofs_.restore(reader)) table_.forget_proofs();
  }

 private:
  struct RootState {
    float cost = 0;
    std::optional<ProofEdge> proof{};
  };

  GuidedResult search_here(const Board& board, Side winner, std::uint64_t nodes,
                           detail::LimitMonitor& monitor);
  RootState search_round(const Board& board, Side winner, AttackMode mode, float limit,
                         std::uint64_t nodes, detail::LimitMonitor& monitor);
  [[nodiscard]] bool suits_engine() const;
  std::uint64_t reserve_round();
  void clear_proofs();

  std::shared_ptr<const AttackSetting<Words>> setting_;
  std::optional<BoardRange> range_;
  ZoneProofTable<Words> proofs_;
  PeerZoneProofs<Words> peer_proofs_{proofs_};
  std::optional<std::pair<Board, ProofEdge>> last_win_;
};

}  // namespace pencil::mnk
