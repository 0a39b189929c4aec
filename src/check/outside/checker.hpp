// The checker for a game that is not one of Pencil's own. It has no rules for such a game, so it
// trusts the game's code to read and print positions, to list moves, and to judge a finished game.
#pragma once

#include <memory>

#include "check/common/game_checker.hpp"
#include "pencil/any_game.hpp"

namespace pencil::check::outside {

// Throws InputError if the game has other rules than the claim.
std::unique_ptr<GameChecker> make_checker(std::shared_ptr<const AnyGame> game, const Claim& claim,
                                          Budget& budget);

}  // namespace pencil::check::outside
