// Implements Conway's simplification of misère games, their sums, and the tree of a small part.
#include "check/common/canonical_trees.hpp"

#include <algorithm>

namespace pencil::check {

CanonicalTrees::CanonicalTrees(Budget& budget)
    : budget_(budget),
      trees_{{{}, 0, false}, {{kNoMoves}, 1, true}},
      by_options_{{{}, kNoMoves}, {{kNoMoves}, kOneMove}} {}

bool CanonicalTrees::has_option(Tree tree, Tree option) const {
  return std::ranges::binary_search(options(tree), option);
}

CanonicalTrees::Tree CanonicalTrees::with_options(std::vector<Tree> given, StepContext& context) {
  std::ranges::sort(given);
  given.erase(std::unique(given.begin(), given.end()), given.end());
  context.spend(16 + given.size());
  if (const auto known = by_options_.find(given); known != by_options_.end()) return known->second;
  budget_.take(256 + 2 * given.size() * sizeof(Tree));

  const bool is_won = std::ranges::any_of(given, [&](Tree one) { return trees_[one].is_lost; });
  int tallest = 0;
  for (const Tree option : given) {
    tallest = std::max(tallest, height(option));
    for (const Tree simpler : options(option)) {
      context.spend(given.size());
      const auto is_answered = [&](Tree other) {
        return has_option(simpler, other) || has_option(other, simpler);
      };
      if (std::ranges::includes(given, options(simpler)) &&
          std::ranges::all_of(given, is_answered) && (simpler != kNoMoves || is_won))
        return by_options_[given] = simpler;
    }
  }
  require(tallest < 100, "a tree is more than 100 moves tall");
  trees_.push_back({given, tallest + 1, !is_won});
  return by_options_[given] = trees_.size() - 1;
}

CanonicalTrees::Tree CanonicalTrees::sum(Tree left, Tree right, StepContext& context) {
  if (left > right) std::swap(left, right);
  if (left == kNoMoves) return right;
  context.spend(16);
  if (const auto known = sums_.find({left, right}); known != sums_.end()) return known->second;
  std::vector<Tree> made;
  // The options are copied, because `sum` may add trees and move the originals.
  for (const Tree option : std::vector(options(left))) made.push_back(sum(option, right, context));
  for (const Tree option : std::vector(options(right))) made.push_back(sum(left, option, context));
  budget_.take(64);
  const Tree tree = with_options(made, context);
  return sums_[{left, right}] = tree;
}

CanonicalTrees::Tree CanonicalTrees::of_part(const Part& part, const ImpartialGame& game,
                                             StepContext& context) {
  if (const auto known = spellings_.find(part); known != spellings_.end()) return known->second;
  budget_.take(96 + part.size());
  const std::uint64_t fingerprint = game.fingerprint(part);
  for (auto [at, end] = parts_.equal_range(fingerprint); at != end; ++at) {
    if (game.same(at->second.first, part, context)) return spellings_[part] = at->second.second;
  }
  std::vector<Tree> made;
  game.any_option(part, context, [&](const Sum& left) {
    Tree all = kNoMoves;
    for (const Part& one : left) all = sum(all, of_part(one, game, context), context);
    made.push_back(all);
    return false;
  });
  budget_.take(128 + part.size());
  const Tree tree = with_options(made, context);
  parts_.emplace(fingerprint, std::pair(part, tree));
  return spellings_[part] = tree;
}

bool CanonicalTrees::take_out_spare_moves(std::vector<Tree>& trees, StepContext& context) {
  bool is_odd = false;
  for (Tree& tree : trees) {
    const std::optional<Tree> known = trees_[tree].with_spare_move;
    const Tree other = known ? *known : sum(tree, kOneMove, context);
    trees_[tree].with_spare_move = other;
    if (height(other) < height(tree)) tree = other, is_odd = !is_odd;
  }
  std::erase(trees, kNoMoves);
  return is_odd;
}

void CanonicalTrees::define(WordReader& cited, StepContext& context) {
  std::vector<Tree> given;
  while (!cited.done()) given.push_back(defined(context.earlier(cited)));
  budget_.take(64);
  const Tree tree = with_options(given, context);
  defined_[context.step()] = tree;
}

CanonicalTrees::Tree CanonicalTrees::defined(Step step) const {
  const auto found = defined_.find(step);
  require(found != defined_.end(), "it cites a step that is no earlier tree");
  return found->second;
}

CanonicalTrees::Tree CanonicalTrees::named(std::string_view name) const {
  require(name.starts_with('#'), "a tree's name starts with #");
  return defined(read_number(name.substr(1), 1, 2'000'000'000));
}

std::string CanonicalTrees::name_of(Tree tree) const {
  const auto step = std::ranges::find(defined_, tree, [](auto pair) { return pair.second; });
  return step == defined_.end() ? "#?" : '#' + std::to_string(step->first);
}

}  // namespace pencil::check
