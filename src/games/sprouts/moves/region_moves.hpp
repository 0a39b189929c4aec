// The rule of Sprouts: enumerates the moves within one region. A two-boundary move joins two
// boundaries into one. A one-boundary move closes a loop, which cuts the region in two and may
// leave each other boundary on either side (Lemoine and Viennot, arXiv 1008.2320).
#pragma once

#include <array>
#include <functional>

#include "games/sprouts/moves/region.hpp"

namespace pencil::sprouts {

struct UnreducedMove {
  // The regions that the move leaves. The second is empty after a two-boundary move.
  std::array<Region, 2> sides;
  std::array<Label, 2> spent{};  // The slots whose spots the move uses up.
  int spent_count = 0;
};

// Visits every move in `region`, which came from `decode_region` with `labels` labels, of which the
// first `slots` are shared. Of moves that differ only by an exchange of equal boundaries without
// shared spots, it visits one. It stops after `max_moves` moves.
void for_each_region_move(const Region& region, int slots, int labels, std::size_t max_moves,
                          const std::function<void(const UnreducedMove&)>& visit);

// Estimates how many moves `for_each_region_move` visits, without making them.
float estimate_move_count(const Region& region);

}  // namespace pencil::sprouts
