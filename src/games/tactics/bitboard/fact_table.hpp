// The transposition table of the bitboard search. It holds only proved facts about nimbers.
//
// An entry has 104 bits of a graph's key in place of the graph. In 10^12 lookups, the chance of any
// false hit is below 10^-9, and a certificate would expose it. The first word is stored XORed with
// the second, so a torn entry matches no key and threads need no lock (Hyatt and Mann, "A lockless
// transposition table implementation for parallel search", 2002).
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/store/checkpoint_file.hpp"
#include "games/tactics/bitboard/graph.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/detail/pages.hpp"
#include "pencil/result.hpp"

namespace pencil::tactics {

// A part's nimber, or the small nimbers that it does not have.
class Facts {
 public:
  static constexpr unsigned kBits = 18;

  Facts() = default;
  explicit Facts(std::uint32_t bits) : bits_(bits) {}
  static Facts exactly(Nimber nimber) { return Facts(kSolved | nimber); }
  static Facts excluding(Nimber nimber) { return Facts(nimber < kBits - 1 ? 1U << nimber : 0); }

  [[nodiscard]] std::uint32_t bits() const { return bits_; }
  [[nodiscard]] bool is_solved() const { return bits_ >= kSolved; }
  [[nodiscard]] Nimber nimber() const { return bits_ - kSolved; }
  [[nodiscard]] bool rules_out(Nimber other) const {
    return is_solved() ? nimber() != other : (bits_ & excluding(other).bits_) != 0;
  }
  // Returns 0 unless the part is solved. It has no branch.
  [[nodiscard]] Nimber nimber_or_zero() const { return (bits_ ^ kSolved) * (bits_ / kSolved); }
  // Counts the nimbers below 8 that are ruled out, with a table because not every processor can.
  [[nodiscard]] int ruled_out() const {
    constexpr std::uint64_t kCounts = 0x4332322132212110;
    return static_cast<int>((kCounts >> bits_ % 16 * 4 & 7U) +
                            (kCounts >> bits_ / 16 % 16 * 4 & 7U));
  }
  [[nodiscard]] bool decides(Nimber other) const { return is_solved() || rules_out(other); }
  [[nodiscard]] Facts with(Facts other) const {
    return is_solved() ? *this : (other.is_solved() ? other : Facts(bits_ | other.bits_));
  }

 private:
  static constexpr std::uint32_t kSolved = 1U << (kBits - 1);

  std::uint32_t bits_ = 0;
};

class FactTable {
 public:
  // It starts small, and can grow to `memory` bytes.
  explicit FactTable(std::size_t memory);

  void prefetch(const GraphKey& key) const { __builtin_prefetch(&bucket_of(key.low)); }
  [[nodiscard, gnu::always_inline]] Facts find(const GraphKey& key) const {
    std::uint64_t found = 0;
    for (const Entry& entry : bucket_of(key.low).entries) {
      const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
      found = (entry.check.load(std::memory_order_relaxed) ^ data) == key.low ? data : found;
    }
    return Facts(found % (1U << Facts::kBits) * ((found ^ key.high) >> kKeyShift == 0 ? 1 : 0));
  }
  // Adds to a key's facts, which took `nodes` to prove. A full bucket loses its cheapest entry.
  void add(const GraphKey& key, Facts facts, std::uint64_t nodes);

  // Makes room for about this many entries, if the memory allows. No other thread may use the
  // table.
  void reserve(std::uint64_t entries, detail::LimitMonitor& monitor);
  [[nodiscard]] std::size_t memory() const { return size_ * sizeof(Bucket); }
  void save(detail::CheckpointWriter& writer) const;
  void restore(detail::CheckpointReader& reader);

 private:
  static constexpr unsigned kCostBits = 6;
  static constexpr unsigned kKeyShift = Facts::kBits + kCostBits;

  // From the top, `data` has 40 bits of the key, the logarithm of the cost, and the facts.
  struct Entry {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;

    [[nodiscard]] bool matches(const GraphKey& key, std::uint64_t read) const {
      return ((check.load(std::memory_order_relaxed) ^ read ^ key.low) |
              (read ^ key.high) >> kKeyShift) == 0;
    }
  };
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  [[nodiscard]] Bucket& bucket_of(std::uint64_t low) const {
    return pages_.data<Bucket>()[static_cast<std::size_t>(Squares{low} * size_ >> 64U)];
  }
  void insert(const GraphKey& key, Facts facts, unsigned cost);
  // `entry` holds the low word of a key, and an entry's data.
  void reinsert(const GraphKey& entry);

  detail::Pages pages_;
  std::size_t size_ = 1;
};

}  // namespace pencil::tactics
