#include <fmt/format.h>

#include <algorithm>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/wording.hpp"

namespace pencil::cli {

namespace {

Status run_moves(const Arguments& arguments) {
  const auto game = arguments.game();
  const AnyPosition position = game->parse(arguments.position());
  const std::vector<ListedMove> moves = game->moves(position);
  if (arguments.has("json")) {
    print_line(api::moves_json(*game, position, moves));
    return Status::answered;
  }
  print_line(heading(*game, position));
  print_line(moves.empty() ? "The game is over: there are no moves."
                           : counted(moves.size(), "move") + ':');
  std::size_t width = 0;
  for (const ListedMove& move : moves) width = std::max(width, move.move.size());
  for (const auto& [move, after] : moves) {
    print_line(move == after ? "  " + move : fmt::format("  {:<{}}  {}", move, width, after));
  }
  return Status::answered;
}

}  // namespace

Command moves_command() {
  return {"moves",
          "List the legal moves and where each leads",
          {game_operand(), position_operand()},
          {},
          {"moves sprouts 3", "moves sprouts '0.AB|0.AB' --json"},
          run_moves};
}

}  // namespace pencil::cli
