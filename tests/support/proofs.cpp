// Implements the tests' helpers for certificates.
#include "support/proofs.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "pencil/certificate.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {

namespace {

// The verified checker must give the same verdict, except that it does not know every step, and
// does not look at the best move.
void expect_same_verdict(const char* verifier, const std::string& path, const std::string& text,
                         const CheckResult& checked) {
  if (checked.stop || (checked.claim.game != "mnk" && checked.claim.game != "tactics")) return;
  if (checked.error.find("claim's move") != std::string::npos ||
      checked.error.find("best move") != std::string::npos)
    return;
  const Run run = run_pencil({path}, {.program = verifier});
  const auto has = [&](const char* words) { return text.find(words) != std::string::npos; };
  const bool counts_moves = has(" carry ") && has("weak=false") && has("claim win");
  const bool ends_plane = has("inf,inf") && checked.steps == 0;
  if (checked.valid &&
      (has(" by sweep") || has("\n1 graphs") || has(" by mirror") || counts_moves || ends_plane))
    return;
  EXPECT_EQ(run.status, checked.valid ? 0 : 1) << checked.error << '\n'
                                               << run.err << text.substr(0, 300);
}

}  // namespace

Proved prove(AnySolver& solver, const AnyPosition& position, SolveQuery query) {
  std::string text;
  Certificate certificate([&](std::string_view bytes) { text += bytes; }, {.compressed = false});
  query.certificate = &certificate;
  Result result = solver.solve(position, query);
  return {result, certificate.is_complete() ? text : ""};
}

Proved prove(const std::string& game, const std::string& position, const RuleChoices& rules,
             const SolveQuery& query) {
  const auto made = make_game(game, rules);
  return prove(*made->solver({1, std::size_t{256} << 20U}), made->parse(position), query);
}

CheckResult check_text(const std::string& text, const CheckQuery& query) {
  static const ScratchFolder folder;
  const std::string path = folder.write("proof", text);
  CheckResult checked = check_certificate(path, query);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
  if (const char* verifier = std::getenv("PENCIL_VERIFY"))
    expect_same_verdict(verifier, path, text, checked);
  return checked;
}

std::string certificate_text(const std::string& game, const std::string& rules,
                             const std::string& position, const std::string& claim,
                             const std::vector<std::string>& steps) {
  std::string text = "pencil-proof 1\ngame " + game + "\nrules " + rules + "\nposition " +
                     position + "\nclaim " + claim + '\n';
  for (std::size_t at = 0; at < steps.size(); ++at)
    text += std::to_string(at + 1) + ' ' + steps[at] + '\n';
  return text + "end " + std::to_string(steps.size()) + '\n';
}

void expect_valid(const Proved& proved) {
  ASSERT_FALSE(proved.text.empty());
  const CheckResult checked = check_text(proved.text);
  ASSERT_TRUE(checked.valid) << "step " << checked.step << ": " << checked.error << '\n'
                             << proved.text.substr(0, 2000);
  // The checker prints what it understood, which must be the solver's own spelling.
  EXPECT_NE(proved.text.find("\nposition " + checked.claim.position + '\n'), std::string::npos)
      << checked.claim.position << '\n'
      << proved.text.substr(0, 300);
  const std::string rules =
      checked.claim.rules.empty() ? "" : ' ' + rules_text(checked.claim.rules);
  EXPECT_NE(proved.text.find("\nrules" + rules + '\n'), std::string::npos) << rules;
  EXPECT_EQ(checked.claim.outcome, proved.result.outcome);
  EXPECT_EQ(checked.claim.best_move, proved.result.best_move);
  EXPECT_EQ(checked.claim.nimber, proved.result.nimber);
  EXPECT_EQ(checked.claim.win_probability, proved.result.win_probability);
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  const std::size_t at = text.find(old);
  EXPECT_NE(at, std::string::npos) << old;
  return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

}  // namespace pencil::test
