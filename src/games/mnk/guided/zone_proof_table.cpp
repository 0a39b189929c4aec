// Appends and indexes zone proofs, and writes the large ones to a store.
//
// In a store, a proof's key is the winner's stones and a number that counts from 0 among the proofs
// with the same stones. Its value is 1, and its witness holds the move, the reply, the size and the
// zone. This layout is a stored format: see docs/store.md.
#include "games/mnk/guided/zone_proof_table.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "core/text/bytes.hpp"
#include "games/mnk/dfpn/proof_codec.hpp"
#include "games/mnk/guided/cost_table.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::mnk {

namespace {

// A smaller proof is not stored, because it is found again within milliseconds.
constexpr float kMinStoredSize = 200;
// The average number of edges that the table has room for.
constexpr std::size_t kEdgesPerProof = 4;

template <int Words>
ZoneProof<Words> decode_zone_proof(const Bitboard<Words>& own, const StoredValue& encoded) {
  ByteReader reader(encoded.witness);
  ZoneProof<Words> proof{};
  proof.own = own;
  proof.move = static_cast<std::int16_t>(reader.number());
  proof.reply = static_cast<std::int16_t>(reader.number() - 1);
  proof.size = reader.real();
  read_zone(reader, proof.zone);
  proof.is_complete = false;
  return proof;
}

template <int Words>
constexpr std::size_t kBytesPerProof =
    sizeof(ZoneProof<Words>) + kEdgesPerProof * sizeof(ProofEdge) + 4 * sizeof(std::uint32_t);

template <int Words>
std::size_t capacity_within(std::size_t bytes) {
  return std::clamp<std::size_t>(bytes / kBytesPerProof<Words>, 2, CostEntry::kMaxProofId - 1);
}

}  // namespace

template <int Words>
ZoneProofTable<Words>::ZoneProofTable(std::size_t bytes, int cells, StoreSection* section)
    : proofs_(capacity_within<Words>(bytes) * sizeof(Entry)),
      edges_(capacity_within<Words>(bytes) * kEdgesPerProof * sizeof(ProofEdge)),
      heads_(sizeof(Id)),
      cell_bytes_(cells < 255 ? 1 : 2),
      section_(section),
      has_stored_(section != nullptr && !section->is_empty()) {}

template <int Words>
std::size_t ZoneProofTable<Words>::bytes_for(std::size_t proofs, std::size_t edges) {
  return (std::max(proofs, edges / kEdgesPerProof) + 1) * kBytesPerProof<Words>;
}

template <int Words>
bool ZoneProofTable<Words>::reserve(std::size_t count) {
  const std::size_t wanted = count_ + count;
  if (wanted > proofs_.size() / sizeof(Entry) ||
      edge_count_ + count * kEdgesPerProof > edges_.size() / sizeof(ProofEdge))
    return false;
  if (heads_.size() >= wanted * sizeof(Id)) return true;
  heads_ = detail::Pages(std::bit_ceil(wanted) * sizeof(Id));
  for (Id id = 1; id < count_; ++id) link(id);
  return true;
}

template <int Words>
void ZoneProofTable<Words>::clear() {
  count_ = 1;
  edge_count_ = 0;
  heads_ = detail::Pages(sizeof(Id));
  stored_groups_.clear();
  uses_stored_ = has_stored_ = section_ != nullptr;
}

template <int Words>
void ZoneProofTable<Words>::save(detail::CheckpointWriter& writer) const {
  writer.record(uses_stored_);
  writer.number(count_ - 1);
  for (Id id = 1; id < count_; ++id) {
    Entry proof = (*this)[id];
    const std::span<const ProofEdge> edges = proof.edges();
    proof.first_edge = nullptr;
    writer.record(proof);
    writer.records(edges);
  }
}

template <int Words>
bool ZoneProofTable<Words>::restore(detail::CheckpointReader& reader) {
  const bool used_stored = reader.record<bool>();
  const std::size_t saved = reader.number();
  const std::size_t capacity = proofs_.size() / sizeof(Entry);
  const std::size_t wanted = saved < capacity ? saved : capacity / 2;
  bool has_room = true;
  for (std::size_t taken = 0; taken < saved; ++taken) {
    auto proof = reader.record<Entry>();
    const std::size_t edges = reader.number();
    has_room = has_room && taken < wanted && edge_count_ + edges <= capacity * kEdgesPerProof;
    if (!has_room) {
      reader.skip<ProofEdge>(edges);
      continue;
    }
    ProofEdge* const first = edges_.data<ProofEdge>() + edge_count_.fetch_add(edges);
    reader.read(std::span(first, edges));
    proof.first_edge = first;
    append(proof);
  }
  heads_ = detail::Pages(std::bit_ceil(std::size_t{count_}) * sizeof(Id));
  for (Id id = 1; id < count_; ++id) link(id);
  uses_stored_ = has_stored_ && (used_stored || !has_room);
  return has_room;
}

