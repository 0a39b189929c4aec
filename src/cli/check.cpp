// The command `check`, which verifies a certificate.
#include "pencil/check.hpp"

#include <iostream>

#include "check/report.hpp"
#include "check/strategy/strategy_export.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "core/os/machine.hpp"
#include "core/os/output_file.hpp"
#include "core/text/quantities.hpp"
#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil::cli {

namespace {

CheckResult check_with_progress(const Arguments& arguments) {
  ProgressLine line(arguments.get("FILE"));
  CheckQuery query;
  query.resources = arguments.resources();
  query.limits = {arguments.seconds(), &InterruptGuard::cancellation(), {}};
  query.draw = arguments.has("svg");
  if (!arguments.has("quiet")) {
    query.limits.on_progress = [&](const Progress& now) {
      line.show(now.seconds, count_with_noun(now.nodes, "step") + " checked");
    };
  }
  return check_certificate(arguments.get("FILE"), query);
}

auto strategy_writer(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".json")) return &check::mnk::strategy_json;
  if (name.ends_with(".sgf")) return &check::mnk::strategy_sgf;
  if (name.ends_with(".svg")) return &check::mnk::strategy_svg;
  throw InputError("--strategy takes a name that ends in .json, .sgf or .svg, and not " +
                   quote(path));
}

// The flags are read first, so that a mistake in them does not cost a long check.
CheckResult check_and_export(const Arguments& arguments) {
  if (arguments.get("FILE") == "-")
    throw InputError("--strategy reads the certificate twice, so it needs a file");
  const auto write = strategy_writer(arguments.get("strategy"));
  const auto depth =
      static_cast<int>(parse_count("depth", arguments.get("depth", "2"), 1, kMaxDepth));
  DraftFile file(arguments.get("strategy"));
  CheckResult result = check_with_progress(arguments);
  if (!result.valid) return result;
  const check::mnk::CertifiedStrategy strategy(arguments.get("FILE"),
                                               fit_to_machine(arguments.resources()).memory / 2,
                                               &InterruptGuard::cancellation());
  file.write(write(strategy, depth));
  file.commit();
  return result;
}

Status run_check(const Arguments& arguments) {
  if (!arguments.rules.empty())
    throw InputError("a certificate names its own rules; leave out --" +
                     arguments.rules.begin()->first);
  if (arguments.has("depth") && !arguments.has("strategy"))
    throw InputError("--depth needs --strategy");
  const CheckResult result =
      arguments.has("strategy") ? check_and_export(arguments) : check_with_progress(arguments);
  std::cerr << check::warning_lines(result, "pencil");
  print_line(check::deliver(result, arguments.get("svg"), arguments.has("json")));
  return static_cast<Status>(check::exit_status(result));
}

}  // namespace

Command check_command() {
  return {"check",
          "Verify a certificate from solve --proof",
          {{"FILE", "The certificate; - is stdin"}},
          {{"svg", "FILE", "Draw the proof, or the top levels of a large one; - is stdout"},
           {"strategy", "FILE", "Write an m,n,k strategy as .json, .sgf or a figure in .svg"},
           {"depth", "N", "The moves of the strategy to write (default: 2)"}},
          {"check sprouts-11.proof", "check sprouts-3.proof --svg proof.svg --json",
           "check five.proof --strategy five.sgf --depth 3"},
          run_check,
          false,
          {"seed"}};
}

}  // namespace pencil::cli
