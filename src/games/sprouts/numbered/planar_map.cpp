// Makes moves on a planar map, lists its curves, and writes it as a position or as text.
#include "games/sprouts/numbered/planar_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "games/sprouts/moves/land_key.hpp"
#include "games/sprouts/notation/notation.hpp"

namespace pencil::sprouts {

namespace {

// Writes the live spots in Lemoine and Viennot's notation.
std::string spelling(const std::vector<Face>& faces, const std::vector<int>& lives) {
  std::vector<int> meetings(lives.size());
  for (const Face& face : faces) {
    for (const Boundary& boundary : face) {
      for (const int spot : boundary) ++meetings[spot];
    }
  }
  std::map<int, int> shared;
  std::string text;
  for (const Face& face : faces) {
    for (const Boundary& boundary : face) {
      std::map<int, int> inner;
      for (const int spot : boundary) {
        if (lives[spot] == 0) continue;
        const bool is_inner = std::ranges::count(boundary, spot) == 2;
        std::map<int, int>& names = is_inner ? inner : shared;
        text += meetings[spot] == 1
                    ? std::string(1, "?210"[lives[spot]])
                    : letter_name(names.try_emplace(spot, names.size()).first->second, is_inner);
      }
      if (!text.empty() && text.back() != '.' && text.back() != '|') text += '.';
    }
    if (text.ends_with('.')) text += '|';
  }
  return text + '!';
}

// Returns the walk around a whole boundary, from a corner back to it. An untouched spot is met only
// once.
Boundary circuit(const Boundary& boundary, std::size_t at, bool is_untouched) {
  Boundary walk = boundary;
  std::rotate(walk.begin(), walk.begin() + at, walk.end());
  if (!is_untouched) walk.push_back(walk.front());
  return walk;
}

// Returns a text that two boundaries of a face share only if exchanging them, with all that lies
// behind them, leaves the game as it is. It is empty if the boundary and those regions hold too
// many lives for many copies to exist.
//
// The text is the reduced position of the boundary and those regions alone. A marker boundary is
// put beside it, which has more lives than any other and differs from its mirror image. So equal
// texts match the boundaries themselves, and in the same direction.
std::string boundary_kind(const PlanarMap& map, std::size_t face, std::size_t boundary) {
  constexpr int kMaxLives = 12;
  std::vector<Face> part{{map.faces[face][boundary]}};
  std::set<std::size_t> reached{face};
  std::set<int> spots;
  int lives = 0;
  for (std::size_t next = 0; next < part.size(); ++next) {
    for (const int spot : spots_of(part[next])) {
      if (map.lives[spot] == 0 || !spots.insert(spot).second) continue;
      if ((lives += map.lives[spot]) > kMaxLives) return {};
      for (std::size_t other = 0; other < map.faces.size(); ++other) {
        for (std::size_t at = 0; at < map.faces[other].size(); ++at) {
          if (!holds(map.faces[other][at], spot)) continue;
          if (other == face && at != boundary) return {};  // The position cannot be drawn.
          if (reached.insert(other).second) part.push_back(map.faces[other]);
        }
      }
    }
  }
  std::vector<int> all_lives = map.lives;
  Boundary& marker = part[0].emplace_back();
  for (const int left : {2, 2, 2, 2, 2, 1, 2, 1, 1}) {
    marker.push_back(static_cast<int>(all_lives.size()));
    all_lives.push_back(left);
  }
  return print(parse(spelling(part, all_lives)));
}

// Enumerates the curves in one face. Of interchangeable boundaries, curves end on the first two and
// enclose the last ones. Of untouched spots, they enclose the first ones.
class CurveLister {
 public:
  CurveLister(const PlanarMap& map, std::size_t face,
              const std::function<bool(const Curve&)>& visit)
      : map_(map), face_(face), visit_(visit) {
    const Face& boundaries = map.faces[face];
    std::vector<std::size_t> order(boundaries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::size_t boundary) { return std::ranges::min(boundaries[boundary]); });
    std::erase_if(order, [&](std::size_t boundary) {
      return std::ranges::none_of(boundaries[boundary],
                                  [&](int spot) { return map.lives[spot] > 0; });
    });
    std::map<std::string, std::vector<std::size_t>> kinds;
    for (const std::size_t boundary : order) {
      if (map.lives[boundaries[boundary][0]] == 3) {
        if (untouched_.size() < 2) add_corners(boundary);
        untouched_.push_back(boundary);
        continue;
      }
      const std::string kind = order.size() > 1 ? boundary_kind(map, face, boundary) : "";
      std::vector<std::size_t>& copies = kinds[kind];
      if (copies.size() < 2) add_corners(boundary);
      touched_.push_back({boundary, copies});
      if (!kind.empty()) copies.push_back(boundary);
    }
  }

