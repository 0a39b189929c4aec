// Exports the strategy of an m,n,k certificate.
#pragma once

#include <string>

#include "check/strategy/certified_strategy.hpp"
#include "check/strategy/strategy_export.hpp"

namespace pencil::check::mnk {

// Throws InputError if the tree is too large, or the format cannot hold the game.
std::string export_strategy(const CertifiedStrategy& strategy, const Claim& claim,
                            StrategyFormat format, int depth);

}  // namespace pencil::check::mnk
