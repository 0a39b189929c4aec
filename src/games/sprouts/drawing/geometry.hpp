// Plane geometry for the drawing: points, segments and polygons.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>
#include <vector>

namespace pencil::sprouts {

constexpr double kPaperSize = 1000;  // The side of the square that holds the drawing.

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  Point& operator+=(Point other) { return *this = *this + other; }
  bool operator==(const Point&) const = default;
};

using Path = std::vector<Point>;
// The indices of the points that one point is joined to.
using Neighbours = boost::container::small_vector<int, 3>;

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
// Above zero if `b` points to the left of `a`.
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline double bearing(Point a) { return std::atan2(a.y, a.x); }
inline Point heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline Point between(Point a, Point b, double share = 0.5) { return a + (b - a) * share; }

// The distance to the nearest edge of the paper, which is negative outside it.
inline double edge_distance(Point point) {
  return std::min({point.x, point.y, kPaperSize - point.x, kPaperSize - point.y});
}

// How far along the segment from `a` to `b` it comes nearest to the point, from 0 to 1.
inline double nearest_share(Point point, Point a, Point b) {
  const double squared = dot(b - a, b - a);
  return squared == 0 ? 0 : std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0);
}
// The distance from the point to the segment `ab`.
inline double distance(Point point, Point a, Point b) {
  return length(point - between(a, b, nearest_share(point, a, b)));
}
// The distance between the segments `ab` and `cd`, which is 0 if they cross.
inline double distance(Point a, Point b, Point c, Point d) {
  if (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
      cross(d - c, a - c) * cross(d - c, b - c) < 0)
    return 0;
  return std::min({distance(a, c, d), distance(b, c, d), distance(c, a, b), distance(d, a, b)});
}

inline double length(const Path& path) {
  double sum = 0;
  for (std::size_t at = 1; at < path.size(); ++at) sum += length(path[at] - path[at - 1]);
  return sum;
}

// `area` and `encloses` treat the path as a closed polygon. The area is positive if the inside is
// on the left of the path.
inline double area(const Path& path) {
  double sum = 0;
  for (std::size_t at = 0; at < path.size(); ++at)
    sum += cross(path[at], path[(at + 1) % path.size()]);
  return sum / 2;
}
inline bool encloses(const Path& path, Point point) {
  bool inside = false;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const Point a = path[at];
    const Point b = path[(at + 1) % path.size()];
    if ((a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y))
      inside = !inside;
  }
  return inside;
}

}  // namespace pencil::sprouts
