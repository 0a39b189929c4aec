// Implements the removal of reversible moves, and the table of distinct trees.
#include "search/misere/reduced_tree_store.hpp"

#include <algorithm>

#include "core/text/bytes.hpp"

namespace pencil::search {

namespace {

// This includes the tree's entry in the hash table.
constexpr std::size_t kTreeBytes = sizeof(ReducedTree) + 64;

bool has_option(const ReducedTree& tree, const ReducedTree& option) {
  return std::ranges::binary_search(tree.options, &option, by_hash);
}

bool has_lost_option(const std::vector<const ReducedTree*>& options) {
  return std::ranges::any_of(options, &ReducedTree::is_lost);
}

// Conway's rule for reversible moves in misère play ("On Numbers and Games", chapter 12). A game
// equals a simpler one if it has all of that one's options, and each of its other options has a
// move to the simpler one. If the simpler game has no moves, the larger must also be a win for the
// player to move.
bool plays_as(const std::vector<const ReducedTree*>& options, const ReducedTree& simpler) {
  if (simpler.options.empty() && !has_lost_option(options)) return false;
  return std::ranges::includes(options, simpler.options, by_hash) &&
         std::ranges::all_of(options, [&](const ReducedTree* option) {
           return has_option(simpler, *option) || has_option(*option, simpler);
         });
}

std::size_t write_tree(const ReducedTree& tree,
                       std::unordered_map<const ReducedTree*, std::size_t>& places,
                       std::string& bytes) {
  if (const auto known = places.find(&tree); known != places.end()) return known->second;
  std::string options;
  for (const ReducedTree* option : tree.options)
    put_number(write_tree(*option, places, bytes), options);
  put_text(options, bytes);
  return places.emplace(&tree, places.size()).first->second;
}

}  // namespace

const ReducedTree& ReducedTreeStore::reduce(std::vector<const ReducedTree*>& options) {
  std::ranges::sort(options, by_hash);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  if (options.empty()) return zero();
  // The tallest option is too tall to be an option of the simpler game, so it must have a move to
  // that game. Its options are therefore the only candidates.
  for (const ReducedTree* simpler : std::ranges::max(options, {}, &ReducedTree::height)->options) {
    if (plays_as(options, *simpler)) return *simpler;
  }
  return intern(options);
}

const ReducedTree& ReducedTreeStore::intern(const std::vector<const ReducedTree*>& options) {
  std::vector<detail::WideHash> hashes;
  hashes.reserve(options.size());
  int height = 0;
  for (const ReducedTree* option : options) {
    hashes.push_back(option->hash);
    height = std::max(height, option->height + 1);
  }
  const auto hash = detail::wide_hash(hashes.data(), hashes.size() * sizeof(detail::WideHash));
  const std::scoped_lock lock(mutex_);
  if (const auto known = trees_.find(hash); known != trees_.end()) return known->second;
  memory_ += kTreeBytes + options.size() * sizeof(void*);
  return trees_[hash] = {hash, options, height, !options.empty() && !has_lost_option(options)};
}

const ReducedTree& ReducedTreeStore::find(const detail::WideHash& hash) const {
  const std::scoped_lock lock(mutex_);
  return trees_.at(hash);
}

std::string ReducedTreeStore::write(const std::vector<const ReducedTree*>& trees) {
  std::unordered_map<const ReducedTree*, std::size_t> places;
  std::string bytes;
  for (const ReducedTree* tree : trees) write_tree(*tree, places, bytes);
  return bytes;
}

std::string ReducedTreeStore::write_all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<const ReducedTree*> all;
  all.reserve(trees_.size());
  for (const auto& [hash, tree] : trees_) all.push_back(&tree);
  return write(all);
}

void ReducedTreeStore::read(std::string_view bytes) {
  std::vector<const ReducedTree*> trees;
  for (ByteReader reader(bytes); !reader.done();) {
    std::vector<const ReducedTree*> options;
    for (ByteReader places(reader.text()); !places.done();)
      options.push_back(trees.at(places.number()));
    trees.push_back(&reduce(options));
  }
}

}  // namespace pencil::search
