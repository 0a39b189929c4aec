// Prints rows as aligned text, CSV, Markdown or LaTeX.
#include "cli/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "cli/console.hpp"
#include "core/text/csv.hpp"

namespace pencil::cli {

namespace {

std::string markdown_cell(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`*_[]<>|&~";
  std::string escaped;
  for (const char character : text) {
    if (kSpecial.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character == '\n' || character == '\r' ? ' ' : character;
  }
  return escaped;
}

// Braces keep a sign from joining its neighbours, and from being read as an argument of `\\`.
std::string latex_cell(std::string_view text) {
  constexpr std::array<std::pair<char, std::string_view>, 6> kNamed{{{'\\', "textbackslash"},
                                                                     {'^', "textasciicircum"},
                                                                     {'~', "textasciitilde"},
                                                                     {'|', "textbar"},
                                                                     {'<', "textless"},
                                                                     {'>', "textgreater"}}};
  std::string escaped;
  for (const char sign : text) {
    const auto* const named = std::ranges::find(kNamed, sign, [](auto pair) { return pair.first; });
    if (named != kNamed.end()) {
      escaped += fmt::format("\\{}{{}}", named->second);
    } else if (std::string_view("#$%&_{}").find(sign) != std::string_view::npos) {
      escaped += {'\\', sign};
    } else if (std::string_view("[]*!?").find(sign) != std::string_view::npos) {
      escaped += {'{', sign, '}'};
    } else {
      escaped += sign == '\n' || sign == '\r' ? ' ' : sign;
    }
  }
  return escaped;
}

}  // namespace

Grid::Grid(GridFormat format, std::vector<Column> columns)
    : format_(format), columns_(std::move(columns)) {
  std::vector<std::string> titles;
  std::string rule = "|";
  std::string alignments;
  for (Column& column : columns_) {
    column.width = std::max(column.width, column.title.size());
    titles.push_back(column.title);
    if (format_ == GridFormat::csv) std::ranges::replace(titles.back(), ' ', '_');
    rule += column.numeric ? "---:|" : "---|";
    alignments += column.numeric ? 'r' : 'l';
  }
  if (format_ == GridFormat::latex) print_line("\\begin{tabular}{" + alignments + "}\n\\hline");
  print_row(titles);
  if (format_ == GridFormat::markdown) print_line(rule);
  if (format_ == GridFormat::latex) print_line("\\hline");
}

void Grid::finish() const {
  if (format_ == GridFormat::latex) print_line("\\hline\n\\end{tabular}");
}

void Grid::print_row(const std::vector<std::string>& cells) const {
  if (format_ == GridFormat::csv) return print_line(csv_line(cells));
  std::string line = format_ == GridFormat::markdown ? "|" : "";
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string& cell = cells[index];
    const Column& column = columns_.at(index);
    if (format_ == GridFormat::markdown) {
      line += ' ' + markdown_cell(cell) + " |";
    } else if (format_ == GridFormat::latex) {
      line += latex_cell(cell) + (index + 1 < cells.size() ? " & " : " \\\\");
    } else {
      line += column.numeric ? fmt::format("{:>{}}  ", cell, column.width)
                             : fmt::format("{:<{}}  ", cell, column.width);
    }
  }
  if (format_ == GridFormat::text) line.erase(line.find_last_not_of(' ') + 1);
  print_line(line);
}

}  // namespace pencil::cli
