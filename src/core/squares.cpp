#include "core/squares.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "pencil/error.hpp"

namespace pencil {

namespace {

std::string column_name(int column) {
  return (column < 26 ? "" : column_name(column / 26 - 1)) + static_cast<char>('a' + column % 26);
}

}  // namespace

std::string Grid::name(int square) const {
  return column_name(square % columns) + std::to_string(rows - square / columns);
}

int Grid::parse(std::string_view name) const {
  const auto digits = std::ranges::find_if_not(name, is_alpha) - name.begin();
  const auto row = whole_number(name.substr(digits));
  if (digits == 0 || !row) {
    throw InputError(quote(name) +
                     " is not a square; write a column letter and a row number, as in b2");
  }
  int column = 0;
  for (const char letter : lower_case(name.substr(0, digits))) {
    column = std::min(26 * column + letter - 'a' + 1, columns + 1);
  }
  if (column > columns || *row == 0 || *row > static_cast<unsigned>(rows)) {
    throw InputError(fmt::format("{} is off the board, which runs from a1 to {}", quote(name),
                                 this->name(columns - 1)));
  }
  return (rows - static_cast<int>(*row)) * columns + column - 1;
}

std::string Grid::draw_text(const Content& content) const {
  const std::size_t margin = std::to_string(rows).size();
  std::size_t width = column_name(columns - 1).size();
  for (int square = 0; square < rows * columns; ++square)
    width = std::max(width, content(square).size());
  std::string text;
  for (int row = 0; row <= rows; ++row) {
    text += fmt::format("{:>{}} ", row < rows ? std::to_string(rows - row) : "", margin);
    for (int column = 0; column < columns; ++column) {
      text += fmt::format(
          " {:>{}}", row < rows ? content(row * columns + column) : column_name(column), width);
    }
    if (row < rows) text += '\n';
  }
  return text;
}

std::string Grid::draw_svg(std::string_view title, const Content& content) const {
  constexpr int kMargin = 32;
  const int width = columns * kSquareSize;
  const int height = rows * kSquareSize;
  const auto centre = [](int index) { return index * kSquareSize + kSquareSize / 2; };
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="-{2} -{2} {0} {1}" )"
      R"(role="img" font-family="sans-serif" font-size="14" text-anchor="middle">)"
      "\n<title>{3}</title>\n"
      R"(<rect x="-{2}" y="-{2}" width="{0}" height="{1}" fill="#fffdf8"/>)"
      "\n",
      width + 2 * kMargin, height + 2 * kMargin, kMargin, title);
  for (int square = 0; square < rows * columns; ++square) {
    if (const std::string elements = content(square); !elements.empty()) {
      svg += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", centre(square % columns),
                         centre(square / columns), elements);
    }
  }
  std::string lines;
  for (int row = 0; row <= rows; ++row) lines += fmt::format("M0 {}h{}", row * kSquareSize, width);
  for (int column = 0; column <= columns; ++column)
    lines += fmt::format("M{} 0v{}", column * kSquareSize, height);
  svg += fmt::format(
      "<path d=\"{}\" stroke=\"#7c8696\" stroke-linecap=\"square\"/>\n<g fill=\"#4a5568\">\n",
      lines);
  for (int row = 0; row < rows; ++row) {
    svg += fmt::format("<text x=\"-16\" y=\"{}\">{}</text>\n", centre(row) + 5, rows - row);
  }
  for (int column = 0; column < columns; ++column) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", centre(column), height + 20,
                       column_name(column));
  }
  return svg + "</g>\n</svg>";
}

std::vector<std::string_view> split_rows(std::string_view text) {
  std::vector<std::string_view> rows;
  for (;;) {
    const std::size_t end = text.find_first_of("/\r\n");
    rows.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return rows;
    // Blank lines, and a line ending after a `/`, part no more rows.
    text = trim(text.substr(end + 1));
  }
}

}  // namespace pencil
