// Reads a text file line by line as people save them: with LF, CRLF or CR, in UTF-8 with or without
// a byte order mark, or in UTF-16. It gives each line as soon as it has come, so a pipe can be a
// dialogue, and holds one line at a time, so a file may be of any length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pencil/limits.hpp"

namespace pencil {

class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;

  struct Line {
    std::string text;      // In UTF-8, without its ending.
    std::uint64_t number;  // From 1.
    bool too_long;         // Then `text` is only its start.
  };

  // "-" is standard input. This and `next` throw SystemError. A wait for input ends, as if at the
  // end of the file, when `cancellation` is requested.
  explicit LineReader(const std::string& path, const Cancellation* cancellation = nullptr);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  std::optional<Line> next();

  // The file's name, for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  enum class Encoding : std::uint8_t { undetected, utf8, utf16_little, utf16_big };

  [[nodiscard]] bool cancelled() const;
  bool have(std::size_t bytes);
  void detect_encoding();
  std::optional<char32_t> next_unit();

  std::string name_;
  const Cancellation* cancellation_;
  int file_;
  std::vector<unsigned char> buffer_;
  std::size_t at_ = 0;
  bool ended_ = false;
  Encoding encoding_ = Encoding::undetected;
  bool after_return_ = false;
  std::uint64_t lines_ = 0;
};

}  // namespace pencil
