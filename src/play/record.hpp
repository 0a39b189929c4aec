// A game as text, to be kept, resumed and studied. docs/play.md has the format.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pencil/catalog.hpp"
#include "play/referee.hpp"

namespace pencil::play {

// `players` are by seat.
std::string write_record(const Referee& referee, const RuleChoices& rules,
                         const std::vector<std::string>& players);

struct Record {
  RuleChoices rules;
  std::vector<std::string> players;  // None if it does not say.
  std::unique_ptr<AnyGame> game;
  Referee referee;  // After the last move.
};

// `make` gives the game of a name and rules. Throws InputError, with the line, or SystemError.
Record read_record(
    const std::string& path,
    const std::function<std::unique_ptr<AnyGame>(std::string_view, const RuleChoices&)>& make);

}  // namespace pencil::play
