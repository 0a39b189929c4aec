// Converts between facts and the values in a store.
#include "games/tactics/bitboard/stored_facts.hpp"

#include <bit>
#include <string>

#include "core/text/bytes.hpp"

namespace pencil::tactics {

void StoredFacts::write(const GraphKey& key, Facts facts, std::uint64_t nodes) const {
  std::string stored_key;
  put_number(key.low, stored_key);
  put_number(key.high, stored_key);
  StoredValue stored;
  if (facts.is_solved()) {
    stored.value = facts.nimber();
  } else {
    stored.excluded = facts.bits();
  }
  put_number(nodes, stored.witness);
  section_->keep(stored_key, stored, nodes);
}

void StoredFacts::for_each(const Visit& visit, detail::LimitMonitor& monitor) const {
  if (section_ == nullptr) return;
  section_->for_each([&](std::string_view stored_key, const StoredValue& stored) {
    monitor.check();
    ByteReader key(stored_key);
    visit({key.number(), key.number()},
          stored.value ? Facts::exactly(*stored.value) : Facts(stored.excluded),
          ByteReader(stored.witness).number());
  });
}

// A full bucket keeps its most expensive facts, so these stay however many nodes follow.
void StoredFacts::load(FactTable& table, detail::LimitMonitor& monitor) {
  constexpr std::uint64_t kRoomPerFact = 32;
  if (is_loaded_) return;
  std::uint64_t count = 0;
  const auto add = [&](const GraphKey& key, Facts facts, std::uint64_t nodes) {
    if (std::has_single_bit(++count)) table.reserve(kRoomPerFact * count, monitor);
    table.add(key, facts, nodes);
  };
  for_each(add, monitor);
  is_loaded_ = true;
}

}  // namespace pencil::tactics
