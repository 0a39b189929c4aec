// Fills a tile with Highway vectors. A position is won if some move leads to a lost position, so
// the kernel ORs together the lost bits that each move reaches, and then inverts them.
#include "games/tactics/table/tile_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

// Highway compiles the rest of this file once for each instruction set.
#include "core/os/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/tactics/table/tile_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pencil::tactics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint64_t;
constexpr std::size_t kMaxLanes = (1U << kMinIndexBits) / 64;
using Tag = hn::CappedTag<Word, kMaxLanes>;
using Vector = hn::Vec<Tag>;

// The effect of a move's low squares within a vector: each position that has them empty receives
// the bit of the position in which they are filled.
struct alignas(64) Shift {
  std::array<Word, kMaxLanes> mask{};
  std::array<std::int64_t, kMaxLanes> lanes{};
  std::array<Word, kMaxLanes> bits{};

  [[nodiscard]] HWY_INLINE Vector apply(Vector from, Vector onto) const {
    return shift_bits(move_lanes(from), onto);
  }
  [[nodiscard]] HWY_INLINE Vector move_lanes(Vector from) const {
    const Tag tag;
    return hn::TableLookupLanes(
        from, hn::IndicesFromVec(tag, hn::Load(hn::RebindToSigned<Tag>(), lanes.data())));
  }
  [[nodiscard]] HWY_INLINE Vector shift_bits(Vector moved, Vector onto) const {
    const Tag tag;
    return hn::OrAnd(onto, hn::Shl(moved, hn::Load(tag, bits.data())), hn::Load(tag, mask.data()));
  }
};

struct Move {
  Word high;
  std::size_t middle;  // The middle field of the move's mask, as an offset in words.
  const Shift* shift;
  bool has_low;
};

class VectorTileFiller final : public TileFiller {
 public:
  explicit VectorTileFiller(const Sweep& sweep)
      : sweep_(sweep),
        lanes_(hn::Lanes(Tag())),
        tile_words_(std::size_t{1} << (std::min(sweep.index_bits, kTileBits) - 6)),
        shifts_(sweep.moves.size()) {
    for (std::size_t index = 0; index < shifts_.size(); ++index) {
      const Word mask = sweep.moves[index];
      const Word low = mask % (64 * lanes_);
      make_shift(low, shifts_[index]);
      const auto middle = static_cast<std::size_t>((mask - low) / 64 % tile_words_);
      moves_.push_back({mask >> kTileBits, middle, &shifts_[index], low != 0});
    }
    group_low_shifts();
    // Which moves within a tile apply to a vector is the same in every tile, so it is listed once.
    for (std::size_t at = 0; at < tile_words_; at += lanes_) {
      for (const bool has_low : {false, true}) {
        for (const Move& move : moves_) {
          if (move.high != 0 || move.middle == 0 || (move.middle & ~at) != 0 ||
              move.has_low != has_low)
            continue;
          steps_.push_back({static_cast<std::uint16_t>(at - move.middle),
                            static_cast<std::uint16_t>(move.shift - shifts_.data())});
        }
        step_ends_.push_back(static_cast<std::uint32_t>(steps_.size()));
      }
    }
  }

  // The tile first collects the won positions, and is then inverted vector by vector.
  [[nodiscard]] std::uint64_t fill(std::uint64_t tile) const override {
    Word* const words = sweep_.table + tile * tile_words_;
    initialise_tile(tile, words);
    for (const Word* lower : sweep_.lower_tables) {
      add_wins_from({0, 0, nullptr, false}, lower + tile * tile_words_, words);
    }
    for (const Move& move : moves_) {
      if (move.high == 0 || (move.high & ~tile) != 0) continue;
      add_wins_from(move, sweep_.table + (tile - move.high) * tile_words_, words);
    }
    return resolve_tile(words);
  }

 private:
  // A move within a tile: the offset of the vector that it reads, and the index of its Shift.
  struct Step {
    std::uint16_t source;
    std::uint16_t shift;
  };

