// Implements the table's replacement and growth.
#include "games/tactics/bitboard/fact_table.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace pencil::tactics {

FactTable::FactTable(std::size_t memory) : pages_(std::max(memory, sizeof(Bucket))) {}

void FactTable::add(const GraphKey& key, Facts facts, std::uint64_t nodes) {
  insert(key, facts, std::bit_width(nodes | 1U));
}

void FactTable::insert(const GraphKey& key, Facts facts, unsigned cost) {
  Entry* target = bucket_of(key.low).entries.data();
  unsigned least = 1U << kCostBits;
  for (Entry& entry : bucket_of(key.low).entries) {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    const unsigned its_cost = (data >> Facts::kBits) % (1U << kCostBits);
    if (entry.matches(key, data)) {
      facts = facts.with(Facts(data % (1U << Facts::kBits)));
      cost = std::max(cost, its_cost);
      target = &entry;
      break;
    }
    if (its_cost < least) target = &entry, least = its_cost;
  }
  const std::uint64_t data =
      key.high >> kKeyShift << kKeyShift | std::uint64_t{cost} << Facts::kBits | facts.bits();
  target->check.store(key.low ^ data, std::memory_order_relaxed);
  target->data.store(data, std::memory_order_relaxed);
}

// A larger table sends each entry to the same bucket or a later one, so the entries can move in
// place, from the last bucket down. If a limit stops that, the rest are merely not found again.
void FactTable::reserve(std::uint64_t entries, detail::LimitMonitor& monitor) {
  const std::size_t old_size = size_;
  size_ = std::clamp<std::size_t>(entries / 4, size_, pages_.size() / sizeof(Bucket));
  for (std::size_t at = size_ == old_size ? 0 : old_size; at-- > 0;) {
    if (at % 16384 == 16383) monitor.check_while_moving_table();
    std::array<GraphKey, 4> moved;
    for (std::size_t slot = 0; slot < moved.size(); ++slot) {
      Entry& entry = pages_.data<Bucket>()[at].entries[slot];
      const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
      moved[slot] = {entry.check.load(std::memory_order_relaxed) ^ data, data};
      entry.data.store(0, std::memory_order_relaxed);
    }
    for (const GraphKey& key : moved) {
      if (key.high != 0) reinsert(key);
    }
  }
}

void FactTable::reinsert(const GraphKey& entry) {
  insert(entry, Facts(entry.high % (1U << Facts::kBits)),
         (entry.high >> Facts::kBits) % (1U << kCostBits));
}

// The entries are written in batches, and an empty batch ends them.
void FactTable::save(detail::CheckpointWriter& writer) const {
  constexpr std::size_t kBatch = 4096;
  writer.number(size_);
  std::vector<GraphKey> batch;
  for (std::size_t first = 0; first < size_; first += kBatch) {
    batch.resize(4 * kBatch);
    std::size_t used = 0;
    for (const Bucket& bucket :
         std::span(pages_.data<Bucket>() + first, std::min(kBatch, size_ - first))) {
      for (const Entry& entry : bucket.entries) {
        const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
        batch[used] = {entry.check.load(std::memory_order_relaxed) ^ data, data};
        used += data != 0 ? 1 : 0;
      }
    }
    if (used > 0) writer.records(std::span<const GraphKey>(batch.data(), used));
  }
  writer.number(0);
}

void FactTable::restore(detail::CheckpointReader& reader) {
  size_ = std::min<std::size_t>(reader.number(), pages_.size() / sizeof(Bucket));
  for (std::vector<GraphKey> batch; !(batch = reader.records<GraphKey>()).empty();) {
    for (const GraphKey& entry : batch) reinsert(entry);
  }
}

}  // namespace pencil::tactics
