// A Sprouts position as a combinatorial planar map: each face as the walks around its boundaries.
// Spots have the numbers that the players gave them, and nothing is reduced or dropped. A face is
// what the rules call a region. The map has no coordinates; drawing/ adds those.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "games/sprouts/moves/position.hpp"
#include "pencil/random.hpp"

namespace pencil::sprouts {

// The spots that are met on a walk around one boundary, with the face on the left.
using Boundary = std::vector<int>;
using Face = std::vector<Boundary>;

// A move, as the two corners that it joins and the boundaries that it encloses.
struct Curve {
  // One occurrence of a spot in the walk around a boundary.
  struct Corner {
    std::size_t boundary;
    std::size_t at;
    bool operator==(const Corner&) const = default;
  };

  std::size_t face;
  Corner from;
  Corner to;
  // If both corners are on one boundary, the curve cuts the face in two. These other boundaries go
  // on the side that has the walk from `from` to `to`. For a loop, that side is the inside.
  std::vector<std::size_t> enclosed{};

  [[nodiscard]] bool cuts() const { return from.boundary == to.boundary; }
  bool operator==(const Curve&) const = default;
};

struct PlanarMap {
  // Spots are numbered from 1, in the order in which the position is printed.
  explicit PlanarMap(const Position& start);

  std::vector<int> lives{0};  // Indexed by spot. Entry 0 is unused.
  std::vector<Face> faces;

  [[nodiscard]] int next_spot() const { return static_cast<int>(lives.size()); }
  [[nodiscard]] int spot(std::size_t face, Curve::Corner corner) const {
    return faces[face][corner.boundary][corner.at];
  }
  // Whether the curve's ends have enough lives.
  [[nodiscard]] bool allows(const Curve& curve) const;
  // Returns the spots along the boundary from one corner to another, both included.
  [[nodiscard]] Boundary arc(std::size_t face, Curve::Corner from, Curve::Corner to) const;
  [[nodiscard]] PlanarMap after(const Curve& curve) const;

  [[nodiscard]] Position reduced() const;
  // Reduces the map after shuffling its faces and boundaries, which may give another key for the
  // same game.
  [[nodiscard]] Position reduced(Random& random) const;

  // Calls `visit` with every legal curve until it returns true. Of curves that differ only in which
  // untouched spots or which copies of a small boundary they use or enclose, it visits few.
  bool any_curve(const std::function<bool(const Curve&)>& visit) const;

  // Describes the regions and the spots' lives for the terminal.
  [[nodiscard]] std::string text() const;
  bool operator==(const PlanarMap&) const = default;
};

bool holds(const Boundary& boundary, int spot);
std::set<int> spots_of(const Face& face);

// Prints spots in ascending order, with runs as ranges: "2-4,7".
std::string spot_list(std::vector<int> spots, std::string_view separator = ",");

}  // namespace pencil::sprouts
