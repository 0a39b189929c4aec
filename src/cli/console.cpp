// Implements output, colour and the progress line.
#include "cli/console.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "cli/result_text.hpp"
#include "pencil/error.hpp"

namespace pencil::cli {

namespace {

constexpr double kPlainProgressSeconds = 10;
constexpr std::string_view kClearLine = "\r\x1b[K";
constexpr const char* kLineUp = "\x1b[A";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value == nullptr ? "" : value;
}

bool is_terminal(int file) { return isatty(file) != 0 && environment("TERM") != "dumb"; }

// Nothing can be done about a failure to write here.
void write_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void print_line(std::string_view line) {
  if (std::fwrite(line.data(), 1, line.size(), stdout) != line.size() ||
      std::fputc('\n', stdout) == EOF || std::fflush(stdout) != 0) {
    throw SystemError("cannot write the results: " + std::generic_category().message(errno));
  }
}

void print_error(const std::exception& error, std::string_view place) {
  write_stderr(fmt::format("pencil: {}{}{}\n", place, place.empty() ? "" : ": ", error.what()));
  const auto* input = dynamic_cast<const InputError*>(&error);
  if (input != nullptr && !input->excerpt().empty()) write_stderr(input->excerpt() + '\n');
}

std::string paint(Colour colour, std::string_view text) {
  static const bool enabled = is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
  if (!enabled) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

ProgressLine::~ProgressLine() { clear(); }

void ProgressLine::clear() {
  for (; lines_on_screen_ > 0; --lines_on_screen_)
    write_stderr(std::string(kClearLine) + (lines_on_screen_ > 1 ? kLineUp : ""));
}

void ProgressLine::note(std::string_view text) {
  clear();
  write_stderr(std::string(text) + '\n');
}

void ProgressLine::show(double seconds, std::string_view state,
                        const std::vector<std::string>& details) {
  if (!is_due(seconds)) return;
  std::vector lines{fmt::format("{}, {}", duration_text(earlier_seconds_ + seconds), state)};
  if (!is_terminal(STDERR_FILENO)) {
    next_seconds_ = seconds + kPlainProgressSeconds;
    for (const std::string& detail : details) lines[0] += "; " + detail;
    return write_stderr(lines[0] + '\n');
  }
  for (const std::string& detail : details) lines.push_back("  " + detail);
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < 2) window.ws_col = 80;
  for (std::string& line : lines) {
    if (line.size() >= window.ws_col)
      line.resize(window.ws_col - 1U);  // A wrapped line would stay.
  }
  clear();
  write_stderr(fmt::format("{}{}", kClearLine, fmt::join(lines, "\n")));
  lines_on_screen_ = lines.size();
}

}  // namespace pencil::cli
