// Passes a guided search's expensive costs between processes that search as peers, so that one does
// not try a move that another has found hard. A proved position's proof is posted before its cost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/peer_exchange.hpp"
#include "games/mnk/dfpn/transposition_table.hpp"
#include "games/mnk/guided/cost_table.hpp"

namespace pencil::mnk {

// The proofs of one kind of guided search, as peers pass them on.
class PeerProofs {
 public:
  PeerProofs() = default;
  PeerProofs(const PeerProofs&) = delete;
  PeerProofs& operator=(const PeerProofs&) = delete;
  virtual ~PeerProofs() = default;

  // Posts the proof unless the peers have it, and returns the id by which they know it.
  virtual std::uint64_t post(std::uint32_t proof_id, detail::PeerExchange& peers) = 0;
  // Returns this process's own id for such an id, or 0 if it lacks the proof.
  virtual std::uint32_t own_id(std::uint64_t shared_id) = 0;
  virtual void read(ByteReader& reader) = 0;
};

class PeerCosts {
 public:
  PeerCosts(detail::PeerExchange& peers, CostTable& table, PeerProofs& proofs, unsigned threads)
      : peers_(peers),
        proofs_(proofs),
        min_work_(std::max(kMinPostedWork, static_cast<float>(peers.ranks() * threads))) {
    peers.set_reader([&table, &proofs](std::string_view records) { read(records, table, proofs); });
  }

  [[nodiscard]] detail::PeerExchange& peers() const { return peers_; }

  void post(std::uint64_t key, const CostEntry& entry) const {
    // A large proof from a store or a checkpoint has taken no work in this run.
    if (std::max(entry.work, entry.proof_id == 0 ? 0 : entry.cost / kStepsPerNode) < min_work_)
      return;
    std::string record;
    put_record(PeerRecord::cost, record);
    put_record(Posted{key, entry, entry.proof_id == 0 ? 0 : proofs_.post(entry.proof_id, peers_)},
               record);
    peers_.post(record);
  }

 private:
  static constexpr float kMinPostedWork = 4;
  static constexpr float kStepsPerNode = 16;

  struct Posted {
    std::uint64_t key;
    CostEntry entry;
    std::uint64_t shared_id;
  };

  static void read(std::string_view records, CostTable& table, PeerProofs& proofs) {
    for (ByteReader reader(records); !reader.done();) {
      if (reader.record<PeerRecord>() == PeerRecord::proof) {
        proofs.read(reader);
        continue;
      }
      auto [key, entry, shared_id] = reader.record<Posted>();
      entry.proof_id = shared_id == 0 ? 0 : proofs.own_id(shared_id);
      if (const auto own = table.find(key)) entry.work = std::max(entry.work, own->work);
      table.store(key, entry);
    }
  }

  detail::PeerExchange& peers_;
  PeerProofs& proofs_;
  float min_work_;
};

}  // namespace pencil::mnk
