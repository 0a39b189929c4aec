// Expands the spans of a range into positions.
#include "api/range.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

std::vector<std::string> expand_range(std::string_view range, std::vector<Span>* spans) {
  constexpr std::string_view kDigits = "0123456789";
  range = trim(range);
  std::vector<std::string> positions{""};
  std::size_t copied = 0;
  for (std::size_t dash = range.find('-'); dash != std::string_view::npos;
       dash = range.find('-', copied)) {
    // After a whole span, as in `1-20-`, a last dash is the sign of misère Sprouts.
    if (dash == copied && copied > 0 && dash + 1 == range.size()) break;
    const std::size_t start = range.substr(0, dash).find_last_not_of(kDigits) + 1;
    const std::size_t end = std::min(range.find_first_not_of(kDigits, dash + 1), range.size());
    const auto low = whole_number(range.substr(start, dash - start));
    const auto high = whole_number(range.substr(dash + 1, end - dash - 1));
    if (!low || !high || start < copied) {
      throw InputError("a span needs its own number on each side of '-', as in 1-20", range, dash);
    }
    if (*low > *high) {
      throw InputError(fmt::format("the span {} runs backwards; put the smaller number first",
                                   quote(range.substr(start, end - start))),
                       range, start);
    }
    if (*high - *low >= kMaxRangePositions / positions.size() ||
        *high == std::numeric_limits<std::uint64_t>::max()) {
      throw InputError(fmt::format("this range is too large; a table holds up to {} positions",
                                   kMaxRangePositions),
                       range, start);
    }
    if (spans != nullptr) spans->push_back({*low, *high});
    std::vector<std::string> longer;
    for (const std::string& prefix : positions) {
      for (std::uint64_t number = *low; number <= *high; ++number) {
        longer.push_back(
            fmt::format("{}{}{}", prefix, range.substr(copied, start - copied), number));
      }
    }
    positions = std::move(longer);
    copied = end;
  }
  for (std::string& position : positions) position += range.substr(copied);
  return positions;
}

}  // namespace pencil::api
