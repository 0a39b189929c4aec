// Misère play, as CoupleSearch sees it. Nimbers do not add, so a whole position is one node. Each
// small part is replaced by its reduced canonical tree, which lets many more positions merge.
//
// A position's misère nimber is the one Nim heap that makes it a loss (Conway, "On Numbers and
// Games", chapter 12). It is the least number that no option has, except that a finished
// game has 1. A spare move changes it by exclusive or with 1, so spare moves are an option's heap.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/tactics/bitboard/option_lister.hpp"
#include "pencil/result.hpp"
#include "search/misere/tree_adder.hpp"

namespace pencil::tactics {

class MiserePlay {
 public:
  static constexpr const char* kNimberName = "misère nimber";

  // A tree, with any spare move taken out of it.
  struct Term {
    const search::ReducedTree* tree;
    bool has_spare_move;
    bool is_empty;
    GraphKey key;
    int effort;
    Nimber normal_nimber;
    std::vector<const Term*> options;
  };

  // What the terms and large parts of a position add up to.
  struct Part {
    GraphKey key{};
    int effort = 0;
    std::uint16_t option = 0;
    std::uint8_t size = 0;  // The number of terms and large parts.
    // Its nimber in normal play, if its large parts are mirrored or in equal pairs. Otherwise their
    // keys make this a huge number.
    std::uint64_t normal_nimber = 0;
  };

  struct Node : Part {
    Graph large{};
    Part large_sum{};
    std::size_t term_count = 0;
    std::array<const Term*, kMaxSquares / 2> terms;
  };

  struct Options {
    std::vector<std::uint8_t> heaps;
    std::vector<Part> parts;
    const Node* parent = nullptr;
    GraphOptions large;  // The first options are the moves in large parts.
    // The others each replace a term of the parent's.
    std::vector<std::pair<std::size_t, const Term*>> replacements;
  };

  using NameTree = std::function<std::string(const search::ReducedTree&)>;

  // A part of up to `tree_squares` squares is replaced by its tree. It throws detail::Stopped if
  // those would take more than `memory` bytes.
  MiserePlay(const GraphRules& rules, const SearchWeights& weights, search::ReducedTreeStore& store,
             int tree_squares, std::size_t memory);

  void split(const Graph& graph, Options& options);
  // The node must outlive the options.
  void list(const Node& node, Options& options);
  Node node_of(const Part& part, const Options& options);

  static bool is_lost(const Part& /*part*/) { return false; }
  // The strategy of normal play usually wins in misère play too, with a change near the end.
  static bool likely_has_nimber(const Part& part, Nimber nimber) {
    return part.normal_nimber == nimber;
  }

  [[nodiscard]] std::string print(const Node& node, const NameTree& name_tree) const;
  [[nodiscard]] std::string print_move(const Node& node, const Options& options, std::size_t option,
                                       const NameTree& name_tree) const;

 private:
  struct KeyHash {
    std::size_t operator()(const GraphKey& key) const { return key.low; }
  };

  static void add(const Term& term, Part& sum);
  void add(const GraphPart& part, Part& sum) const;
  void add_large_options(const Node& node, Options& options);
  static void finish(Options& options);

  const Term& term_of(const search::ReducedTree& tree);
  const Term& term_of(const GraphPart& part);
  const search::ReducedTree& tree_of(const GraphPart& part);

  GraphRules rules_;
  SearchWeights weights_;
  int tree_squares_;
  std::size_t memory_;
  std::unique_ptr<OptionLister> lister_;
  search::ReducedTreeStore& store_;
  search::TreeAdder adder_{store_};
  std::unordered_map<const search::ReducedTree*, Term> terms_;
  std::unordered_map<GraphKey, const Term*, KeyHash> small_parts_;
  Node nothing_{};
};

}  // namespace pencil::tactics
