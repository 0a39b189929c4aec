// Lists the variants that have names of their own.
#include "api/game_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text/text.hpp"
#include "pencil/error.hpp"
#include "pencil/game_names.hpp"

namespace pencil::api {

std::span<const GameName> game_names() {
  static constexpr std::array kNames{
      GameName{"cram", "tactics", "tactics with dominoes, in normal play", "2-2", "normal"},
      GameName{"tactix", "tactics", "tactics with runs of any length, in misere play", "1-128",
               "misere"},
      GameName{"gomoku", "mnk", "mnk on 15,15,5; a position may be just its moves (h8i9)", "", "",
               "15,15,5", ",5"},
      GameName{"tictactoe", "mnk", "mnk on 3,3,3", "", "", "3,3,3", "3,3,3"},
      GameName{"qubic", "mnk", "mnk on the cube 4^3", "", "", "4^3", "4^3"}};
  return kNames;
}

const GameName* find_game_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (std::ranges::find(games(), lower, &GameEntry::name) != games().end()) return nullptr;
  const auto found = std::ranges::find(game_names(), lower, &GameName::name);
  return found == game_names().end() ? nullptr : &*found;
}

RuleChoices GameName::rules_with(RuleChoices given) const {
  if (runs.empty()) return given;
  if (given.emplace("runs", runs).first->second != runs)
    throw InputError(
        fmt::format("{} has --runs {}; for other runs, name the game tactics", name, runs));
  if (!given.contains("normal") && !given.contains("misere")) given.emplace(play, "");
  return given;
}

std::string GameName::position(std::string_view given) const {
  if (board.empty()) return std::string(given);
  const std::string head = lower_case(trim(given.substr(0, given.find(':'))));
  const bool is_board = head.find_first_not_of("0123456789,^- inf") == std::string::npos &&
                        (head.find('^') != std::string::npos || head.starts_with("inf") ||
                         (!head.empty() && is_digit(head[0])));
  if (!is_board) return fmt::format("{}:{}", board, given);
  if (board == board_ending ? head != board : !head.ends_with(board_ending))
    throw InputError(fmt::format("{} is not a board of {}; for any board, name the game mnk",
                                 quote(head), name));
  return std::string(given);
}

}  // namespace pencil::api

pencil::NamedGame pencil::resolve_game(std::string_view name, std::optional<std::string> position,
                                       RuleChoices rules) {
  const api::GameName* const other = api::find_game_name(name);
  if (other == nullptr) return {std::string(name), std::move(position), std::move(rules)};
  if (position) position = other->position(*position);
  if (!position && !other->board.empty()) position = other->board;
  return {std::string(other->game), std::move(position), other->rules_with(std::move(rules))};
}
