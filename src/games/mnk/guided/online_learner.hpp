// Fine-tunes a copy of the networks during one solve, on the positions that the solve has proved
// (Wu and others, "Game solving with online fine-tuning", 2023).
//
// It learns only the order of a position's moves: the winner's proved move should be the cheapest,
// and each reply should be as expensive as the work that it took. Learning the costs themselves
// makes the networks too hopeful, because the positions that get proved are the cheap ones.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "games/mnk/guided/proof_cost_search.hpp"
#include "games/mnk/net/net_optimiser.hpp"
#include "pencil/random.hpp"

namespace pencil::mnk {

struct ProvedSample {
  struct Label {
    int vertex;
    float share;  // The shares of a sample's moves sum to 1.
  };

  Graph graph;
  std::vector<Label> labels;
};

class OnlineLearner {
 public:
  explicit OnlineLearner(const CostNets& start) : nets_(std::make_unique<CostNets>(start)) {}

  [[nodiscard]] const CostNets& nets() const { return *nets_; }
  CostNets& nets() { return *nets_; }

  // Any thread may add a sample.
  void add(bool winner_to_move, ProvedSample sample);
  // Learns once from each sample, and drops it. No thread may be searching.
  void train();

 private:
  void learn(int net, const ProvedSample& sample);

  std::unique_ptr<CostNets> nets_;
  std::array<NetOptimiser, 2> optimisers_{NetOptimiser((*nets_)[0]), NetOptimiser((*nets_)[1])};
  std::mutex mutex_;
  std::array<std::vector<ProvedSample>, 2> samples_;
  Random random_{1};
};

// A ProofCostSearch that gives its proved positions to a learner, if there is one.
template <class Domain>
class LearningSearch final : public ProofCostSearch<Domain> {
 public:
  using Frame = typename Domain::Frame;

  LearningSearch(Domain& domain, CostTable& table, Round& round, OnlineLearner* learner)
      : ProofCostSearch<Domain>(domain, table, round), domain_(domain), learner_(learner) {}

 private:
  // A position that took fewer nodes is not worth the time of learning from it.
  static constexpr float kMinSampledWork = 10;

  void on_leave(Frame& frame, int /*ply*/, float /*nodes*/) override {
    if (learner_ == nullptr || frame.proof_id == 0 || frame.options.size() < 2 ||
        !domain_.suits_training(frame))
      return;
    float work = 0;
    float proved = 0;
    for (const Option& option : frame.options) {
      if (option.move == kNoCell) return;  // The networks have no score for a null move.
      work += option.work;
      proved += option.is_proved ? 1 : 0;
    }
    if (work < kMinSampledWork || proved == 0) return;
    const auto& encoder = domain_.encode(frame);
    ProvedSample sample{encoder.graph(), {}};
    for (const Option& option : frame.options) {
      const float winners_share = option.is_proved ? 1 / proved : 0;
      sample.labels.push_back(
          {encoder.vertex(option.move), frame.winner_to_move ? winners_share : option.work / work});
    }
    learner_->add(frame.winner_to_move, std::move(sample));
  }

  Domain& domain_;
  OnlineLearner* learner_;
};

}  // namespace pencil::mnk
