// The proof and disproof numbers that df-pn's threads share. They only order the search, so this
// table compares just 56 bits of the key and takes no lock. Proved results are in ProofTable.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "games/mnk/analysis/zone.hpp"
#include "games/mnk/dfpn/bucket_array.hpp"
#include "pencil/detail/distributed_search.hpp"

namespace pencil::mnk {

// Estimates of the work to prove that the player to move wins, and loses. Zero means proved.
using detail::ProofNumbers;

constexpr float kMaxProofNumber = 1e30F;

template <int Words>
ProofNumbers numbers_of(const Proof<Words>& proof) {
  return proof.mover_wins ? ProofNumbers{0, kMaxProofNumber} : ProofNumbers{kMaxProofNumber, 0};
}

class ProofNumberTable {
 public:
  void reserve(std::size_t entries, std::size_t bytes, detail::LimitMonitor& monitor);
  [[nodiscard]] std::size_t memory() const { return buckets_.memory(); }
  void save(detail::CheckpointWriter& writer) const;
  void restore(detail::CheckpointReader& reader, std::size_t bytes);

  void prefetch(const Key& key) const { buckets_.prefetch(key.high); }

  [[nodiscard]] std::optional<ProofNumbers> find(const Key& key) const {
    for (Entry& entry : buckets_.bucket(key.high)) {
      if (is_same_key(load(entry.tag), key.high))
        return std::bit_cast<ProofNumbers>(load(entry.numbers));
    }
    return std::nullopt;
  }

  // The most nodes that one visit to the position has taken, rounded to a power of two.
  [[nodiscard]] std::uint64_t work(const Key& key) const;

  void store(const Key& key, ProofNumbers numbers, std::uint64_t work);

 private:
  static constexpr std::uint64_t kWorkMask = 0xff;

  struct Entry {
    std::uint64_t tag;  // The key's high word, with the logarithm of the work in its lowest byte.
    std::uint64_t numbers;
  };

  static std::uint64_t load(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }
  static bool is_same_key(std::uint64_t left, std::uint64_t right) {
    return (left ^ right) <= kWorkMask;
  }

  void put(std::uint64_t tag, std::uint64_t numbers);

  BucketArray<Entry> buckets_;
};

}  // namespace pencil::mnk
