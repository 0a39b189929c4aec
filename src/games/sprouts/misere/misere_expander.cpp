// Implements the keys and the moves of a misère position.
#include "games/sprouts/misere/misere_expander.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/text/bytes.hpp"
#include "games/sprouts/notation/notation.hpp"

namespace pencil::sprouts {

namespace {

// These weights order moves and prove nothing.
constexpr float kEffortPerHeight = 0.2F;
constexpr float kEffortPerDoubledOptions = 0.8F;
// Every land except the hardest adds this share of its effort.
constexpr float kLesserLandShare = 0.35F;

// Visits the trees and the lands of a key, and returns whether it has a spare move.
template <class OnTree, class OnLand>
bool read_misere_key(Key key, OnTree on_tree, OnLand on_land) {
  ByteReader reader(bytes_of(key));
  const bool has_spare_move = reader.number() != 0;
  for (std::uint64_t trees = reader.number(); trees > 0; --trees) {
    detail::WideHash hash;
    std::memcpy(hash.data(), reader.take(sizeof hash).data(), sizeof hash);
    on_tree(hash);
  }
  while (!reader.done()) on_land(key_of(reader.text()));
  return has_spare_move;
}

}  // namespace

MisereExpander::MisereExpander(ReducedTreeStore& store, std::size_t memory)
    : store_(store), memory_(memory), builder_(store, memory / 2), expander_(memory / 4) {}

void MisereExpander::combine(const Sums& lands, Sums& sums) {
  detail::LimitMonitor monitor;
  builder_.drop_caches_if_full();
  expander_.clear_cache_if_full();
  after_ = {};
  add(lands, after_, monitor);
  write(after_, sums);
}

void MisereExpander::expand(Key key, Sums& options, const std::function<bool()>& enough,
                            detail::LimitMonitor& monitor) {
  if (store_.memory() > memory_) throw detail::Stopped(Stop::memory);
  builder_.drop_caches_if_full();
  read(key, before_);
  const auto add_option = [&] {
    write(after_, options);
    return enough();
  };
  if (before_.has_spare_move) {
    after_ = before_;
    after_.has_spare_move = false;
    if (add_option()) return;
  } else if (before_.trees.empty() && before_.lands.empty()) {
    options.end_sum();
    enough();
  }
  for (std::size_t at = 0; at < before_.trees.size(); ++at) {
    if (at > 0 && before_.trees[at] == before_.trees[at - 1]) continue;  // It has the same moves.
    for (const ReducedTree* option : before_.trees[at]->options) {
      after_ = before_;
      after_.trees.erase(after_.trees.begin() + at);
      add(*option, after_);
      if (add_option()) return;
    }
  }
  bool is_done = false;
  for (std::size_t at = 0; at < before_.lands.size() && !is_done; ++at) {
    if (at > 0 && std::ranges::equal(before_.lands[at].key, before_.lands[at - 1].key)) continue;
    const auto take_move = [&] {
      after_ = before_;
      after_.lands.erase(after_.lands.begin() + at);
      add(land_options_, after_, monitor);
      is_done = add_option();
      land_options_.clear();
      return is_done;
    };
    land_options_.clear();
    expander_.expand(before_.lands[at].key, land_options_, std::ref(take_move), monitor);
  }
}

std::string MisereExpander::introduce(Key key) {
  read(key, before_);
  return ReducedTreeStore::write(before_.trees);
}

void MisereExpander::read(Key key, MiserePosition& position) {
  expander_.clear_cache_if_full();
  position.trees.clear();
  position.lands.clear();
  position.has_spare_move = read_misere_key(
      key, [&](const detail::WideHash& hash) { position.trees.push_back(&store_.find(hash)); },
      [&](Key land) {
        position.lands.push_back({land, expander_.effort(land)});
      });
}

void MisereExpander::add(const ReducedTree& tree, MiserePosition& position) {
  const auto [rest, has_spare_move] = builder_.adder().without_spare_move(tree);
  position.has_spare_move ^= has_spare_move;
  if (!rest->options.empty()) position.trees.push_back(rest);
}

void MisereExpander::add(const Sums& lands, MiserePosition& position,
                         detail::LimitMonitor& monitor) {
  for (const Sums::Part& part : lands[0]) {
    const Key land = lands.key(part);
    if (expander_.lives(land) <= kMaxTreeLives) {
      add(builder_.tree_of(land, monitor), position);
    } else {
      position.lands.push_back({land, part.effort});
    }
  }
}

void MisereExpander::write(MiserePosition& position, Sums& sums) {
  std::ranges::sort(position.trees, search::by_hash);
  std::ranges::sort(position.lands, [](const LargeLand& left, const LargeLand& right) {
    return bytes_of(left.key) < bytes_of(right.key);
  });
  key_.clear();
  put_number(position.has_spare_move ? 1 : 0, key_);
  put_number(position.trees.size(), key_);
  float effort = 0;
  for (const ReducedTree* tree : position.trees) {
    key_.append(reinterpret_cast<const char*>(tree->hash.data()), sizeof tree->hash);
    effort += kEffortPerHeight * static_cast<float>(tree->height) +
              kEffortPerDoubledOptions * std::log2(static_cast<float>(tree->options.size()));
  }
  float largest_effort = 0;
  for (const LargeLand& land : position.lands) {
    put_text(bytes_of(land.key), key_);
    effort += land.effort * kLesserLandShare;
    largest_effort = std::max(largest_effort, land.effort);
  }
  effort += largest_effort * (1 - kLesserLandShare);
  std::memcpy(sums.start_part(key_.size()), key_.data(), key_.size());
  sums.add_part(key_.size(), effort);
  sums.end_sum();
}

std::string print_misere_key(
    Key key, const std::function<std::string(const detail::WideHash&)>& print_tree) {
  std::vector<std::string> trees;
  std::vector<std::string> terms;
  const bool has_spare_move = read_misere_key(
      key, [&](const detail::WideHash& hash) { trees.push_back(print_tree(hash)); },
      [&](Key land) { terms.push_back(print_land(land)); });
  terms.insert(terms.end(), trees.begin(), trees.end());
  if (has_spare_move) terms.emplace_back("22.");
  std::string text;
  for (const std::string& term : terms) {
    if (term.empty()) return {};
    text += (text.empty() ? "" : "+") + term;
  }
  return text.empty() ? "!" : text;
}

}  // namespace pencil::sprouts
