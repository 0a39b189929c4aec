// A game of five in a row, as other programs' files hold it: Piskvork's .psq, and SGF.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/os/line_reader.hpp"
#include "pencil/catalog.hpp"
#include "play/gomocup_board.hpp"

namespace pencil::play {

struct GomokuFile {
  struct Move {
    int cell;
    std::string place{};  // Where the file has it, for messages.
  };

  GomocupBoard start;
  std::vector<Move> moves{};           // The colours alternate.
  std::optional<RuleChoices> rules{};  // None if the file does not say.
  std::optional<char> winner{};        // 'X' or 'O'.
  // The moves that `start` has taken in, as they did not alternate.
  std::size_t moves_in_start = 0;
  // These three are only written.
  bool is_over = false;
  bool is_forfeit = false;
  std::vector<std::string> players{};  // X's name and O's, or none.
};

// The rules that a name such as "Renju" or "Standard" stands for, or Gomocup's number for them.
std::optional<RuleChoices> rules_named(std::string_view name);
std::string_view name_of_rules(const RuleChoices& rules);

// `first` is the first line that is not blank, and `rest` has the others. Both throw InputError.
GomokuFile read_psq(std::string_view first, LineReader& rest);
// It reads the main line of the first game.
GomokuFile read_sgf(std::string_view first, LineReader& rest);

// Throws InputError if the start cannot be written as alternating moves.
std::string write_psq(const GomokuFile& game);
std::string write_sgf(const GomokuFile& game);
// Every SGF file that Pencil writes starts with this.
constexpr std::string_view kOwnSgfStart = "(;FF[4]GM[4]CA[UTF-8]AP[Pencil:1]";

}  // namespace pencil::play
