// The path that a thread of df-pn was on when it was stopped, with the thresholds along it. Df-pn
// stays with a move long after another looks a little better, so a search that chose again from the
// root would take other moves and repeat much work. Parts are held by key, because records move.
#pragma once

#include <string>
#include <vector>

#include "core/store/checkpoint_file.hpp"
#include "search/nimber/records.hpp"

namespace pencil::search {

struct PausedVisit {
  std::string key;
  Nimber heap;
  ProofNumbers thresholds;
};

// The deepest visit comes first, and the goal last.
using PausedPath = std::vector<PausedVisit>;

inline void save_path(const PausedPath& path, detail::CheckpointWriter& writer) {
  writer.number(path.size());
  for (const PausedVisit& visit : path) {
    writer.text(visit.key);
    writer.record(visit.heap);
    writer.record(visit.thresholds);
  }
}

inline PausedPath restore_path(detail::CheckpointReader& reader) {
  PausedPath path;
  for (std::uint64_t left = reader.number(); left > 0; --left)
    path.push_back({reader.text(), reader.record<Nimber>(), reader.record<ProofNumbers>()});
  return path;
}

}  // namespace pencil::search
