// All of Pencil's interface but pencil/testing. docs/library.md says what is promised.
#pragma once

#include "pencil/adapter.hpp"
#include "pencil/catalog.hpp"
#include "pencil/certificate_file.hpp"
#include "pencil/check.hpp"
#include "pencil/command_line.hpp"
#include "pencil/game_names.hpp"
#include "pencil/match.hpp"
#include "pencil/memory_budget.hpp"
#include "pencil/players.hpp"

namespace pencil {

// A game's own solver is given a LimitMonitor, whose `check` throws Stopped at a limit.
using detail::LimitMonitor;
using detail::Stopped;

}  // namespace pencil
