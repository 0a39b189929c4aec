// The command `table`: the outcome of each position in a range.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "api/json.hpp"
#include "api/range.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/grid.hpp"
#include "cli/result_text.hpp"
#include "cli/session.hpp"
#include "cli/written_position.hpp"
#include "core/text/text.hpp"

namespace pencil::cli {

namespace {

// Returns no format if the output is JSON.
std::optional<GridFormat> chosen_format(const Arguments& arguments) {
  const std::string name =
      lower_case(arguments.get("format", arguments.has("json") ? "json" : "text"));
  if (name == "json") return std::nullopt;
  if (arguments.has("json")) throw InputError("--json and --format disagree; give one of them");
  if (name == "text") return GridFormat::text;
  if (name == "csv") return GridFormat::csv;
  if (name == "markdown") return GridFormat::markdown;
  if (name == "latex") return GridFormat::latex;
  throw InputError("--format takes text, csv, markdown, latex or json, not " + quote(name));
}

std::string cell_text(const Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value.data)) return std::to_string(*number);
  const auto* text = std::get_if<std::string>(&value.data);
  return text != nullptr ? *text : "";
}

// Returns the extra columns of the first position that can be parsed. All positions of a range have
// the same columns.
Details first_facts(const AnyGame& game, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    try {
      return game.facts(game.parse(input));
    } catch (const InputError&) {  // The position's own row reports the error.
    }
  }
  return {};
}

std::vector<Column> all_columns(const Session& session, const std::vector<std::string>& inputs) {
  std::vector<Column> columns{{"position", inputs.back().size()}, {"outcome"}};
  if (session.query().nimber) columns.push_back({"nimber", 0, true});
  for (const auto& [name, value] : first_facts(session.game(), inputs))
    columns.push_back({name, 6, std::holds_alternative<std::int64_t>(value.data)});
  columns.insert(columns.end(),
                 {{"basis", 7}, {"nodes", 13, true}, {"seconds", 8, true}, {"best move"}});
  return columns;
}

// Returns the places of the columns that --columns names, or of the usual ones.
std::vector<std::size_t> chosen_columns(const Arguments& arguments,
                                        const std::vector<Column>& columns) {
  std::vector<std::string> names;
  std::vector<std::size_t> chosen;
  for (const Column& column : columns) {
    chosen.push_back(names.size());
    std::ranges::replace(names.emplace_back(column.title), ' ', '_');
  }
  if (!arguments.has("columns"))
    return arguments.has("grid") ? std::vector<std::size_t>{arguments.has("nimber") ? 2U : 1U}
                                 : chosen;
  chosen.clear();
  const std::string given = lower_case(arguments.get("columns"));
  for (const std::string_view name : words_in(given, ",")) {
    chosen.push_back(std::ranges::find(names, name) - names.begin());
    if (chosen.back() == names.size()) {
      throw InputError(fmt::format("this table has no column {}{}; choose from {}", quote(name),
                                   name == "nimber" ? " without --nimber" : "",
                                   fmt::join(names, ", ")));
    }
  }
  if (chosen.empty()) throw InputError("--columns names no column");
  if (chosen.size() > 1 && arguments.has("grid"))
    throw InputError("--grid shows one column; give --columns one name");
  return chosen;
}

class TablePrinter {
 public:
  TablePrinter(Session& session, const Arguments& arguments, const std::vector<std::string>& inputs,
               const std::vector<api::Span>& spans)
      : session_(session) {
    const std::optional<GridFormat> format = chosen_format(arguments);
    if (!format && (arguments.has("grid") || arguments.has("columns")))
      throw InputError("JSON has every field of every position; leave out --grid and --columns");
    if (!format) return;
    exact_numbers_ = format == GridFormat::csv;
    const std::vector<Column> columns = all_columns(session, inputs);
    column_count_ = columns.size();
    chosen_ = chosen_columns(arguments, columns);
    std::vector<Column> shown;
    if (arguments.has("grid")) {
      if (spans.size() != 2)
        throw InputError("--grid needs a RANGE with two spans, such as 1-6x1-6 or 3-6,3-6,4");
      next_row_ = spans[0].low;
      const Column& cell = columns[chosen_[0]];
      shown.push_back({cell.title});
      for (std::uint64_t number = spans[1].low; number <= spans[1].high; ++number)
        shown.push_back(
            {std::to_string(number), std::max<std::size_t>(cell.width, 7), cell.numeric});
      row_length_ = shown.size();
    } else {
      for (const std::size_t place : chosen_) shown.push_back(columns[place]);
    }
    grid_.emplace(*format, std::move(shown));
  }

