// Puts a session's game into the types of src/play that write Gomoku's files and referee swap2.
#include "api/gomoku_tasks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "pencil/players.hpp"
#include "play/gomoku_record.hpp"
#include "play/swap2.hpp"

namespace pencil::api {

namespace {

struct Swap2Step {
  bool is_choice;
  const char* prompt;
};

// There is one step for each number of stones on the board.
constexpr std::array<Swap2Step, 6> kSwap2Steps{{
    {true, "The first player places three stones: X, O and X."},
    {false, "The first player places two more stones."},
    {false, "The first player places one more stone."},
    {true, "The second player takes X, or moves as O, or places two more stones."},
    {false, "If the second player has not chosen O, that player places one more stone."},
    {true, "If the second player placed two stones, the first now takes X, or moves as O."},
}};

std::string gomoku_text(const GameSession& session, const std::string& format,
                        const std::vector<std::string>& players) {
  const play::GomokuFile file =
      play::gomoku_file_of(session.referee(), session.setup().rules, players);
  return format == "sgf" ? play::write_sgf(file) : play::write_psq(file);
}

std::string swap2_remark(const play::Swap2Answer& stones) {
  if (stones.empty()) return "The engine takes X. You have O, and it is your move.";
  if (stones.size() == 1)
    return fmt::format("The engine takes O, and plays {}. You have X, and it is your move.",
                       stones[0]);
  return fmt::format("The engine places {}.", fmt::join(stones, ", "));
}

}  // namespace

std::vector<std::string> gomoku_formats(const GameSession& session) {
  std::vector<std::string> formats;
  for (const char* format : {"sgf", "psq"}) {
    try {
      gomoku_text(session, format, {});
      formats.emplace_back(format);
    } catch (const InputError&) {
      continue;  // The format cannot hold this game.
    }
  }
  return formats;
}

std::string write_gomoku_file(const GameSession& session, const std::string& format,
                              const std::vector<std::string>& players) {
  if (std::ranges::count(gomoku_formats(session), format) == 0) {
    throw InputError(
        "format must be txt, or for five in a row on a rectangle sgf or psq; psq needs a start "
        "that alternating moves can reach");
  }
  if (!players.empty() && players.size() != 2)
    throw InputError("give one player for each seat, or none");
  return gomoku_text(session, format, players);
}

std::optional<Json> swap2_state(const GameSession& session) {
  const play::Referee& referee = session.referee();
  if (referee.plies().size() >= kSwap2Steps.size() || referee.ending()) return std::nullopt;
  try {
    play::require_swap2(referee.game(), referee.positions().front());
  } catch (const InputError&) {
    return std::nullopt;
  }
  const Swap2Step& step = kSwap2Steps[referee.plies().size()];
  return Json{{"prompt", step.prompt}, {"is_choice", step.is_choice}};
}

Json answer_swap2(const GameSession& session, const TaskBudget& budget) {
  const play::Referee& referee = session.referee();
  play::require_swap2(referee.game(), referee.positions().front());
  const std::optional<Json> state = swap2_state(session);
  if (!state || state->at("is_choice") == false)
    throw InputError("swap2 has a choice only with 0, 3 or 5 stones on the board");
  std::vector<std::string> stones;
  stones.reserve(referee.plies().size());
  for (const play::Ply& ply : referee.plies()) stones.push_back(ply.move);
  Random random(referee.seed(), 2 * stones.size() + 1);
  MoveContext context(budget.limits, random);
  const play::Swap2Answer answer =
      play::ask_swap2(*play::make_player(referee.game(), "best", {budget.resources}),
                      referee.game(), referee.positions().front(), stones, context);
  return {{"stones", answer}, {"remark", swap2_remark(answer)}};
}

}  // namespace pencil::api
