// Implements collision tests on an embedding, and the tracing of its faces.
#include "games/sprouts/drawing/embedding.hpp"

#include <array>
#include <numbers>

namespace pencil::sprouts {

namespace {

// Whether the segments `ab` and `cd` come within `gap` of each other, except at a shared end.
bool touches(Point a, Point b, Point c, Point d, double gap) {
  if (std::min(a.x, b.x) > std::max(c.x, d.x) + gap ||
      std::min(c.x, d.x) > std::max(a.x, b.x) + gap)
    return false;
  if (b == c || b == d) std::swap(a, b);
  if (a == d) std::swap(c, d);
  if (a == c) return std::min(distance(b, c, d), distance(d, a, b)) < gap;
  return distance(a, b, c, d) < gap;
}

}  // namespace

Path Embedding::path(const Line& line) const {
  Path whole{nodes[line.from].at};
  whole.insert(whole.end(), line.via.begin(), line.via.end());
  whole.push_back(nodes[line.to].at);
  return whole;
}

int Embedding::node_of(int spot) const {
  return static_cast<int>(std::ranges::find(nodes, spot, &Node::spot) - nodes.begin());
}

std::vector<int> Embedding::lives() const {
  std::vector<int> left(nodes.size(), 3);
  for (const Line& line : lines) {
    --left[line.from];
    --left[line.to];
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].spot == 0) left[node] = 0;
  }
  return left;
}

double Embedding::clearance(Point point) const {
  double least = edge_distance(point);
  for (const Node& node : nodes) least = std::min(least, length(node.at - point));
  for (const Line& line : lines) {
    const Path whole = path(line);
    for (std::size_t at = 1; at < whole.size(); ++at)
      least = std::min(least, distance(point, whole[at - 1], whole[at]));
  }
  return least;
}

std::optional<Embedding::Obstacle> Embedding::obstacle(const Path& drawn, double gap) const {
  std::vector<Path> others;
  others.reserve(lines.size());
  for (const Line& line : lines) others.push_back(path(line));
  for (std::size_t at = 1; at < drawn.size(); ++at) {
    const Point a = drawn[at - 1];
    const Point b = drawn[at];
    if (edge_distance(b) < gap) return Obstacle::edge;
    for (const Path& other : others) {
      for (std::size_t end = 1; end < other.size(); ++end) {
        if (touches(a, b, other[end - 1], other[end], gap)) return Obstacle::line;
      }
    }
    for (const Node& node : nodes) {
      const bool is_end = (at == 1 && node.at == a) || (at + 1 == drawn.size() && node.at == b);
      if (!is_end && distance(node.at, a, b) < gap) return Obstacle::spot;
    }
    for (std::size_t end = 1; end < at; ++end) {
      if (touches(a, b, drawn[end - 1], drawn[end], gap)) return Obstacle::itself;
    }
  }
  return std::nullopt;
}

void Embedding::add_curve(const Line& curve, int new_spot) {
  Path whole = path(curve);
  // Halving the longest segment changes no shape, and evens out the points.
  while (whole.size() < 9) {
    std::size_t longest = 1;
    for (std::size_t at = 2; at < whole.size(); ++at) {
      if (length(whole[at] - whole[at - 1]) > length(whole[longest] - whole[longest - 1]))
        longest = at;
    }
    whole.insert(whole.begin() + longest, between(whole[longest - 1], whole[longest]));
  }
  const double total = length(whole);
  double walked = length(Path(whole.begin(), whole.begin() + 3));
  std::pair<double, std::size_t> best{-kPaperSize, 3};
  for (std::size_t at = 3; at + 3 < whole.size(); ++at) {
    walked += length(whole[at] - whole[at - 1]);
    best = std::max(
        best, {std::min(clearance(whole[at]), 50.0) - 120 * std::abs(walked / total - 0.5), at});
  }
  const auto middle = whole.begin() + best.second;
  const auto node = static_cast<int>(nodes.size());
  nodes.push_back({*middle, new_spot});
  lines.push_back({curve.from, node, {whole.begin() + 1, middle}});
  lines.push_back({node, curve.to, {middle + 1, whole.end() - 1}});
}

