// Certificates as text, for tests to make, change and check.
#pragma once

#include <string>
#include <vector>

#include "pencil/catalog.hpp"
#include "pencil/check.hpp"

namespace pencil::test {

struct Proved {
  Result result;
  std::string text;  // Empty if there is no certificate.
};

Proved prove(AnySolver& solver, const AnyPosition& position, SolveQuery query = {});
Proved prove(const std::string& game, const std::string& position, const RuleChoices& rules = {},
             const SolveQuery& query = {});

// If PENCIL_VERIFY names the verified checker, this also expects that to agree.
CheckResult check_text(const std::string& text,
                       const CheckQuery& query = {.resources = {.threads = 2}});

// Returns a certificate with this header and these steps, which it numbers.
std::string certificate_text(const std::string& game, const std::string& rules,
                             const std::string& position, const std::string& claim,
                             const std::vector<std::string>& steps = {});

// Expects a certificate that is valid, and that proves just what the result says.
void expect_valid(const Proved& proved);

// Replaces the first occurrence of `old`, and fails the test if there is none.
std::string replaced(std::string text, const std::string& old, const std::string& with);

}  // namespace pencil::test
