// One game in which a player follows a certificate. The player keeps a statement that is true of
// the game, and a map from the statement's cells to the real ones. A symmetry permutes that map,
// and a dominated move exchanges two of its cells. Where the map names no empty cell, any move will
// do.
#pragma once

#include <string>
#include <vector>

#include "check/strategy/certified_strategy.hpp"

namespace pencil::check::mnk {

class StrategyCursor {
 public:
  // The strategy must outlive the cursor.
  StrategyCursor(const CertifiedStrategy& strategy, const CertifiedStrategy::Start& start);

  // `X`, `O` or `.` for each cell of the claim's board.
  [[nodiscard]] const std::string& stones() const { return stones_; }
  [[nodiscard]] bool is_over() const { return is_over_; }
  [[nodiscard]] bool is_players_turn() const { return mover_ == player_; }

  // Plays the opponent's move, on an empty cell.
  void reply(int cell);
  // Plays the strategy's move, and returns its cell.
  int answer();

 private:
  using Set = CellSet<kMaxCells>;
  // What the player does next. With `paired`, only the pairs matter any more.
  enum class Task : std::uint8_t { move, threats, replies, potential, paired };

  [[nodiscard]] Statement<kMaxCells> statement(WordReader& step) const;
  [[nodiscard]] Set dominating_cells(int cell, StepContext& context) const;
  void enter(Step step);
  void enter_pairs(WordReader& reason);
  void enter_image(WordReader& reason);
  void follow_reply(int real);
  int heaviest_cell();
  int choose();
  void place(int cell);

  const CertifiedStrategy* strategy_;
  int player_;
  int mover_;
  std::string stones_;
  bool is_over_ = false;
  int last_reply_ = -1;

  std::vector<int> real_cells_;
  std::vector<int> partners_;  // The real cell that answers each real cell, or -1.
  Statement<kMaxCells> now_{};
  Task task_ = Task::paired;
  std::vector<int> cells_;  // The move or the threats, with the next one last.
  std::vector<Step> cited_;
  std::vector<Set> gaps_;  // Those that the potential bound blocks.
};

}  // namespace pencil::check::mnk
