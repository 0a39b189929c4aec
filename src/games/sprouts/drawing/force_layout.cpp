// Implements the forces, and the resampling of lines between rounds.
#include "games/sprouts/drawing/force_layout.hpp"

#include <array>

#include "games/sprouts/drawing/region_pressure.hpp"
#include "games/sprouts/drawing/spot_size.hpp"

namespace pencil::sprouts {

namespace {

constexpr int kStepsPerRound = 6;
constexpr double kUnconnected = 1e9;
constexpr int kRoundsPerMove = 8;
constexpr int kMaxExtraRounds = 16;

// A live spot repels lines within kSpotReach of its radii. A drawing gets extra rounds while a line
// is within kWantedClearance of them.
constexpr double kSpotReach = 3.2;
constexpr double kWantedClearance = 2.2;

// The strengths of the forces, which were tuned for clearance in engine games of 3 to 30 spots.
constexpr double kSpotOnLine = 0.4;
constexpr double kSpotOnSpot = 0.1;
constexpr double kEdgeOnSpot = 0.6;
constexpr double kPressureOnLine = 0.055;

struct ForceSettings {
  double tension;  // How far a point moves toward its neighbours' midpoint in a step, from 0 to 1.
  double push;     // The strength of repulsion.
  bool last_line_only;
};

// Returns the distance that lines and spots should keep, which shrinks as the drawing grows.
double ideal_spacing(const Embedding& embedding) {
  double total_length = 100.0 * static_cast<double>(embedding.nodes.size());
  for (const Embedding::Line& line : embedding.lines) total_length += length(embedding.path(line));
  return std::clamp(1.1 * kPaperSize * kPaperSize / total_length, 14.0, 120.0);
}

// Whether the bend at `path[at]` can be cut off without passing over or close to another point.
bool can_skip(const Embedding& embedding, const Path& path, std::size_t at) {
  const Path bend{path[at - 1], path[at], path[at + 1]};
  const double reach = length(bend[0] - bend[1]) + length(bend[2] - bend[1]) + 2;
  const auto is_clear = [&](Point point) {
    if (std::abs(point.x - bend[1].x) > reach || std::abs(point.y - bend[1].y) > reach ||
        std::ranges::count(bend, point) > 0)
      return true;
    return !encloses(bend, point) &&
           distance(point, bend[0], bend[2]) >
               0.5 * std::min(distance(point, bend[0], bend[1]), distance(point, bend[1], bend[2]));
  };
  return std::ranges::all_of(embedding.nodes, is_clear, &Embedding::Node::at) &&
         std::ranges::all_of(embedding.lines, [&](const Embedding::Line& line) {
           return std::ranges::all_of(line.via, is_clear);
         });
}

void resample(Embedding& embedding, Embedding::Line& line, double step_length) {
  Path path = embedding.path(line);
  const std::size_t least = line.from == line.to ? 7 : 4;
  for (std::size_t at = 1; at + 1 < path.size() && path.size() > least;) {
    const bool is_short =
        length(path[at] - path[at - 1]) + length(path[at + 1] - path[at]) < 1.3 * step_length;
    if (is_short && can_skip(embedding, path, at)) {
      path.erase(path.begin() + at);
    } else {
      ++at;
    }
  }
  const double longest =
      std::min(1.5 * step_length, length(path) / (static_cast<double>(least) - 1.5));
  for (std::size_t at = 1; at < path.size();) {
    if (length(path[at] - path[at - 1]) > longest) {
      path.insert(path.begin() + at, between(path[at - 1], path[at]));
    } else {
      ++at;
    }
  }
  line.via.assign(path.begin() + 1, path.end() - 1);
}

// A few steps of the simulation, which share one list of the points and segments that are close.
class ForceRound {
 public:
  ForceRound(const Embedding& embedding, const ForceSettings& settings, double spacing)
      : embedding_(embedding),
        settings_(settings),
        spacing_(spacing),
        lives_(embedding.lives()),
        spot_reach_(kSpotReach * full_radius(embedding)) {
    for (int node = 0; node < std::ssize(embedding.nodes); ++node)
      add_point(embedding.nodes[node].at, {-1, {node, node}, {0, 0}}, !settings.last_line_only);
    for (int index = 0; index < std::ssize(embedding.lines); ++index) add_line(index);
    for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
      if (neighbours_[node].empty()) segments_.emplace_back(node, node);
    }
    list_pairs();
    list_spot_pairs();
    if (!settings.last_line_only) {
      pressures_ = boundary_pressures(embedding);
    } else if (embedding.lines.back().from == embedding.lines.back().to) {
      inflate_small_regions();
    }
  }

