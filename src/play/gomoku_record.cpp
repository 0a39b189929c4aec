// Replays a file's moves with a referee, and reads a referee's moves back as cells.
#include "play/gomoku_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/draw/squares.hpp"

namespace pencil::play {

Record record_of(const GomokuFile& file, const GameMaker& make, const RuleChoices& rules) {
  const RuleChoices chosen = file.rules.value_or(rules);
  auto game = make("mnk", chosen);
  Referee referee(*game, game->parse(file.start.position()), 0);
  GomocupBoard board = file.start;
  for (const GomokuFile::Move& move : file.moves) {
    const bool is_free = std::exchange(board.cells[move.cell], 'X') == GomocupBoard::kEmpty;
    try {
      referee.play(Grid{board.height, board.width}.name(move.cell));
    } catch (const InputError& error) {
      // Other programs let X play a forbidden move, which loses the game.
      if (is_free && !referee.ending() && &move == &file.moves.back()) {
        referee.forfeit(error.what());
        break;
      }
      throw InputError(
          fmt::format("{}, move {}: {}", move.place, referee.plies().size() + 1, error.what()));
    }
  }
  const bool movers_win = (file.winner == file.start.mover) == (referee.mover() == 0);
  if (file.winner && !movers_win && !referee.ending()) referee.forfeit("the file says so");
  return {chosen, {}, std::move(game), std::move(referee), Notation::current, file.moves_in_start};
}

GomokuFile gomoku_file_of(const Referee& referee, const RuleChoices& rules,
                          std::vector<std::string> players) {
  const AnyGame& game = referee.game();
  const auto start = GomocupBoard::of(game.print(referee.positions().front()));
  if (game.name() != "mnk" || !start || rules.contains("weak")) {
    throw InputError(
        "SGF and .psq files hold only five in a row on a rectangle; name a file that ends in .txt");
  }
  GomokuFile file{*start, {}, rules};
  for (const Ply& ply : referee.plies())
    file.moves.push_back({Grid{start->height, start->width}.parse(ply.move)});
  if (const auto ending = referee.ending()) {
    if (ending->winner) file.winner = (ending->winner == 0) == (start->mover == 'X') ? 'X' : 'O';
    file.is_over = true;
    file.is_forfeit = ending->is_forfeit();
  }
  if (start->mover == 'O') std::ranges::reverse(players);
  file.players = std::move(players);
  return file;
}

}  // namespace pencil::play
