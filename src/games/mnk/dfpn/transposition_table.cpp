// Computes keys under symmetry, and moves proofs between a thread, the tables and the store.
#include "games/mnk/dfpn/transposition_table.hpp"

#include "games/mnk/dfpn/proof_codec.hpp"

namespace pencil::mnk {

namespace {

constexpr std::uint64_t kAssumedWork = 16;  // A stored proof does not say what it cost.

template <int Words>
struct PostedProof {
  Key key;
  Proof<Words> proof;
  std::uint64_t work;
};

}  // namespace

template <int Words>
void SharedTables<Words>::post(const Key& key, const Proof<Words>& proof,
                               std::uint64_t work) const {
  std::string record;
  put_record(PeerRecord::proof, record);
  put_record(PostedProof<Words>{key, proof, work}, record);
  peers->post(record);
}

template <int Words>
void SharedTables<Words>::post_stored(detail::LimitMonitor& monitor) const {
  if (store == nullptr) return;
  store->for_each([&](std::string_view key, const StoredValue& stored) {
    monitor.check();
    if (stored.value) post(decode_key(key), decode_proof<Words>(stored), kAssumedWork);
  });
}

template <int Words>
void SharedTables<Words>::add_posted(ByteReader& reader) {
  const auto [key, proof, work] = reader.record<PostedProof<Words>>();
  proofs.store(key, proof, work);
  if (store != nullptr && work >= store->least_work())
    store->keep(encode_key(key), encode_proof(proof, {kX, false, false, false}, kX), work);
}

template <int Words>
Proof<Words> SharedTables<Words>::add_stored(const Key& key, const StoredValue& stored) {
  const Proof<Words> proof = decode_proof<Words>(stored);
  proofs.store(key, proof, kAssumedWork);
  numbers.store(key, numbers_of(proof), kAssumedWork);
  return proof;
}

template <int Words>
std::optional<Proof<Words>> SharedTables<Words>::load(const Key& key) {
  if (store == nullptr) return std::nullopt;
  const auto stored = store->find(encode_key(key));
  if (!stored) return std::nullopt;
  return add_stored(key, *stored);
}

template <int Words>
void TranspositionTable<Words>::update_keys(bool with_symmetries) {
  images_.assign(with_symmetries ? symmetries_.size() : 1, {});
  images_[0] = board_.key();
  for (std::size_t at = 1; at < images_.size(); ++at) {
    for (const Side side : {kX, kO}) {
      board_.stones(side).for_each(
          [&](Cell cell) { images_[at] ^= board_tables_.stone_keys[side][symmetries_[at][cell]]; });
    }
  }
}

// The least key over all images, where `change(symmetry)` is first mixed into each.
template <int Words>
template <class Change>
TableKey TranspositionTable<Words>::least_key(Side mover, Change change) const {
  TableKey least{images_[0] ^ change(0)};
  for (std::size_t at = 1; at < images_.size(); ++at) {
    if (const Key hash = images_[at] ^ change(at); hash < least.hash) least = {hash, at};
  }
  least.hash = with_goal(least.hash, mover);
  return least;
}

template <int Words>
TableKey TranspositionTable<Words>::key(Side mover) const {
  return least_key(mover, [](std::size_t) { return Key(); });
}

template <int Words>
TableKey TranspositionTable<Words>::key_after(Side mover, Cell move) const {
  return least_key(other(mover), [&](std::size_t at) {
    return board_tables_.stone_keys[mover][symmetries_[at][move]];
  });
}

template <int Words>
std::optional<Proof<Words>> TranspositionTable<Words>::find_proof(const TableKey& key) const {
  auto proof = shared_.proofs.find(key.hash);
  if (!proof && shared_.store != nullptr) proof = shared_.load(key.hash);
  if (proof && key.symmetry != 0) proof = image_of(*proof, board_tables_.inverses[key.symmetry]);
  return proof;
}

template <int Words>
std::optional<Proof<Words>> TranspositionTable<Words>::find_reduced_proof(
    const Key& key, const StaticAnalysis<Words>& analysis) const {
  auto proof = find_proof({key});
  if (proof) proof->zone.add(analysis.paired());
  return proof;
}

template <int Words>
void TranspositionTable<Words>::store_proof(const TableKey& key, const Proof<Words>& proof,
                                            std::uint64_t work) {
  Proof<Words> image = key.symmetry == 0 ? proof : image_of(proof, symmetries_[key.symmetry]);
  image.symmetry = key.symmetry;
  shared_.proofs.store(key.hash, image, work);
  if (shared_.peers != nullptr && work >= shared_.min_posted_work)
    shared_.post(key.hash, image, work);
}

template <int Words>
void TranspositionTable<Words>::persist(const Key& key, Side mover, std::uint64_t work) {
  if (const auto proof = shared_.proofs.find(key))
    shared_.store->keep(encode_key(key), encode_proof(*proof, board_.goal(), mover), work);
}

template <int Words>
Proof<Words> TranspositionTable<Words>::image_of(const Proof<Words>& proof,
                                                 const Permutation& images) const {
  return {proof.mover_wins, proof.move == kNoCell ? kNoCell : images[proof.move],
          proof.zone.permuted(images, board_tables_.cells), proof.symmetry};
}

template struct SharedTables<kSmallWords>;
template struct SharedTables<kMediumWords>;
template struct SharedTables<kLargeWords>;
template class TranspositionTable<kSmallWords>;
template class TranspositionTable<kMediumWords>;
template class TranspositionTable<kLargeWords>;

}  // namespace pencil::mnk
