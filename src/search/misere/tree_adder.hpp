// Adds reduced canonical trees, by memoised recursion over their moves. Each thread has its own
// adder. The trees are in the shared store, so clearing its cache loses only time.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <utility>

#include "search/misere/reduced_tree_store.hpp"

namespace pencil::search {

class TreeAdder {
 public:
  explicit TreeAdder(ReducedTreeStore& store) : store_(store) {}

  const ReducedTree& sum(const ReducedTree& left, const ReducedTree& right);
  // A spare move is the game of one move. Returns the shortest tree that equals this one, either
  // alone or with a spare move, and whether it needs that move.
  std::pair<const ReducedTree*, bool> without_spare_move(const ReducedTree& tree);

  [[nodiscard]] std::size_t memory() const { return sums_.size() * kSumBytes; }
  // Must not be called while a sum is being built.
  void clear() { sums_.clear(); }

 private:
  static constexpr std::size_t kSumBytes = 56;

  using Pair = std::pair<const ReducedTree*, const ReducedTree*>;
  struct Hash {
    std::size_t operator()(Pair pair) const { return pair.first->hash[0] ^ pair.second->hash[1]; }
  };

  ReducedTreeStore& store_;
  std::unordered_map<Pair, const ReducedTree*, Hash> sums_;
};

}  // namespace pencil::search
