// The command `check`, which verifies a certificate.
#include "pencil/check.hpp"

#include <iostream>

#include "api/proof_book.hpp"
#include "check/report.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "cli/shared_check.hpp"
#include "core/os/machine.hpp"
#include "core/os/output_file.hpp"
#include "core/text/quantities.hpp"
#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil::cli {

namespace {

// Returns what `check(query)` does, and shows its progress meanwhile.
template <class Check>
auto with_progress(const Arguments& arguments, Check check) {
  ProgressLine line;
  CheckQuery query;
  query.resources = arguments.resources();
  query.limits = {arguments.seconds(), &InterruptGuard::cancellation(), {}};
  query.draw = arguments.has("svg");
  query.on_own_rules = [&] {
    if (!arguments.rules.empty())
      throw InputError("a certificate names its own rules; leave out --" +
                       arguments.rules.begin()->first);
  };
  if (!arguments.has("quiet")) {
    query.limits.on_progress = [&](const Progress& now) {
      line.show(now.seconds, count_with_noun(now.nodes, "step") + " checked");
    };
  }
  return check(query);
}

check::StrategyFormat strategy_format(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".json")) return check::StrategyFormat::json;
  if (name.ends_with(".sgf")) return check::StrategyFormat::sgf;
  if (name.ends_with(".svg")) return check::StrategyFormat::svg;
  throw InputError("--strategy takes a name that ends in .json, .sgf or .svg, and not " +
                   quote(path));
}

// A picture or a strategy needs every step, and only rank 0 has standard input.
bool is_shared(const Arguments& arguments) {
  return arguments.transport != nullptr && !arguments.has("svg") && !arguments.has("strategy") &&
         arguments.get("FILE") != "-";
}

// Returns nothing on a worker.
std::optional<CheckResult> check_without_export(const Arguments& arguments) {
  return with_progress(arguments, [&](const CheckQuery& query) {
    const CheckQuery whole = api::with_outside_games(query, arguments.rules);
    return is_shared(arguments) ? check_on_ranks(*arguments.transport, arguments.get("FILE"), whole)
                                : check_certificate(arguments.get("FILE"), whole);
  });
}

// The flags are read first, so that a mistake in them does not cost a long check.
CheckResult check_and_export(const Arguments& arguments) {
  if (arguments.get("FILE") == "-")
    throw InputError("--strategy may read the certificate twice, so it needs a file");
  const check::StrategyFormat format = strategy_format(arguments.get("strategy"));
  const auto depth =
      static_cast<int>(parse_count("depth", arguments.get("depth", "2"), 1, kMaxDepth));
  DraftFile file(arguments.get("strategy"));
  const Resources resources = fit_to_machine(arguments.resources());
  const api::ProofBook book = with_progress(arguments, [&](const CheckQuery& query) {
    return api::ProofBook({arguments.get("FILE")}, query, arguments.rules, resources.memory / 2);
  });
  if (!book.result().valid) return book.result();
  file.write(book.strategy(format, depth, resources.with(resources.threads, resources.memory / 2),
                           {arguments.seconds(), &InterruptGuard::cancellation()}));
  file.commit();
  return book.result();
}

Status run_check(const Arguments& arguments) {
  if (arguments.transport != nullptr && arguments.transport->rank() != 0) {
    if (is_shared(arguments)) check_without_export(arguments);
    return Status::answered;
  }
  if (arguments.has("depth") && !arguments.has("strategy"))
    throw InputError("--depth needs --strategy");
  const CheckResult result = arguments.has("strategy") ? check_and_export(arguments)
                                                       : check_without_export(arguments).value();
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
           {"strategy", "FILE", "Write the strategy as .json, .sgf or a figure in .svg"},
           {"depth", "N", "The moves of the strategy to write (default: 2)"}},
          {"check sprouts-11.proof", "check sprouts-3.proof --svg proof.svg --json",
           "check five.proof --strategy five.sgf --depth 3"},
          run_check,
          true,
          {"seed"},
          true};
}

}  // namespace pencil::cli
