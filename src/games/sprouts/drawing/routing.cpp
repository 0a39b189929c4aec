// Implements shortest paths through a triangulated region, and loops that enclose given boundaries.
#include "games/sprouts/drawing/routing.hpp"

#include <array>
#include <map>
#include <numbers>
#include <queue>
#include <set>

#include "games/sprouts/drawing/triangulation.hpp"

namespace pencil::sprouts {

namespace {

using GraphCorner = SegmentGraph::Corner;
using Cycle = SegmentGraph::Cycle;

constexpr double kLatticeStep = 62;
constexpr double kWideGap = 70;  // Passing through a narrower gap than this has an extra cost.

struct Route {
  GraphCorner from;
  Path via;
  GraphCorner to;
};

class RouteFinder {
 public:
  explicit RouteFinder(const SegmentGraph& graph)
      : graph_(graph), points_(with_lattice(graph)), triangles_(points_, graph.edges) {}

  // Returns the shortest route, by Dijkstra's algorithm over the midpoints of the triangles' edges.
  Route find(const Cycle& starts, const Cycle& ends) {
    std::map<Triangle, GraphCorner> goals;
    for (const GraphCorner end : ends)
      for_each_triangle(end,
                        [&](int next) { goals.emplace(triangle_left_of(end.point, next), end); });
    for (const GraphCorner start : starts)
      for_each_triangle(start, [&](int next) {
        push({start.point, next, points_[start.point], kNoVisit, start}, 0);
      });

    for (std::set<Triangle> seen; !queue_.empty();) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      const Visit visit = visits_[index];
      const Triangle triangle = triangle_left_of(visit.from, visit.to);
      if (!seen.insert(triangle).second) continue;
      if (const auto goal = goals.find(triangle); goal != goals.end())
        return route_to(index, goal->second);
      const int apex = triangles_.apex(visit.from, visit.to);
      for (const auto& [from, to] : {std::pair{apex, visit.to}, {visit.from, apex}}) {
        if (is_fixed_edge(from, to) || (visit.before == kNoVisit && from == visit.from)) continue;
        const Point middle = between(points_[from], points_[to]);
        const bool is_gap = std::max(from, to) < std::ssize(graph_.points);
        const double narrowness =
            is_gap ? std::max(kWideGap / length(points_[from] - points_[to]) - 1, 0.0) : 0;
        push({from, to, middle, index, visit.start},
             cost + length(middle - visit.at) + 25 * narrowness);
      }
    }
    throw TooCrowded();
  }

 private:
  // A triangle is identified by the edge that starts at its lowest-numbered point.
  using Triangle = std::pair<int, int>;
  static constexpr std::size_t kNoVisit = ~std::size_t{0};

  // The triangle to the left of an edge, and the point where the route enters it.
  struct Visit {
    int from;
    int to;
    Point at;
    std::size_t before;
    GraphCorner start;
  };

  // Adds a lattice of points in open space. They keep triangles small, and so keep routes straight.
  static Path with_lattice(const SegmentGraph& graph) {
    const int side = static_cast<int>(kPaperSize / kLatticeStep);
    const auto place = [](int column, int row) {
      return Point{(column + 0.31 + row % 2 * 0.5) * kLatticeStep, (row + 0.57) * kLatticeStep};
    };
    std::set<std::pair<int, int>> blocked;
    const auto block = [&](Point a, Point b) {
      for (int row = static_cast<int>(std::min(a.y, b.y) / kLatticeStep) - 1;
           row <= std::max(a.y, b.y) / kLatticeStep + 1; ++row) {
        for (int column = static_cast<int>(std::min(a.x, b.x) / kLatticeStep) - 2;
             column <= std::max(a.x, b.x) / kLatticeStep + 1; ++column) {
          if (distance(place(column, row), a, b) < 0.8 * kLatticeStep) blocked.emplace(column, row);
        }
      }
    };
    for (int from = 0; from < std::ssize(graph.points); ++from) {
      if (graph.edges[from].empty()) block(graph.points[from], graph.points[from]);
      for (const int to : graph.edges[from]) {
        if (from < to) block(graph.points[from], graph.points[to]);
      }
    }
    Path points = graph.points;
    for (int at = 0; at < side * side; ++at) {
      if (!blocked.contains({at % side, at / side})) points.push_back(place(at % side, at / side));
    }
    return points;
  }

