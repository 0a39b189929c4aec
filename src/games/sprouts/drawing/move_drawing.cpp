// Turns strokes into moves, and draws moves that are given by name.
#include "games/sprouts/drawing/move_drawing.hpp"

#include <fmt/format.h>

#include "games/sprouts/drawing/force_layout.hpp"
#include "games/sprouts/drawing/layout.hpp"
#include "games/sprouts/drawing/routing.hpp"
#include "games/sprouts/drawing/stroke.hpp"
#include "games/sprouts/drawing/triangulation.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "games/sprouts/numbered/written_move.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

constexpr double kMaxStrokeLength = 12 * kPaperSize;
constexpr double kMinGap = 1e-3;

// Returns the planar map that the embedding would show with the curve added.
PlanarMap map_with(const PlanarMap& map, Embedding embedding, const Embedding::Line& curve) {
  std::vector<int> lives = map.lives;
  for (const int node : {curve.from, curve.to}) --lives[embedding.nodes[node].spot];
  lives.push_back(1);
  embedding.add_curve(curve, map.next_spot());
  return TracedMap(embedding, lives).map;
}

DrawnMove identify_move(const NumberedPosition& position, const Embedding& embedding,
                        const Embedding::Line& curve) {
  const PlanarMap wanted = map_with(position.map, embedding, curve);
  for (const Curve& move : curves_to(position.map, embedding.nodes[curve.from].spot,
                                     embedding.nodes[curve.to].spot, wanted)) {
    const Curve plain = position.plainest(move);
    if (same_game(position.after(plain).map, wanted)) return {plain, curve};
  }
  throw InputError("the curve could not be read as a move; draw it with more room");
}

void require_lives(const PlanarMap& map, int from, int to) {
  for (const int spot : {from, to}) {
    if (spot < 1 || spot >= map.next_spot())
      throw InputError(fmt::format("there is no spot {}", spot));
    if (map.lives[spot] == 0)
      throw InputError(fmt::format("spot {} already has three lines", spot));
  }
  if (from == to && map.lives[from] < 2)
    throw InputError(fmt::format("spot {} has room for one more line, and a loop takes two", from));
}

// Returns a route that touches nothing, if one is found. `curve` refers to `traced.map`.
std::optional<Embedding::Line> clear_route(const Embedding& embedding, const TracedMap& traced,
                                           const Curve& curve, std::optional<int> inner_side) {
  try {
    const Embedding::Line line = route(embedding, traced, curve, inner_side);
    if (!embedding.obstacle(embedding.path(line), kMinGap)) return line;
  } catch (const TooCrowded&) {  // The caller tries another way.
  }
  return std::nullopt;
}

// Returns the side of a curve that has the listed spots, as `route` numbers the sides. There is no
// answer if the list has no spot that lies on one side alone.
std::optional<int> side_of(const PlanarMap& map, const Curve& curve,
                           const std::vector<int>& listed) {
  if (!curve.cuts()) return std::nullopt;
  const PlanarMap after = map.after(curve);
  const std::set<int> first = spots_of(after.faces.back());
  const std::set<int> second = spots_of(after.faces[curve.face]);
  for (const int spot : listed) {
    if (first.contains(spot) != second.contains(spot)) return first.contains(spot) ? 0 : 1;
  }
  return std::nullopt;
}

}  // namespace

DrawnMove read_stroke(const NumberedPosition& position, const Embedding& embedding,
                      const Path& stroke) {
  if (stroke.size() < 2) throw InputError("a stroke needs at least two points");
  if (length(stroke) > kMaxStrokeLength) throw InputError("the curve is too long");
  const auto [from, to] = stroke_ends(embedding, stroke);
  require_lives(position.map, embedding.nodes[from].spot, embedding.nodes[to].spot);
  return identify_move(position, embedding, curve_from_stroke(embedding, from, stroke, to));
}

JoinResult join_spots(const NumberedPosition& position, const Embedding& embedding, int from,
                      int to, const std::vector<int>& enclosed, std::size_t way) {
  require_lives(position.map, from, to);
  const TracedMap traced(embedding, position.map.lives);
  std::vector<Curve> ways;
  std::vector<std::vector<Face>> results;
  for (const Curve& join : joins(traced.map, from, to)) {
    const Face& face = traced.map.faces[join.face];
    Curve curve = join;
    for (std::size_t boundary = 0; join.cuts() && boundary < face.size(); ++boundary) {
      if (boundary != join.from.boundary &&
          std::ranges::find_first_of(face[boundary], enclosed) != face[boundary].end())
        curve.enclosed.push_back(boundary);
    }
    if (curve.enclosed.empty() != enclosed.empty()) continue;
    for (const Curve& side : {curve, Curve{curve.face, curve.to, curve.from, curve.enclosed}}) {
      const std::vector<Face> result = live_faces(traced.map.after(side));
      if (std::ranges::count(results, result) > 0) continue;
      results.push_back(result);
      ways.push_back(side);
    }
  }
  if (ways.empty()) {
    throw InputError(
        enclosed.empty()
            ? fmt::format("a line lies between spots {} and {}, whichever way the curve goes", from,
                          to)
            : "no curve between these spots can go round those");
  }
  const Curve& chosen = ways[way % ways.size()];
  const auto line = clear_route(embedding, traced, chosen, side_of(traced.map, chosen, enclosed));
  if (!line) throw InputError("there is no room to draw that curve");
  JoinResult joined{
      identify_move(position, embedding, smoothed(embedding, *line)), ways.size(), {}};
  const Face& face = traced.map.faces[chosen.face];
  for (std::size_t boundary = 0; chosen.cuts() && boundary < face.size(); ++boundary) {
    if (boundary != chosen.from.boundary)
      joined.enclosable.insert(joined.enclosable.end(), face[boundary].begin(),
                               face[boundary].end());
  }
  return joined;
}

std::optional<DrawnMove> draw_move(const NumberedPosition& position, const Embedding& embedding,
                                   std::string_view name) {
  const Curve move = position.read_move(name);
  const std::vector<int> listed = read_written_move(position.map, name).listed;
  const PlanarMap wanted = position.after(move).map;
  const TracedMap traced(embedding, position.map.lives);
  std::optional<Embedding::Line> best;
  for (const Curve& curve : curves_to(traced.map, position.map.spot(move.face, move.from),
                                      position.map.spot(move.face, move.to), wanted)) {
    const auto line = clear_route(embedding, traced, curve, side_of(traced.map, curve, listed));
    if (line && (!best || length(embedding.path(*line)) < length(embedding.path(*best))))
      best = line;
  }
  if (!best || !same_game(map_with(position.map, embedding, *best), wanted)) return std::nullopt;
  return DrawnMove{move, smoothed(embedding, *best)};
}

Embedding with_curve(Embedding embedding, const Embedding::Line& curve, int new_spot) {
  embedding.add_curve(curve, new_spot);
  make_room(embedding);
  return embedding;
}

Embedding after_move(const NumberedPosition& position, const Embedding& embedding,
                     std::string_view name) {
  const auto drawn = draw_move(position, embedding, name);
  return drawn ? with_curve(embedding, drawn->curve, position.map.next_spot())
               : lay_out(position.after(position.read_move(name)).map);
}

Embedding embedding_of(const NumberedPosition& position) {
  NumberedPosition now = position.start();
  Embedding embedding = lay_out(now.map);
  for (const std::string_view name : position.history()) {
    embedding = after_move(now, embedding, name);
    now = now.after(now.read_move(name));
  }
  return embedding;
}

}  // namespace pencil::sprouts
