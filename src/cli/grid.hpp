// Rows and columns as text, CSV, Markdown or LaTeX. Each row is printed as it comes, so a long run
// that is cut short keeps what it found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pencil::cli {

enum class GridFormat : std::uint8_t { text, csv, markdown, latex };

struct Column {
  std::string title;
  std::size_t width = 0;  // In text, at least this.
  bool numeric = false;
};

class Grid {
 public:
  // Prints the titles.
  Grid(GridFormat format, std::vector<Column> columns);

  void print_row(const std::vector<std::string>& cells) const;
  // Prints what follows the last row.
  void finish() const;

 private:
  GridFormat format_;
  std::vector<Column> columns_;
};

}  // namespace pencil::cli