SegmentGraph::SegmentGraph(const Embedding& embedding) {
  for (const Embedding::Node& node : embedding.nodes) add_point(node.at);
  const auto add_line = [&](int from, const Path& via, int to) {
    for (const Point point : via) {
      const int next = add_point(point);
      add_edge(from, next);
      from = next;
    }
    add_edge(from, to);
  };
  for (const Embedding::Line& line : embedding.lines) add_line(line.from, line.via, line.to);

  constexpr int kFrameSteps = 10;
  Path frame;
  for (int step = 1; step < 4 * kFrameSteps; ++step) {
    const double along = kPaperSize * (step % kFrameSteps) / kFrameSteps;
    frame.push_back(std::array<Point, 4>{{{along, 0},
                                          {kPaperSize, along},
                                          {kPaperSize - along, kPaperSize},
                                          {0, kPaperSize - along}}}[step / kFrameSteps]);
  }
  const int origin = add_point({0, 0});
  add_line(origin, frame, origin);
}

int SegmentGraph::add_point(Point point) {
  points.push_back(point);
  edges.emplace_back();
  return static_cast<int>(points.size()) - 1;
}

void SegmentGraph::add_edge(int from, int to) {
  edges[from].push_back(to);
  edges[to].push_back(from);
}

// Returns the next corner of the boundary, which is the sharpest turn to the left.
SegmentGraph::Corner SegmentGraph::after(Corner corner) const {
  if (corner.next == kAlone) return corner;
  const Neighbours& ways = edges[corner.next];
  if (ways.size() <= 2) return {corner.next, ways[0] == corner.point ? ways.back() : ways[0]};
  const Point here = points[corner.next];
  const double back = bearing(points[corner.point] - here);
  return {corner.next, std::ranges::min(ways, {}, [&](int way) {
            const double turn = back - bearing(points[way] - here);
            return turn > 0 ? turn : turn + 2 * std::numbers::pi;
          })};
}

Path SegmentGraph::path(const Cycle& cycle) const {
  Path walked;
  for (const Corner corner : cycle) walked.push_back(points[corner.point]);
  return walked;
}

std::vector<SegmentGraph::Cycle> SegmentGraph::boundaries() const {
  std::vector<Cycle> cycles;
  std::vector<Neighbours> unvisited = edges;
  for (int point = 0; point < std::ssize(points); ++point) {
    if (edges[point].empty()) cycles.push_back({{point, kAlone}});
    while (!unvisited[point].empty()) {
      Cycle& cycle = cycles.emplace_back();
      const Corner first{point, unvisited[point][0]};
      for (Corner at = first; cycle.empty() || at != first; at = after(at)) {
        Neighbours& left = unvisited[at.point];
        const auto edge = std::find(left.begin(), left.end(), at.next);
        if (edge == left.end()) break;  // Two edges overlap.
        left.erase(edge);
        cycle.push_back(at);
      }
    }
  }
  return cycles;
}

// A region's outer boundary has a positive area. Every other boundary is the outside of a connected
// component. It belongs to the smallest region that encloses it and is not part of that component.
std::vector<std::vector<SegmentGraph::Cycle>> SegmentGraph::regions() const {
  std::vector<std::pair<double, Cycle>> outers;
  std::vector<Cycle> outsides;
  for (Cycle& cycle : boundaries()) {
    if (const double size = area(path(cycle)); size > 1e-4) {
      outers.emplace_back(size, std::move(cycle));
    } else {
      outsides.push_back(std::move(cycle));
    }
  }
  std::ranges::sort(outers, {}, &std::pair<double, Cycle>::first);
  std::vector<std::vector<Cycle>> found;
  std::vector<Path> outlines;
  for (auto& [size, cycle] : outers) {
    outlines.push_back(path(cycle));
    found.emplace_back().push_back(std::move(cycle));
  }
  for (Cycle& outside : outsides) {
    // The point is inside no region of its own component, but may be on the boundary of one.
    const int point = outside[0].point;
    for (std::size_t region = 0; region < found.size(); ++region) {
      if (!encloses(outlines[region], points[point]) ||
          std::ranges::count(found[region][0], point, &Corner::point) > 0)
        continue;
      found[region].push_back(std::move(outside));
      break;
    }
  }
  return found;
}

TracedMap::TracedMap(const Embedding& embedding, const std::vector<int>& lives)
    : graph(embedding), regions(graph.regions()) {
  map.lives = lives;
  for (const std::vector<SegmentGraph::Cycle>& region : regions) {
    map.faces.emplace_back();
    corners.emplace_back();
    for (const SegmentGraph::Cycle& cycle : region) {
      Boundary& boundary = map.faces.back().emplace_back();
      SegmentGraph::Cycle& live = corners.back().emplace_back();
      for (const SegmentGraph::Corner corner : cycle) {
        if (corner.point >= std::ssize(embedding.nodes) ||
            lives[embedding.nodes[corner.point].spot] == 0)
          continue;
        boundary.push_back(embedding.nodes[corner.point].spot);
        live.push_back(corner);
      }
    }
  }
}

}  // namespace pencil::sprouts