  void make_shift(Word low, Shift& shift) const {
    Word mask = 0;
    for (Word bit = 0; bit < 64; ++bit) mask |= (low % 64 & ~bit) == 0 ? Word{1} << bit : 0;
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      shift.mask[lane] = (low / 64 & ~lane) == 0 ? mask : 0;
      shift.lanes[lane] = static_cast<std::int64_t>(lane & ~(low / 64));
      shift.bits[lane] = low % 64;
    }
  }

  // Sorts the moves within a vector into groups that move its lanes alike. A group is padded to an
  // even size with a shift that adds nothing.
  void group_low_shifts() {
    for (Word lane_squares = 0; lane_squares < lanes_; ++lane_squares) {
      const std::size_t first = low_shifts_.size();
      for (std::size_t index = 0; index < shifts_.size(); ++index) {
        if (sweep_.moves[index] / 64 == lane_squares) low_shifts_.push_back(shifts_[index]);
      }
      if (low_shifts_.size() % 2 == 1) low_shifts_.emplace_back();
      if (low_shifts_.size() > first) low_group_sizes_.push_back(low_shifts_.size() - first);
    }
  }

  // The offset in words of the next vector that has the squares of `middle` empty.
  [[nodiscard]] std::size_t next_with(std::size_t middle, std::size_t at) const {
    return (at + lanes_) | middle;
  }

  // In misère play, a position without moves is won.
  void initialise_tile(Word tile, Word* words) const {
    const Tag tag;
    const bool has_terminal_positions =
        sweep_.misere && std::ranges::none_of(moves_, [&](const Move& move) {
          return (move.high & ~tile) == 0 && move.middle == 0 && !move.has_low;
        });
    std::fill_n(words, tile_words_, has_terminal_positions ? ~Word{0} : 0);
    for (const Move& move : moves_) {
      if (!has_terminal_positions || (move.high & ~tile) != 0) continue;
      const Vector movable = hn::Load(tag, move.shift->mask.data());
      for (std::size_t at = move.middle; at < tile_words_; at = next_with(move.middle, at)) {
        hn::Store(hn::AndNot(movable, hn::Load(tag, words + at)), tag, words + at);
      }
    }
  }

  void add_wins_from(const Move& move, const Word* HWY_RESTRICT source,
                     Word* HWY_RESTRICT words) const {
    const Tag tag;
    const std::size_t middle = move.middle;
    const std::size_t end = tile_words_;
    if (move.has_low) {
      const Shift shift = *move.shift;
      for (std::size_t at = middle; at < end; at = (at + hn::Lanes(tag)) | middle) {
        const Vector lost = hn::Load(tag, source + (at - middle));
        hn::Store(shift.apply(lost, hn::Load(tag, words + at)), tag, words + at);
      }
    } else {
      for (std::size_t at = middle; at < end; at = (at + hn::Lanes(tag)) | middle) {
        const Vector lost = hn::Load(tag, source + (at - middle));
        hn::Store(hn::Or(lost, hn::Load(tag, words + at)), tag, words + at);
      }
    }
  }

  std::uint64_t resolve_tile(Word* words) const {
    const Tag tag;
    Vector counts = hn::Zero(tag);
    const Step* step = steps_.data();
    const std::uint32_t* end = step_ends_.data();
    for (std::size_t at = 0; at < tile_words_; at += hn::Lanes(tag)) {
      Vector won = hn::Load(tag, words + at);
      for (const Step* last = steps_.data() + *end++; step != last; ++step) {
        won = hn::Or(won, hn::Load(tag, words + step->source));
      }
      for (const Step* last = steps_.data() + *end++; step != last; ++step) {
        won = shifts_[step->shift].apply(hn::Load(tag, words + step->source), won);
      }
      const Vector lost = resolve_low_moves(won);
      hn::Store(lost, tag, words + at);
      counts = hn::Add(counts, hn::PopulationCount(lost));
    }
    return hn::GetLane(hn::SumOfLanes(tag, counts));
  }

  // Moves that use only low squares stay within the vector, so they are iterated to a fixed point.
  // After n rounds, positions with up to n empty low squares are correct. The fixed point is
  // unique, so a round that changes nothing has reached it.
  [[nodiscard]] HWY_INLINE Vector resolve_low_moves(Vector won) const {
    const Tag tag;
    for (Vector lost = hn::Not(won);;) {
      Vector more = won;
      Vector others = hn::Zero(tag);  // Two sums keep more of the processor busy.
      const Shift* shift = low_shifts_.data();
      for (const std::size_t size : low_group_sizes_) {
        const Vector moved = shift->move_lanes(lost);
        for (const Shift* const end = shift + size; shift != end; shift += 2) {
          more = shift[0].shift_bits(moved, more);
          others = shift[1].shift_bits(moved, others);
        }
      }
      more = hn::Not(hn::Or(more, others));
      if (hn::AllTrue(tag, hn::Eq(more, lost))) return lost;
      lost = more;
    }
  }

  const Sweep& sweep_;
  std::size_t lanes_;
  std::size_t tile_words_;
  std::vector<Shift> shifts_;  // One for each move.
  std::vector<Move> moves_;
  std::vector<Shift> low_shifts_;
  std::vector<std::size_t> low_group_sizes_;
  std::vector<Step> steps_;
  // Two for each vector: the end of its steps without a shift, and the end of those with one.
  std::vector<std::uint32_t> step_ends_;
};

std::unique_ptr<TileFiller> make_filler(const Sweep& sweep) {
  return std::make_unique<VectorTileFiller>(sweep);
}

}  // namespace pencil::tactics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pencil::tactics {

std::unique_ptr<TileFiller> make_tile_filler(const Sweep& sweep) {
  return PENCIL_KERNEL(make_filler)(sweep);
}

}  // namespace pencil::tactics
#endif
