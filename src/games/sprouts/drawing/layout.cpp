// Chooses a direction for each region so that the map is planar, and draws it from a spanning tree.
#include "games/sprouts/drawing/layout.hpp"

#include <map>
#include <numbers>
#include <numeric>

#include "games/sprouts/drawing/force_layout.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

[[noreturn]] void refuse_layout() {
  throw InputError("this position cannot be drawn: its regions do not fit together on paper");
}

// Up to seven spots lie on a circle. More lie in staggered rows that run in alternate directions,
// so that spots with near numbers are near each other, and a range of them is easy to go round.
Point untouched_spot_offset(int index, int count) {
  if (count <= 7) {
    return heading(2 * std::numbers::pi * (1.0 * index / count - (count == 2 ? 0.5 : 0.25))) *
           (count == 1 ? 0 : 170 + 17 * count);
  }
  const auto rows = static_cast<int>(std::lround(std::sqrt(count)));
  const int row = index * rows / count;
  const auto row_start = [&](int at) { return (at * count + rows - 1) / rows; };
  const double across = (index - row_start(row) + 0.35) / (row_start(row + 1) - row_start(row));
  return Point{(row % 2 == 0 ? 1 : -1) * (across - 0.5), (row + 0.5) / rows - 0.5} *
         (0.88 * kPaperSize);
}

Embedding place_untouched_spots(const Face& face) {
  Embedding embedding;
  const auto count = static_cast<int>(face.size());
  for (int index = 0; index < count; ++index) {
    embedding.nodes.push_back(
        {Point{kPaperSize / 2, kPaperSize / 2} + untouched_spot_offset(index, count),
         face[index][0]});
  }
  return embedding;
}

// Orders the faces land by land, each after one that it shares a spot with. Returns the index at
// which each land starts.
std::vector<std::size_t> order_by_lands(std::vector<Face>& faces) {
  const auto size = [](const Face& face) {
    return std::accumulate(
        face.begin(), face.end(), face.size(),
        [](std::size_t sum, const Boundary& boundary) { return sum + boundary.size(); });
  };
  std::ranges::stable_sort(faces, std::greater{}, size);
  std::vector<std::size_t> starts;
  std::map<int, bool> placed;
  for (auto next = faces.begin(); next != faces.end(); ++next) {
    const auto touching = std::find_if(next, faces.end(), [&](const Face& face) {
      return std::ranges::any_of(face, [&](const Boundary& boundary) {
        return std::ranges::any_of(boundary, [&](int spot) { return placed[spot]; });
      });
    });
    if (touching == faces.end()) {
      starts.push_back(next - faces.begin());
    } else {
      std::rotate(next, touching, touching + 1);
    }
    for (const Boundary& boundary : *next) {
      for (const int spot : boundary) placed[spot] = true;
    }
  }
  return starts;
}

// Tests the first `count` faces by Euler's formula. In the graph that has boundaries as vertices
// and shared spots as edges, every component must have genus zero.
bool is_genus_zero(const std::vector<Face>& faces, std::size_t count) {
  std::map<int, std::vector<int>> boundaries_of;  // By spot, its boundaries.
  std::vector<Boundary> boundaries;
  for (std::size_t face = 0; face < count; ++face)
    boundaries.insert(boundaries.end(), faces[face].begin(), faces[face].end());
  for (int boundary = 0; boundary < std::ssize(boundaries); ++boundary) {
    for (const int spot : boundaries[boundary]) boundaries_of[spot].push_back(boundary);
  }
  std::vector<int> components(boundaries.size());
  std::iota(components.begin(), components.end(), 0);
  std::map<std::pair<int, int>, std::pair<int, int>>
      next;  // Maps a boundary and a spot to the next such pair around a face of that graph.
  int balance = 0;
  for (int boundary = 0; boundary < std::ssize(boundaries); ++boundary) {
    Boundary& shared = boundaries[boundary];
    std::erase_if(shared, [&](int spot) {
      return boundaries_of[spot].front() == boundaries_of[spot].back();
    });
    balance += shared.empty() ? 4 : 2 - static_cast<int>(shared.size());
    for (std::size_t at = 0; at < shared.size(); ++at) {
      const int spot = shared[(at + 1) % shared.size()];
      const int beyond = boundaries_of[spot][0] + boundaries_of[spot][1] - boundary;
      next[{boundary, shared[at]}] = {beyond, spot};
      std::ranges::replace(components, int{components[beyond]}, int{components[boundary]});
    }
  }
  for (; !next.empty(); balance += 2) {
    for (auto at = next.begin(); at != next.end();) at = next.find(next.extract(at).mapped());
  }
  std::ranges::sort(components);
  return balance == 4 * (std::unique(components.begin(), components.end()) - components.begin());
}

