#include <fmt/format.h>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "cli/wording.hpp"
#include "core/line_reader.hpp"
#include "core/text.hpp"

namespace pencil::cli {

namespace {

Status solve_one(Session& session, const std::string& text, bool json) {
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(text);
  if (!json) print_line(heading(game, position));
  const Result result = session.solve(position);
  print_line(json ? api::result_json(game, position, session.question(), result)
                  : answer_text(session.question(), result));
  return status_of(result);
}

Status solve_line(Session& session, const LineReader::Line& line, bool json) {
  if (line.too_long) {
    throw InputError(
        fmt::format("this line is too long; the limit is {} bytes", LineReader::kMaxLineBytes));
  }
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(line.text);
  const Result result = session.solve(position);
  print_line(json ? api::result_json(game, position, session.question(), result,
                                     {{"input_line", line.number}})
                  : game.print(position) + ": " + answer_line(session.question(), result));
  return status_of(result);
}

Status solve_batch(Session& session, const std::string& path, bool json) {
  const Cancellation& cancellation = InterruptGuard::cancellation();
  LineReader reader(path, &cancellation);
  Status status = Status::answered;
  while (const auto line = reader.next()) {
    const std::string_view text = trim(line->text);
    if ((text.empty() && !line->too_long) || text.starts_with('#')) continue;
    try {
      status = graver(status, solve_line(session, *line, json));
    } catch (const InputError& error) {
      print_line(json ? api::error_json(error, {{"input_line", line->number}})
                      : fmt::format("error in line {}: {}", line->number, error.what()));
      print_error(error, fmt::format("{}, line {}", reader.name(), line->number));
      status = graver(status, Status::bad_input);
    }
  }
  return cancellation.requested() ? Status::interrupted : status;
}

Status run_solve(const Arguments& arguments) {
  Session session(arguments);
  if (arguments.has("POSITION") && arguments.has("batch"))
    throw InputError("give a POSITION or --batch FILE, not both");
  return arguments.has("batch")
             ? solve_batch(session, arguments.get("batch"), arguments.has("json"))
             : solve_one(session, arguments.position(), arguments.has("json"));
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Say who wins, with which move, and why",
      {game_operand(), position_operand()},
      {{"batch", "FILE", "Solve a position a line; - is stdin, and # starts a comment line"},
       {"explain", "", "Show the strategy's first level: each move up to symmetry, and its reply"},
       nimber_flag(),
       depth_flag(),
       algorithm_flag()},
      {"solve sprouts 11", "solve tactics 4x4 --explain",
       "solve sprouts '0*2.1AB|0.AB' --nimber --json",
       "solve sprouts --batch positions.txt --time 10s"},
      run_solve};
}

}  // namespace pencil::cli
