#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/text.hpp"
#include "games/sprouts/land.hpp"
#include "games/sprouts/notation.hpp"

namespace pencil::sprouts {

namespace {

void print_letter(int index, char first, char last, char numbered, std::string& text) {
  if (index <= last - first) {
    text += static_cast<char>(first + index);
  } else {
    text += fmt::format("{}({})", numbered, index + 1);
  }
}

void print_region(const Region& region, int slots, const Label* labels, std::string& text) {
  if (region.untouched == 1) text += "0.";
  if (region.untouched > 1) text += fmt::format("0*{}.", region.untouched);
  for_each_boundary(region, [&](Walk walk) {
    int first_inner = -1;
    for (const Mark mark : walk) {
      if (!is_letter(mark)) {
        text += mark == kOne ? '1' : '2';
      } else if (label_of(mark) < slots) {
        print_letter(labels[label_of(mark)], 'A', 'Y', 'n', text);
      } else {
        if (first_inner < 0) first_inner = label_of(mark);
        print_letter(label_of(mark) - first_inner, 'a', 'l', 'm', text);
      }
    }
    text += '.';
  });
  text.back() = '|';
}

}  // namespace

std::string print(const Position& position) {
  if (position.lands.empty()) return "!";
  std::string text;
  for (const Land& land : position.lands) {
    for_each_region(land.key, [&](const Region& region, LabelCounts counts, const Label* labels) {
      print_region(region, counts.slots, labels, text);
    });
    text.back() = '+';
  }
  text.pop_back();
  if (std::ranges::all_of(text, is_digit)) text += '.';  // Or it would read as a number of spots.
  return text;
}

}  // namespace pencil::sprouts
