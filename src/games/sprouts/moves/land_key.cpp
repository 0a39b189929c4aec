// Implements the breadth-first walk that finds lands and writes their keys.
#include "games/sprouts/moves/land_key.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "games/sprouts/moves/canonical_region.hpp"
#include "games/sprouts/moves/move_ordering.hpp"

namespace pencil::sprouts {

namespace {

constexpr std::uint32_t scramble(std::uint32_t word) {
  word *= 0x9e3779b1U;
  return word ^ (word >> 15U);
}

// `orbits` and `regions` are sums over the spot's two slots. Subtracting one slot's value gives the
// other's, without a branch.
struct SharedSpot {
  std::uint32_t orbits;
  std::uint16_t regions;
  std::uint16_t name;  // One more than its label in the key, or 0 while it has none.
};

class LandWriter {
 public:
  // The arrays are large, so only the part in use is filled.
  LandWriter(std::span<const LandRegion> regions, int label_count) : regions_(regions) {
    std::memset(spots_.data(), 0, label_count * sizeof(SharedSpot));
    for (std::size_t index = 0; index < regions.size(); ++index) {
      const auto [info, labels] = regions[index];
      key_capacity_ += code_size(info->code) + info->slot_count;
      for (int slot = 0; slot < info->slot_count; ++slot) {
        spots_[labels[slot]].orbits += info->slots[slot].orbit;
        spots_[labels[slot]].regions += static_cast<std::uint16_t>(index);
      }
    }
    for (std::size_t index = 0; index < regions.size(); ++index) {
      const auto [info, labels] = regions[index];
      std::uint32_t colour = info->hash;
      for (int slot = 0; slot < info->slot_count; ++slot) {
        colour += scramble(spots_[labels[slot]].orbits + info->slots[slot].orbit);
      }
      colours_[index] = colour;
      priorities_[index] = std::uint64_t{info->lives} << 32U | colour;
    }
  }

  void write_all(Sums& sums) {
    for (std::size_t left = regions_.size(); left > 0;) {
      // A land starts from its region with the most lives.
      const auto* first = std::max_element(priorities_.data(), &priorities_[regions_.size()]);
      left -= write_land(static_cast<int>(first - priorities_.data()), sums);
    }
  }

 private:
  // Returns the number of regions in the land.
  int write_land(int first, Sums& sums) {
    std::uint8_t* const key = sums.start_part(key_capacity_ + kCodePadding);
    std::uint8_t* out = key;
    std::array<std::uint8_t, kMaxRegions + 1> queue;
    std::array<RankedLabel, kMaxLetters> contents;
    int queued = 0;
    std::uint16_t names = 0;
    EffortSum effort_sum;
    queue[queued++] = static_cast<std::uint8_t>(first);
    priorities_[first] = 0;
    for (int done = 0; done < queued; ++done) {
      const int index = queue[done];
      const auto [info, labels] = regions_[index];
      const int slots = info->slot_count;
      effort_sum.add(*info);
      out = copy_code(info->code, out);

      // Spots that already have a label in the key come first, in that order. The others are ranked
      // by the region on their far side.
      for (int slot = 0; slot < slots; ++slot) {
        const SharedSpot& spot = spots_[labels[slot]];
        const std::uint32_t far_side = (colours_[spot.regions - index] + spot.orbits) | 256U;
        contents[slot] = ranked(spot.name != 0 ? spot.name : far_side, labels[slot]);
      }
      minimize_by_symmetry(*info, contents.data());

      for (int slot = 0; slot < slots; ++slot) {
        SharedSpot& spot = spots_[label_in(contents[slot])];
        const int other = spot.regions - index;
        names += spot.name == 0 ? 1 : 0;
        spot.name = spot.name == 0 ? names : spot.name;
        *out++ = static_cast<Label>(spot.name - 1);
        queue[queued] = static_cast<std::uint8_t>(other);
        queued += priorities_[other] != 0 ? 1 : 0;
        priorities_[other] = 0;
      }
    }
    sums.add_part(out - key, effort_sum.effort());
    return queued;
  }

  std::span<const LandRegion> regions_;
  std::size_t key_capacity_ = 0;
  std::array<SharedSpot, 256> spots_;
  std::array<std::uint32_t, kMaxRegions> colours_;
  // A region's entry is 0 once it has been queued.
  std::array<std::uint64_t, kMaxRegions + 1> priorities_;
};

}  // namespace

void add_lands(std::span<const LandRegion> regions, int label_count, Sums& sums) {
  LandWriter(regions, label_count).write_all(sums);
}

}  // namespace pencil::sprouts
