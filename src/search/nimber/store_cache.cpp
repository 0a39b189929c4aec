// Converts between a node's facts and the values in a store.
#include "search/nimber/store_cache.hpp"

#include <utility>

#include "core/text/bytes.hpp"

namespace pencil::search {

NimberFacts stored_facts(const StoredValue& stored) {
  if (stored.value) return NimberFacts::exactly(*stored.value);
  NimberFacts facts;
  for (std::uint64_t rest = stored.excluded; rest != 0; rest &= rest - 1)
    facts = facts.without(std::countr_zero(rest));
  return facts;
}

float stored_cost(const StoredValue& stored) {
  return stored.witness.empty() ? 1 : ByteReader(stored.witness).real();
}

std::optional<Nimber> StoreCache::nimber(Key key) const {
  return section_ == nullptr ? std::nullopt
                             : section_->find(bytes_of(key)).value_or(StoredValue{}).value;
}

void StoreCache::keep(const Node& node, std::uint64_t work) const {
  const NimberFacts facts = node.known();
  StoredValue stored;
  if (facts.solved()) {
    stored.value = facts.lower_bound();
  } else {
    for (Nimber nimber = 0; nimber < StoredValue::kExcludable && facts.in_window(nimber); ++nimber)
      stored.excluded |= std::uint64_t{facts.rules_out(nimber)} << nimber;
  }
  keep(node.key(), node.cost, std::move(stored), work);
}

void StoreCache::keep(Key key, float cost, StoredValue stored, std::uint64_t work) const {
  if (section_ == nullptr) return;
  put_real(cost, stored.witness);
  section_->keep(bytes_of(key), stored, work);
}

}  // namespace pencil::search
