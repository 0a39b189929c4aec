// The tasks that the web app gives the engine: choosing a move, analysing, reviewing, computing a
// view, and certifying. No task accepts the name of a file or of a program.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "api/game_session.hpp"
#include "api/json_helpers.hpp"

namespace pencil::api {

// Returns the players that a request may name, which are those that take no argument.
std::vector<std::string> offered_players(const std::string& game);
// Throws InputError if `player` is not one of the offered players.
void require_offered_player(const std::string& game, const std::string& player);
// Whether a request may name the view, which it may if the view takes no value.
inline bool is_offered_view(const ViewFlag& view) { return view.value_name.empty(); }

// The threads, memory and time that a task may use.
struct TaskBudget {
  Resources resources;
  Limits limits;
};

// The game must not be over.
Json choose_move(const GameSession& session, const std::string& player, const TaskBudget& budget);
// If `lines` is above 0, that many moves get a guess or a line, as in `pencil analyze`.
Json analyze_position(const GameSession& session, unsigned depth, std::size_t lines,
                      const TaskBudget& budget);
// Returns the JSON of `pencil analyze --record` in the current notation, with its chart as `svg`.
// The positions share the budget's time, up to a second each.
Json review_moves(const GameSession& session, unsigned depth, const TaskBudget& budget);
// `view` names one of the views in the game's entry.
Json compute_view(const GameSession& session, const std::string& view, const TaskBudget& budget);

struct TaskResult {
  Json result;
  std::string file{};  // The certificate's bytes, or empty if there is none.
  std::string file_name{};
};
// Throws LimitError if the certificate is larger than `max_bytes`.
TaskResult certify_position(const GameSession& session, unsigned depth, std::size_t max_bytes,
                            const TaskBudget& budget);

}  // namespace pencil::api
