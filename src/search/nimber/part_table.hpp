// The transposition table of the nimber search, which all its threads share. It has one record for
// each part, with the part's whole key, so a hash collision cannot cause a wrong answer.
//
// Records lie in one arena, and are found through a hash index with linear probing. Threads add to
// both without locks. When either is full, all threads pause at a Safepoint while one of them calls
// `make_room`.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

#include "core/store/checkpoint_file.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/detail/pages.hpp"
#include "pencil/parts.hpp"
#include "search/nimber/records.hpp"

namespace pencil::search {

// An amount of space in the table.
struct Reservation {
  std::size_t units = 0;
  std::size_t nodes = 0;  // How many of the records in those units are nodes.
};

class PartTable {  // NOLINT(clang-analyzer-optin.performance.Padding): see usage_.
 public:
  // Uses at most `memory` bytes, and touches them only as the search needs them.
  explicit PartTable(std::size_t memory);

  [[nodiscard]] Node& node(Ref ref) const { return *reinterpret_cast<Node*>(arena_ + ref); }
  [[nodiscard]] MoveList& moves(Ref ref) const {
    return *reinterpret_cast<MoveList*>(arena_ + ref);
  }

  static std::uint32_t hash(Key key);
  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  // Returns kNoRef if the part is not there.
  [[nodiscard]] Ref find(Key key, std::uint32_t hash) const {
    for (std::size_t at = home(hash);; at = next(at)) {
      const std::uint64_t entry = slots_[at].load(std::memory_order_acquire);
      if (entry == 0 || holds(entry, key, hash)) return static_cast<Ref>(entry);
    }
  }

  // Returns kNoRef if the table is too full. The caller must fill all of the space with records
  // before its next safepoint.
  Ref reserve(Reservation reservation);

  // Writes a node at `place` and returns it. If the part is in the table already, it returns that
  // node.
  Ref insert(Ref place, Key key, std::uint32_t hash, float cost);

  // Grows the index or collects garbage after `reserve` has failed. No other thread may be using
  // the table. The nodes in `pinned` survive, with their move lists and children. Records may move:
  // the Refs in `pinned` are updated, and all others become invalid. Throws detail::Stopped if
  // memory is exhausted or a limit is reached, and a pinned Ref may then have become kNoRef.
  void make_room(Reservation reservation, std::span<Ref* const> pinned,
                 detail::LimitMonitor& monitor);

  void clear();

  // Visits every node. No search may be running.
  void for_each_node(const std::function<void(const Node&)>& visit) const;

  // No search may be running. A table that is too small for a checkpoint keeps its oldest records.
  void save(detail::CheckpointWriter& writer) const;
  void restore(detail::CheckpointReader& reader);

  [[nodiscard]] std::size_t memory() const;
  // Whether the index is small enough to stay in the processor's cache.
  [[nodiscard]] bool is_small() const { return slot_count_ <= std::size_t{1} << 17U; }

 private:
  // A slot has the hash in its high half, and the Ref in its low half.
  using Slot = std::atomic<std::uint64_t>;

  [[nodiscard]] std::size_t home(std::uint32_t hash) const { return hash * slot_count_ >> 32U; }
  [[nodiscard]] std::size_t next(std::size_t at) const {
    return at + 1 == slot_count_ ? 0 : at + 1;
  }
  [[nodiscard]] bool holds(std::uint64_t entry, Key key, std::uint32_t hash) const {
    if (entry >> 32U != hash) return false;
    const Key stored = node(static_cast<Ref>(entry)).key();
    return stored.size() == key.size() && std::memcmp(stored.data(), key.data(), key.size()) == 0;
  }
  [[nodiscard]] bool fits(std::uint64_t usage, std::size_t slot_count) const;

  void replace_index(std::size_t slot_count);
  void place(std::uint64_t entry);
  [[nodiscard]] std::size_t keep_records_within(std::size_t units);
  void grow_index(detail::LimitMonitor& monitor);
  void collect(std::span<Ref* const> pinned, detail::LimitMonitor& monitor);

  detail::Pages arena_pages_;
  detail::Pages index_pages_;
  Unit* arena_ = nullptr;
  Slot* slots_ = nullptr;
  std::size_t arena_units_ = 0;
  std::uint64_t slot_count_ = 0;
  std::size_t max_slots_ = 0;
  // The number of nodes in the high half, and the units of arena in use in the low half. It has a
  // cache line of its own, because every thread writes it.
  alignas(64) std::atomic<std::uint64_t> usage_{0};
};

}  // namespace pencil::search
