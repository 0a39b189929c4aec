// Implements the selection, expansion, evaluation and backup of MCTS. When the tree fills its
// memory, playouts continue without adding nodes.
#include "search/players/mcts.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <tuple>

namespace pencil::search {

namespace {

using detail::Explorer;
using detail::Rewards;

constexpr float kUctExploration = 0.7;
constexpr float kPuctExploration = 1.0;
// With an evaluator, an unvisited move gets its parent's value less this (first-play urgency).
constexpr float kFirstPlayReduction = 0.1;

struct TreeNode {
  std::uint32_t first_child = 0;  // 0 until it has children.
  std::uint32_t visits = 0;
  float total = 0;  // The sum of the rewards of the seat that moves into this node.
  float prior = 0;
};

class MonteCarloTree {
 public:
  MonteCarloTree(Explorer& explorer, const MctsSettings& settings, Random& random)
      : explorer_(explorer), settings_(settings), random_(random), nodes_(1) {}

  MctsResult run(detail::LimitMonitor& monitor) {
    const std::size_t moves = explorer_.look().steps;
    expand(nodes_[0], moves);
    if (settings_.noise > 0) add_noise(moves);
    std::uint64_t done = 0;
    try {
      for (; done < std::min<std::uint64_t>(settings_.playouts, UINT32_MAX); ++done) {
        monitor.check();
        visit(nodes_[0], monitor);
        ++nodes_[0].visits;
        monitor.add_nodes(1);
      }
    } catch (const detail::Stopped&) {
      for (; depth_ > 0; --depth_) explorer_.back();
    }
    MctsResult result{{}, 0, 0, done};
    const auto rank = [&](std::size_t move) {
      return std::tuple(nodes_[1 + move].visits, nodes_[1 + move].total, nodes_[1 + move].prior);
    };
    for (std::size_t move = 0; move < moves; ++move) {
      result.visits.push_back(nodes_[1 + move].visits);
      if (rank(move) > rank(result.best)) result.best = move;
    }
    const TreeNode& best = nodes_[1 + result.best];
    result.score = best.visits > 0 ? best.total / static_cast<float>(best.visits) : 0.5F;
    return result;
  }

 private:
  // Without an evaluator the priors are random, and only decide the order of first visits.
  Rewards expand(TreeNode& node, std::size_t steps) {
    priors_.resize(steps);
    float share = 0;
    if (settings_.evaluator != nullptr && explorer_.look().phase == Phase::move) {
      share = settings_.evaluator->evaluate(explorer_, priors_);
    } else {
      for (float& prior : priors_) prior = static_cast<float>(random_.unit());
    }
    if (nodes_.size() == 1 || (nodes_.size() + steps) * sizeof(TreeNode) <
                                  std::min<std::uint64_t>(settings_.memory, 1ULL << 35U)) {
      node.first_child = static_cast<std::uint32_t>(nodes_.size());
      for (const float prior : priors_) nodes_.push_back({.prior = prior});
    }
    return detail::rewards_for(explorer_.mover(), share, explorer_.seats());
  }

  // The cube of an exponential variate puts most of the noise on a few moves, as Dirichlet noise
  // does.
  void add_noise(std::size_t moves) {
    float sum = 0;
    for (float& draw : priors_)
      sum += draw = std::pow(static_cast<float>(-std::log(1 - random_.unit())), 3.0F) + 1e-9F;
    for (std::size_t move = 0; move < moves; ++move) {
      nodes_[1 + move].prior += settings_.noise * (priors_[move] / sum - nodes_[1 + move].prior);
    }
  }

  Rewards visit(TreeNode& node, detail::LimitMonitor& monitor) {
    if (node.first_child == 0 && settings_.evaluator == nullptr && node.visits == 0)
      return explorer_.playout(random_);
    const Explorer::Successors successors = explorer_.look();
    if (successors.phase == Phase::over) return explorer_.rewards();
    if (node.first_child == 0) {
      const Rewards estimate = expand(node, successors.steps);
      if (settings_.evaluator != nullptr && successors.phase == Phase::move) return estimate;
      if (node.first_child == 0) return explorer_.playout(random_);
    }
    const std::size_t step = successors.phase == Phase::chance ? explorer_.draw(random_)
                                                               : select(node, successors.steps);
    const int mover = explorer_.mover();
    TreeNode& child = nodes_[node.first_child + step];
    explorer_.go(step);
    ++depth_;
    if (successors.steps > 1000) monitor.check();
    const Rewards rewards = visit(child, monitor);
    --depth_;
    explorer_.back();
    ++child.visits;
    child.total += rewards[mover];
    return rewards;
  }

  [[nodiscard]] std::size_t select(const TreeNode& node, std::size_t moves) const {
    const auto children = nodes_.begin() + node.first_child;
    float total = 0.5;
    float visits = 1;
    std::for_each_n(children, moves, [&](const TreeNode& child) {
      total += child.total;
      visits += static_cast<float>(child.visits);
    });
    const bool has_evaluator = settings_.evaluator != nullptr;
    const float exploration = has_evaluator ? kPuctExploration * std::sqrt(visits)
                                            : kUctExploration * std::sqrt(std::log(visits));
    std::size_t best = 0;
    std::size_t move = 0;
    float highest = -1;
    std::for_each_n(children, moves, [&](const TreeNode& child) {
      const auto tries = static_cast<float>(child.visits);
      const float mean =
          child.visits > 0 ? child.total / tries : total / visits - kFirstPlayReduction;
      const float bound = has_evaluator ? mean + exploration * child.prior / (1 + tries)
                                        : (child.visits > 0 ? mean + exploration / std::sqrt(tries)
                                                            : 100 + child.prior);
      if (bound > highest) std::tie(highest, best) = std::pair(bound, move);
      ++move;
    });
    return best;
  }

  Explorer& explorer_;
  const MctsSettings& settings_;
  Random& random_;
  std::deque<TreeNode> nodes_;
  std::vector<float> priors_;
  int depth_ = 0;
};

}  // namespace

MctsResult run_mcts(Explorer& explorer, const MctsSettings& settings, Random& random,
                    detail::LimitMonitor& monitor) {
  return MonteCarloTree(explorer, settings, random).run(monitor);
}

}  // namespace pencil::search
