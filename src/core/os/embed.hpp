// Puts a file of data/ into the program, where it is read in place and costs no time at the start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

// At global scope, defines `std::span<const std::byte> name()`. The build names the file as a
// dependency of the source that uses this: see pencil_embed.
#define PENCIL_EMBED(name, file)                                                                 \
  asm(PENCIL_EMBED_ASSEMBLY(#name "_begin", #name "_end", PENCIL_DATA_DIR "/" file));            \
  extern "C" __attribute__((visibility("hidden"))) const std::byte name##_begin[], name##_end[]; \
  static std::span<const std::byte> name() { return {name##_begin, name##_end}; }

#ifdef __wasm__
// WebAssembly's assembler has no stack of sections, and needs each symbol's size.
#define PENCIL_EMBED_ASSEMBLY(begin, end, path)                                           \
  ".section .rodata." begin ",\"\",@\n.p2align 6\n" begin ":\n.incbin \"" path "\"\n" end \
  ":\n.int8 0\n.size " begin ", " end "-" begin "\n.size " end ", 1\n"
#else
#define PENCIL_EMBED_ASSEMBLY(begin, end, path)                                               \
  ".pushsection .rodata\n.balign 64\n.hidden " begin ", " end "\n" begin ":\n.incbin \"" path \
  "\"\n" end ":\n.popsection"
#endif

namespace pencil {

// An embedded file is a title, which holds its version, and then arrays of plain records. Each
// array has its length before it, and all start on a multiple of kDataBlock bytes.
constexpr std::size_t kDataBlock = 64;

class DataReader {
 public:
  DataReader(std::span<const std::byte> bytes, std::string_view title) : rest_(bytes) {
    if (std::string_view(take<char>(kDataBlock).data(), title.size()) != title)
      throw std::logic_error("the data is not " + std::string(title));
  }

  template <class Record>
  std::span<const Record> array() {
    return take<Record>(take<std::uint64_t>(1)[0]);
  }

 private:
  template <class Record>
  std::span<const Record> take(std::size_t count) {
    const std::size_t bytes = (count * sizeof(Record) + kDataBlock - 1) / kDataBlock * kDataBlock;
    if (bytes > rest_.size()) throw std::logic_error("the data is cut short");
    const std::span records(reinterpret_cast<const Record*>(rest_.data()), count);
    rest_ = rest_.subspan(bytes);
    return records;
  }

  std::span<const std::byte> rest_;
};

class DataWriter {
 public:
  explicit DataWriter(std::string_view title) { put(title.data(), title.size()); }

  template <class Records>
  void array(const Records& records) {
    const std::uint64_t count = records.size();
    put(&count, sizeof count);
    put(records.data(), count * sizeof records[0]);
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  void put(const void* data, std::size_t size) {
    bytes_.append(static_cast<const char*>(data), size);
    bytes_.resize((bytes_.size() + kDataBlock - 1) / kDataBlock * kDataBlock);
  }

  std::string bytes_;
};

}  // namespace pencil
