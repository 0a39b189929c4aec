// A mark-compact garbage collector for the part table. It frees about half of a full arena or more.
// It keeps the records with the largest searched subtrees, as in SmallTreeGC (Nagai, 1999), and
// slides them to the front. Proved facts and search state each get a quarter of the arena, so that
// the large move lists cannot crowd out the small facts. Whatever is dropped can be proved again.
#pragma once

#include <cstddef>
#include <span>

#include "pencil/detail/limit_monitor.hpp"
#include "search/nimber/records.hpp"

namespace pencil::search {

// Collects `arena`, whose first unit is unused, and returns the number of units then in use. The
// nodes in `pinned` survive with their move lists, and the Refs in `pinned` are updated. If the
// monitor throws, the arena is left unusable.
std::size_t collect_arena(std::span<Unit> arena, std::span<Ref* const> pinned,
                          detail::LimitMonitor& monitor);

// Calls `visit` with the Ref and header of each record. It may move that record toward the front.
template <class Visit>
void for_each_record(std::span<Unit> arena, detail::LimitMonitor& monitor, Visit visit) {
  std::size_t count = 0;
  for (std::size_t at = 1; at < arena.size();) {
    const RecordHeader header = *reinterpret_cast<const RecordHeader*>(&arena[at]);
    if (++count % 4096 == 0) monitor.check_while_moving_table();
    visit(static_cast<Ref>(at), header);
    at += header.units();
  }
}

}  // namespace pencil::search
