// Resolves the names of variants: cram, tactix, gomoku, tictactoe and qubic. `make_game` takes them
// too, but only this knows their boards.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pencil/catalog.hpp"

namespace pencil {

struct NamedGame {
  std::string game;
  std::optional<std::string> position;
  RuleChoices rules;
};

// Returns the game, position and flags that a variant's name stands for, and for any other name its
// arguments. Throws InputError if the position or a flag belongs to another variant.
NamedGame resolve_game(std::string_view name, std::optional<std::string> position,
                       RuleChoices rules = {});

}  // namespace pencil