  [[nodiscard]] bool is_fixed_edge(int from, int to) const {
    return from < std::ssize(graph_.edges) && std::ranges::count(graph_.edges[from], to) > 0;
  }

  [[nodiscard]] Triangle triangle_left_of(int from, int to) const {
    const int apex = triangles_.apex(from, to);
    if (apex == Triangulation::kNone) throw TooCrowded();
    return std::min({Triangle{from, to}, Triangle{to, apex}, Triangle{apex, from}});
  }

  // Visits the triangles in a corner. Each is given by the vertex that follows the corner's point.
  template <class Visitor>
  void for_each_triangle(GraphCorner corner, Visitor visit) const {
    const int first =
        corner.next == SegmentGraph::kAlone ? triangles_.any_neighbour(corner.point) : corner.next;
    int next = first;
    do {
      visit(next);
      next = triangles_.apex(corner.point, next);
    } while (next != first && !is_fixed_edge(corner.point, next));
  }

  void push(const Visit& visit, double cost) {
    queue_.emplace(cost, visits_.size());
    visits_.push_back(visit);
  }

  [[nodiscard]] Route route_to(std::size_t index, GraphCorner end) const {
    const Visit& last = visits_[index];
    Route found{last.start, {}, end};
    for (; visits_[index].before != kNoVisit; index = visits_[index].before)
      found.via.push_back(visits_[index].at);
    std::ranges::reverse(found.via);
    if (found.via.empty())
      found.via = {
          (points_[last.from] + points_[last.to] + points_[triangles_.apex(last.from, last.to)]) *
          (1.0 / 3)};
    return found;
  }

  const SegmentGraph& graph_;
  Path points_;
  Triangulation triangles_;
  std::vector<Visit> visits_;
  std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>,
                      std::greater<>>
      queue_;
};

// Routes a curve from a boundary to itself. Side 0 has the walk from the curve's start to its end.
class LoopRouter {
 public:
  LoopRouter(const Embedding& embedding, const TracedMap& traced, const Curve& curve,
             std::optional<int> inner_side)
      : graph_(traced.graph),
        from_(traced.corner(curve.face, curve.from)),
        to_(traced.corner(curve.face, curve.to)) {
    // A boundary without a live spot may fall on either side.
    for (std::size_t boundary = 0; boundary < traced.regions[curve.face].size(); ++boundary) {
      if (boundary != curve.from.boundary && !traced.corners[curve.face][boundary].empty())
        unconnected_[std::ranges::count(curve.enclosed, boundary) > 0 ? 0 : 1].push_back(
            traced.regions[curve.face][boundary]);
    }
    if (from_ == to_) open_loop(embedding);
    if (inner_side && curve.from.boundary != 0 && traced.corners[curve.face][0].empty())
      unconnected_[1 - *inner_side].push_back(traced.regions[curve.face][0]);
    for (GraphCorner at = graph_.after(from_); at != to_; at = graph_.after(at))
      connected_[0].push_back(at);
    for (GraphCorner at = graph_.after(to_); at != from_; at = graph_.after(at))
      connected_[1].push_back(at);
    arc_ = graph_.path(connected_[0]);
    arc_.insert(arc_.begin(), graph_.points[from_.point]);
    arc_.push_back(graph_.points[to_.point]);
  }

  Path find() {
    for (;;) {
      Path via = RouteFinder(graph_).find({from_}, {to_}).via;
      Path polygon = arc_;
      polygon.insert(polygon.end(), via.rbegin(), via.rend());
      if (!connect_misplaced_boundary(polygon)) return via;
    }
  }

