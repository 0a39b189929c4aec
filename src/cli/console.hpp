// Writes to the terminal: results go to stdout, and progress and errors go to stderr.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "cli/signals.hpp"

namespace pencil::cli {

// Writes a line of results at once, so that a pipe sees it. Throws SystemError if it cannot.
void print_line(std::string_view line);

// Prints the error, with its excerpt if it has one. `place` is a file and line, or empty.
void print_error(const std::exception& error, std::string_view place = {});

enum class Colour : std::uint8_t { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };

// Colours text for stdout. It stays plain unless stdout is a terminal and NO_COLOR is unset.
std::string paint(Colour colour, std::string_view text);

// Shows work that has passed a second: live on a terminal, and as a line now and then elsewhere.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // Shows any text as the state. `details` go on lines below it, or on the same line in a log.
  void show(double seconds, std::string_view state, const std::vector<std::string>& details = {});
  // Prints a line that stays.
  void note(std::string_view text);
  // The time shown starts from this.
  void count_from(double seconds) { earlier_seconds_ = seconds; }
  [[nodiscard]] bool is_due(double seconds) const { return seconds >= next_seconds_; }

 private:
  void clear();

  double earlier_seconds_ = 0;
  double next_seconds_ = 1;
  std::size_t lines_on_screen_ = 0;
};

}  // namespace pencil::cli
