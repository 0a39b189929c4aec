// Game records: a game as text that can be saved, resumed and analysed. docs/play.md has the
// format.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/os/line_reader.hpp"
#include "pencil/catalog.hpp"
#include "pencil/referee.hpp"

namespace pencil::play {

// A name that ends in .sgf or .psq gets that format. `players` has one name for each seat. Throws
// SystemError if the file cannot be written, and InputError if the format cannot hold the game, or
// if writing would destroy a file of another kind.
void save_record(const std::string& path, const Referee& referee, const RuleChoices& rules,
                 const std::vector<std::string>& players);
// Returns the text that `save_record` writes. `notation` is the version in which the referee's game
// prints.
std::string write_record(const Referee& referee, const RuleChoices& rules,
                         const std::vector<std::string>& players,
                         Notation notation = Notation::current);
// Throws the errors of `save_record` that can be found without writing the file.
void require_record_path(const std::string& path, const Referee& referee, const RuleChoices& rules);

struct Record {
  RuleChoices rules;
  std::vector<std::string> players;  // Empty if the record names no players.
  std::unique_ptr<AnyGame> game;
  Referee referee;                        // It holds all the record's moves.
  Notation notation = Notation::current;  // The version that `game` reads and prints.
  // An SGF file's moves that came before a pass or a change of stones.
  std::size_t moves_in_start = 0;
};

using GameMaker = std::function<std::unique_ptr<AnyGame>(std::string_view, const RuleChoices&)>;

// Reads a record, and rewrites an old one in the current notation. `make` builds a game from its
// name and rules. Throws InputError, which names the line, or SystemError. It also reads SGF and
// .psq, where `rules` apply if the file names none.
Record read_record(LineReader lines, const GameMaker& make, const RuleChoices& rules = {});
// Reads a record as `read_record` does, but keeps the record's own notation.
Record read_record_as_written(LineReader lines, const GameMaker& make,
                              const RuleChoices& rules = {});

// Replays a game from version 1 of the notation in `game`, which uses the current version.
Referee upgrade(const Referee& old, const AnyGame& game);

}  // namespace pencil::play
