// Stores the statements of an m,n,k certificate, and verifies their reasons. This interface hides
// the width of the bitsets, so that only the code that handles sets is compiled once for each
// width.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "check/mnk/board.hpp"

namespace pencil::check::mnk {

enum class Aim : std::uint8_t {
  wins,   // The winner completes a line, and the loser none before that.
  holds,  // The loser completes no line before the game ends.
  blocks  // The loser never has k in a row, exact or not, even if play goes on to a full board.
};

// The part of a statement that comes before its board, as in `X wins first`.
struct Goal {
  int winner;
  Aim aim;
  bool first;  // Whether the winner is to move.

  // Reads the two words that follow the winner.
  static Goal read(int winner, WordReader& step) {
    const auto aim = static_cast<Aim>(step.choose({"wins", "holds", "blocks"}));
    return {winner, aim, step.choose({"first", "second"}) == 0};
  }
};

// For each `symmetry` step, the image of each cell.
using Symmetries = std::map<Step, std::vector<int>>;

class StatementTable {
 public:
  StatementTable() = default;
  StatementTable(const StatementTable&) = delete;
  StatementTable& operator=(const StatementTable&) = delete;
  virtual ~StatementTable() = default;

  // Stores the next step's statement. `marks` has one character for each cell.
  virtual void add(const Goal& goal, std::string_view marks) = 0;
  // Leaves a gap for a step that is not a statement.
  virtual void skip() = 0;
  // Returns the goal of a step, which must be a statement.
  [[nodiscard]] virtual Goal goal(Step step) const = 0;

  // Verifies the reason of the context's step. `reason` holds the words after `by`.
  virtual void verify(WordReader& reason, const Symmetries& symmetries,
                      StepContext& context) const = 0;
  // Whether a step's statement implies the statement with this goal and these marks.
  virtual bool covers(Step step, const Goal& goal, std::string_view marks,
                      StepContext& context) const = 0;
};

// The table is for the steps from `first` on. The board must outlive it.
std::unique_ptr<StatementTable> make_statement_table(Step first, const Board& board,
                                                     const Ruleset& rules, Budget& budget);

}  // namespace pencil::check::mnk
