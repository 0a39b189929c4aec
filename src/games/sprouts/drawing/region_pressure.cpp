// Weighs each region by its lives, and compares that with its area.
#include "games/sprouts/drawing/region_pressure.hpp"

#include <set>

namespace pencil::sprouts {

namespace {

// A region's weight is its lives, if it has a move left, plus these amounts.
constexpr double kRegionWeight = 0.3;
constexpr double kWeightPerLength = 0.003;  // Its lines need room too, even if it has no move.
constexpr double kMarginWeight = 7;         // The outermost region also holds the paper's margin.
constexpr double kMaxPressure = 1.5;

}  // namespace

std::vector<BoundaryPressure> boundary_pressures(const Embedding& embedding) {
  const SegmentGraph graph(embedding);
  const std::vector<int> lives = embedding.lives();
  std::vector<BoundaryPressure> pressures;
  double total_weight = 0;
  for (std::vector<SegmentGraph::Cycle>& region : graph.regions()) {
    double size = 0;
    double weight = kRegionWeight;
    std::set<int> nodes;
    std::vector<SegmentGraph::Cycle> cycles;
    for (SegmentGraph::Cycle& cycle : region) {
      const Path path = graph.path(cycle);
      size += area(path);  // The area of an inner boundary is negative.
      for (const SegmentGraph::Corner corner : cycle) {
        if (corner.point < std::ssize(lives)) nodes.insert(corner.point);
      }
      const bool is_frame = edge_distance(path[0]) == 0;
      weight += is_frame ? kMarginWeight : kWeightPerLength * length(path);
      if (!is_frame && cycle.size() > 1) cycles.push_back(std::move(cycle));
    }
    int region_lives = 0;
    for (const int node : nodes) region_lives += lives[node];
    weight += region_lives >= 2 ? region_lives : 0;
    total_weight += weight;
    for (SegmentGraph::Cycle& cycle : cycles)
      pressures.push_back({std::move(cycle), weight / std::max(size, 1.0)});
  }
  const double mean = total_weight / (kPaperSize * kPaperSize);
  for (BoundaryPressure& each : pressures)
    each.pressure = std::clamp(std::log(each.pressure / mean), -kMaxPressure, kMaxPressure);
  return pressures;
}

}  // namespace pencil::sprouts
