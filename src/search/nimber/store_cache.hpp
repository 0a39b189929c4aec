// Connects the part table to the result store. A part's facts are loaded when it enters the table,
// and are stored if they were expensive to prove.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "pencil/store.hpp"
#include "search/nimber/records.hpp"

namespace pencil::search {

// The original work is unknown. This amount ranks a part above the cheapest facts in a collection.
constexpr std::uint32_t kWorkOfStoredResult = 4;

NimberFacts stored_facts(const StoredValue& stored);
// A stored result's witness is the part's cost, so that its node can be created without the game.
float stored_cost(const StoredValue& stored);

class StoreCache {
 public:
  // With a null section, it loads and stores nothing.
  explicit StoreCache(StoreSection* section)
      : section_(section),
        min_work_(section == nullptr ? std::numeric_limits<std::uint64_t>::max()
                                     : section->least_work()) {}

  [[nodiscard]] StoreSection* section() const { return section_; }

  void load(Node& node) const {
    if (section_ == nullptr) return;
    if (const auto found = section_->find(bytes_of(node.key())))
      node.learn(stored_facts(*found), kWorkOfStoredResult);
  }
  [[nodiscard]] std::optional<Nimber> nimber(Key key) const;

  [[nodiscard]] bool is_worth_storing(const Node& node) const {
    return node.work.load(std::memory_order_relaxed) >= min_work_;
  }
  void keep(const Node& node, std::uint64_t work) const;
  void keep(Key key, float cost, StoredValue stored, std::uint64_t work) const;

 private:
  StoreSection* section_;
  std::uint64_t min_work_;
};

}  // namespace pencil::search
