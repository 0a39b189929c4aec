// Writes the first moves of a certified strategy as a tree. docs/proofs.md has the formats.
#pragma once

#include <string>

#include "check/strategy/certified_strategy.hpp"

namespace pencil::check::mnk {

// `depth` counts the strategy's own moves. Each throws InputError if the tree is too large.
std::string strategy_json(const CertifiedStrategy& strategy, int depth);
std::string strategy_sgf(const CertifiedStrategy& strategy, int depth);
std::string strategy_svg(const CertifiedStrategy& strategy, int depth);

}  // namespace pencil::check::mnk
