// Cuts a checkpoint's bytes into blocks with checksums, and verifies them.
#include "core/store/checkpoint_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pencil/detail/hash.hpp"

namespace pencil::detail {

namespace {

// In memory, a block starts with the checksum of the one before it. In the file, it has its length
// before it and its own checksum after it.
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);
constexpr std::size_t kCheckpointBlockBytes = std::size_t{256} << 10U;

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian");

std::string checkpoint_heading() {
  return "pencil-checkpoint " + std::to_string(kCheckpointVersion) + '\n';
}

std::string word_bytes(std::uint64_t word) {
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

std::string block_checksum(std::string_view block) {
  return word_bytes(hash_bytes(block.data(), block.size()));
}

}  // namespace

CheckpointWriter::CheckpointWriter(DraftFile& file, std::string_view subject)
    : file_(file), block_(block_checksum(subject)) {
  file_.write(checkpoint_heading());
}

void CheckpointWriter::bytes(const void* start, std::size_t size) {
  for (std::string_view rest(static_cast<const char*>(start), size); !rest.empty();) {
    const std::size_t taken = std::min(rest.size(), kCheckpointBlockBytes - block_.size());
    block_ += rest.substr(0, taken);
    rest.remove_prefix(taken);
    if (block_.size() == kCheckpointBlockBytes) finish();
  }
}

void CheckpointWriter::finish() {
  file_.write(word_bytes(block_.size() - kChecksumBytes));
  file_.write(std::string_view(block_).substr(kChecksumBytes));
  block_.assign(block_checksum(block_));
  file_.write(block_);
}

CheckpointReader::CheckpointReader(const std::string& path, std::string_view subject)
    : file_(path, std::ios::binary), block_(block_checksum(subject)) {
  std::string heading(checkpoint_heading().size(), 0);
  if (!file_.read(heading.data(), std::ssize(heading))) throw UnusableCheckpoint("it is cut short");
  if (heading == checkpoint_heading()) return;
  throw UnusableCheckpoint(heading.starts_with("pencil-checkpoint ") ? "it has another version"
                                                                     : "it is damaged");
}

void CheckpointReader::read_block() {
  std::uint64_t size = 0;
  if (file_.read(reinterpret_cast<char*>(&size), sizeof size) && size > kCheckpointBlockBytes)
    throw UnusableCheckpoint("it is damaged");
  block_.resize(kChecksumBytes + (file_ ? size : 0));
  std::string checksum(kChecksumBytes, 0);
  if (!file_.read(block_.data() + kChecksumBytes, static_cast<std::streamsize>(size)) ||
      !file_.read(checksum.data(), kChecksumBytes))
    throw UnusableCheckpoint("it is cut short");
  if (checksum != block_checksum(block_)) throw UnusableCheckpoint("it is damaged");
  std::ranges::copy(checksum, block_.begin());
  rest_ = std::string_view(block_).substr(kChecksumBytes);
}

void CheckpointReader::bytes(char* target, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    if (rest_.empty()) read_block();
    const std::size_t taken = std::min(size - done, rest_.size());
    if (target != nullptr) std::memcpy(target + done, rest_.data(), taken);
    rest_.remove_prefix(taken);
    done += taken;
  }
}

std::string CheckpointReader::text() {
  std::string text(number(), 0);
  read(std::span(text));
  return text;
}

}  // namespace pencil::detail
