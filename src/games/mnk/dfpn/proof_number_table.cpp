// Stores proof numbers without a lock, and grows their table.
#include "games/mnk/dfpn/proof_number_table.hpp"

namespace pencil::mnk {

void ProofNumberTable::reserve(std::size_t entries, std::size_t bytes,
                               detail::LimitMonitor& monitor) {
  buckets_.reserve(entries, bytes, monitor, [&](const Entry& entry) {
    if (entry.tag != 0) put(entry.tag, entry.numbers);
  });
}

void ProofNumberTable::save(detail::CheckpointWriter& writer) const {
  buckets_.save(writer, [](const Entry& entry) { return entry.tag != 0; });
}

void ProofNumberTable::restore(detail::CheckpointReader& reader, std::size_t bytes) {
  buckets_.restore(reader, bytes, [&](const Entry& entry) { put(entry.tag, entry.numbers); });
}

std::uint64_t ProofNumberTable::work(const Key& key) const {
  for (Entry& entry : buckets_.bucket(key.high)) {
    const std::uint64_t tag = load(entry.tag);
    if (is_same_key(tag, key.high))
      return std::uint64_t{1} << std::min<std::uint64_t>(tag & kWorkMask, 63) >> 1U;
  }
  return 0;
}

void ProofNumberTable::store(const Key& key, ProofNumbers numbers, std::uint64_t work) {
  put((key.high & ~kWorkMask) | std::bit_width(work + 1), std::bit_cast<std::uint64_t>(numbers));
}

void ProofNumberTable::put(std::uint64_t tag, std::uint64_t numbers) {
  Entry& entry = buckets_.entry_to_replace(
      tag, [&](Entry& held) { return is_same_key(load(held.tag), tag); },
      [](Entry& held) { return load(held.tag) & kWorkMask; });
  // An entry for the same position keeps the larger work.
  if (const std::uint64_t held = load(entry.tag); is_same_key(held, tag)) tag = std::max(tag, held);
  std::atomic_ref(entry.numbers).store(numbers, std::memory_order_relaxed);
  std::atomic_ref(entry.tag).store(tag, std::memory_order_relaxed);
}

}  // namespace pencil::mnk
