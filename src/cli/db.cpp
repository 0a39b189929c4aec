// The `db` commands: info, merge, import, export and build.
#include <fmt/format.h>

#include "api/books.hpp"
#include "api/exchange.hpp"
#include "api/json.hpp"
#include "api/range.hpp"
#include "api/store_contents.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/grid.hpp"
#include "cli/result_text.hpp"
#include "core/os/machine.hpp"

namespace pencil::cli {

namespace {

constexpr unsigned kMaxEndgameLives = 30;

api::StoreJobLimits db_limits(const Arguments& arguments) {
  return {{arguments.seconds(), &InterruptGuard::cancellation()},
          fit_to_machine(arguments.resources()).memory,
          arguments.lock_notice()};
}

std::string store_path(const Arguments& arguments) {
  std::string path = arguments.get("STORE");
  if (path.empty() || path == "-") throw InputError("STORE must be the name of a file");
  return path;
}

// Runs a command, and turns a limit into a message that ends with `consequence`.
template <class Work>
Status report_limits(std::string_view consequence, Work work) {
  const auto report = [&](std::string_view cause, Stop why) {
    print_error(Error(fmt::format("{}, and {}", cause, consequence)));
    return status_of(Cost{why});
  };
  try {
    return work();
  } catch (const detail::Stopped& stopped) {
    return report(stop_text(stopped.why()), stopped.why());
  } catch (const LockError& error) {
    return report(error.what(), error.why());
  }
}

Status print_contents(const Arguments& arguments) {
  const std::string path = store_path(arguments);
  const api::Contents contents = api::read_contents(path, db_limits(arguments));
  if (arguments.has("json"))
    return print_line(api::contents_json(path, contents)), Status::answered;
  print_line(fmt::format("{} is a {} of version {}, and is sound.", printable(path), contents.kind,
                         contents.version));
  std::vector<Column> columns{
      {"game"}, {"rules"}, {"topic"}, {"form", 0, true}, {"results", 0, true}, {"status"}};
  std::vector<std::vector<std::string>> rows;
  for (const auto& [kind, results, position] : contents.rows) {
    rows.push_back({printable(kind.game), printable(kind.rules),
                    printable(position.empty() ? kind.name : position), std::to_string(kind.form),
                    with_commas(results), kind.unchecked ? "unchecked" : "proved"});
    for (std::size_t at = 0; at < columns.size(); ++at)
      columns[at].width = std::max(columns[at].width, rows.back()[at].size());
  }
  if (rows.empty()) return print_line("It has no results."), Status::answered;
  const Grid grid(GridFormat::text, columns);
  for (const auto& row : rows) grid.print_row(row);
  return Status::answered;
}

Status run_info(const Arguments& arguments) {
  return report_limits("the file was not verified", [&] { return print_contents(arguments); });
}

// Runs a merge, an import or an export, and prints its counts. `wording` is the text for people,
// and is empty if the rows themselves go to standard output.
template <class Work>
Status run_transfer(const Arguments& arguments, std::string_view wording, Work work) {
  return report_limits("nothing was changed", [&] {
    const api::TransferCounts counts = work();
    if (wording.empty()) return Status::answered;
    print_line(arguments.has("json")
                   ? api::fields_json({{"store", arguments.get("STORE")},
                                       {"read", counts.read},
                                       {"written", counts.written},
                                       {"left_out", counts.left_out}})
                   : fmt::format(fmt::runtime(wording),
                                 fmt::arg("read", count_with_noun(counts.read, "result")),
                                 fmt::arg("written", with_commas(counts.written)),
                                 fmt::arg("left_out", with_commas(counts.left_out))));
    return Status::answered;
  });
}

api::ExchangeRequest exchange_request(const Arguments& arguments) {
  return {store_path(arguments), arguments.get("FILE"), arguments.get("format"),
          arguments.get("game"), arguments.rules,       db_limits(arguments)};
}

Status run_merge(const Arguments& arguments) {
  return run_transfer(arguments, "Merged {read}, of which {written} were new.", [&] {
    return api::merge_stores(store_path(arguments), arguments.lists.at("OTHER"),
                             db_limits(arguments));
  });
}

Status run_import(const Arguments& arguments) {
  return run_transfer(arguments,
                      "Imported {read}, of which {written} were new and are marked unchecked.",
                      [&] { return api::import_values(exchange_request(arguments)); });
}

Status run_export(const Arguments& arguments) {
  return run_transfer(
      arguments,
      arguments.get("FILE") == "-"
          ? ""
          : "Rows written: {written}. Results that this format cannot hold: {left_out}.",
      [&] { return api::export_values(exchange_request(arguments)); });
}

api::BookReport build_book(const api::BookRequest& request, const Arguments& arguments) {
  if (arguments.has("lives")) {
    if (arguments.has("POSITION") || arguments.has("depth"))
      throw InputError("--lives makes a tablebase, which takes no POSITION or --depth");
    return api::build_endgames(request,
                               parse_count("lives", arguments.get("lives"), 2, kMaxEndgameLives));
  }
  const std::vector<std::string> starts = api::expand_range(arguments.position());
  if (arguments.has("depth") || !find_game(request.game.name()).has_tables)
    return api::build_openings(request, starts,
                               parse_count("depth", arguments.get("depth", "0"), 0, kMaxDepth));
  if (starts.size() > 1)
    throw InputError("a tablebase is of one board; for an opening book, give --depth");
  return api::build_table(request, starts[0]);
}

std::string build_progress_text(const api::BookReport& report, const std::string& path) {
  std::string text = "building " + printable(path);
  if (report.is_listing)
    return fmt::format("{} listed: {}", count_with_noun(report.listed, "position"), text);
  if (report.listed == 0) return text;
  return fmt::format("{} of {}, {} unknown: {}", with_commas(report.solved + report.unknown),
                     count_with_noun(report.listed, "position"), with_commas(report.unknown), text);
}

void print_book_report(const Arguments& arguments, const api::BookReport& report, double seconds) {
  const std::string path = arguments.get("out");
  if (arguments.has("json")) {
    api::Fields fields{
        {"book", path},       {"positions", report.solved}, {"unknown", report.unknown},
        {"seconds", seconds}, {"listed", report.listed},    {"results", report.results}};
    if (report.stop) fields.emplace_back("limit", std::string(name_of(*report.stop)));
    return print_line(api::fields_json(fields));
  }
  if (report.listed == 0) {
    print_line(
        fmt::format("Nothing was added to {} in {}.", printable(path), duration_text(seconds)));
  } else {
    print_line(fmt::format("Solved {} of {} in {}. {} holds {}.", with_commas(report.solved),
                           count_with_noun(report.listed, "position"), duration_text(seconds),
                           printable(path), count_with_noun(report.results, "result")));
  }
  if (report.stop || report.unknown > 0)
    print_line(fmt::format("It is incomplete: {}.",
                           report.stop ? stop_text(*report.stop) : "some outcomes are unknown"));
}

Status run_build(const Arguments& arguments) {
  const auto game = arguments.game();
  const std::string path = arguments.get("out");
  if (path.empty() || path == "-") throw InputError("give --out FILE for the book");
  api::BookRequest request{.game = *game,
                           .path = path,
                           .resources = arguments.resources(),
                           .seconds_each = arguments.seconds(),
                           .cancellation = &InterruptGuard::cancellation(),
                           .on_lock_wait = arguments.lock_notice()};
  if (arguments.has("total-time"))
    request.seconds_total = parse_duration("total-time", arguments.get("total-time"));
  const detail::LimitMonitor clock;
  api::BookReport report;
  try {
    ProgressLine line;
    if (!arguments.has("quiet")) {
      request.on_progress = [&](const api::BookReport& now) {
        line.show(clock.seconds(), build_progress_text(now, path));
      };
    }
    report = build_book(request, arguments);
  } catch (const LockError& error) {
    print_error(error);
    return status_of(Cost{error.why()});
  }
  print_book_report(arguments, report, clock.seconds());
  return graver(status_of(Cost{report.stop}),
                report.unknown > 0 ? Status::limit : Status::answered);
}

}  // namespace

std::vector<Command> db_commands() {
  const Operand store{"STORE", "The store's file"};
  const Flag format{"format", "FORMAT", "csv or spr (default: by the file's extension)"};
  return {
      {"db info",
       "Verify a store or a tablebase, and say what it holds",
       {store},
       {},
       {"db info results.db"},
       run_info,
       false,
       {"threads", "seed"}},
      {"db merge",
       "Add other stores' results to a store",
       {store, {"OTHER", "The stores to read", true, true}},
       {},
       {"db merge all.db laptop.db cluster.db"},
       run_merge,
       false,
       {"threads", "seed"}},
      {"db import",
       "Add a file's values to a store, marked unchecked",
       {store, {"FILE", "CSV, or .spr from SPOTS or GLOP; - is stdin"}},
       {format, {"game", "GAME", "The game of rows that name none"}},
       {"db import results.db nimbers.spr",
        "db import results.db table.csv --game tactics --normal"},
       run_import,
       false,
       {"threads", "seed"}},
      {"db export",
       "Write a store's values to a file",
       {store, {"FILE", "CSV or .spr; - is stdout"}},
       {format, {"game", "GAME", "Only this game"}},
       {"db export results.db results.csv", "db export results.db lost.spr --misere"},
       run_export,
       false,
       {"threads", "seed"}},
      {"db build",
       "Make an opening book or a tablebase, for --book",
       {game_operand(),
        {"POSITION", "The starts, as a range such as 1-20; in Tactics, one board", false}},
       {{"out", "FILE", "The file to make, or the store to add to"},
        {"depth", "N", "An opening book that also has all positions within N moves of a start"},
        {"lives", "N", "Sprouts: a tablebase of the lands with up to N lives", false,
         [](const GameEntry& game) { return static_cast<bool>(game.endgames); }},
        {"total-time", "DURATION", "Time for the whole job; --time is for each position"}},
       {"db build sprouts 1-20 --out sprouts.book", "db build sprouts --lives 8 --out sprouts.book",
        "db build mnk 7,7,5 --depth 2 --time 10 --total-time 1h --out mnk.book",
        "db build tactics 5x5 --out tactics.book"},
       run_build},
  };
}

}  // namespace pencil::cli
