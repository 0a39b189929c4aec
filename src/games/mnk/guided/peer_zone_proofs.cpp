// Translates the ids in a proof's edges, on its way to the peers and from them.
#include "games/mnk/guided/peer_zone_proofs.hpp"

namespace pencil::mnk {

namespace {

constexpr std::uint64_t kIdsPerTable = CostEntry::kMaxProofId + 1;

}  // namespace

template <int Words>
void PeerZoneProofs<Words>::clear() {
  serial_ = detail::next_serial();
  shared_ids_ = {};
  own_ids_.clear();
}

// A position that is proved without an entry in the table has the largest id, in every process.
template <int Words>
std::uint64_t PeerZoneProofs<Words>::post(std::uint32_t proof_id, detail::PeerExchange& peers) {
  if (!table_.has(proof_id)) return CostEntry::kMaxProofId;
  std::string records;
  const std::scoped_lock lock(mutex_);
  const std::uint64_t shared_id =
      put_proof(proof_id, serial_ * peers.ranks() + peers.rank(), records);
  peers.post(records);
  return shared_id;
}

template <int Words>
std::uint64_t PeerZoneProofs<Words>::put_proof(std::uint32_t id, std::uint64_t origin,
                                               std::string& records) {
  if (id == 0) return 0;
  if (id < shared_ids_.size() && shared_ids_[id] != 0) return shared_ids_[id];
  const ZoneProof<Words>& proof = table_[id];
  std::string edges;
  for (const ProofEdge& edge : proof.edges()) {
    put_number(put_proof(edge.proof, origin, records), edges);
    put_record(edge, edges);
  }
  link(id, origin * kIdsPerTable + id);
  put_record(PeerRecord::proof, records);
  put_number(shared_ids_[id], records);
  put_record(proof, records);
  put_text(edges, records);
  return shared_ids_[id];
}

template <int Words>
std::uint32_t PeerZoneProofs<Words>::own_id(std::uint64_t shared_id) {
  if (shared_id == CostEntry::kMaxProofId) return CostEntry::kMaxProofId;
  const std::scoped_lock lock(mutex_);
  return find(shared_id);
}

// A proof that cites one which this table has dropped is dropped too.
template <int Words>
void PeerZoneProofs<Words>::read(ByteReader& reader) {
  const std::uint64_t shared_id = reader.number();
  const auto proof = reader.record<ZoneProof<Words>>();
  ByteReader posted_edges(reader.text());
  const std::scoped_lock lock(mutex_);
  std::vector<ProofEdge> edges;
  while (!posted_edges.done()) {
    const std::uint64_t cited = posted_edges.number();
    edges.push_back(posted_edges.record<ProofEdge>());
    edges.back().proof = cited == 0 ? 0 : find(cited);
    if (cited != 0 && edges.back().proof == 0) return;
  }
  link(edges.empty() && !proof.is_complete ? table_.add_without_edges(proof)
                                           : table_.add(proof, edges),
       shared_id);
}

template <int Words>
std::uint32_t PeerZoneProofs<Words>::find(std::uint64_t shared_id) {
  const std::vector<std::uint32_t>& ids = own_ids_[shared_id / kIdsPerTable];
  return shared_id % kIdsPerTable < ids.size() ? ids[shared_id % kIdsPerTable] : 0;
}

template <int Words>
void PeerZoneProofs<Words>::link(std::uint32_t id, std::uint64_t shared_id) {
  if (shared_ids_.size() <= id) shared_ids_.resize(id + 1);
  shared_ids_[id] = shared_id;
  std::vector<std::uint32_t>& ids = own_ids_[shared_id / kIdsPerTable];
  if (ids.size() <= shared_id % kIdsPerTable) ids.resize(shared_id % kIdsPerTable + 1);
  ids[shared_id % kIdsPerTable] = id;
}

template class PeerZoneProofs<kMediumWords>;
template class PeerZoneProofs<kWideWords>;
template class PeerZoneProofs<kLargeWords>;

}  // namespace pencil::mnk
