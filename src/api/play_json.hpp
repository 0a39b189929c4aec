// Moves and matches as JSON, one object to a line. Users' scripts rely on these fields.
#pragma once

#include <string>

#include "play/match.hpp"

namespace pencil::api {

// Its `position` is the one after the move.
std::string decision_json(const AnyGame& game, const AnyPosition& position,
                          const std::string& player, const Decision& decision, double seconds);
std::string match_json(const AnyGame& game, const play::Match& match, const play::Tally& tally);

}  // namespace pencil::api
