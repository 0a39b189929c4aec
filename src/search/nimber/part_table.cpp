// Implements allocation and insertion in the part table, and the growth of its index.
#include "search/nimber/part_table.hpp"

#include <algorithm>
#include <new>

#include "pencil/detail/hash.hpp"
#include "search/nimber/garbage_collector.hpp"

namespace pencil::search {

namespace {

constexpr std::size_t kInitialSlots = 4096;
constexpr std::size_t kGrowth = 4;
constexpr std::uint64_t kOneNode = 1ULL << 32U;
// Refs have 32 bits. The margin keeps a failed reservation from overflowing its half of `usage_`.
constexpr std::size_t kMaxUnits = kOneNode / 16 * 15;

constexpr std::size_t units_in(std::uint64_t usage) { return usage % kOneNode; }
constexpr std::size_t nodes_in(std::uint64_t usage) { return usage / kOneNode; }

}  // namespace

PartTable::PartTable(std::size_t memory) {
  // The index takes up to a quarter as much as the arena, and a quarter more while it grows.
  arena_units_ = std::min(memory / 4 * 3 / sizeof(Unit), kMaxUnits);
  for (;; arena_units_ /= 2) {
    try {
      arena_pages_ = detail::Pages(arena_units_ * sizeof(Unit));
      const detail::Pages space_for_index(arena_units_ * sizeof(Unit) / 2);
      break;
    } catch (const std::bad_alloc&) {  // The process may have less address space than memory.
      arena_pages_ = {};
      if (arena_units_ < kInitialSlots) throw;
    }
  }
  arena_ = arena_pages_.data<Unit>();
  max_slots_ = arena_units_ / 4;
  clear();
}

void PartTable::clear() {
  std::size_t slot_count = max_slots_;
  while (slot_count / kGrowth >= kInitialSlots) slot_count /= kGrowth;
  replace_index(slot_count);
  usage_ = 1;  // No record lies at kNoRef.
}

void PartTable::replace_index(std::size_t slot_count) {
  index_pages_ = {};
  index_pages_ = detail::Pages(slot_count * sizeof(Slot));
  slots_ = index_pages_.data<Slot>();
  slot_count_ = slot_count;
}

std::uint32_t PartTable::hash(Key key) {
  return static_cast<std::uint32_t>(detail::hash_bytes(key.data(), key.size()));
}

bool PartTable::fits(std::uint64_t usage, std::size_t slot_count) const {
  const bool last_size = slot_count * kGrowth > max_slots_;
  return units_in(usage) <= arena_units_ &&
         nodes_in(usage) <= (last_size ? slot_count / 4 * 3 : slot_count / 2);
}

Ref PartTable::reserve(Reservation reservation) {
  const std::uint64_t more = reservation.nodes * kOneNode + reservation.units;
  std::uint64_t usage = usage_.load(std::memory_order_relaxed);
  do {
    if (!fits(usage + more, slot_count_)) return kNoRef;
  } while (!usage_.compare_exchange_weak(usage, usage + more, std::memory_order_relaxed));
  return static_cast<Ref>(usage);
}

Ref PartTable::insert(Ref place, Key key, std::uint32_t hash, float cost) {
  const RecordHeader header{static_cast<std::uint32_t>(sizeof(Node) + key.size()), 1};
  Node* const made =
      new (arena_ + place) Node{header, NimberFacts{}, kNoRef, cost, 0, 0, Prediction{}};
  std::memcpy(reinterpret_cast<std::uint8_t*>(made + 1), key.data(), key.size());
  for (std::size_t at = home(hash);; at = next(at)) {
    std::uint64_t entry = slots_[at].load(std::memory_order_acquire);
    if (entry == 0 && slots_[at].compare_exchange_strong(entry, hash * kOneNode + place)) {
      return place;
    }
    // If the part is there, the record just written is garbage that the collector will drop.
    if (holds(entry, key, hash)) return static_cast<Ref>(entry);
  }
}

void PartTable::place(std::uint64_t entry) {
  std::size_t at = home(entry >> 32U);
  while (slots_[at].load(std::memory_order_relaxed) != 0) at = next(at);
  slots_[at].store(entry, std::memory_order_relaxed);
}

void PartTable::make_room(Reservation reservation, std::span<Ref* const> pinned,
                          detail::LimitMonitor& monitor) {
  const std::uint64_t more = reservation.nodes * kOneNode + reservation.units;
  const auto grow_to_fit = [&] {
    while (!fits(usage_ + more, slot_count_) && slot_count_ * kGrowth <= max_slots_ &&
           units_in(usage_ + more) <= arena_units_) {
      grow_index(monitor);
    }
    return fits(usage_ + more, slot_count_);
  };
  if (grow_to_fit()) return;
  collect(pinned, monitor);
  // With less than a sixteenth free, the search would spend most of its time collecting.
  if (!grow_to_fit() || units_in(usage_) > arena_units_ / 16 * 15) {
    throw detail::Stopped(Stop::memory);
  }
}

void PartTable::grow_index(detail::LimitMonitor& monitor) {
  detail::Pages old_pages = std::move(index_pages_);
  const std::span old(slots_, slot_count_);
  try {
    replace_index(slot_count_ * kGrowth);
    for (std::size_t at = 0; at < old.size(); ++at) {
      if (at % 65536 == 65535) monitor.check();
      if (const auto entry = old[at].load(std::memory_order_relaxed); entry != 0) place(entry);
    }
  } catch (...) {
    index_pages_ = std::move(old_pages);
    slots_ = old.data();
    slot_count_ = old.size();
    throw;
  }
}

void PartTable::collect(std::span<Ref* const> pinned, detail::LimitMonitor& monitor) {
  try {
    index_pages_ = {};  // This frees memory for the collector's own tables.
    const std::size_t units = collect_arena({arena_, units_in(usage_)}, pinned, monitor);
    replace_index(slot_count_);
    usage_ = units;
    std::size_t nodes = 0;
    for_each_record({arena_, units}, monitor, [&](Ref ref, RecordHeader header) {
      if (header.is_node == 0) return;
      place(hash(node(ref).key()) * kOneNode + ref);
      ++nodes;
    });
    usage_ += nodes * kOneNode;
  } catch (...) {
    clear();  // A half-collected arena is unusable, and finishing would overrun the limit.
    for (Ref* ref : pinned) *ref = kNoRef;
    throw;
  }
}

void PartTable::for_each_node(const std::function<void(const Node&)>& visit) const {
  detail::LimitMonitor monitor;
  for_each_record({arena_, units_in(usage_)}, monitor, [&](Ref ref, RecordHeader header) {
    if (header.is_node != 0) visit(node(ref));
  });
}

void PartTable::save(detail::CheckpointWriter& writer) const {
  writer.number(nodes_in(usage_));
  writer.records(std::span<const Unit>(arena_, units_in(usage_)));
  for (const Slot& slot : std::span(slots_, slot_count_)) {
    if (const std::uint64_t entry = slot.load(std::memory_order_relaxed); entry != 0)
      writer.number(entry);
  }
  writer.number(0);
}

void PartTable::restore(detail::CheckpointReader& reader) {
  const std::size_t saved_nodes = reader.number();
  const std::size_t saved_units = reader.number();
  const std::uint64_t saved_usage = saved_nodes * kOneNode + saved_units;
  std::size_t slot_count = slot_count_;
  while (!fits(saved_usage, slot_count) && slot_count * kGrowth <= max_slots_)
    slot_count *= kGrowth;
  replace_index(slot_count);
  std::size_t units =
      fits(saved_usage, slot_count) ? saved_units : std::min(saved_units, arena_units_ / 2);
  reader.read(std::span(arena_, units));
  reader.skip<Unit>(saved_units - units);
  if (units < saved_units) units = keep_records_within(units);
  usage_ = units;
  for (std::uint64_t entry = 0; (entry = reader.number()) != 0;) {
    if (static_cast<Ref>(entry) >= units) continue;
    place(entry);
    usage_ += kOneNode;
  }
}

// Returns the end of the last whole record, and drops the move lists that refer to later ones.
std::size_t PartTable::keep_records_within(std::size_t units) {
  detail::LimitMonitor monitor;
  std::size_t end = 1;
  for_each_record({arena_, units}, monitor, [&](Ref ref, RecordHeader header) {
    if (ref + header.units() <= units) end = ref + header.units();
  });
  for_each_record({arena_, end}, monitor, [&](Ref ref, RecordHeader header) {
    if (header.is_node == 0 || node(ref).moves == kNoRef) return;
    bool is_whole = node(ref).moves < end;
    if (is_whole) moves(node(ref).moves).for_each_part([&](Ref part) { is_whole &= part < end; });
    if (!is_whole) node(ref).moves = kNoRef;
  });
  return end;
}

std::size_t PartTable::memory() const {
  return units_in(usage_.load(std::memory_order_relaxed)) * sizeof(Unit) +
         slot_count_ * sizeof(Slot);
}

}  // namespace pencil::search
