// Makes each move in turn, and asks the network or the rules for the value of the result.
#include "learn/afterstates.hpp"

#include <algorithm>
#include <cmath>

namespace pencil::learn {

void rate_afterstates(const Network& network, detail::Explorer& explorer, std::span<float> shares) {
  const int mover = explorer.mover();
  for (std::size_t move = 0; move < shares.size(); ++move) {
    explorer.go(move);
    const detail::Rewards rewards =
        explorer.has_ended()
            ? explorer.rewards()
            : detail::rewards_for(explorer.mover(), network.value(Input::without_moves(explorer)),
                                  explorer.seats());
    shares[move] = rewards[mover];
    explorer.back();
  }
}

float evaluate_by_afterstates(const Network& network, detail::Explorer& explorer,
                              std::span<float> priors) {
  // A move that is worth this much less than another is less likely by a factor of e.
  constexpr float kTemperature = 0.02F;
  rate_afterstates(network, explorer, priors);
  const float best = std::ranges::max(priors);
  float total = 0;
  for (float& prior : priors) total += prior = std::exp((prior - best) / kTemperature);
  for (float& prior : priors) prior /= total;
  return best;
}

}  // namespace pencil::learn
