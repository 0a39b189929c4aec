// Computes the reduced canonical trees of small lands, by memoised recursion over all
// their moves. Each thread has its own builder. The trees are in the shared store, so clearing a
// builder's caches loses only time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>

#include "games/sprouts/moves/land_expander.hpp"
#include "search/misere/tree_adder.hpp"

namespace pencil::sprouts {

using search::ReducedTree;
using search::ReducedTreeStore;

class ReducedTreeBuilder {
 public:
  ReducedTreeBuilder(ReducedTreeStore& store, std::size_t memory);

  // Visits every position that can follow from the land, so the land must be small.
  const ReducedTree& tree_of(Key land, detail::LimitMonitor& monitor);
  search::TreeAdder& adder() { return adder_; }
  // Must not be called while a tree is being built.
  void drop_caches_if_full();
  // These write and read which tree each land has. The store must have the trees.
  [[nodiscard]] std::string save_lands() const;
  void restore_lands(std::string_view saved);

 private:
  struct Hash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view key) const {
      return detail::hash_bytes(key.data(), key.size());
    }
  };

  ReducedTreeStore& store_;
  std::size_t memory_;
  LandExpander expander_;
  std::unordered_map<std::string, const ReducedTree*, Hash, std::equal_to<>> lands_;
  search::TreeAdder adder_{store_};
};

}  // namespace pencil::sprouts
