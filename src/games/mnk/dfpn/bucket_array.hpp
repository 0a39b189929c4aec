// The storage and the replacement policy of the m,n,k hash tables. The high bits of a key choose a
// bucket of four entries, and a full bucket drops the entry that took the least work (Breuker,
// Uiterwijk and van den Herik, "Replacement schemes for transposition tables", 1994). The array
// starts small, and grows between rounds while no thread is searching.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "core/store/checkpoint_file.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/detail/pages.hpp"

namespace pencil::mnk {

// An Entry whose bytes are all zero is free.
template <class Entry>
class BucketArray {
 public:
  static constexpr std::size_t kWays = 4;
  static constexpr std::size_t kBucketBytes = kWays * sizeof(Entry);

  [[nodiscard]] std::size_t index(std::uint64_t hash) const {
    return (hash >> 32U) * count_ >> 32U;
  }
  [[nodiscard]] std::span<Entry, kWays> bucket(std::uint64_t hash) const {
    return std::span<Entry, kWays>(pages_.data<Entry>() + index(hash) * kWays, kWays);
  }
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(bucket(hash).data()); }
  [[nodiscard]] std::span<Entry> entries() const { return {pages_.data<Entry>(), count_ * kWays}; }
  [[nodiscard]] std::size_t memory() const { return pages_.size(); }

  // The entry to overwrite: the first that `matches`, or else the first with the least `work`.
  template <class Matches, class Work>
  [[nodiscard]] Entry& entry_to_replace(std::uint64_t hash, Matches matches, Work work) const {
    const auto candidates = bucket(hash);
    Entry* cheapest = candidates.data();
    for (Entry& entry : candidates) {
      if (matches(entry)) return entry;
      if (work(entry) < work(*cheapest)) cheapest = &entry;
    }
    return *cheapest;
  }

  // Grows to hold `entries`, within `bytes`. If it grows, it calls `reinsert` with each old entry.
  template <class Reinsert>
  void reserve(std::size_t entries, std::size_t bytes, detail::LimitMonitor& monitor,
               Reinsert reinsert) {
    const std::size_t max_count = std::clamp<std::uint64_t>(bytes / kBucketBytes, 1, 1ULL << 32U);
    const std::size_t wanted = std::min(entries / 2 + 1, max_count);
    if (wanted <= count_) return;
    const std::size_t count = std::min(std::max(wanted, 2 * count_), max_count);
    detail::Pages old(count * kBucketBytes);
    std::swap(old, pages_);
    const std::size_t old_entries = std::exchange(count_, count) * kWays;
    for (std::size_t at = 0; at < old_entries; ++at) {
      if (at % 16384 == 16383) monitor.check_while_moving_table();
      reinsert(old.data<Entry>()[at]);
    }
  }

  // Writes the entries for which `is_used` is true.
  template <class IsUsed>
  void save(detail::CheckpointWriter& writer, IsUsed is_used) const {
    writer.number(count_);
    writer.number(std::ranges::count_if(entries(), is_used));
    for (const Entry& entry : entries()) {
      if (is_used(entry)) writer.record(entry);
    }
  }
  // Grows to its saved size, within `bytes`, and calls `reinsert` with each saved entry.
  template <class Reinsert>
  void restore(detail::CheckpointReader& reader, std::size_t bytes, Reinsert reinsert) {
    detail::LimitMonitor unlimited;
    if (const std::size_t count = reader.number(); count > 0)
      reserve(2 * (count - 1), bytes, unlimited, reinsert);
    for (std::uint64_t left = reader.number(); left > 0; --left) reinsert(reader.record<Entry>());
  }

 private:
  detail::Pages pages_;
  std::size_t count_ = 0;  // The number of buckets.
};

}  // namespace pencil::mnk
