// The guided solver for defences. It tries to prove that the
// defender, who is Breaker in the Maker-Breaker game, can block every line.
#pragma once

#include <cstdint>

#include "games/mnk/dfpn/transposition_table.hpp"
#include "games/mnk/guided/guided_solver.hpp"
#include "games/mnk/net/shipped_nets.hpp"

namespace pencil::mnk {

template <int Words>
class BreakerSolver final : public GuidedSolver, private PeerProofs {
 public:
  // Its proofs go into df-pn's table in `shared`, which it lets grow to `proof_bytes`. That memory
  // is in addition to `resources.memory`.
  BreakerSolver(const BoardTables<Words>& board_tables, SharedTables<Words>& shared,
                std::size_t proof_bytes, const Resources& resources, bool learns)
      : GuidedSolver(resources, breaker_nets(), learns),
        board_tables_(board_tables),
        shared_(shared),
        proof_bytes_(proof_bytes) {}

  // Searches about `nodes` more nodes for a proof that `attacker` completes no line.
  GuidedResult search(const Board& board, Side attacker, std::uint64_t nodes,
                      detail::LimitMonitor& monitor);

 private:
  GuidedResult search_here(const Board& board, Side attacker, std::uint64_t nodes,
                           detail::LimitMonitor& monitor);

  // A defence is posted when it is stored, and is found by its key and not by an id.
  std::uint64_t post(std::uint32_t /*proof_id*/, detail::PeerExchange& /*peers*/) override {
    return 1;
  }
  std::uint32_t own_id(std::uint64_t /*shared_id*/) override { return 1; }
  void read(ByteReader& reader) override { shared_.add_posted(reader); }

  const BoardTables<Words>& board_tables_;
  SharedTables<Words>& shared_;
  std::size_t proof_bytes_;
  bool has_posted_store_ = false;
};

}  // namespace pencil::mnk