  Status add(const std::string& input) {
    try {
      const AnyPosition position = session_.game().parse(input);
      const Result result = solve_written(session_, position, input);
      if (grid_) {
        print_cells(cells_of(input, session_.game().facts(position), result));
      } else {
        print_line(api::result_json(session_.game(), position, session_.query(), result,
                                    {{"input", input}}));
      }
      return status_of(result);
    } catch (const InputError& error) {
      if (grid_) {
        std::vector<std::string> cells{printable(input), "error"};
        cells.resize(column_count_, std::ranges::count(chosen_, 1) == 0 ? "error" : "");
        print_cells(cells);
      } else {
        print_line(api::error_json(error, {{"input", input}}));
      }
      print_error(error);
      return Status::bad_input;
    }
  }

  // An interrupt may have left a row of the grid unfinished.
  void finish() {
    if (!row_.empty()) {
      row_.resize(row_length_);
      grid_->print_row(row_);
    }
    if (grid_) grid_->finish();
  }

 private:
  [[nodiscard]] std::vector<std::string> cells_of(const std::string& input, const Details& facts,
                                                  const Result& result) const {
    std::vector<std::string> cells{input, outcome_text(result)};
    if (session_.query().nimber)
      cells.push_back(result.nimber ? std::to_string(*result.nimber) : "unknown");
    for (const auto& fact : facts) cells.push_back(cell_text(fact.value));
    cells.insert(cells.end(),
                 {std::string(name_of(result.basis)) + (result.unchecked ? ", unchecked" : ""),
                  exact_numbers_ ? std::to_string(result.nodes) : with_commas(result.nodes),
                  fmt::format("{:.3f}", result.seconds), result.best_move.value_or("")});
    return cells;
  }

  void print_cells(const std::vector<std::string>& cells) {
    if (row_length_ > 0 && row_.empty()) row_.push_back(std::to_string(next_row_++));
    for (const std::size_t place : chosen_) row_.push_back(cells.at(place));
    if (row_.size() >= row_length_) grid_->print_row(std::exchange(row_, {}));
  }

  Session& session_;
  bool exact_numbers_ = false;
  std::size_t column_count_ = 0;
  std::vector<std::size_t> chosen_;
  std::optional<Grid> grid_;
  std::vector<std::string> row_;  // The cells that have not been printed yet.
  // With --grid: the cells in a row, and the next row's label.
  std::size_t row_length_ = 0;
  std::uint64_t next_row_ = 0;
};

Status run_table(const Arguments& arguments) {
  Session session(arguments);
  std::vector<api::Span> spans;
  const std::vector<std::string> inputs = api::expand_range(arguments.get("RANGE"), &spans);
  TablePrinter table(session, arguments, inputs, spans);
  Status status = Status::answered;
  for (const std::string& input : inputs) {
    status = graver(status, table.add(input));
    if (InterruptGuard::cancellation().requested()) break;
  }
  table.finish();
  status = graver(status, session.save());
  return InterruptGuard::cancellation().requested() ? Status::interrupted : status;
}

}  // namespace

Command table_command() {
  return {
      "table",
      "Make a table of outcomes",
      {game_operand(), {"RANGE", "A position whose numbers may be spans, such as 1-20"}},
      {{"format", "FORMAT", "text, csv, markdown, latex or json"},
       {"columns", "NAMES", "The columns to show, such as position,outcome,best_move"},
       {"grid", "", "Show one column as a grid, with the first span down and the second across"},
       db_flag(),
       checkpoint_flag(),
       progress_flag(),
       nimber_flag(),
       algorithm_flag()},
      {"table sprouts 1-14", "table mnk 3-6,3-6,4 --format markdown",
       "table sprouts '0*1-6.AB|AB' --nimber --format csv",
       "table cram 2-5x2-7 --nimber --grid --format latex"},
      run_table,
      true};
}

}  // namespace pencil::cli