  bool any() {
    for (std::size_t first = 0; first < corners_.size(); ++first) {
      for (std::size_t second = first; second < corners_.size(); ++second) {
        Curve curve{face_, corners_[first], corners_[second]};
        if (map_.allows(curve) && (curve.cuts() ? any_enclosure(curve, 0) : visit_(curve)))
          return true;
      }
    }
    return false;
  }

 private:
  struct TouchedBoundary {
    std::size_t boundary;
    std::vector<std::size_t> earlier_copies;
  };

  void add_corners(std::size_t boundary) {
    for (std::size_t at = 0; at < map_.faces[face_][boundary].size(); ++at) {
      if (map_.lives[map_.spot(face_, {boundary, at})] > 0) corners_.push_back({boundary, at});
    }
  }

  // Unless it returns true, this leaves `curve` as it was.
  bool any_enclosure(Curve& curve, std::size_t decided) {
    if (decided == touched_.size()) return any_with_untouched_spots(curve);
    const auto& [boundary, copies] = touched_[decided];
    if (boundary == curve.from.boundary) return any_enclosure(curve, decided + 1);
    const bool follows_enclosed_copy =
        std::ranges::find_first_of(copies, curve.enclosed) != copies.end();
    if (!follows_enclosed_copy && any_enclosure(curve, decided + 1)) return true;
    curve.enclosed.push_back(boundary);
    if (any_enclosure(curve, decided + 1)) return true;
    curve.enclosed.pop_back();
    return false;
  }

  bool any_with_untouched_spots(Curve curve) {
    for (const std::size_t boundary : untouched_) {
      if (boundary == curve.from.boundary) continue;
      if (visit_(curve)) return true;
      curve.enclosed.push_back(boundary);
    }
    return visit_(curve);
  }

  const PlanarMap& map_;
  std::size_t face_;
  const std::function<bool(const Curve&)>& visit_;
  std::vector<Curve::Corner> corners_;
  std::vector<std::size_t> untouched_;
  std::vector<TouchedBoundary> touched_;
};

}  // namespace

PlanarMap::PlanarMap(const Position& start) {
  const auto add_spot = [&](int left) {
    lives.push_back(left);
    return next_spot() - 1;
  };
  for (const Land& land : start.lands) {
    std::map<int, int> shared;
    for_each_region(land.key, [&](const Region& region, LabelCounts counts, const Label* labels) {
      Face& face = faces.emplace_back();
      for (int at = 0; at < region.untouched; ++at) face.push_back({add_spot(3)});
      std::map<int, int> inner;
      for_each_boundary(region, [&](Walk walk) {
        Boundary& boundary = face.emplace_back();
        for (const Symbol symbol : walk) {
          int once = 0;
          int& spot = !is_letter(symbol)
                          ? once
                          : (label_of(symbol) < counts.slots ? shared[labels[label_of(symbol)]]
                                                             : inner[label_of(symbol)]);
          if (spot == 0) spot = add_spot(symbol == kOne ? 2 : 1);
          boundary.push_back(spot);
        }
      });
    });
  }
}

bool PlanarMap::allows(const Curve& curve) const {
  const int from = spot(curve.face, curve.from);
  const int to = spot(curve.face, curve.to);
  return lives[from] > (from == to ? 1 : 0) && lives[to] > 0;
}

Boundary PlanarMap::arc(std::size_t face, Curve::Corner from, Curve::Corner to) const {
  const Boundary& boundary = faces[face][from.boundary];
  Boundary walk = circuit(boundary, from.at, true);
  walk.resize((to.at + boundary.size() - from.at) % boundary.size() + 1);
  return walk;
}

