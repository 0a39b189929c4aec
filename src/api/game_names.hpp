// The names by which people know some variants, such as `cram` and `gomoku`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pencil/catalog.hpp"

namespace pencil::api {

struct GameName {
  std::string_view name;
  std::string_view game;
  std::string_view summary;
  // For Tactics: the value of --runs, and the play unless a flag gives the other.
  std::string_view runs{};
  std::string_view play{};
  // For m,n,k: the usual board, and how any other must end.
  std::string_view board{};
  std::string_view board_ending{};

  // Both throw InputError if what is given belongs to another variant.
  [[nodiscard]] RuleChoices rules_with(RuleChoices given) const;
  // Puts the usual board before a position that has only stones.
  [[nodiscard]] std::string position(std::string_view given) const;
};

std::span<const GameName> game_names();
// Returns null if there is no such name, or a registered game has taken it.
const GameName* find_game_name(std::string_view name);

}  // namespace pencil::api
