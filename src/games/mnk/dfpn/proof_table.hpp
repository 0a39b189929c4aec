// The proved results that the threads share, each with its move and relevance zone. A wrong hit
// would be a wrong answer, so a lookup compares the whole 128-bit key, under a lock.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "games/mnk/analysis/zone.hpp"
#include "games/mnk/dfpn/bucket_array.hpp"

namespace pencil::mnk {

template <int Words>
class ProofTable {
 public:
  void reserve(std::size_t entries, std::size_t bytes, detail::LimitMonitor& monitor);
  [[nodiscard]] std::size_t memory() const { return buckets_.memory(); }
  void save(detail::CheckpointWriter& writer) const;
  void restore(detail::CheckpointReader& reader, std::size_t bytes);

  [[nodiscard]] std::optional<Proof<Words>> find(const Key& key) const;
  // If the key already has a proof, that one stays.
  void store(const Key& key, const Proof<Words>& proof, std::uint64_t work);

 private:
  static constexpr std::size_t kLocks = 4096;

  // A bucket's free entries come after its used ones.
  struct Entry {
    Key key;
    std::uint8_t work;  // The logarithm of the work, which is 0 only in a free entry.
    bool mover_wins;
    std::int16_t move;
    std::uint16_t symmetry;
    Zone<Words> zone;
  };

  [[nodiscard]] std::atomic<bool>& lock_for(const Key& key) const {
    return locks_[buckets_.index(key.high) % kLocks];
  }
  void put(const Entry& added);

  BucketArray<Entry> buckets_;
  mutable std::array<std::atomic<bool>, kLocks> locks_{};
};

}  // namespace pencil::mnk
