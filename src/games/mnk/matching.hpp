// A pairing gives every live line two empty cells that no other pair uses. The defender answers
// each cell with its partner, so no line is ever completed (Hales and Jewett, 1963).
//
// This is the quick way to find one, for use at every node. Overlapping lines share a pair for as
// long as they have two cells in common, and a bipartite matching hands out the cells. It is
// complete where no two lines share two cells, as in a cube.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "games/mnk/bits.hpp"

namespace pencil::mnk {

template <int Words>
class Matching {
 public:
  using Set = Bits<Words>;

  // `lines` are the empty cells of each, with those that overlap next to each other.
  bool find(std::span<const Set> lines) {
    wishes_.clear();
    Set all;
    for (const Set& line : lines) {
      if (!wishes_.empty() && (wishes_.back() & line).several()) {
        wishes_.back() &= line;
      } else {
        wishes_.push_back(line);
      }
    }
    for (const Set& wish : wishes_) all |= wish;
    if (2 * std::ssize(wishes_) > all.count()) return false;
    used_ = {};
    for (std::size_t wish = 0; wish < wishes_.size(); ++wish) {
      for (int half = 0; half < 2; ++half) {
        Set tried;
        if (!grant(wish, tried)) return false;
      }
    }
    return true;
  }

  // These two are for after `find` has succeeded.
  [[nodiscard]] const Set& cells() const { return used_; }
  [[nodiscard]] std::vector<std::pair<Cell, Cell>> pairs() const {
    std::vector found(wishes_.size(), std::pair{kNoCell, kNoCell});
    used_.for_each([&](Cell cell) {
      auto& [first, second] = found[owners_[cell]];
      (first == kNoCell ? first : second) = cell;
    });
    return found;
  }

 private:
  // Gives `wish` one more cell, taking it from another wish if that can be given one in its place.
  bool grant(std::size_t wish, Set& tried) {
    if (const Cell cell = (wishes_[wish] - used_).first(); cell != kNoCell) {
      used_.add(cell);
      owners_[cell] = static_cast<std::uint16_t>(wish);
      return true;
    }
    Set cells = wishes_[wish] - tried;
    tried |= cells;
    for (Cell cell = cells.first(); cell != kNoCell; cells.remove(cell), cell = cells.first()) {
      if (owners_[cell] == wish || !grant(owners_[cell], tried)) continue;
      owners_[cell] = static_cast<std::uint16_t>(wish);
      return true;
    }
    return false;
  }

  std::vector<Set> wishes_;  // The cells that each pair may have.
  Set used_;
  std::array<std::uint16_t, std::size_t{64} * Words> owners_{};
};

}  // namespace pencil::mnk
