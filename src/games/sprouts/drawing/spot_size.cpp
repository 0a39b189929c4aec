// Measures the room around each spot.
#include "games/sprouts/drawing/spot_size.hpp"

namespace pencil::sprouts {

namespace {

constexpr double kMinRadius = 4;
constexpr double kDeadScale = 0.4;  // A dead spot is a dot of this share of the radius.
constexpr double kMargin = 3;       // The gap that is left outside a ring.

}  // namespace

double line_clearance(const Embedding& embedding, int node) {
  const Point at = embedding.nodes[node].at;
  double least = edge_distance(at);
  for (const Embedding::Line& line : embedding.lines) {
    if (line.from == node || line.to == node) continue;
    Point last = embedding.nodes[line.from].at;
    for (const Point next : line.via)
      least = std::min(least, distance(at, std::exchange(last, next), next));
    least = std::min(least, distance(at, last, embedding.nodes[line.to].at));
  }
  return least;
}

double full_radius(const Embedding& embedding) {
  return std::clamp(28 - static_cast<double>(embedding.nodes.size()) / 3, 15.0, 24.0);
}

std::vector<double> spot_radii(const Embedding& embedding) {
  const std::vector<int> lives = embedding.lives();
  const double full = full_radius(embedding);
  const auto scale = [&](int node) { return lives[node] > 0 ? kRingScale : kDeadScale; };
  std::vector<double> radii;
  for (int node = 0; node < std::ssize(lives); ++node) {
    double radius = std::min(full, (line_clearance(embedding, node) - kMargin) / scale(node));
    for (int other = 0; other < std::ssize(lives); ++other) {
      const double gap = length(embedding.nodes[node].at - embedding.nodes[other].at) - kMargin;
      if (other != node) radius = std::min(radius, gap / (scale(node) + scale(other)));
    }
    radii.push_back(std::max(radius, kMinRadius) * (lives[node] > 0 ? 1 : kDeadScale));
  }
  return radii;
}

}  // namespace pencil::sprouts
