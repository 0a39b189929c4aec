// Implements the tree of a land.
#include "games/sprouts/misere/reduced_tree_builder.hpp"

#include <vector>

#include "core/text/bytes.hpp"

namespace pencil::sprouts {

namespace {
// The approximate size of one entry in the cache.
constexpr std::size_t kLandBytes = 112;
}  // namespace

ReducedTreeBuilder::ReducedTreeBuilder(ReducedTreeStore& store, std::size_t memory)
    : store_(store), memory_(memory / 4 * 3), expander_(memory / 4) {}

const ReducedTree& ReducedTreeBuilder::tree_of(Key land, detail::LimitMonitor& monitor) {
  if (const auto known = lands_.find(bytes_of(land)); known != lands_.end()) return *known->second;
  monitor.add_nodes(1);
  if (lands_.size() % 256 == 255) monitor.check();
  Sums moves;
  expander_.expand(
      land, moves, [] { return false; }, monitor);
  std::vector<const ReducedTree*> options;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    const ReducedTree* left = &store_.zero();
    for (const Sums::Part& part : moves[move])
      left = &adder_.sum(*left, tree_of(moves.key(part), monitor));
    options.push_back(left);
  }
  const ReducedTree& tree = store_.reduce(options);
  lands_.emplace(bytes_of(land), &tree);
  return tree;
}

std::string ReducedTreeBuilder::save_lands() const {
  std::string saved;
  for (const auto& [land, tree] : lands_) {
    put_text(land, saved);
    for (const std::uint64_t word : tree->hash) put_number(word, saved);
  }
  return saved;
}

void ReducedTreeBuilder::restore_lands(std::string_view saved) {
  for (ByteReader reader(saved); !reader.done() && lands_.size() * kLandBytes < memory_;) {
    const std::string_view land = reader.text();
    lands_.emplace(land, &store_.find({reader.number(), reader.number()}));
  }
}

void ReducedTreeBuilder::drop_caches_if_full() {
  if (lands_.size() * kLandBytes + adder_.memory() <= memory_) return;
  lands_.clear();
  adder_.clear();
}

}  // namespace pencil::sprouts
