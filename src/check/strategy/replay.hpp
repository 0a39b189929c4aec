// Finds the strategy's move in a position, which is given without the order of its stones.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "check/strategy/certified_strategy.hpp"

namespace pencil::check::mnk {

struct CertifiedMove {
  std::string move;
  bool wins;  // Otherwise the strategy only makes sure of not losing.
};

// Returns nothing unless the strategy can lead to the position, with its player to move. `history`
// holds any earlier positions of the game, oldest first.
std::optional<CertifiedMove> certified_move(const CertifiedStrategy& strategy,
                                            const std::string& position,
                                            std::span<const std::string> history);

}  // namespace pencil::check::mnk
