// Writes the first moves of a strategy as a tree. docs/proofs.md has the formats.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/strategy/strategy_walk.hpp"
#include "pencil/result.hpp"

namespace pencil::check {

enum class StrategyFormat : std::uint8_t { json, sgf, svg };

// A reply, and the strategy's answer. Either is empty if there is none.
struct Exchange {
  std::string reply;
  StrategyMove answer{};
  bool ends_game = false;
  std::vector<Exchange> next{};
};

// `depth` counts the strategy's own moves. Each throws InputError if the tree is too large.
Exchange strategy_tree(const StrategyWalk& start, int depth);
std::string strategy_json(const StrategyWalk& start, int depth, const Claim& claim,
                          const std::string& player);
std::string strategy_svg(const StrategyWalk& start, int depth, const std::string& title);

}  // namespace pencil::check
