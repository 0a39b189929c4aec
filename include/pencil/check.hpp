// Verifies certificates. The checker shares no game rules and no search code with the solvers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pencil/any_game.hpp"
#include "pencil/limits.hpp"
#include "pencil/result.hpp"

namespace pencil {

struct CheckQuery {
  Resources resources{};
  Limits limits{};
  bool draw = false;  // Whether to draw the proof, which keeps every step in memory.
  // Makes a game for which the checker has no rules of its own. The check then trusts that game's
  // code. It may throw InputError.
  std::function<std::unique_ptr<AnyGame>(const std::string& name)> make_game{};
  // Is called before any step is checked, if the game is one for which the checker has rules of its
  // own. It may throw InputError.
  std::function<void()> on_own_rules{};
  // Only every `shares`th step, from `share` on, has its reason verified. The certificate is then
  // valid only if the check of each share says so.
  unsigned share = 0;
  unsigned shares = 1;
};

// If `valid` is false and `error` is empty, a limit stopped the check: see `stop`.
struct CheckResult {
  bool valid = false;
  // In a valid certificate, what is proved, with the position and rules printed as the checker
  // understood them. Otherwise, as much of the header as was read.
  Claim claim{};
  std::string error{};
  std::uint32_t step = 0;  // The first step that fails, or 0 if the fault is not in a step.
  std::uint64_t line = 0;  // The line of the fault, or 0 if it has none.
  std::optional<Stop> stop{};
  std::uint32_t steps = 0;  // The number of steps that were verified.
  double seconds = 0;
  std::string svg{};  // The picture, if it was asked for and the certificate is valid.

  // The remaining fields are set only for a valid certificate.
  std::string description{};  // A few words on a position whose notation is easy to misread.
  std::vector<std::string> warnings{};  // Reasons why the position may not be the one intended.
  bool drawable = true;      // False for a Sprouts position that cannot be drawn on paper.
  bool reachable = true;     // False for an m,n,k position that no game reaches.
  bool trusts_game = false;  // Whether the rules came from CheckQuery::make_game.
};

// The path "-" means standard input. Throws SystemError if the file cannot be read.
CheckResult check_certificate(const std::string& path, const CheckQuery& query = {});

}  // namespace pencil