// A position string may give each region in either direction, and only some choices are planar.
// This searches them by backtracking.
bool choose_orientations(std::vector<Face>& faces, std::size_t done, int& tries) {
  if (done == faces.size()) return true;
  if (--tries < 0) refuse_layout();
  const bool has_sides = std::ranges::any_of(
      faces[done], [](const Boundary& boundary) { return boundary.size() > 2; });
  for (int way = 0; way < (has_sides && done > 0 ? 2 : 1); ++way) {
    if (is_genus_zero(faces, done + 1) && choose_orientations(faces, done + 1, tries)) return true;
    for (Boundary& boundary : faces[done]) std::ranges::reverse(boundary);
  }
  return false;
}

// Builds the graph as a rotation system, and draws it. Line n has the darts 2n and 2n + 1, one at
// each end.
class TreeLayout {
 public:
  // Spots with numbers past the end of `lives` are dead, and have two corners.
  TreeLayout(const std::vector<Face>& faces, const std::vector<int>& lives) : lives_(lives) {
    for (const Face& face : faces) {
      for (const Boundary& boundary : face) {
        for (const int spot : boundary) ++corners_[spot];
      }
    }
    // For each boundary of each face, a dart that a corner follows.
    std::vector<std::vector<int>> anchors;
    for (const Face& face : faces) {
      anchors.emplace_back();
      for (const Boundary& boundary : face) anchors.back().push_back(add_boundary(boundary));
    }
    for (int dart = 1; dart < std::ssize(node_); dart += 2) {
      if (node_[dart] != kNoNode) continue;
      for (int at = dart; node_[at] == kNoNode; at = next_[at])
        node_[at] = static_cast<int>(embedding_.nodes.size());
      embedding_.nodes.push_back({{}, 0});
    }
    for (const std::vector<int>& face : anchors) {
      for (std::size_t boundary = 1; boundary < face.size(); ++boundary) {
        const int tie = add_line(false);
        insert(tie, face[0]);
        insert(tie + 1, face[boundary]);
      }
    }
    root_ = anchors[0][0];
  }

  Embedding draw() {
    depths_.assign(embedding_.nodes.size(), -1);
    vias_.resize(node_.size() / 2);
    place_subtree(root_, 0, true);
    if (!open_.empty()) refuse_layout();
    const double floor = std::ranges::max(depths_) + 1;
    const Point scale{0.8 * kPaperSize / std::max(columns_ - 1, 1),
                      0.8 * kPaperSize / (floor + deepest_arc_)};
    const auto place = [&](Point point) {
      // An arc's points have negative y, because the tree's depth was not known when they were
      // made.
      return Point{0.1 * kPaperSize + point.x * scale.x,
                   0.1 * kPaperSize + (point.y < 0 ? floor - 1 - point.y : point.y) * scale.y};
    };
    for (Embedding::Node& node : embedding_.nodes) node.at = place(node.at);
    for (std::size_t line = 0; line < vias_.size(); ++line) {
      if (!is_visible_[line]) continue;
      Embedding::Line& drawn =
          embedding_.lines.emplace_back(Embedding::Line{node_[2 * line], node_[2 * line + 1], {}});
      for (const Point point : vias_[line]) drawn.via.push_back(place(point));
      for (const double share : {1.0 / 3, 2.0 / 3}) {
        if (vias_[line].empty())
          drawn.via.push_back(
              between(embedding_.nodes[drawn.from].at, embedding_.nodes[drawn.to].at, share));
      }
    }
    return embedding_;
  }

 private:
  static constexpr int kNoNode = -1;

  // A line outside the tree, of which only one end has been reached so far.
  struct OpenArc {
    int dart;
    Point leaf;
    int depth = 0;  // How deeply arcs are nested within it.
  };

  int add_line(bool is_visible) {
    const auto dart = static_cast<int>(node_.size());
    node_.insert(node_.end(), {kNoNode, kNoNode});
    next_.insert(next_.end(), {dart, dart + 1});
    is_visible_.push_back(is_visible);
    return dart;
  }

  void insert(int dart, int before) {
    node_[dart] = node_[before];
    next_[dart] = std::exchange(next_[before], dart);
  }

  // Returns the first dart at a spot. An untouched spot gets an invisible line, to give it a
  // corner.
  int first_dart(int spot) {
    if (const auto known = darts_.find(spot); known != darts_.end()) return known->second;
    const int lives = spot < std::ssize(lives_) ? lives_[spot] : 1;
    const int dart = darts_[spot] = add_line(lives < 3);
    node_[dart] = static_cast<int>(embedding_.nodes.size());
    embedding_.nodes.push_back({{}, spot < std::ssize(lives_) ? spot : 0});
    if (lives == 1) insert(add_line(true), dart);
    return dart;
  }

