// Connects LandExpander and FringeRewriter to the search's Simplifier interface.
#include "games/sprouts/fringes/land_simplifier.hpp"

#include <algorithm>
#include <array>

namespace pencil::sprouts {

LandSimplifier::LandSimplifier(std::size_t memory, const FringeTable& fringes)
    : fringes_(fringes), expander_(memory), rewriter_(fringes, expander_.region_cache()) {}

void LandSimplifier::make_room() {
  if (expander_.clear_cache_if_full()) rewriter_.forget_cached_regions();
}

void LandSimplifier::expand(Key land, Sums& options, const std::function<bool()>& enough,
                            detail::LimitMonitor& monitor) {
  make_room();
  expander_.expand(land, options, enough, monitor);
}

void LandSimplifier::expand_simplified(Key land, search::Options& options,
                                       const std::function<bool()>& enough,
                                       detail::LimitMonitor& monitor) {
  make_room();
  expander_.any_move(land, monitor, [&](std::span<LandRegion> regions, int label_count) {
    rewriter_.add_sum(regions.data(), regions.size(), label_count, options);
    return enough();
  });
}

// The lands are simplified one at a time, because a sum can have more labels than a Label holds.
void LandSimplifier::simplify(std::span<const Key> lands, search::Options& options) {
  make_room();
  search::Options single;
  Nimber heap = 0;
  for (const Key land : lands) {
    std::array<LandRegion, kMaxRegions> regions;
    std::size_t count = 0;
    int slots = 0;
    for_each_cached_region(expander_.region_cache(), land, [&](LandRegion region) {
      regions[count++] = region;
      slots += region.info->slot_count;
    });
    single.clear();
    rewriter_.add_sum(regions.data(), count, slots / 2, single);
    heap ^= single.heap(0);
    for (const search::Lemma lemma : single.lemmas(0)) options.cite(lemma);
    for (const Sums::Part& part : single.sums[0]) {
      std::ranges::copy(single.sums.key(part), options.sums.start_part(part.size));
      options.sums.add_part(part.size, part.effort);
    }
  }
  options.set_heap(heap);
  options.sums.end_sum();
}

std::string LandSimplifier::print(search::Lemma lemma) const {
  return fringes_.print(fringes_.swaps()[lemma]);
}

}  // namespace pencil::sprouts
