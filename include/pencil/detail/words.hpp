// Writes any text as one word of a certificate, and reads it back.
#pragma once

#include <string>
#include <string_view>

namespace pencil::detail {

// Writes each space, `%` and byte that is not printable ASCII as `%` and two hexadecimal digits. An
// empty text is `%` alone.
std::string as_word(std::string_view text);
std::string from_word(std::string_view word);

}  // namespace pencil::detail
