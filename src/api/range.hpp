// A range is a position whose numbers may be spans: `1-20`, `2-5x2-6`, `3-8,3-8,4`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pencil::api {

constexpr std::size_t kMaxRangePositions = 10'000;

// The numbers of one span, from `low` to `high`.
struct Span {
  std::uint64_t low;
  std::uint64_t high;
};

// Returns the range's positions as text, with the last span changing fastest. Throws InputError.
// If `spans` is given, it receives them.
std::vector<std::string> expand_range(std::string_view range, std::vector<Span>* spans = nullptr);

}  // namespace pencil::api
