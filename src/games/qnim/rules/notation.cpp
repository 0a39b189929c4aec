// Implements the Quantum Nim notation. The error for an illegal gate names the rule that it breaks.
#include "games/qnim/rules/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil::qnim {

namespace {

constexpr std::string_view kOver = "over";

// Takes one stick with each gate in `words`. They are views into `text`, which errors point into.
void take_all(const std::vector<std::string_view>& words, std::string_view text, Sticks& sticks) {
  for (const std::string_view word : words) {
    const std::size_t offset = word.data() - text.data();
    const auto gate = std::ranges::find(kGates, lower_case(word), name_of);
    if (gate == kGates.end()) {
      throw InputError(fmt::format("{} is not a gate; the gates are x, h and cx", quote(word)),
                       text, offset);
    }
    if (sticks.standing() == 0) {
      throw InputError(
          fmt::format("there are more gates than sticks: {}", sticks.broken_rule(*gate)), text,
          offset);
    }
    if (const std::string_view rule = sticks.broken_rule(*gate); !rule.empty())
      throw InputError(std::string(rule), text, offset);
    sticks.take(*gate);
  }
}

}  // namespace

Sticks parse_sticks(std::string_view text) {
  text = trim(text);
  if (lower_case(text) == kOver) return {};
  const std::size_t colon = text.find(':');
  const auto size = whole_number(trim(text.substr(0, colon)));
  if (!size) {
    throw InputError(fmt::format("{} is not a position; write the number of sticks and any gates "
                                 "so far, as in 11 or 11:x,h",
                                 quote(text)),
                     text, 0);
  }
  if (*size < 1 || *size > kMaxSticks)
    throw InputError(fmt::format("a circuit has from 1 to {} sticks", kMaxSticks), text, 0);
  Sticks sticks{static_cast<int>(*size)};
  if (colon != std::string_view::npos)
    take_all(words_in(text.substr(colon + 1), ","), text, sticks);
  return sticks;
}

Turn parse_turn(const Sticks& sticks, std::string_view text) {
  const std::vector<std::string_view> words = words_in(text, ",");
  if (words.empty() || words.size() > kMaxTurn) {
    throw InputError(fmt::format("a turn takes one to three sticks, not {}", words.size()), text,
                     words.empty() ? 0 : words[kMaxTurn].data() - text.data());
  }
  Sticks after = sticks;
  take_all(words, text, after);
  Turn turn;
  for (const Gate gate : after.gates().subspan(sticks.taken)) turn = turn.with(gate);
  return turn;
}

std::string print_sticks(const Sticks& sticks) {
  if (sticks.size == 0) return std::string(kOver);
  return std::to_string(sticks.size) + (sticks.taken > 0 ? ":" : "") + print_gates(sticks.gates());
}

std::string print_gates(std::span<const Gate> gates) {
  std::string text;
  for (const Gate gate : gates) (text += text.empty() ? "" : ",") += name_of(gate);
  return text;
}

}  // namespace pencil::qnim