  void step() {
    forces_.assign(points_.size(), {});
    // Pairs that are not listed cannot meet within a round at this speed.
    limits_.assign(points_.size(), spacing_ / (2 * kStepsPerRound + 3));
    repel();
    clear_around_spots();
    if (!settings_.last_line_only) repel_spots();
    straighten();
    apply_pressure();
    for (std::size_t at = 0; at < points_.size(); ++at) {
      if (!moves_[at]) continue;
      Point& point = points_[at];
      const Point force = forces_[at] + edge_force(static_cast<int>(at));
      const double limit =
          std::min(limits_[at],
                   std::min({point.x, point.y, kPaperSize - point.x, kPaperSize - point.y}) / 3);
      point += force * std::min(1.0, limit / (length(force) + 1e-12));
    }
  }

  void write(Embedding& embedding) const {
    auto point = points_.begin();
    for (Embedding::Node& node : embedding.nodes) node.at = *point++;
    for (Embedding::Line& line : embedding.lines) {
      for (Point& via : line.via) via = *point++;
    }
  }

 private:
  // A point's line, and its distance along that line from each end.
  struct LinePlace {
    int line;
    std::array<int, 2> ends;
    std::array<double, 2> arcs;
  };
  struct NearPair {
    int point;
    int from;
    int to;
    double weight;
  };

  [[nodiscard]] bool is_live(int point) const {
    return point < std::ssize(lives_) && lives_[point] > 0;
  }

  int add_point(Point point, const LinePlace& place, bool moves) {
    points_.push_back(point);
    places_.push_back(place);
    moves_.push_back(moves);
    neighbours_.emplace_back();
    return static_cast<int>(points_.size()) - 1;
  }

  void add_line(int index) {
    const Embedding::Line& line = embedding_.lines[index];
    const double total = length(embedding_.path(line));
    const bool moves = !settings_.last_line_only || index + 1 == std::ssize(embedding_.lines);
    int last = line.from;
    double walked = 0;
    for (std::size_t at = 0; at <= line.via.size(); ++at) {
      if (at < line.via.size()) walked += length(line.via[at] - points_[last]);
      const int next =
          at < line.via.size()
              ? add_point(line.via[at], {index, {line.from, line.to}, {walked, total - walked}},
                          moves)
              : line.to;
      segments_.emplace_back(last, next);
      neighbours_[last].push_back(next);
      neighbours_[next].push_back(last);
      last = next;
    }
  }

  // Returns the distance between two points along one line, or along two lines that share an end.
  [[nodiscard]] double distance_along_lines(int first, int second) const {
    const LinePlace& a = places_[first];
    const LinePlace& b = places_[second];
    double along_lines =
        a.line == b.line && a.line >= 0 ? std::abs(a.arcs[0] - b.arcs[0]) : kUnconnected;
    for (int ends = 0; ends < 4; ++ends) {
      if (a.ends[ends / 2] == b.ends[ends % 2])
        along_lines = std::min(along_lines, a.arcs[ends / 2] + b.arcs[ends % 2]);
    }
    return along_lines;
  }

  void list_pairs() {
    const int side = static_cast<int>(kPaperSize / spacing_) + 1;
    const auto cell = [&](double place) {
      return std::clamp(static_cast<int>(place / spacing_), 0, side - 1);
    };
    std::vector<std::vector<int>> all(std::size_t{1} * side * side);
    std::vector<std::vector<int>> moving(all.size());
    for (int at = 0; at < std::ssize(points_); ++at) {
      all[cell(points_[at].y) * side + cell(points_[at].x)].push_back(at);
      if (moves_[at]) moving[cell(points_[at].y) * side + cell(points_[at].x)].push_back(at);
    }
    for (const auto& [from, to] : segments_) {
      const Point a = points_[from];
      const Point b = points_[to];
      // It is measured from the segment's midpoint.
      const double reach = spacing_ + length(b - a) / 2;
      const auto& grid = moves_[from] || moves_[to] ? all : moving;
      for (int row = cell(std::min(a.y, b.y) - spacing_);
           row <= cell(std::max(a.y, b.y) + spacing_); ++row) {
        for (int column = cell(std::min(a.x, b.x) - spacing_);
             column <= cell(std::max(a.x, b.x) + spacing_); ++column) {
          for (const int point : grid[row * side + column])
            consider(point, from, to, between(a, b), reach);
        }
      }
    }
  }

