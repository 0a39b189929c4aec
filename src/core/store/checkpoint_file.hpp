// Writes and reads a checkpoint: the state of a search, as the bytes of its own records. The file
// is a line with its version, and then blocks. Each block's checksum covers all that came before
// it, and is verified before any of its bytes are given out, so damage is never read as a result.
//
// Raise kCheckpointVersion whenever a search changes what it writes, or what those bytes mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/os/output_file.hpp"

namespace pencil::detail {

constexpr int kCheckpointVersion = 1;

// The checkpoint is damaged, or has another version. The message says which.
class UnusableCheckpoint : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Its functions throw SystemError.
class CheckpointWriter {
 public:
  // `subject` says which search it is for. A reader must give the same.
  CheckpointWriter(DraftFile& file, std::string_view subject);

  template <class Record>
  void record(const Record& record) {
    static_assert(std::is_trivially_copyable_v<Record>);
    bytes(&record, sizeof record);
  }
  // Writes their number first.
  template <class Record>
  void records(std::span<const Record> records) {
    static_assert(std::is_trivially_copyable_v<Record>);
    number(records.size());
    bytes(records.data(), records.size_bytes());
  }
  void number(std::uint64_t number) { record(number); }
  void text(std::string_view text) { records(std::span(text)); }
  // Writes the last block.
  void finish();

 private:
  void bytes(const void* start, std::size_t size);

  DraftFile& file_;
  std::string block_;
};

// Its functions throw UnusableCheckpoint.
class CheckpointReader {
 public:
  CheckpointReader(const std::string& path, std::string_view subject);

  template <class Record>
  Record record() {
    Record record{};
    read(std::span(&record, 1));
    return record;
  }
  template <class Record>
  std::vector<Record> records() {
    std::vector<Record> records(number());
    read(std::span(records));
    return records;
  }
  // These two take the records that follow such a number.
  template <class Record>
  void read(std::span<Record> records) {
    static_assert(std::is_trivially_copyable_v<Record>);
    bytes(reinterpret_cast<char*>(records.data()), records.size_bytes());
  }
  template <class Record>
  void skip(std::size_t count) {
    bytes(nullptr, count * sizeof(Record));
  }
  std::uint64_t number() { return record<std::uint64_t>(); }
  std::string text();

 private:
  void bytes(char* target, std::size_t size);
  void read_block();

  std::ifstream file_;
  std::string block_;
  std::string_view rest_;
};

}  // namespace pencil::detail