PlanarMap PlanarMap::after(const Curve& curve) const {
  const Face& face = faces[curve.face];
  const auto round = [&](Curve::Corner corner) {
    return circuit(face[corner.boundary], corner.at, lives[spot(curve.face, corner)] == 3);
  };
  Face rest{curve.cuts() && curve.from != curve.to ? arc(curve.face, curve.to, curve.from)
                                                   : round(curve.from)};
  rest[0].push_back(next_spot());
  Face part{curve.cuts() ? arc(curve.face, curve.from, curve.to) : round(curve.to)};
  part[0].push_back(next_spot());
  if (!curve.cuts()) rest[0].insert(rest[0].end(), part[0].begin(), part[0].end());
  for (std::size_t boundary = 0; boundary < face.size(); ++boundary) {
    if (boundary == curve.from.boundary || boundary == curve.to.boundary) continue;
    (std::ranges::count(curve.enclosed, boundary) > 0 ? part : rest).push_back(face[boundary]);
  }
  PlanarMap next = *this;
  next.faces[curve.face] = rest;
  if (curve.cuts()) next.faces.push_back(part);
  --next.lives[spot(curve.face, curve.from)];
  --next.lives[spot(curve.face, curve.to)];
  next.lives.push_back(1);
  return next;
}

Position PlanarMap::reduced() const { return parse(spelling(faces, lives)); }

Position PlanarMap::reduced(Random& random) const {
  std::vector<Face> shuffled = faces;
  random.shuffle(shuffled);
  for (Face& face : shuffled) {
    random.shuffle(face);
    const bool mirrored = random.below(2) == 0;
    for (Boundary& boundary : face) {
      std::rotate(boundary.begin(), boundary.begin() + random.below(boundary.size()),
                  boundary.end());
      if (mirrored) std::ranges::reverse(boundary);
    }
  }
  return parse(spelling(shuffled, lives));
}

bool PlanarMap::any_curve(const std::function<bool(const Curve&)>& visit) const {
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (CurveLister(*this, face, visit).any()) return true;
  }
  return false;
}

std::string PlanarMap::text() const {
  std::vector<std::string> lines;
  for (Face face : faces) {
    std::ranges::sort(face, {},
                      [](const Boundary& boundary) { return std::ranges::min(boundary); });
    std::map<int, int> live;
    std::vector<int> untouched;
    std::vector<std::string> walks;
    for (const Boundary& boundary : face) {
      std::vector<std::string> names;
      for (const int spot : boundary) {
        live[spot] = lives[spot];
        names.push_back(lives[spot] > 0 ? std::to_string(spot) : fmt::format("({})", spot));
      }
      if (lives[boundary[0]] == 3) {
        untouched.push_back(boundary[0]);
      } else {
        walks.push_back(fmt::format("<{}>", fmt::join(names, " ")));
      }
    }
    if (std::accumulate(live.begin(), live.end(), 0,
                        [](int sum, const auto& spot) { return sum + spot.second; }) < 2)
      continue;
    if (!untouched.empty()) walks.push_back("untouched " + spot_list(untouched, ", "));
    lines.push_back(fmt::format("region {}: {}", lines.size() + 1, fmt::join(walks, "  ")));
  }
  if (lines.empty()) return "No region has a move left.";
  for (int left = 3; left > 0; --left) {
    std::vector<int> spots;
    for (int spot = 1; spot < next_spot(); ++spot) {
      if (lives[spot] == left) spots.push_back(spot);
    }
    if (!spots.empty())
      lines.push_back(
          fmt::format("{} {}: {}", left, left == 1 ? "life " : "lives", spot_list(spots, ", ")));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

bool holds(const Boundary& boundary, int spot) {
  return std::ranges::find(boundary, spot) != boundary.end();
}

std::set<int> spots_of(const Face& face) {
  std::set<int> spots;
  for (const Boundary& boundary : face) spots.insert(boundary.begin(), boundary.end());
  return spots;
}

std::string spot_list(std::vector<int> spots, std::string_view separator) {
  std::ranges::sort(spots);
  std::vector<std::string> runs;
  for (std::size_t first = 0, end = 1; first < spots.size(); first = end++) {
    while (end < spots.size() && spots[end] == spots[end - 1] + 1) ++end;
    if (end - first < 3) end = first + 1;
    runs.push_back(end - first == 1 ? std::to_string(spots[first])
                                    : fmt::format("{}-{}", spots[first], spots[end - 1]));
  }
  return fmt::format("{}", fmt::join(runs, separator));
}

}  // namespace pencil::sprouts
