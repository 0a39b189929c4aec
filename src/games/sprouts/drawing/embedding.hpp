// A Sprouts position embedded in the plane, with coordinates for its spots and polylines for its
// curves. SegmentGraph views that as a planar straight-line graph. TracedMap recovers the planar
// map from the geometry alone, by walking around each face, so a drawing can be checked against the
// game.
#pragma once

#include <optional>
#include <vector>

#include "games/sprouts/drawing/geometry.hpp"
#include "games/sprouts/numbered/planar_map.hpp"

namespace pencil::sprouts {

struct Embedding {
  struct Node {
    Point at;
    // The spot's number. It is 0 for a dead node that the layout of a position string added.
    int spot;
  };
  struct Line {
    int from;  // `from` and `to` are indices into `nodes`.
    int to;
    Path via;  // The points between the ends. There are at least two.
  };

  std::vector<Node> nodes;
  std::vector<Line> lines;

  // Returns the line's points, including both ends.
  [[nodiscard]] Path path(const Line& line) const;
  [[nodiscard]] int node_of(int spot) const;
  // Returns how many more lines each node can take.
  [[nodiscard]] std::vector<int> lives() const;
  // Returns the distance to the nearest line, node or edge of the paper.
  [[nodiscard]] double clearance(Point point) const;

  // `obstacle` returns what a new curve would come within `gap` of, if anything. Meeting a line at
  // a shared end does not count.
  enum class Obstacle : std::uint8_t { edge, line, spot, itself };
  [[nodiscard]] std::optional<Obstacle> obstacle(const Path& drawn, double gap) const;

  // Adds the curve as two lines, with the new spot where there is room for it.
  void add_curve(const Line& curve, int new_spot);
};

// An embedding and the frame of the paper, as points joined by straight edges. The embedding's
// nodes are the first points.
struct SegmentGraph {
  // The angle at a point between the edge to `next` and the following edge on its left.
  struct Corner {
    int point;
    int next;  // It is kAlone if the point has no edge.
    bool operator==(const Corner&) const = default;
  };
  static constexpr int kAlone = -1;
  // The corners along a boundary, with its region on the left.
  using Cycle = std::vector<Corner>;

  explicit SegmentGraph(const Embedding& embedding);

  int add_point(Point point);
  void add_edge(int from, int to);
  [[nodiscard]] Corner after(Corner corner) const;
  [[nodiscard]] Path path(const Cycle& cycle) const;
  [[nodiscard]] std::vector<Cycle> boundaries() const;
  // Returns each region as the list of its boundaries, the outer one first.
  [[nodiscard]] std::vector<std::vector<Cycle>> regions() const;

  Path points;
  std::vector<Neighbours> edges;  // For each point, the points that it is joined to.
};

// The planar map that an embedding shows, found from its geometry alone.
struct TracedMap {
  // `lives` is indexed by spot.
  TracedMap(const Embedding& embedding, const std::vector<int>& lives);

  [[nodiscard]] SegmentGraph::Corner corner(std::size_t face, Curve::Corner place) const {
    return corners[face][place.boundary][place.at];
  }

  SegmentGraph graph;
  std::vector<std::vector<SegmentGraph::Cycle>> regions;
  // The map's faces and boundaries correspond to `regions`, but have only the live spots.
  PlanarMap map{Position{}};
  // The graph's corner for each corner of `map`.
  std::vector<std::vector<SegmentGraph::Cycle>> corners;
};

}  // namespace pencil::sprouts