template <int Words>
std::size_t ZoneProofTable<Words>::memory() const {
  return count_ * sizeof(Entry) + edge_count_ * sizeof(ProofEdge) + heads_.size();
}

template <int Words>
typename ZoneProofTable<Words>::Id& ZoneProofTable<Words>::head(std::uint64_t hash,
                                                                Cell reply) const {
  return heads_.data<Id>()[detail::mix(hash + reply) & (heads_.size() / sizeof(Id) - 1)];
}

template <int Words>
typename ZoneProofTable<Words>::Id ZoneProofTable<Words>::append(const Entry& proof) {
  const Id id = count_++;
  if (id >= proofs_.size() / sizeof(Entry)) {
    --count_;
    throw detail::Stopped(Stop::memory);
  }
  proofs_.data<Entry>()[id] = proof;
  return id;
}

// Adds a proof to its hash chain. Proofs from a store are found through `stored` instead.
template <int Words>
void ZoneProofTable<Words>::link(Id id) {
  Entry& proof = proofs_.data<Entry>()[id];
  if (proof.move == kNoCell || (proof.edge_count == 0 && !proof.is_complete)) return;
  const std::atomic_ref first(head(hash_of(proof.own), proof.reply));
  proof.next = first.load();
  while (!first.compare_exchange_weak(proof.next, id)) {
  }
}

template <int Words>
typename ZoneProofTable<Words>::Id ZoneProofTable<Words>::add(Entry proof,
                                                              std::span<const ProofEdge> edges) {
  const std::size_t first = edge_count_.fetch_add(edges.size());
  if (first + edges.size() > edges_.size() / sizeof(ProofEdge)) throw detail::Stopped(Stop::memory);
  std::ranges::copy(edges, edges_.data<ProofEdge>() + first);
  proof.first_edge = edges_.data<ProofEdge>() + first;
  proof.edge_count = static_cast<std::uint16_t>(edges.size());
  proof.is_complete = std::ranges::all_of(edges, [&](const ProofEdge& edge) {
    return edge.proof == 0 || (*this)[edge.proof].is_complete;
  });
  const Id id = append(proof);
  link(id);
  if (section_ != nullptr && proof.size >= kMinStoredSize && proof.move != kNoCell) persist(proof);
  return id;
}

template <int Words>
std::string ZoneProofTable<Words>::stored_key(const Set& own, std::uint32_t number) const {
  std::string key;
  const auto put = [&](Cell cell) {
    for (int byte = 0; byte < cell_bytes_; ++byte) key += static_cast<char>(cell >> 8 * byte);
  };
  own.for_each(put);
  put(kNoCell);
  put_number(number, key);
  return key;
}

template <int Words>
void ZoneProofTable<Words>::persist(const Entry& proof) {
  StoredValue encoded{1};
  put_number(proof.move, encoded.witness);
  put_number(proof.reply + 1, encoded.witness);
  put_real(proof.size, encoded.witness);
  put_zone(proof.zone, encoded.witness);
  const std::scoped_lock lock(mutex_);
  StoredGroup& group = stored_group(proof.own);
  // Making a certificate proves stored results again, and they are not stored twice.
  if (std::ranges::any_of(group.loaded,
                          [&](Id id) { return (*this)[id].zone.orders == proof.zone.orders; }))
    return;
  section_->keep(stored_key(proof.own, group.count++), encoded, StoreSection::kWanted);
}

template <int Words>
typename ZoneProofTable<Words>::StoredGroup& ZoneProofTable<Words>::stored_group(const Set& own) {
  if (const auto known = stored_groups_.find(own); known != stored_groups_.end())
    return known->second;
  StoredGroup read;
  while (const auto found =
             has_stored_ ? section_->find(stored_key(own, read.count)) : std::nullopt) {
    read.loaded.push_back(append(decode_zone_proof(own, *found)));
    ++read.count;
  }
  return stored_groups_[own] = std::move(read);
}

template <int Words>
std::span<const typename ZoneProofTable<Words>::Id> ZoneProofTable<Words>::stored(const Set& own) {
  if (!uses_stored_) return {};
  const std::scoped_lock lock(mutex_);
  if (!stored_groups_.contains(own) && !section_->find(stored_key(own, 0))) return {};
  return stored_group(own).loaded;
}

template class ZoneProofTable<kMediumWords>;
template class ZoneProofTable<kWideWords>;
template class ZoneProofTable<kLargeWords>;

}  // namespace pencil::mnk
