// What only five in a row has: the files of other Gomoku programs, and the swap2 opening.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/engine_tasks.hpp"

namespace pencil::api {

// Returns those of "sgf" and "psq" that can hold the game.
std::vector<std::string> gomoku_formats(const GameSession& session);
// Throws InputError unless `format` is one of `gomoku_formats`.
std::string write_gomoku_file(const GameSession& session, const std::string& format,
                              const std::vector<std::string>& players);

// If the game's moves can be the stones of an unfinished swap2 opening, this returns `prompt`,
// which says what comes next, and `is_choice`, which says whether a player can be asked here.
std::optional<Json> swap2_state(const GameSession& session);
// Returns the `stones` that the engine places, and a sentence as `remark`. It places none if it
// takes X. Throws InputError if no player can be asked here.
Json answer_swap2(const GameSession& session, const TaskBudget& budget);

}  // namespace pencil::api
