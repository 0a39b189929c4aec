// Estimates how much of a search is done, from the line that it is searching.
#pragma once

#include <cstddef>
#include <span>

#include "pencil/progress.hpp"

namespace pencil {

// A search's status shows this many steps of its line at most.
constexpr std::size_t kMaxLineSteps = 12;

// It supposes that the first move tried wins wherever one is enough, and that where all must be
// refuted, they cost the same. `is_root_lost` says which of the two holds at the root.
inline double share_of_line(std::span<const LineStep> line, bool is_root_lost) {
  double share = 0;
  double width = 1;
  for (std::size_t at = is_root_lost ? 0 : 1; at < line.size(); at += 2) {
    width /= line[at].settled + line[at].open;
    share += width * line[at].settled;
  }
  return share;
}

}  // namespace pencil
