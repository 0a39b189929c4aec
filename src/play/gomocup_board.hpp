// A Gomoku board as the Gomocup protocol sees it: x from the left and y from the top, both from 0.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pencil::play {

// Whole numbers between commas. None unless there are just `count`.
std::optional<std::vector<int>> read_numbers(std::string_view text, std::size_t count);

struct GomocupBoard {
  static constexpr char kEmpty = '.';

  int width = 0;
  int height = 0;
  std::string cells = std::string(static_cast<std::size_t>(width) * height, kEmpty);

  // From a position of mnk. None unless it is five in a row on a rectangle.
  static std::optional<GomocupBoard> of(std::string_view position);
  [[nodiscard]] std::string position() const;

  // From "x,y". Throws InputError.
  [[nodiscard]] int cell(std::string_view text) const;
  [[nodiscard]] std::string coordinates(int cell) const;
};

}  // namespace pencil::play