  // Lists a point and a segment as a pair if they are close. Neighbouring parts of a line repel
  // each other only where the line has bent back on itself.
  void consider(int point, int from, int to, Point middle, double reach) {
    if (point == from || point == to ||
        dot(points_[point] - middle, points_[point] - middle) > reach * reach)
      return;
    const double gap = distance(points_[point], points_[from], points_[to]);
    if (gap > spacing_) return;
    const double along_lines =
        std::min(distance_along_lines(point, from), distance_along_lines(point, to));
    const double folding = std::clamp((0.9 - gap / along_lines) / 0.3, 0.0, 1.0);
    const double size = from == to ? 0.8 : length(points_[from] - points_[to]) / spacing_;
    pairs_.push_back({point, from, to, settings_.push * folding * std::max(size, 0.15)});
  }

  // Lists each live spot with the segments that are near it, on lines that do not end at it.
  void list_spot_pairs() {
    for (int node = 0; node < std::ssize(lives_); ++node) {
      if (!is_live(node)) continue;
      for (const auto& [from, to] : segments_) {
        const Point away = points_[node] - points_[from];
        if (from == to || dot(away, away) > 4 * spot_reach_ * spot_reach_) continue;
        // One end of a segment is always an inner point of its line.
        const auto [first, last] = places_[std::max(from, to)].ends;
        if (first == node || last == node) continue;
        const double size = length(points_[from] - points_[to]) / spot_reach_;
        spot_pairs_.push_back({node, from, to, kSpotOnLine * size});
      }
    }
  }

  // A live spot pushes lines away, to keep room for its ring and for a curve to pass it.
  void clear_around_spots() {
    for (const auto& [spot, from, to, weight] : spot_pairs_) {
      const double share = nearest_share(points_[spot], points_[from], points_[to]);
      const Point away = points_[spot] - between(points_[from], points_[to], share);
      const Point push = away * (weight * std::max(spot_reach_ / (length(away) + 1e-12) - 1, 0.0));
      forces_[spot] += push;
      forces_[from] += push * (share - 1);
      forces_[to] += push * -share;
    }
  }

  void repel() {
    const double per_spacing = 1 / spacing_;
    for (const auto& [point, from, to, weight] : pairs_) {
      const double share = nearest_share(points_[point], points_[from], points_[to]);
      const Point away = points_[point] - between(points_[from], points_[to], share);
      const double gap = length(away) + 1e-12;
      for (const int moved : {point, from, to})
        limits_[moved] = std::min(limits_[moved], gap * (1.0 / 3));
      if (gap >= spacing_) continue;
      const double shortfall = 1 - gap * per_spacing;
      // The push grows steeply as the gap closes.
      const Point push =
          away * (weight * shortfall * shortfall * spacing_ * (0.035 * gap + 0.0127 * spacing_) /
                  (gap * (gap + 0.02 * spacing_)));
      forces_[point] += push;
      forces_[from] += push * (share - 1);
      forces_[to] += push * -share;
    }
  }

  // The paper's edges repel every point, and live spots from farther away.
  [[nodiscard]] Point edge_force(int point) const {
    const auto push = [&](double gap) {
      return settings_.push * 0.08 * spacing_ * std::max(0.6 * spacing_ / gap - 1, 0.0) +
             (is_live(point) ? kEdgeOnSpot * std::max(spot_reach_ - gap, 0.0) : 0);
    };
    const auto [x, y] = points_[point];
    return {push(x) - push(kPaperSize - x), push(y) - push(kPaperSize - y)};
  }

  // Spots keep apart even along a line. Live spots keep as far apart as their number allows.
  void repel_spots() {
    const auto live = std::ranges::count_if(lives_, [](int left) { return left > 0; });
    const double live_spacing =
        std::clamp(0.65 * kPaperSize / std::sqrt(static_cast<double>(live) + 1), spacing_, 160.0);
    for (int first = 0; first < std::ssize(lives_); ++first) {
      for (int second = 0; second < first; ++second) {
        const Point away = points_[first] - points_[second];
        const double reach = is_live(first) && is_live(second) ? live_spacing : spacing_;
        if (dot(away, away) >= reach * reach) continue;
        const Point push = away * (kSpotOnSpot * (reach / length(away) - 1));
        forces_[first] += push;
        forces_[second] += push * -1;
      }
    }
  }

  // Tension shortens a line. Stiffness evens out its bends, and leaves a circle as it is.
  void straighten() {
    for (std::size_t at = 0; at < points_.size(); ++at) {
      const auto& near = neighbours_[at];
      Point bend;
      for (const int other : near) bend += (points_[other] - points_[at]) * 0.5;
      forces_[at] += bend * settings_.tension;
      if (near.size() != 2) continue;
      constexpr double kStiffness = 0.22;
      forces_[at] += bend * kStiffness;
      for (const int other : near) forces_[other] += bend * (-kStiffness / 2);
    }
  }

