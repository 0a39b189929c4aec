// The rules that the nimber steps have after `graphs`, in normal and in misère play.
#pragma once

#include <memory>

#include "check/common/nimber_checker.hpp"
#include "check/tactics/board.hpp"

namespace pencil::check::tactics {

// Reads the rest of the `graphs` step.
std::unique_ptr<ImpartialGame> make_graph_game(WordReader& step, const Ruleset& rules,
                                               Budget& budget);

}  // namespace pencil::check::tactics
