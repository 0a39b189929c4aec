// A block is its steps, each with a line ending, as one zstd frame.
#include "check/strategy/step_store.hpp"

#include <zstd.h>

#include <new>

namespace pencil::check {

void StepStore::add(std::string_view text, Budget& budget) {
  last_block_.append(text).push_back('\n');
  if (++steps_ % kBlockSteps != 0) return;
  std::string packed(ZSTD_compressBound(last_block_.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), last_block_.data(), last_block_.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  budget.take(size + 3 * sizeof(std::string));
  blocks_.emplace_back(packed, 0, size);
  last_block_.clear();
}

std::string StepStore::at(Step step) const {
  require(step >= 1 && step <= steps_, "a step is missing");
  std::string text;
  if (const Step block = (step - 1) / kBlockSteps; block < blocks_.size()) {
    const std::string& packed = blocks_[block];
    text.resize(ZSTD_getFrameContentSize(packed.data(), packed.size()));
    if (ZSTD_isError(ZSTD_decompress(text.data(), text.size(), packed.data(), packed.size())) != 0)
      throw std::bad_alloc();
  } else {
    text = last_block_;
  }
  return std::string(split(text, '\n')[(step - 1) % kBlockSteps]);
}

}  // namespace pencil::check
