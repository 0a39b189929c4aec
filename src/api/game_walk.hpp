// A StrategyWalk over any game.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "check/strategy/strategy_walk.hpp"
#include "pencil/any_game.hpp"

namespace pencil::api {

using ChooseMove = std::function<check::StrategyMove(const AnyPosition&)>;

// `choose` sees positions of `game`. Moves are named and positions are drawn by `shown`, the game
// for play. Both games must outlive the walk. Throws InputError if the strategy is for one of
// several seats that are not to move.
std::unique_ptr<check::StrategyWalk> walk_game(const AnyGame& game, const AnyGame& shown,
                                               const std::string& position, bool moves_first,
                                               ChooseMove choose);

}  // namespace pencil::api
