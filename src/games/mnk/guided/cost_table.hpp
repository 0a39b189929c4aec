// The estimated proof costs that the threads of a ProofCostSearch share. They only order the
// search: a proof id says where to look for a proof, and is not itself trusted. An entry's key is
// stored XORed with its data, so it needs no lock (Hyatt and Mann, "A lockless transposition table
// implementation for parallel search", 2002).
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "games/mnk/board/shape.hpp"
#include "games/mnk/dfpn/bucket_array.hpp"

namespace pencil::mnk {

struct CostEntry {
  static constexpr std::uint32_t kMaxProofId = (1U << 28U) - 1;

  // The estimated steps left in the proof, or its whole size once it is proved.
  float cost = 0;
  float work = 0;              // The nodes spent on the position.
  Cell move = kNoCell;         // The move that was searched last.
  std::uint32_t proof_id = 0;  // This is not 0 once the position is proved.
};

class CostTable {
 public:
  void reserve(std::size_t entries, std::size_t bytes, detail::LimitMonitor& monitor) {
    buckets_.reserve(entries, bytes, monitor, [&](const PackedEntry& entry) {
      if (entry.data != 0) put(entry.check ^ entry.data, entry.data);
    });
  }
  [[nodiscard]] std::size_t memory() const { return buckets_.memory(); }
  void save(detail::CheckpointWriter& writer) const {
    buckets_.save(writer, [](const PackedEntry& entry) { return entry.data != 0; });
  }
  void restore(detail::CheckpointReader& reader, std::size_t bytes) {
    buckets_.restore(reader, bytes,
                     [&](const PackedEntry& entry) { put(entry.check ^ entry.data, entry.data); });
  }

  void prefetch(std::uint64_t key) const { buckets_.prefetch(key); }

  [[nodiscard]] std::optional<CostEntry> find(std::uint64_t key) const {
    for (PackedEntry& entry : buckets_.bucket(key)) {
      const std::uint64_t data = load(entry.data);
      if ((load(entry.check) ^ data) != key) continue;
      return {{unpack<kCostBits>(data >> kWorkBits), unpack<kWorkBits>(data),
               static_cast<Cell>(data >> kMoveAt & 0x7ffU) - 1,
               static_cast<std::uint32_t>(data >> kProofIdAt)}};
    }
    return std::nullopt;
  }

  // Work is rounded stochastically by `noise`, so that small additions are not always lost.
  void store(std::uint64_t key, const CostEntry& entry, std::uint64_t noise = 0) {
    put(key, std::uint64_t{entry.proof_id} << kProofIdAt |
                 static_cast<std::uint64_t>(entry.move + 1) << kMoveAt |
                 pack<kCostBits>(entry.cost, 0) << kWorkBits | pack<kWorkBits>(entry.work, noise));
  }

  // Clears all proof ids. A position that was proved keeps the size of its proof as its cost. No
  // thread may be searching.
  void forget_proofs() {
    for (PackedEntry& entry : buckets_.entries()) {
      if (entry.data >> kProofIdAt == 0) continue;
      const std::uint64_t data = entry.data & ((std::uint64_t{1} << kProofIdAt) - 1) & ~kWorkMask;
      entry = {entry.check ^ entry.data ^ data, data};
    }
  }

 private:
  // An entry's data holds, from the lowest bit up, the work, the cost, the move and the proof id.
  static constexpr unsigned kWorkBits = 12;
  static constexpr unsigned kCostBits = 13;
  static constexpr unsigned kMoveAt = kWorkBits + kCostBits;
  static constexpr unsigned kProofIdAt = 36;
  static constexpr std::uint64_t kWorkMask = (1U << kWorkBits) - 1;

  // Costs and work are floats from 1 to below 2^64, which have 29 bits that matter. Packing keeps
  // the six of the exponent, and the highest of the mantissa.
  static constexpr std::uint32_t kOne = 0x3f800000;
  static constexpr unsigned kFloatBits = 29;
  template <unsigned Bits>
  static std::uint64_t pack(float number, std::uint64_t noise) {
    const auto bits = std::bit_cast<std::uint32_t>(std::max(number, 1.0F));
    return (bits - kOne + noise % (1U << (kFloatBits - Bits))) >> (kFloatBits - Bits);
  }
  template <unsigned Bits>
  static float unpack(std::uint64_t packed) {
    const auto bits = static_cast<std::uint32_t>(packed % (1U << Bits));
    return std::bit_cast<float>((bits << (kFloatBits - Bits)) + kOne);
  }

  struct PackedEntry {
    std::uint64_t check;
    std::uint64_t data;
  };

  static std::uint64_t load(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }

  void put(std::uint64_t key, std::uint64_t data) {
    const auto matches = [&](PackedEntry& held) {
      return (load(held.check) ^ load(held.data)) == key;
    };
    PackedEntry& entry = buckets_.entry_to_replace(
        key, matches, [](PackedEntry& held) { return load(held.data) & kWorkMask; });
    // Another thread may have proved the position in the meantime, and its proof id must stay.
    if (data >> kProofIdAt == 0 && load(entry.data) >> kProofIdAt != 0 && matches(entry)) return;
    std::atomic_ref(entry.data).store(data, std::memory_order_release);
    std::atomic_ref(entry.check).store(key ^ data, std::memory_order_release);
  }

  BucketArray<PackedEntry> buckets_;
};

}  // namespace pencil::mnk
