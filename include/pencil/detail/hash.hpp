// Hashes for placing keys in tables. No answer rests on one: tables compare whole keys.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pencil::detail {

std::uint64_t hash_bytes(const void* bytes, std::size_t size);

// Spreads the bits of one word.
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ (word >> 31U)) * 0x9e3779b97f4a7c15ULL;
  return word ^ (word >> 29U);
}

}  // namespace pencil::detail
