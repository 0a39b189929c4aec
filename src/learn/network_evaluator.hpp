// Lets a network supply the values and priors of Monte Carlo tree search.
#pragma once

#include <memory>
#include <utility>

#include "learn/afterstates.hpp"
#include "learn/network.hpp"
#include "search/players/mcts.hpp"

namespace pencil::learn {

class NetworkEvaluator final : public search::Evaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const Network> network)
      : network_(std::move(network)) {}

  float evaluate(detail::Explorer& explorer, std::span<float> priors) override {
    if (explorer.learns_afterstates()) return evaluate_by_afterstates(*network_, explorer, priors);
    return network_->predict(Input(explorer), priors);
  }

 private:
  std::shared_ptr<const Network> network_;
};

}  // namespace pencil::learn
