// Rates each move by the network's value of the position that it leads to, which is its afterstate
// (Sutton and Barto, "Reinforcement learning", 2018, section 6.8). With thousands of moves, a tree
// search visits too few of them to teach a policy, but a value can still be learnt.
#pragma once

#include <span>

#include "learn/network.hpp"

namespace pencil::learn {

// Sets the mover's expected share of the point after each move. The moves must have been listed.
void rate_afterstates(const Network& network, detail::Explorer& explorer, std::span<float> shares);

// Returns the value of the best afterstate, and gives better afterstates higher priors.
float evaluate_by_afterstates(const Network& network, detail::Explorer& explorer,
                              std::span<float> priors);

}  // namespace pencil::learn
