#include "core/line_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "pencil/error.hpp"

namespace pencil {

namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";

[[noreturn]] void fail(const std::string& name) {
  throw SystemError(
      fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
}

// No notation uses a character that takes two UTF-16 units, so those need only be seen as wrong.
void append_utf8(char32_t unit, std::string& text) {
  if (unit >= 0xd800 && unit < 0xe000) unit = 0xfffd;
  const auto put = [&](char32_t byte) { text += static_cast<char>(byte); };
  if (unit < 0x80) return put(unit);
  if (unit < 0x800) {
    put(0xc0U | unit >> 6U);
  } else {
    put(0xe0U | unit >> 12U);
    put(0x80U | (unit >> 6U & 0x3fU));
  }
  put(0x80U | (unit & 0x3fU));
}

}  // namespace

LineReader::LineReader(const std::string& path, const Cancellation* cancellation)
    : name_(path == "-" ? "standard input" : path),
      cancellation_(cancellation),
      file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (file_ < 0) fail(name_);
}

LineReader::~LineReader() { close(file_); }

bool LineReader::cancelled() const {
  return cancellation_ != nullptr && cancellation_->requested();
}

bool LineReader::have(std::size_t bytes) {
  while (buffer_.size() - at_ < bytes) {
    if (ended_ || cancelled()) return false;
    pollfd input{file_, POLLIN, 0};
    const int ready = poll(&input, 1, 100);
    if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
    std::array<unsigned char, 16384> chunk;
    const ssize_t count = read(file_, chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count < 0) fail(name_);
    ended_ = count == 0;
    buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(at_));
    buffer_.insert(buffer_.end(), chunk.begin(), chunk.begin() + count);
    at_ = 0;
  }
  return true;
}

// Text starts with a byte order mark or an ASCII character, which in UTF-16 has one zero byte.
void LineReader::detect_encoding() {
  encoding_ = Encoding::utf8;
  if (!have(2)) return;
  const unsigned first = buffer_[0];
  const unsigned second = buffer_[1];
  if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
    encoding_ = Encoding::utf16_little;
  } else if ((first == 0xfe && second == 0xff) || (first == 0 && second != 0)) {
    encoding_ = Encoding::utf16_big;
  }
}

std::optional<char32_t> LineReader::next_unit() {
  if (!have(1)) return std::nullopt;
  if (encoding_ == Encoding::utf8) return buffer_[at_++];
  if (!have(2)) {
    ++at_;
    return 0xfffd;  // Half a unit: the file was cut short.
  }
  const char32_t first = buffer_[at_++];
  const char32_t second = buffer_[at_++];
  return encoding_ == Encoding::utf16_little ? first | second << 8U : first << 8U | second;
}

std::optional<LineReader::Line> LineReader::next() {
  if (encoding_ == Encoding::undetected) detect_encoding();
  std::optional<char32_t> unit = next_unit();
  if (after_return_ && unit == U'\n') unit = next_unit();
  if (!unit) return std::nullopt;

  Line line{{}, ++lines_, false};
  for (; unit && *unit != U'\n' && *unit != U'\r'; unit = next_unit()) {
    if (line.text.size() >= kMaxLineBytes) {
      line.too_long = true;
    } else if (encoding_ == Encoding::utf8) {
      line.text += static_cast<char>(*unit);
    } else {
      append_utf8(*unit, line.text);
    }
  }
  if (cancelled()) return std::nullopt;  // The line may be incomplete.
  after_return_ = unit == U'\r';
  // On any line, as files are often joined end to end.
  if (line.text.starts_with(kByteOrderMark)) line.text.erase(0, kByteOrderMark.size());
  return line;
}

}  // namespace pencil
