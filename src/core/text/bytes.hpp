// Encodes numbers and strings as bytes that read the same on any machine, for stored results and
// for messages between processes.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "pencil/error.hpp"

namespace pencil {

// Writes unsigned LEB128: seven bits in each byte, with the lowest bits first.
inline void put_number(std::uint64_t number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
  bytes += static_cast<char>(number);
}
inline void put_real(float real, std::string& bytes) {
  put_number(std::bit_cast<std::uint32_t>(real), bytes);
}
inline void put_text(std::string_view text, std::string& bytes) {
  put_number(text.size(), bytes);
  bytes += text;
}

// Writes a record as it lies in memory, which only the same build can read.
template <class Record>
void put_record(const Record& record, std::string& bytes) {
  static_assert(std::is_trivially_copyable_v<Record>);
  bytes.append(reinterpret_cast<const char*>(&record), sizeof record);
}

// Reads what the put_ functions wrote. It throws SystemError if the bytes end too soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::uint64_t number() {
    std::uint64_t found = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take(1)[0]);
      found |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) break;
    }
    return found;
  }
  float real() { return std::bit_cast<float>(static_cast<std::uint32_t>(number())); }
  std::string_view text() { return take(number()); }
  template <class Record>
  Record record() {
    Record record{};
    std::memcpy(&record, take(sizeof record).data(), sizeof record);
    return record;
  }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw SystemError("a stored result or a message is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

 private:
  std::string_view rest_;
};

}  // namespace pencil
