// The two kinds of bitboard that GraphKernel works on. Both have `&`, `|` and `^`. Highway includes
// this file once for each instruction set.
#if defined(PENCIL_TACTICS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PENCIL_TACTICS_LANES_INL
#undef PENCIL_TACTICS_LANES_INL
#else
#define PENCIL_TACTICS_LANES_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

#include "games/tactics/rules/symmetry.hpp"

HWY_BEFORE_NAMESPACE();
namespace pencil::tactics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A vector of bitboards of 64 squares.
struct NarrowLanes {
  using Word = std::uint64_t;
  using Tag = hn::CappedTag<Word, 8>;
  using Sets = hn::Vec<Tag>;
  static constexpr std::size_t kCount = hn::MaxLanes(Tag());

  static HWY_INLINE Sets all(Word word) { return hn::Set(Tag(), word); }
  static HWY_INLINE Sets load(const Word* words) { return hn::LoadU(Tag(), words); }
  static HWY_INLINE void store(Sets sets, Word* words) { hn::StoreU(sets, Tag(), words); }
  static HWY_INLINE Sets up(Sets sets, int by) { return hn::ShiftLeftSame(sets, by); }
  static HWY_INLINE Sets down(Sets sets, int by) { return hn::ShiftRightSame(sets, by); }
  static HWY_INLINE Sets down_each(Sets sets, Sets by) { return hn::Shr(sets, by); }
  static HWY_INLINE Sets without(Sets sets, Sets others) { return hn::AndNot(others, sets); }
  static HWY_INLINE Sets first_square(Sets sets) { return without(sets, sets - all(1)); }
  static HWY_INLINE Sets first_index(Sets sets) {
    return hn::PopulationCount(without(sets - all(1), sets)) & all(63);
  }
  static HWY_INLINE bool are_equal(Sets left, Sets right) {
    return hn::AllTrue(Tag(), left == right);
  }
  static HWY_INLINE Sets if_less(Sets left, Sets right, Sets then, Sets otherwise) {
    return hn::IfThenElse(left < right, then, otherwise);
  }
  static HWY_INLINE Sets reverse(Sets sets) {
    const auto exchange = [](Sets from, int by, Word mask) HWY_ATTR {
      return (down(from, by) & all(mask)) | up(from & all(mask), by);
    };
    sets = exchange(sets, 1, 0x5555555555555555U);
    sets = exchange(sets, 2, 0x3333333333333333U);
    sets = exchange(sets, 4, 0x0f0f0f0f0f0f0f0fU);
    alignas(16) static constexpr std::array<Word, 2> kBytes{0x0001020304050607U,
                                                            0x08090a0b0c0d0e0fU};
    return hn::TableLookupBytes(sets, hn::LoadDup128(Tag(), kBytes.data()));
  }

  static HWY_INLINE int count(Word word) { return static_cast<int>(hwy::PopCount(word)); }
  static HWY_INLINE int lowest(Word word) { return std::countr_zero(word); }
};

// One bitboard of 128 squares.
struct WideLane {
  using Word = Squares;
  using Sets = Squares;
  static constexpr std::size_t kCount = 1;

  static Sets all(Word word) { return word; }
  static Sets load(const Word* words) { return *words; }
  static void store(Sets sets, Word* words) { *words = sets; }
  static Sets up(Sets sets, int by) { return sets << by; }
  static Sets down(Sets sets, int by) { return sets >> by; }
  static Sets down_each(Sets sets, Sets by) { return sets >> by; }
  static Sets without(Sets sets, Sets others) { return sets & ~others; }
  static Sets first_square(Sets sets) { return sets & ~(sets - 1); }
  static Sets first_index(Sets sets) { return sets == 0 ? 0 : tactics::lowest(sets); }
  static bool are_equal(Sets left, Sets right) { return left == right; }
  static Sets if_less(Sets left, Sets right, Sets then, Sets otherwise) {
    return left < right ? then : otherwise;
  }
  static Sets reverse(Sets sets) { return reversed(sets, kMaxSquares); }

  static int count(Word word) { return tactics::count(word); }
  static int lowest(Word word) { return tactics::lowest(word); }
};

}  // namespace pencil::tactics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
