// The selection step of proof-number search on couples. One pass over a couple's children either
// proves its outcome and records that, or gives its proof numbers and its most-proving child.
//
// A couple is the sum of a part and a Nim heap (Lemoine and Viennot, "Nimbers are inevitable",
// arXiv 1011.5841). The player to move loses it exactly when the heap equals the part's nimber. Its
// children are each option of the part with the same heap, and the part with each smaller heap.
// Outcomes follow only from proved facts, and never from proof numbers.
#pragma once

#include <cstdint>

#include "search/nimber/part_table.hpp"
#include "search/nimber/selection_weights.hpp"

namespace pencil::search {

struct Couple {
  Ref part = kNoRef;
  Nimber heap = 0;
};

// The proof numbers of one child, and the couple to search in order to change them.
struct ChildInfo {
  ProofNumbers numbers;
  // The couple to search. Its part is kNoRef if the child is decided.
  Couple next;
  ProofNumbers next_numbers;
  // If this is not 0, the child is a sum of several unsolved parts, and `next` is a step toward the
  // nimber of one of the easier ones, called side parts. Either outcome of `next` is then progress,
  // and the child's numbers grow by this multiple of its loss number.
  float side_weight = 0;
};

struct Selection {
  ProofNumbers numbers{kInfinite, 0};
  ChildInfo best;  // `best.next.part` is kNoRef if the couple is decided.
  // How far the loss number of `best` may rise before another option is better.
  float second_best = kInfinite;
  // What the couple's own prediction has multiplied its numbers by.
  ProofNumbers factors{1, 1};
};

struct OpenChildren {
  std::uint32_t settled = 0;
  std::uint32_t open = 0;
};

class Selector {
 public:
  // The predictor may be null.
  Selector(const PartTable& table, const SelectionWeights& weights, Predictor* predictor)
      : table_(&table), weights_(weights), predictor_(predictor) {}

  // Parts that they have marked count as visited by a thread. It may be null.
  void use_peers(const detail::PeerExchange* peers) { peers_ = peers; }

  // Reads a couple's numbers from the table, or estimates them if it has not been searched.
  [[nodiscard]] ChildInfo evaluate(Couple couple) const { return evaluate(couple, kInfinite); }

  // The part must have its move list, and the heap must lie in the window of its facts.
  [[nodiscard]] Selection select(Couple couple) const;

  // Counts the options in the move list. It makes no predictions, and so does not alter the search.
  [[nodiscard]] OpenChildren count_open(Couple couple) const;

 private:
  // Predictions cost time, so a child gets one only if its loss number may be below `cutoff`.
  [[nodiscard]] ChildInfo evaluate(Couple couple, float cutoff) const;
  [[nodiscard]] ChildInfo evaluate_open(Couple couple, NimberFacts facts, float cutoff) const;
  [[nodiscard]] ChildInfo evaluate_option(Option& option, Nimber heap, float cutoff) const;
  [[nodiscard]] ChildInfo evaluate_sum(Option& option, Nimber heap, float cutoff) const;

  [[nodiscard]] Prediction prediction_of(Node& node, bool is_needed) const;
  [[nodiscard]] unsigned visitors(const Node& node) const;
  [[nodiscard]] float cost_of(const Node& node) const;
  [[nodiscard]] ProofNumbers factors_for(float loss_chance, float win_power,
                                         float loss_power) const;

  const PartTable* table_;
  SelectionWeights weights_;
  Predictor* predictor_;
  const detail::PeerExchange* peers_ = nullptr;
};

// The thresholds for searching `selection.best.next`, given those of its parent.
ProofNumbers thresholds_for_best(const Selection& selection, ProofNumbers thresholds);

}  // namespace pencil::search
