// Computes the proof numbers of couples and of sums, with heuristic initial values as in df-pn+.
#include "search/nimber/selection.hpp"

#include <algorithm>

#include "core/fast_math.hpp"
#include "core/peer_exchange.hpp"
#include "search/nimber/nimber_chances.hpp"
#include "search/nimber/peer_parts.hpp"

namespace pencil::search {

namespace {

// Virtual loss: a child looks more expensive by this fraction for each thread that is in it.
constexpr float kVirtualLoss = 0.3F;

constexpr ChildInfo kWon{{0, kInfinite}, {}, {}};
constexpr ChildInfo kLost{{kInfinite, 0}, {}, {}};

}  // namespace

// Two threads may both predict a part. They store the same value.
Prediction Selector::prediction_of(Node& node, bool is_needed) const {
  Prediction prediction = node.prediction.load(std::memory_order_relaxed);
  if (!prediction.is_made() && is_needed && predictor_ != nullptr) {
    prediction = predictor_->predict(node.key());
    node.prediction.store(prediction, std::memory_order_relaxed);
  }
  return prediction;
}

unsigned Selector::visitors(const Node& node) const {
  return node.threads.load(std::memory_order_relaxed) +
         (peers_ == nullptr ? 0 : peers_->visitors(mark_of(node)));
}

float Selector::cost_of(const Node& node) const {
  if (predictor_ == nullptr) return node.cost;
  const float effort = fast_log2(node.cost);
  const float excess = std::max(effort - weights_.large_effort, 0.0F);
  return fast_exp2(weights_.cost_power * (effort - excess) + weights_.large_cost_power * excess);
}

// Trying moves in order of cost over chance minimises the expected work to find one that wins
// (Simon and Kadane, "Optimal problem-solving search", 1975).
ProofNumbers Selector::factors_for(float loss_chance, float win_power, float loss_power) const {
  const auto factor = [&](float chance, float power) {
    return fast_exp2(-power * fast_log2(std::min(chance + weights_.least_chance, 1.0F)));
  };
  return {factor(1 - loss_chance, win_power), factor(loss_chance, loss_power)};
}

ChildInfo Selector::evaluate_open(Couple couple, NimberFacts facts, float cutoff) const {
  Node& node = table_->node(couple.part);
  if (!facts.in_window(couple.heap)) couple.heap = facts.lower_bound();
  if (const Ref moves = node.moves.load(std::memory_order_acquire); moves != kNoRef) {
    const ProofNumbers stored =
        table_->moves(moves).numbers_of(couple.heap).load(std::memory_order_relaxed);
    if (stored.win != 0) return {stored, couple, stored};
  }
  const float heaps =
      1 + weights_.loss_per_open_heap * static_cast<float>(couple.heap - facts.lower_bound());
  const float cost = cost_of(node);
  ProofNumbers numbers{cost * weights_.win_cost, cost * heaps};
  if (const Prediction prediction = prediction_of(node, numbers.loss < cutoff);
      prediction.is_made()) {
    const ProofNumbers factors = factors_for(chance_of(couple.heap, prediction, facts),
                                             weights_.win_chance, weights_.loss_chance);
    numbers = {numbers.win * factors.win, numbers.loss * factors.loss};
  }
  return {numbers, couple, numbers};
}

// By the Sprague-Grundy theorem, a solved part can be replaced by a heap, and heaps add by
// exclusive or. So when all parts except the hardest are solved, an option is a couple again.
ChildInfo Selector::evaluate_option(Option& option, Nimber heap, float cutoff) const {
  Couple couple{kNoRef, heap ^ option.heap};
  for (const Ref part : option.parts()) {
    const NimberFacts facts = table_->node(part).known();
    if (facts.solved()) {
      couple.heap ^= facts.lower_bound();
    } else if (couple.part == kNoRef) {
      couple.part = part;
    } else {
      return evaluate_sum(option, heap, cutoff);
    }
  }
  if (couple.part == kNoRef) return couple.heap == 0 ? kLost : kWon;
  return evaluate(couple, cutoff);
}

// All parts except one need their nimbers. Each is asked for its likeliest nimber, and the part for
// which that looks most expensive is left out. Without predictions, each is asked for its smallest
// nimber, and the first is left out.
ChildInfo Selector::evaluate_sum(Option& option, Nimber heap, float cutoff) const {
  const bool is_guided = predictor_ != nullptr &&
                         cost_of(table_->node(option.parts()[0])) * weights_.split_loss < cutoff;
  Nimber wanted = heap ^ option.heap;
  NimberChances sum;
  ChildInfo hardest;
  ChildInfo side;
  float side_work = 0;
  for (const Ref part : option.parts()) {
    Node& node = table_->node(part);
    const NimberFacts facts = node.known();
    if (facts.solved()) {
      wanted ^= facts.lower_bound();
      continue;
    }
    Nimber asked = facts.lower_bound();
    if (is_guided) {
      const NimberChances chances(prediction_of(node, true), facts);
      sum.add(chances);
      asked = std::max(asked, chances.likeliest());
    }
    ChildInfo question = evaluate_open({part, asked}, facts, 0);
    if (hardest.next.part == kNoRef || (is_guided && question.numbers.loss > hardest.numbers.loss))
      std::swap(question, hardest);
    if (question.next.part == kNoRef) continue;
    side = question;
    side_work += weights_.side_part * side.numbers.loss;
  }
  // Another thread may have solved a part since the caller looked.
  if (side.next.part == kNoRef) return evaluate_option(option, heap, cutoff);
  const float cost = cost_of(table_->node(hardest.next.part));
  const ProofNumbers factors =
      is_guided ? factors_for(sum.of(wanted), weights_.win_chance, weights_.loss_chance)
                : ProofNumbers{1, 1};
  return {{(cost * weights_.win_cost + side_work) * factors.win,
           (cost * weights_.split_loss + side_work) * factors.loss},
          side.next,
          side.numbers,
          weights_.side_part * factors.loss};
}

ChildInfo Selector::evaluate(Couple couple, float cutoff) const {
  const NimberFacts facts = table_->node(couple.part).known();
  if (facts.rules_out(couple.heap)) return kWon;
  return facts.solved() ? kLost : evaluate_open(couple, facts, cutoff);
}

Selection Selector::select(Couple couple) const {
  Node& node = table_->node(couple.part);
  MoveList& moves = table_->moves(node.moves.load(std::memory_order_acquire));
  Selection selection;
  float best_rank = kInfinite;
  float best_penalty = 1;
  float largest_win = 0;
  const auto consider = [&](const ChildInfo& child) {
    selection.numbers.win = std::min(selection.numbers.win, child.numbers.loss);
    selection.numbers.loss += child.numbers.win;
    largest_win = std::max(largest_win, child.numbers.win);
    if (child.next.part == kNoRef || child.numbers.loss >= selection.second_best) return;
    const auto threads =
        child.next.part == couple.part ? 0 : visitors(table_->node(child.next.part));
    const float penalty = 1 + kVirtualLoss * static_cast<float>(threads);
    const float rank = child.numbers.loss * penalty;
    selection.second_best = std::min(selection.second_best, std::max(rank, best_rank));
    if (rank >= best_rank) return;
    best_rank = rank;
    best_penalty = penalty;
    selection.best = child;
  };

  if (!table_->is_small())
    moves.for_each_part([&](Ref part) { __builtin_prefetch(&table_->node(part)); });
  for (Option* option = moves.begin(); option != moves.end(); option = option->next()) {
    consider(evaluate_option(*option, couple.heap, selection.second_best));
    if (selection.numbers.win == 0) {  // One move to a lost couple proves the win.
      node.rule_out(couple.heap);
      return {};
    }
  }
  for (Nimber heap = node.known().lower_bound(); heap < couple.heap; ++heap) {
    consider(evaluate({couple.part, heap}));
  }
  // The facts must be read after the move list, which omits an option only after the facts account
  // for it.
  if (node.known().decides(couple.heap)) return {};
  if (selection.best.next.part == kNoRef) {  // Every option is won for the opponent.
    node.solve(couple.heap);
    return {};
  }
  const float loss = largest_win + (selection.numbers.loss - largest_win) * weights_.open_option;
  if (predictor_ != nullptr) {
    selection.factors = factors_for(chance_of(couple.heap, prediction_of(node, true), node.known()),
                                    weights_.searched_win_chance, weights_.searched_loss_chance);
  }
  selection.numbers = {
      std::min(selection.numbers.win * selection.factors.win, detail::kMaxProofNumber),
      std::min(loss * selection.factors.loss, detail::kMaxProofNumber)};
  selection.second_best = selection.second_best / best_penalty * weights_.patience;
  return selection;
}

OpenChildren Selector::count_open(Couple couple) const {
  const Node& node = table_->node(couple.part);
  MoveList& moves = table_->moves(node.moves);
  OpenChildren children;
  for (Option* option = moves.begin(); option != moves.end(); option = option->next())
    ++(evaluate_option(*option, couple.heap, 0).next.part == kNoRef ? children.settled
                                                                    : children.open);
  for (Nimber heap = 0; heap < couple.heap; ++heap)
    ++(node.known().decides(heap) ? children.settled : children.open);
  return children;
}

ProofNumbers thresholds_for_best(const Selection& selection, ProofNumbers thresholds) {
  const ChildInfo& best = selection.best;
  const ProofNumbers slack{
      (thresholds.loss - selection.numbers.loss) / selection.factors.loss,
      std::min(thresholds.win / selection.factors.win, selection.second_best) - best.numbers.loss};
  return detail::child_thresholds(best.next_numbers, slack, best.side_weight);
}

}  // namespace pencil::search
