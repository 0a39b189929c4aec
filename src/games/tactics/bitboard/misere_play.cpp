// Builds the trees of small parts, and the keys of whole positions.
#include "games/tactics/bitboard/misere_play.hpp"

#include "pencil/detail/limit_monitor.hpp"

namespace pencil::tactics {

MiserePlay::MiserePlay(const GraphRules& rules, const SearchWeights& weights,
                       search::ReducedTreeStore& store, int tree_squares, std::size_t memory)
    : rules_(rules),
      weights_(weights),
      tree_squares_(tree_squares),
      memory_(memory),
      lister_(make_option_lister(rules, weights)),
      store_(store) {}

const MiserePlay::Term& MiserePlay::term_of(const search::ReducedTree& tree) {
  if (const auto known = terms_.find(&tree); known != terms_.end()) return known->second;
  const auto [rest, has_spare_move] = adder_.without_spare_move(tree);
  Term term{rest,
            has_spare_move,
            rest->options.empty(),
            {rest->hash[0], rest->hash[1]},
            weights_.tree * rest->height,
            0,
            {}};
  for (const search::ReducedTree* option : rest->options) term.options.push_back(&term_of(*option));
  const auto has_it = [&](const Term* option) {
    return (option->normal_nimber ^ (option->has_spare_move ? 1U : 0U)) == term.normal_nimber;
  };
  while (std::ranges::any_of(term.options, has_it)) ++term.normal_nimber;
  return terms_[&tree] = std::move(term);
}

const MiserePlay::Term& MiserePlay::term_of(const GraphPart& part) {
  constexpr std::size_t kBytesEach = 256;
  if (const auto known = small_parts_.find(part.key); known != small_parts_.end())
    return *known->second;
  if (store_.memory() + adder_.memory() + kBytesEach * (terms_.size() + small_parts_.size() / 4) >
      memory_)
    throw detail::Stopped(Stop::memory);
  const Term& term = term_of(tree_of(part));
  small_parts_.emplace(part.key, &term);
  return term;
}

const search::ReducedTree& MiserePlay::tree_of(const GraphPart& part) {
  GraphOptions options;
  lister_->list(part.graph, options);
  std::vector<const search::ReducedTree*> trees(options.heaps.size(), &store_.zero());
  for (const GraphPart& left : options.parts) {
    const Term& term = term_of(left);
    trees[left.option] = &adder_.sum(*trees[left.option], *term.tree);
    options.heaps[left.option] ^= term.has_spare_move ? 1 : 0;
  }
  for (std::size_t option = 0; option < trees.size(); ++option) {
    if (options.heaps[option] != 0) trees[option] = &adder_.sum(*trees[option], store_.one());
  }
  return store_.reduce(trees);
}

void MiserePlay::add(const Term& term, Part& sum) {
  if (term.is_empty) return;
  sum.key = sum.key + term.key;
  sum.effort += term.effort;
  sum.normal_nimber ^= term.normal_nimber;
  ++sum.size;
}

// A sum is far easier than one part with as many squares.
void MiserePlay::add(const GraphPart& part, Part& sum) const {
  sum.key = sum.key + part.key;
  sum.effort = std::max(sum.effort, part.effort) +
               weights_.side_part * std::min(sum.effort, part.effort) / 100;
  sum.normal_nimber ^= part.is_mirrored ? 0 : part.key.low;
  ++sum.size;
}

void MiserePlay::add_large_options(const Node& node, Options& options) {
  options.parent = &node;
  options.replacements.clear();
  options.heaps = options.large.heaps;
  options.parts.assign(options.heaps.size(), {});
  for (const GraphPart& part : options.large.parts) {
    if (part.size > tree_squares_) add(part, options.parts[part.option]);
  }
  for (const GraphPart& part : options.large.parts) {
    if (part.size > tree_squares_) continue;
    const Term& term = term_of(part);
    add(term, options.parts[part.option]);
    options.heaps[part.option] ^= term.has_spare_move ? 1 : 0;
  }
  for (Part& sum : options.parts) {
    sum.key = sum.key + node.key - node.large_sum.key;
    sum.effort += node.effort - node.large_sum.effort;
    sum.normal_nimber ^= node.normal_nimber ^ node.large_sum.normal_nimber;
    sum.size += node.term_count;
  }
}

// A finished game is no node. It counts as a heap of 1.
void MiserePlay::finish(Options& options) {
  for (std::size_t option = 0; option < options.parts.size(); ++option) {
    options.parts[option].option = static_cast<std::uint16_t>(option);
    options.heaps[option] ^= options.parts[option].size == 0 ? 1 : 0;
  }
  std::erase_if(options.parts, [](const Part& part) { return part.size == 0; });
}

void MiserePlay::split(const Graph& graph, Options& options) {
  lister_->split(graph, options.large);
  add_large_options(nothing_, options);
  finish(options);
}

void MiserePlay::list(const Node& node, Options& options) {
  lister_->list(node.large, options.large);
  add_large_options(node, options);
  for (std::size_t at = 0; at < node.term_count; ++at) {
    const Term& term = *node.terms[at];
    Part rest = node;
    rest.key = rest.key - term.key;
    rest.effort -= term.effort;
    rest.normal_nimber ^= term.normal_nimber;
    --rest.size;
    for (const Term* option : term.options) {
      add(*option, options.parts.emplace_back(rest));
      options.heaps.push_back(option->has_spare_move ? 1 : 0);
      options.replacements.emplace_back(at, option);
    }
  }
  finish(options);
}

MiserePlay::Node MiserePlay::node_of(const Part& part, const Options& options) {
  Node node = *options.parent;
  static_cast<Part&>(node) = part;
  const auto append = [&](const Term& term) {
    if (!term.is_empty) node.terms[node.term_count++] = &term;
  };
  if (const std::size_t moves = options.large.moves.size(); part.option >= moves) {
    const auto [at, term] = options.replacements[part.option - moves];
    node.terms[at] = node.terms[--node.term_count];
    append(*term);
    return node;
  }
  node.large = {};
  node.large_sum = {};
  for (const GraphPart& left : options.large.parts) {
    if (left.option != part.option) continue;
    if (left.size <= tree_squares_) {
      append(term_of(left));
    } else {
      node.large = {node.large.squares | left.graph.squares, node.large.loops | left.graph.loops};
      add(left, node.large_sum);
    }
  }
  return node;
}

std::string MiserePlay::print(const Node& node, const NameTree& name_tree) const {
  std::string text = node.large.squares != 0 ? GraphPrinter(node.large, rules_).board() : "";
  for (std::size_t at = 0; at < node.term_count; ++at)
    text += (text.empty() ? "" : "+") + name_tree(*node.terms[at]->tree);
  return text;
}

std::string MiserePlay::print_move(const Node& node, const Options& options, std::size_t option,
                                   const NameTree& name_tree) const {
  const std::size_t moves = options.large.moves.size();
  if (option < moves) return GraphPrinter(node.large, rules_).move(options.large.moves[option]);
  const auto [at, term] = options.replacements[option - moves];
  const Term& before = *node.terms[at];
  const auto place = std::ranges::find(before.options, term) - before.options.begin();
  return name_tree(*before.tree) + '-' + name_tree(*before.tree->options[place]);
}

}  // namespace pencil::tactics