  // A new loop grows until there is room to draw in it.
  void inflate_small_regions() {
    const SegmentGraph graph(embedding_);
    for (SegmentGraph::Cycle& cycle : graph.boundaries()) {
      const double share = area(graph.path(cycle)) / (1.5 * spacing_ * spacing_);
      if (share > 1e-8 && share < 1) pressures_.push_back({std::move(cycle), 1 - share});
    }
  }

  void apply_pressure() {
    for (const auto& [cycle, pressure] : pressures_) {
      for (const auto& [from, to] : cycle) {
        const Point along = points_[to] - points_[from];
        const Point outward = Point{along.y, -along.x} * (kPressureOnLine * pressure);
        forces_[from] += outward;
        forces_[to] += outward;
      }
    }
  }

  const Embedding& embedding_;
  ForceSettings settings_;
  double spacing_;
  std::vector<int> lives_;  // It is indexed by node.
  double spot_reach_;
  Path points_;  // The nodes come first, and then the inner points of each line.
  std::vector<LinePlace> places_;
  std::vector<bool> moves_;
  std::vector<Neighbours> neighbours_;
  std::vector<std::pair<int, int>> segments_;  // An untouched spot is a segment of length 0.
  std::vector<NearPair> pairs_;
  std::vector<NearPair> spot_pairs_;
  std::vector<BoundaryPressure> pressures_;
  Path forces_;
  std::vector<double> limits_;
};

void run_rounds(Embedding& embedding, int rounds, const ForceSettings& settings) {
  for (; rounds > 0; --rounds) {
    const double spacing = ideal_spacing(embedding);
    for (Embedding::Line& line : embedding.lines) {
      if (!settings.last_line_only || &line == &embedding.lines.back())
        resample(embedding, line, std::clamp(spacing * 0.42, 20.0, 46.0));
    }
    ForceRound round(embedding, settings, spacing);
    for (int step = 0; step < kStepsPerRound; ++step) round.step();
    round.write(embedding);
  }
}

// Applies weak forces. A round moves a point by at most about 50 units.
void relax(Embedding& embedding, int rounds) { run_rounds(embedding, rounds, {0.15, 1, false}); }

// Moves the drawing `share` of the way toward being centred and filling the paper.
void spread(Embedding& embedding, double share) {
  Point low{kPaperSize, kPaperSize};
  Point high;
  const auto for_each_point = [&](auto visit) {
    for (Embedding::Node& node : embedding.nodes) visit(node.at);
    for (Embedding::Line& line : embedding.lines) std::ranges::for_each(line.via, visit);
  };
  for_each_point([&](Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  });
  const double scale =
      std::clamp(0.74 * kPaperSize / std::max(high.x - low.x, high.y - low.y), 1.0, 1.6);
  for_each_point([&](Point& point) {
    point = between(
        point, Point{kPaperSize / 2, kPaperSize / 2} + (point - between(low, high)) * scale, share);
  });
}

bool is_crowded(const Embedding& embedding) {
  const std::vector<int> lives = embedding.lives();
  const double wanted = kWantedClearance * full_radius(embedding);
  for (int node = 0; node < std::ssize(lives); ++node) {
    if (lives[node] > 0 && line_clearance(embedding, node) < wanted) return true;
  }
  return false;
}

}  // namespace

void make_room(Embedding& embedding) {
  spread(embedding, 0.2);
  relax(embedding, kRoundsPerMove);
  for (int extra = 0; extra < kMaxExtraRounds && is_crowded(embedding); ++extra)
    relax(embedding, 1);
}

void untangle(Embedding& embedding) {
  run_rounds(embedding, 120, {0.4, 3, false});
  run_rounds(embedding, 40, {0.15, 2, false});
  spread(embedding, 1);
  relax(embedding, 20);
}

Embedding::Line smoothed(const Embedding& embedding, const Embedding::Line& curve) {
  Embedding with = embedding;
  with.lines.push_back(curve);
  const auto size = [&] { return length(with.path(with.lines.back())); };
  // A small loop gets no tension, so that it grows.
  const auto is_small_loop = [&] {
    return curve.from == curve.to && size() < 3 * ideal_spacing(embedding);
  };
  for (int round = 0; round < 12; ++round) {
    const double before = size();
    run_rounds(with, 1, {is_small_loop() ? 0 : 0.4, 4, true});
    if (std::abs(size() / before - 1) < 0.01) break;
  }
  run_rounds(with, 2, {is_small_loop() ? 0 : 0.1, 4, true});
  return with.lines.back();
}

}  // namespace pencil::sprouts
