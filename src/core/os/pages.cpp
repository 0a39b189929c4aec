// Implements Pages with an anonymous mapping that is aligned for transparent huge pages.
#include "pencil/detail/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

namespace pencil::detail {

#ifdef __EMSCRIPTEN__

// Emscripten's mmap clears every page, so a table would occupy its whole budget at once. The heap
// never shrinks, so whatever lies beyond its present end is still zero and is left untouched.
Pages::Pages(std::size_t bytes) : size_(bytes) {
  constexpr std::size_t kAlignment = 4096;
  const auto heap_end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  if (posix_memalign(&mapping_, kAlignment, bytes) != 0) throw std::bad_alloc();
  data_ = mapping_;
  // The allocator may have written its own links just past the old end.
  const std::uintptr_t untouched = heap_end + 2 * kAlignment;
  const auto start = reinterpret_cast<std::uintptr_t>(data_);
  if (start < untouched) std::memset(data_, 0, std::min<std::size_t>(bytes, untouched - start));
}

Pages::~Pages() { std::free(mapping_); }

#else

namespace {
constexpr std::size_t kHugePage = std::size_t{2} << 20U;
}

Pages::Pages(std::size_t bytes) : size_(bytes) {
  std::size_t mapped = bytes + kHugePage;
  mapping_ = mmap(nullptr, mapped, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping_ == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  data_ = mapping_;
  std::align(kHugePage, bytes, data_, mapped);
#ifdef MADV_HUGEPAGE
  // Tables are read at random, so with small pages most reads would miss the TLB.
  if (bytes >= kHugePage) madvise(data_, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
  if (mapping_ != nullptr) munmap(mapping_, size_ + kHugePage);
}

#endif

Pages::Pages(Pages&& other) noexcept { *this = std::move(other); }

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(mapping_, other.mapping_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

}  // namespace pencil::detail
