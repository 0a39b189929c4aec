// Finds the spots at a stroke's ends, cuts the stroke there, and checks what is left.
#include "games/sprouts/drawing/stroke.hpp"

#include <fmt/format.h>

#include <array>

#include "games/sprouts/drawing/spot_size.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

constexpr double kSnapDistance = 48;  // A stroke may start or end this far from its spot.
constexpr double kSpotCore = 7;       // A curve that comes nearer to a spot runs through it.
constexpr double kStrokeGap = 0.3;    // A curve that comes nearer to a line crosses it.
constexpr double kCutStep = 3;        // The distance between the places where a cut is tried.
constexpr double kJitter = 5;         // A point this close to the one before it is dropped.
constexpr double kMinLoopArea = 0.7;  // It is a multiple of the square of the spot's radius.

// Returns the node whose drawn shape is nearest to the point.
int node_near(const Embedding& embedding, Point point, const char* fault) {
  const std::vector<int> lives = embedding.lives();
  const std::vector<double> radii = spot_radii(embedding);
  std::optional<std::pair<double, int>> nearest;
  for (int node = 0; node < std::ssize(lives); ++node) {
    const double away = length(embedding.nodes[node].at - point);
    const std::pair found{away - radii[node] * (lives[node] > 0 ? kRingScale : 0), node};
    if (away <= kSnapDistance && (!nearest || found < *nearest)) nearest = found;
  }
  if (!nearest) throw InputError(fault);
  if (embedding.nodes[nearest->second].spot == 0) throw InputError("that spot takes no more lines");
  return nearest->second;
}

// Adds points to the segments near either end, so that a fast stroke can be cut there too.
Path subdivided(const Path& stroke, Point from, Point to) {
  Path points{stroke.front()};
  for (std::size_t at = 1; at < stroke.size(); ++at) {
    const Point a = stroke[at - 1];
    const Point b = stroke[at];
    const auto steps = static_cast<int>(length(b - a) / kCutStep) + 1;
    for (int step = 1; step < steps; ++step) {
      const Point point = between(a, b, static_cast<double>(step) / steps);
      if (std::min(length(point - from), length(point - to)) <= kSnapDistance)
        points.push_back(point);
    }
    points.push_back(b);
  }
  return points;
}

// Whether a straight piece from the node can replace `start`, the first points of a stroke. It must
// touch nothing, and must pass each other spot on the same side.
bool can_straighten(const Embedding& embedding, int node, Path start) {
  const Point centre = embedding.nodes[node].at;
  if (embedding.obstacle({centre, start.back()}, kStrokeGap)) return false;
  start.push_back(centre);
  return std::ranges::none_of(embedding.nodes, [&](const Embedding::Node& other) {
    return other.at != centre && encloses(start, other.at);
  });
}

// Drops the first points of a stroke that starts at `node`. The cut is as far out as it can be,
// within `reach` of the node.
void cut_start(const Embedding& embedding, int node, double reach, Path& stroke) {
  const auto away = [&](Point point) { return length(point - embedding.nodes[node].at); };
  const auto left =
      std::ranges::find_if(stroke, [&](Point point) { return away(point) > kSnapDistance; });
  std::optional<Path::iterator> outermost;
  for (auto cut = left; cut != stroke.begin();) {
    if (away(*--cut) > reach || away(*cut) < 1) continue;
    outermost = outermost.value_or(cut);
    if (!can_straighten(embedding, node, {stroke.begin(), cut + 1})) continue;
    stroke.erase(stroke.begin(), cut);
    return;
  }
  stroke.erase(stroke.begin(), outermost.value_or(stroke.begin()));
}

// Returns the point that divides a stroke between its two spots. For a loop that is the farthest
// point, and otherwise the first that is nearer to the last spot.
std::ptrdiff_t middle_of(const Path& stroke, Point from, Point to) {
  const auto middle =
      from == to ? std::ranges::max_element(stroke, {}, [&](Point at) { return length(at - from); })
                 : std::find_if(stroke.begin(), stroke.end() - 1,
                                [&](Point at) { return length(at - to) < length(at - from); });
  return middle - stroke.begin();
}

void require_clear(const Embedding& embedding, const Embedding::Line& curve) {
  const Path path = embedding.path(curve);
  for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
    if (node == curve.from || node == curve.to || embedding.nodes[node].spot == 0) continue;
    for (std::size_t at = 1; at < path.size(); ++at) {
      if (distance(embedding.nodes[node].at, path[at - 1], path[at]) < kSpotCore)
        throw InputError(fmt::format("the curve runs through spot {}", embedding.nodes[node].spot));
    }
  }
  if (const auto obstacle = embedding.obstacle(path, kStrokeGap)) {
    constexpr std::array kFaults{"the curve leaves the paper", "the curve crosses a line",
                                 "the curve runs through a spot", "the curve crosses itself"};
    throw InputError(kFaults[static_cast<std::size_t>(*obstacle)]);
  }
}

}  // namespace

std::pair<int, int> stroke_ends(const Embedding& embedding, const Path& stroke) {
  const int from = node_near(embedding, stroke.front(), "a curve must start on a spot");
  return {from, node_near(embedding, stroke.back(), "a curve must end on a spot")};
}

Embedding::Line curve_from_stroke(const Embedding& embedding, int from, const Path& stroke,
                                  int to) {
  const Point start = embedding.nodes[from].at;
  const Point end = embedding.nodes[to].at;
  const Path points = subdivided(stroke, start, end);
  const std::ptrdiff_t middle = middle_of(points, start, end);
  // Most of a small loop, or of a curve between close spots, is kept as it was drawn.
  const double reach = std::min(kSnapDistance, from == to ? 0.6 * length(points[middle] - start)
                                                          : 0.45 * length(end - start));
  Path first(points.begin(), points.begin() + middle + 1);
  Path second(points.rbegin(), points.rend() - middle);
  cut_start(embedding, from, reach, first);
  cut_start(embedding, to, reach, second);
  first.insert(first.end(), second.rbegin(), second.rend());

  Embedding::Line curve{from, to, {}};
  for (const Point point : first) {
    if (curve.via.empty() || length(point - curve.via.back()) > kJitter) curve.via.push_back(point);
  }
  curve.via.back() = first.back();  // The straight piece was checked from this point.
  const double radius = spot_radii(embedding)[from];
  if (from == to && std::abs(area(embedding.path(curve))) < kMinLoopArea * radius * radius)
    throw InputError("the loop is too small; draw it wider");
  require_clear(embedding, curve);
  return curve;
}

}  // namespace pencil::sprouts
