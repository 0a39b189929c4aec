// Keeps the bitboard search's most expensive facts in a store, and loads them into its table. Their
// layout is a stored format: see docs/store.md.
#pragma once

#include <cstdint>
#include <functional>

#include "games/tactics/bitboard/fact_table.hpp"
#include "pencil/store.hpp"

namespace pencil::tactics {

class StoredFacts {
 public:
  // With a null store, it keeps and loads nothing.
  explicit StoredFacts(ResultStore* store)
      : section_(store == nullptr ? nullptr : &store->section({"graphs"})) {}

  void keep(const GraphKey& key, Facts facts, std::uint64_t nodes) const {
    if (section_ != nullptr && nodes >= kMinNodes) write(key, facts, nodes);
  }
  using Visit = std::function<void(const GraphKey&, Facts, std::uint64_t nodes)>;
  void for_each(const Visit& visit, detail::LimitMonitor& monitor) const;
  // Only the first call loads anything.
  void load(FactTable& table, detail::LimitMonitor& monitor);

 private:
  // A node takes a microsecond, so smaller facts would come faster than a store can write them.
  static constexpr std::uint64_t kMinNodes = 2048;

  void write(const GraphKey& key, Facts facts, std::uint64_t nodes) const;

  StoreSection* section_;
  bool is_loaded_ = false;
};

}  // namespace pencil::tactics