  int add_boundary(const Boundary& boundary) {
    std::vector<int> arrivals;  // For each corner, the dart by which the walk arrives.
    for (const int spot : boundary) {
      const int dart = first_dart(spot);
      arrivals.push_back(met_[spot]++ == 0 ? dart : next_[dart]);
      // A spot with one life and one corner has a tail, which the walk goes round.
      if (next_[dart] != dart && corners_[spot] == 1) arrivals.push_back(next_[dart]);
    }
    for (std::size_t at = 0; at < arrivals.size(); ++at)
      next_[next_[arrivals[at]] + 1] = arrivals[(at + 1) % arrivals.size()] + 1;
    return arrivals[0];
  }

  // Gives a column and a row to the node of the dart `entry`, and to its descendants.
  void place_subtree(int entry, int depth, bool is_root) {
    const int node = node_[entry];
    depths_[node] = depth;
    const int first_column = columns_;
    for (int dart = next_[entry]; dart != entry || is_root; dart = next_[dart]) {
      if (depths_[node_[dart ^ 1]] < 0) {
        place_subtree(dart ^ 1, depth + 1, false);
      } else {
        add_leaf(dart, {static_cast<double>(columns_++), depth + 1.0});
      }
      if (dart == entry) break;
    }
    columns_ = std::max(columns_, first_column + 1);
    embedding_.nodes[node].at = {(first_column + columns_ - 1) / 2.0, static_cast<double>(depth)};
  }

  void add_leaf(int dart, Point leaf) {
    if (open_.empty() || open_.back().dart != (dart ^ 1)) return open_.push_back({dart, leaf});
    const OpenArc closed = open_.back();
    open_.pop_back();
    const int depth = closed.depth + 1;
    if (!open_.empty()) open_.back().depth = std::max(open_.back().depth, depth);
    deepest_arc_ = std::max(deepest_arc_, depth);
    Path& via = vias_[dart / 2] = {
        closed.leaf, {closed.leaf.x, -1.0 - depth}, {leaf.x, -1.0 - depth}, leaf};
    if (dart % 2 == 0) std::ranges::reverse(via);
  }

  const std::vector<int>& lives_;
  std::map<int, int> corners_;  // This map and the next two are indexed by spot.
  std::map<int, int> met_;
  std::map<int, int> darts_;
  // For each dart, `node_` has its node and `next_` has the next dart clockwise at that node.
  std::vector<int> node_;
  std::vector<int> next_;
  std::vector<bool> is_visible_;  // This vector and the next are indexed by line.
  std::vector<Path> vias_;
  int root_ = 0;

  Embedding embedding_;
  std::vector<int> depths_;
  std::vector<OpenArc> open_;
  int columns_ = 0;
  int deepest_arc_ = 0;
};

// If exactly two lines end at the junction, this merges them.
void join_at(Embedding& embedding, int junction) {
  std::vector<Embedding::Line*> ends;
  for (Embedding::Line& line : embedding.lines) {
    if (line.from == junction) {
      std::swap(line.from, line.to);
      std::ranges::reverse(line.via);
    }
    if (line.to == junction) ends.insert(ends.end(), line.from == junction ? 3 : 1, &line);
  }
  if (ends.size() != 2) return;
  ends[0]->via.push_back(embedding.nodes[junction].at);
  ends[0]->via.insert(ends[0]->via.end(), ends[1]->via.rbegin(), ends[1]->via.rend());
  ends[0]->to = ends[1]->from;
  embedding.lines.erase(embedding.lines.begin() + (ends[1] - embedding.lines.data()));
}

void drop_redundant_junctions(Embedding& embedding) {
  for (int node = static_cast<int>(embedding.nodes.size()); node-- > 0;) {
    if (embedding.nodes[node].spot == 0) join_at(embedding, node);
    const auto ends_here = [&](const Embedding::Line& line) {
      return line.from == node || line.to == node;
    };
    if (embedding.nodes[node].spot != 0 || std::ranges::any_of(embedding.lines, ends_here))
      continue;
    embedding.nodes.erase(embedding.nodes.begin() + node);
    for (Embedding::Line& line : embedding.lines) {
      for (int* end : {&line.from, &line.to}) *end -= *end > node ? 1 : 0;
    }
  }
}

}  // namespace

Embedding lay_out(const PlanarMap& map) {
  std::vector<Face> faces = live_faces(map);
  if (faces.empty()) return {};
  if (faces.size() == 1 && std::ranges::all_of(faces[0], [&](const Boundary& boundary) {
        return map.lives[boundary[0]] == 3;
      }))
    return place_untouched_spots(faces[0]);
  const std::vector<std::size_t> lands = order_by_lands(faces);
  if (int tries = 5000; !choose_orientations(faces, 0, tries)) refuse_layout();
  // Each land after the first is drawn inside a dead loop.
  for (std::size_t land = 1; land < lands.size(); ++land) {
    for (const std::size_t face : {lands[0], lands[land]})
      faces[face].push_back({map.next_spot() + static_cast<int>(land)});
  }
  Embedding embedding = TreeLayout(faces, map.lives).draw();
  drop_redundant_junctions(embedding);
  untangle(embedding);
  return embedding;
}

}  // namespace pencil::sprouts
