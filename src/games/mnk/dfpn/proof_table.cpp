// Finds and stores proofs under a spin lock for each bucket.
#include "games/mnk/dfpn/proof_table.hpp"

#include <bit>
#include <thread>

namespace pencil::mnk {

namespace {

class SpinLockGuard {
 public:
  explicit SpinLockGuard(std::atomic<bool>& held) : held_(held) {
    while (held_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  SpinLockGuard(const SpinLockGuard&) = delete;
  SpinLockGuard& operator=(const SpinLockGuard&) = delete;
  ~SpinLockGuard() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& held_;
};

}  // namespace

template <int Words>
void ProofTable<Words>::reserve(std::size_t entries, std::size_t bytes,
                                detail::LimitMonitor& monitor) {
  buckets_.reserve(entries, bytes, monitor, [&](const Entry& entry) {
    if (entry.work != 0) put(entry);
  });
}

template <int Words>
void ProofTable<Words>::save(detail::CheckpointWriter& writer) const {
  buckets_.save(writer, [](const Entry& entry) { return entry.work != 0; });
}

template <int Words>
void ProofTable<Words>::restore(detail::CheckpointReader& reader, std::size_t bytes) {
  buckets_.restore(reader, bytes, [&](const Entry& entry) { put(entry); });
}

template <int Words>
std::optional<Proof<Words>> ProofTable<Words>::find(const Key& key) const {
  const SpinLockGuard guard(lock_for(key));
  for (const Entry& entry : buckets_.bucket(key.high)) {
    if (entry.work == 0) break;
    if (entry.key == key) return {{entry.mover_wins, entry.move, entry.zone, entry.symmetry}};
  }
  return std::nullopt;
}

template <int Words>
void ProofTable<Words>::store(const Key& key, const Proof<Words>& proof, std::uint64_t work) {
  const SpinLockGuard guard(lock_for(key));
  put({key, static_cast<std::uint8_t>(std::bit_width(work + 1)), proof.mover_wins,
       static_cast<std::int16_t>(proof.move), proof.symmetry, proof.zone});
}

template <int Words>
void ProofTable<Words>::put(const Entry& added) {
  Entry& entry = buckets_.entry_to_replace(
      added.key.high, [&](const Entry& held) { return held.work == 0 || held.key == added.key; },
      [](const Entry& held) { return held.work; });
  if (entry.work == 0 || entry.key != added.key) entry = added;
}

template class ProofTable<kSmallWords>;
template class ProofTable<kMediumWords>;
template class ProofTable<kLargeWords>;

}  // namespace pencil::mnk
