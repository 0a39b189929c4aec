// Normal play, as CoupleSearch sees it. An option is a sum of parts, whose nimbers add.
#pragma once

#include <memory>
#include <string>

#include "games/tactics/bitboard/option_lister.hpp"

namespace pencil::tactics {

class NormalPlay {
 public:
  static constexpr const char* kNimberName = "nimber";

  using Node = GraphPart;
  using Options = GraphOptions;
  using Part = GraphPart;

  NormalPlay(const GraphRules& rules, const SearchWeights& weights)
      : rules_(rules), lister_(make_option_lister(rules, weights)) {}

  void split(const Graph& graph, Options& options) { lister_->split(graph, options); }
  void list(const Node& node, Options& options) { lister_->list(node.graph, options); }
  static const Node& node_of(const Part& part, const Options& /*options*/) { return part; }

  // The second player answers each move with its image, and so moves last.
  static bool is_lost(const Part& part) { return part.is_mirrored; }
  static bool likely_has_nimber(const Part& /*part*/, Nimber /*nimber*/) { return false; }

  // These write a node, and one of its moves, for a certificate.
  [[nodiscard]] std::string print(const Node& node, const auto& /*name_tree*/) const {
    return GraphPrinter(node.graph, rules_).board();
  }
  [[nodiscard]] std::string print_move(const Node& node, const Options& options, std::size_t option,
                                       const auto& /*name_tree*/) const {
    return GraphPrinter(node.graph, rules_).move(options.moves[option]);
  }

 private:
  GraphRules rules_;
  std::unique_ptr<OptionLister> lister_;
};

}  // namespace pencil::tactics
