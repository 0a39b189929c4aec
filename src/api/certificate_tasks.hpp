// The engine's tasks on a certificate that a user has opened: checking it, and playing its moves.
#pragma once

#include <string>
#include <string_view>

#include "api/engine_tasks.hpp"

namespace pencil::api {

// Returns the bytes of a request's field `certificate`, which is in base64. Throws InputError.
std::string certificate_field(const Json& object);

// Returns the JSON of `pencil check`. For a valid certificate, it adds the `flags` that give the
// game its rules.
Json check_bytes(std::string_view certificate, const TaskBudget& budget);

// Checks the certificate, and returns its move as `choose_move` does. Where it names none, the
// engine searches for `move_seconds`, and `certified` is false. Throws InputError or LimitError.
Json choose_certified_move(const GameSession& session, std::string_view certificate,
                           double move_seconds, const TaskBudget& budget);

}  // namespace pencil::api
