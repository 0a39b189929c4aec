// Passes whole zone proofs between peers, so that rank 0 can write the certificate without
// searching. A proof is posted after those that it cites, and each only once.
//
// Each process numbers its proofs in its own way. A shared id is the proof's id in the table that
// first had it, together with a number that no other table has.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/mnk/guided/peer_costs.hpp"
#include "games/mnk/guided/zone_proof_table.hpp"

namespace pencil::mnk {

template <int Words>
class PeerZoneProofs final : public PeerProofs {
 public:
  explicit PeerZoneProofs(ZoneProofTable<Words>& table) : table_(table) { clear(); }

  // Call this when the table is cleared.
  void clear();
  // Another number after each `clear`, and for each other table of this process.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  std::uint64_t post(std::uint32_t proof_id, detail::PeerExchange& peers) override;
  std::uint32_t own_id(std::uint64_t shared_id) override;
  void read(ByteReader& reader) override;

 private:
  // These need the mutex to be held.
  std::uint64_t put_proof(std::uint32_t id, std::uint64_t origin, std::string& records);
  std::uint32_t find(std::uint64_t shared_id);
  void link(std::uint32_t id, std::uint64_t shared_id);

  ZoneProofTable<Words>& table_;
  std::uint64_t serial_ = 0;
  std::mutex mutex_;
  std::vector<std::uint64_t> shared_ids_;  // By own id. It is 0 for a proof that the peers lack.
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> own_ids_;  // By the first table.
};

}  // namespace pencil::mnk
