// Implements the sum of two trees.
#include "search/misere/tree_adder.hpp"

#include <algorithm>
#include <vector>

namespace pencil::search {

const ReducedTree& TreeAdder::sum(const ReducedTree& left, const ReducedTree& right) {
  if (left.options.empty()) return right;
  if (right.options.empty()) return left;
  const Pair pair = std::minmax(&left, &right, by_hash);
  if (const auto known = sums_.find(pair); known != sums_.end()) return *known->second;
  std::vector<const ReducedTree*> options;
  options.reserve(left.options.size() + right.options.size());
  for (const ReducedTree* option : left.options) options.push_back(&sum(*option, right));
  for (const ReducedTree* option : right.options) options.push_back(&sum(left, *option));
  return *sums_.emplace(pair, &store_.reduce(options)).first->second;
}

// Two spare moves cancel. The winner answers one with the other, and if all other moves run out
// first, takes one and leaves the last move to the loser. So a tree equals its sum with a spare
// move, plus another.
std::pair<const ReducedTree*, bool> TreeAdder::without_spare_move(const ReducedTree& tree) {
  const ReducedTree& other = sum(tree, store_.one());
  return other.height < tree.height ? std::pair(&other, true) : std::pair(&tree, false);
}

}  // namespace pencil::search
