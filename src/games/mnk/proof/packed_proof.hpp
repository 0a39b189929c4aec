// A proof of a win, copied out of its ZoneProofTable and compressed. A solver that needs many large
// proofs keeps them in this form until it is asked for a certificate.
#pragma once

#include <string>
#include <vector>

#include "games/mnk/guided/zone_proof_table.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::mnk {

struct PackedProof {
  // The zone proofs that the root depends on, each after those that it cites.
  std::vector<std::string> blocks;
  std::size_t proofs = 0;
  std::size_t edges = 0;
  ProofEdge root;

  [[nodiscard]] std::size_t memory() const;
  void save(detail::CheckpointWriter& writer) const;
  static PackedProof restore(detail::CheckpointReader& reader);
};

// The proof that `root` leads to must be complete.
template <int Words>
PackedProof pack(const ZoneProofTable<Words>& table, ProofEdge root, detail::LimitMonitor& monitor);

// Adds the proofs to an empty table, in which `packed.root` is then valid.
template <int Words>
void unpack(const PackedProof& packed, ZoneProofTable<Words>& table);

}  // namespace pencil::mnk