 private:
  // A short line splits a loop's corner in two, so that the curve has something to go around. An
  // untouched spot needs two such lines.
  void open_loop(const Embedding& embedding) {
    const int spot = from_.point;
    const Point at = graph_.points[spot];
    double angle = 0;
    if (from_.next == SegmentGraph::kAlone) {
      for (int tried = 1; tried < 12; ++tried) {
        if (embedding.clearance(at + heading(tried) * 70) >
            embedding.clearance(at + heading(angle) * 70))
          angle = tried;
      }
      if (!unconnected_[0].empty())
        angle = bearing(graph_.points[unconnected_[0][0][0].point] - at);
    } else {
      angle = bearing(graph_.points[from_.next] - at) + std::numbers::pi;
    }
    double reach = 40;
    for (int from = 0; from < std::ssize(graph_.points); ++from) {
      if (from == spot) continue;
      reach = std::min(reach, 0.4 * length(graph_.points[from] - at));
      for (const int to : graph_.edges[from]) {
        if (to != spot)
          reach = std::min(reach, 0.4 * distance(at, graph_.points[from], graph_.points[to]));
      }
    }
    const auto stub = [&](double toward) {
      const int tip = graph_.add_point(at + heading(toward) * reach);
      graph_.add_edge(spot, tip);
      return GraphCorner{spot, tip};
    };
    if (from_.next == SegmentGraph::kAlone) to_ = stub(angle + std::numbers::pi);
    from_ = stub(angle);
  }

  // Connects one boundary that is on the wrong side of `polygon`, which has side 0 on its left.
  // Returns false if there is none.
  bool connect_misplaced_boundary(const Path& polygon) {
    for (int side = 0; side < 2; ++side) {
      Cycle misplaced;
      for (const Cycle& cycle : unconnected_[side]) {
        const bool is_left =
            encloses(polygon, graph_.points[cycle[0].point]) == (area(polygon) > 0);
        if (is_left != (side == 0)) misplaced.insert(misplaced.end(), cycle.begin(), cycle.end());
      }
      if (misplaced.empty()) continue;
      add_connector(side, RouteFinder(graph_).find(connected_[side], misplaced));
      return true;
    }
    return false;
  }

  void add_connector(int side, const Route& found) {
    Cycle& connected = connected_[side];
    std::erase_if(unconnected_[side], [&](const Cycle& cycle) {
      if (std::ranges::count(cycle, found.to) == 0) return false;
      if (found.to.next != SegmentGraph::kAlone)
        connected.insert(connected.end(), cycle.begin(), cycle.end());
      return true;
    });
    int last = found.from.point;
    for (std::size_t at = 0; at <= found.via.size(); ++at) {
      const int next = at < found.via.size() ? graph_.add_point(found.via[at]) : found.to.point;
      graph_.add_edge(last, next);
      connected.insert(connected.end(), {{last, next}, {next, last}});
      last = next;
    }
  }

  SegmentGraph graph_;
  GraphCorner from_;
  GraphCorner to_;
  Path arc_;
  // For each side, the boundaries that are not yet connected to it.
  std::array<std::vector<Cycle>, 2> unconnected_;
  std::array<Cycle, 2> connected_;  // For each side, the corners where a connector may start.
};

}  // namespace

Embedding::Line route(const Embedding& embedding, const TracedMap& traced, const Curve& curve,
                      std::optional<int> inner_side) {
  const GraphCorner from = traced.corner(curve.face, curve.from);
  const GraphCorner to = traced.corner(curve.face, curve.to);
  return {from.point, to.point,
          curve.cuts() ? LoopRouter(embedding, traced, curve, inner_side).find()
                       : RouteFinder(traced.graph).find({from}, {to}).via};
}

}  // namespace pencil::sprouts
