// The move generator that the nimber search uses in misère play (after Lemoine and Viennot, arXiv
// 0908.4407). Nimbers do not add in misère play, so a whole position is one part. It consists of
// the large lands, the reduced canonical trees of the small lands, and at most one spare move,
// which is a Nim heap of 1. The position without moves is given one move, to the empty sum. That
// makes it a game in normal play with the same winner.
//
// A key has a byte for the spare move, the number of trees, their hashes, and then each land's
// length and key.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "games/sprouts/misere/reduced_tree_builder.hpp"

namespace pencil::sprouts {

// A land with up to this many lives is replaced by its tree. Stored keys depend on this value.
constexpr int kMaxTreeLives = 11;

class MisereExpander final : public Expander {
 public:
  MisereExpander(ReducedTreeStore& store, std::size_t memory);

  // Combines the lands of the first sum of `lands` into one part, and appends that as a sum.
  void combine(const Sums& lands, Sums& sums);

  void expand(Key key, Sums& options, const std::function<bool()>& enough,
              detail::LimitMonitor& monitor) override;
  std::string introduce(Key key) override;
  std::string introduce_all() override { return store_.write_all(); }
  void meet(std::string_view introduction) override { store_.read(introduction); }
  std::string save_cache() override { return builder_.save_lands(); }
  void restore_cache(std::string_view saved) override { builder_.restore_lands(saved); }

 private:
  struct LargeLand {
    Key key;
    float effort;
  };
  struct MiserePosition {
    bool has_spare_move = false;
    std::vector<const ReducedTree*> trees;
    std::vector<LargeLand> lands;
  };

  void read(Key key, MiserePosition& position);
  void add(const ReducedTree& tree, MiserePosition& position);
  void add(const Sums& lands, MiserePosition& position, detail::LimitMonitor& monitor);
  void write(MiserePosition& position, Sums& sums);

  ReducedTreeStore& store_;
  std::size_t memory_;
  ReducedTreeBuilder builder_;
  LandExpander expander_;
  Sums land_options_;  // The lands that the current move in a large land leaves.
  MiserePosition before_;
  MiserePosition after_;
  std::string key_;
};

// Prints a key as its lands, its trees as `print_tree` gives them, and its spare move as the land
// `22.`. Returns an empty string if `print_tree` does for any tree.
std::string print_misere_key(Key key,
                             const std::function<std::string(const detail::WideHash&)>& print_tree);

}  // namespace pencil::sprouts
