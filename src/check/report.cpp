// Implements the text and JSON reports of a check.
#include "check/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/os/files.hpp"
#include "pencil/error.hpp"

namespace pencil::check {

namespace {

std::string fault_text(const CheckResult& result) {
  if (result.step != 0)
    return fmt::format("step {} (line {}): {}", result.step, result.line, result.error);
  return result.line == 0 ? result.error : fmt::format("line {}: {}", result.line, result.error);
}

std::string subject_text(const CheckResult& result) {
  const Claim& claim = result.claim;
  std::string text = claim.game + ' ' + claim.position;
  if (!result.description.empty()) text += " (" + result.description + ')';
  for (const auto& rule : claim.rules) {
    std::visit([&](const auto& value) { text += fmt::format(", {}={}", rule.first, value); },
               rule.second);
  }
  return printable(text);
}

std::string report_text(const CheckResult& result) {
  if (result.stop == Stop::cancelled) return "Not checked to the end: the work was interrupted.";
  if (result.stop) {
    return fmt::format("Not checked to the end: the limit on {} came after {} steps.",
                       *result.stop == Stop::memory ? "memory" : "time", result.steps);
  }
  if (!result.valid) return "The certificate is invalid: " + fault_text(result) + '.';
  const std::optional<std::string>& move = result.claim.best_move;
  return fmt::format(
      "{}\n{}.\n{}The certificate is valid: {} step{} checked in {:.2f} s.{}", subject_text(result),
      claim_text(result.claim), move ? "A best move is " + printable(*move) + '\n' : "",
      result.steps, result.steps == 1 ? "" : "s", result.seconds,
      result.trusts_game ? "\nThe check trusts the game's own code for its rules." : "");
}

std::string report_json(const CheckResult& result, bool with_svg) {
  const Claim& claim = result.claim;
  nlohmann::ordered_json json{{"valid", result.valid}};
  if (result.valid) {
    json["game"] = claim.game;
    json["position"] = claim.position;
    json["rules"] = nlohmann::ordered_json::object();
    for (const auto& rule : claim.rules)
      std::visit([&](const auto& value) { json["rules"][rule.first] = value; }, rule.second);
    json["outcome"] = name_of(claim.outcome);
    if (claim.nimber) json["nimber"] = *claim.nimber;
    if (claim.win_probability) json["win_probability"] = *claim.win_probability;
    if (claim.best_move) json["best_move"] = *claim.best_move;
    if (result.trusts_game) json["trusts_game"] = true;
    if (!result.drawable) json["drawable"] = false;
    if (!result.reachable) json["reachable"] = false;
    for (const std::string& warning : result.warnings) json["warnings"].push_back(warning);
  } else if (result.stop) {
    json["limit"] = name_of(*result.stop);
  } else {
    json["error"] = fault_text(result);
    if (result.step != 0) json["step"] = result.step;
    if (result.line != 0) json["line"] = result.line;
  }
  if (with_svg) json["svg"] = result.svg;
  json["steps"] = result.steps;
  json["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace

std::string claim_text(const Claim& claim) {
  if (claim.win_probability)
    return fmt::format("The player to move has a chance of {:.9f} to win", *claim.win_probability);
  std::string text = "The player to move ";
  text +=
      claim.outcome == Outcome::win ? "wins" : (claim.outcome == Outcome::loss ? "loses" : "draws");
  return claim.nimber ? fmt::format("{}, and the nimber is {}", text, *claim.nimber) : text;
}

std::string deliver(const CheckResult& result, const std::string& svg_path, bool json) {
  const bool shows_svg = !result.svg.empty() && svg_path == "-";
  if (!result.svg.empty() && !shows_svg) write_file(svg_path, result.svg + '\n');
  if (json) return report_json(result, shows_svg);
  return shows_svg ? result.svg : report_text(result);
}

std::string warning_lines(const CheckResult& result, const std::string& program) {
  std::string lines;
  for (const std::string& warning : result.warnings)
    lines += fmt::format("{}: warning: {}\n", program, warning);
  return lines;
}

int exit_status(const CheckResult& result) {
  if (result.stop) return *result.stop == Stop::cancelled ? 130 : 3;
  return result.valid ? 0 : 1;
}

}  // namespace pencil::check
