// Implements the escapes of pencil/detail/words.hpp.
#include "pencil/detail/words.hpp"

#include <fmt/format.h>

#include <charconv>

namespace pencil::detail {

std::string as_word(std::string_view text) {
  std::string word;
  for (const unsigned char byte : text) {
    word += byte <= ' ' || byte > '~' || byte == '%' ? fmt::format("%{:02x}", byte)
                                                     : std::string(1, static_cast<char>(byte));
  }
  return word.empty() ? "%" : word;
}

std::string from_word(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size() && word != "%"; ++at) {
    unsigned char byte = word[at];
    if (byte == '%' && at + 2 < word.size()) {
      std::from_chars(word.data() + at + 1, word.data() + at + 3, byte, 16);
      at += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

}  // namespace pencil::detail
