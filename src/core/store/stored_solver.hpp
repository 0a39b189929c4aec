// Puts a store in front of any game's solver. The wrapper keeps each answer, gives it again without
// a search, keeps checkpoints, and marks a result that may depend on unchecked values. A
// certificate is always written by a solver that has never read an unchecked value.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "pencil/any_game.hpp"

namespace pencil {

using SolverMaker = std::function<std::unique_ptr<AnySolver>(const AnyGame&, const Resources&)>;

// `make` is called whenever the wrapper needs a new solver for the game, with that algorithm.
std::unique_ptr<AnySolver> with_store(std::unique_ptr<AnyGame> game, Resources resources,
                                      std::string algorithm, SolverMaker make);

}  // namespace pencil
