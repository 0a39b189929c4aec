// Reduced canonical trees (Lemoine and Viennot, "Analysis of misère Sprouts game with reduced
// canonical trees", arXiv 0908.4407). A game's tree is its game tree without duplicate options or
// reversible moves, which is Conway's simplest form. It can replace the game in every misère sum,
// as a nimber can in normal play. The store holds each tree once, so equal trees have one address.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "pencil/detail/hash.hpp"

namespace pencil::search {

struct ReducedTree {
  // The hash of its options' hashes, which is the same in every process. Among 10^12 trees, the
  // chance that any two share these 128 bits is below 10^-14.
  detail::WideHash hash;
  std::vector<const ReducedTree*> options;  // Sorted by hash.
  int height;                               // The number of moves in its longest game.
  bool is_lost;  // Whether the player to move loses this game when it is played alone.
};

inline bool by_hash(const ReducedTree* left, const ReducedTree* right) {
  return left->hash < right->hash;
}

// Holds every tree that has been built, until it is destroyed. Any thread may use it.
class ReducedTreeStore {
 public:
  ReducedTreeStore() : zero_(&intern({})), one_(&intern({zero_})) {}

  // The game without moves, and the game of one move.
  [[nodiscard]] const ReducedTree& zero() const { return *zero_; }
  [[nodiscard]] const ReducedTree& one() const { return *one_; }

  // Returns the tree of a game with these options. It sorts `options` and removes duplicates.
  const ReducedTree& reduce(std::vector<const ReducedTree*>& options);
  [[nodiscard]] const ReducedTree& find(const detail::WideHash& hash) const;

  // Serialises trees with all their descendants, for the store of another process to read.
  static std::string write(const std::vector<const ReducedTree*>& trees);
  [[nodiscard]] std::string write_all() const;
  void read(std::string_view bytes);

  [[nodiscard]] std::size_t memory() const { return memory_; }

 private:
  struct FirstWord {
    std::size_t operator()(const detail::WideHash& hash) const { return hash[0]; }
  };

  const ReducedTree& intern(const std::vector<const ReducedTree*>& options);

  mutable std::mutex mutex_;
  std::unordered_map<detail::WideHash, ReducedTree, FirstWord> trees_;
  std::atomic<std::size_t> memory_{0};
  const ReducedTree* zero_;
  const ReducedTree* one_;
};

}  // namespace pencil::search
