// Matches the curves of a planar map to reduced positions.
#include "games/sprouts/numbered/curve_search.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "games/sprouts/notation/notation.hpp"
#include "pencil/detail/hash.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

constexpr int kSpellingTries = 2000;
// The search gives up after looking at this many curves, or after reducing this many results.
constexpr std::size_t kMaxCurvesSeen = 50'000'000;
constexpr std::size_t kMaxCurvesReduced = 500'000;

// The lives on each boundary of a region, as a hash. No reduction changes it.
class RegionLives {
 public:
  void add_boundary(int lives) {
    total_ += lives;
    hash_ += detail::mix(detail::mix(lives));  // It is 0 for a boundary with no life.
  }
  [[nodiscard]] bool has_move() const { return total_ >= 2; }
  // A region with up to three lives is reduced to one boundary.
  [[nodiscard]] std::uint64_t key() const { return total_ <= 3 ? total_ : hash_; }

 private:
  int total_ = 0;
  std::uint64_t hash_ = 0;
};

int lives_on(const PlanarMap& map, const Boundary& boundary) {
  int lives = 0;
  for (const int spot : spots_of({boundary})) lives += map.lives[spot];
  return lives;
}

// Rules out most curves that cut a region, without making their moves. Each side of such a curve
// must have no move left, or have the lives of some region of a wanted position.
class CutFilter {
 public:
  explicit CutFilter(const PlanarMap& map) : map_(map) {}

  void add_wanted(const Position& position) {
    const PlanarMap wanted(position);
    for (const Face& face : wanted.faces) {
      RegionLives region;
      for (const Boundary& boundary : face) region.add_boundary(lives_on(wanted, boundary));
      wanted_.insert(region.key());
    }
  }

  bool accepts(const Curve& curve) {
    if (!curve.cuts()) return true;
    if (const Curve ends{curve.face, curve.from, curve.to}; ends != ends_) count_lives(ends);
    std::array<RegionLives, 2> sides = arcs_;
    std::vector<int> outside = other_lives_;
    for (const std::size_t boundary : curve.enclosed)
      sides[0].add_boundary(std::exchange(outside[boundary], 0));
    for (const int lives : outside) sides[1].add_boundary(lives);
    return std::ranges::all_of(sides, [&](const RegionLives& side) {
      return !side.has_move() || wanted_.contains(side.key());
    });
  }

 private:
  // Curves with the same ends come together, so the counts are kept until the ends change.
  void count_lives(const Curve& ends) {
    ends_ = ends;
    const PlanarMap after = map_.after(ends);
    arcs_ = {};
    arcs_[0].add_boundary(lives_on(after, after.faces.back()[0]));
    arcs_[1].add_boundary(lives_on(after, after.faces[ends.face][0]));
    other_lives_.clear();
    for (const Boundary& boundary : map_.faces[ends.face])
      other_lives_.push_back(lives_on(map_, boundary));
    other_lives_[ends.from.boundary] = 0;
  }

  const PlanarMap& map_;
  std::set<std::uint64_t> wanted_;
  std::optional<Curve> ends_;
  std::array<RegionLives, 2> arcs_;  // The boundary that runs along each side of the curve.
  std::vector<int> other_lives_;     // The lives on each of the face's other boundaries.
};

// A region of three lives is reduced to one boundary, in which a join always cuts. That leaves the
// land `AB|AB` where the real join may leave `22`. Each is one move, so they are taken as the same.
std::string comparable_text(const Position& position) {
  static const Land cut = parse("AB|AB").lands.front();
  static const Land whole = parse("22.").lands.front();
  Position same;
  for (const Land& land : position.lands) same.add(land == cut ? whole : land);
  return print(same);
}

std::string sorted_characters(std::string text) {
  std::ranges::sort(text);
  return text;
}

// The index of each wanted position, by its comparable text.
using WantedPositions = std::multimap<std::string, std::size_t>;

// Calls `found` with the index of each wanted position and a curve that leads to it. One game can
// have several strings, which differ in their order and their letters. So a curve whose result has
// the same characters as a wanted string is also tried with the map shuffled. Only equal strings
// count as a match.
void find_curves(const PlanarMap& map, WantedPositions wanted, CutFilter& filter,
                 detail::LimitMonitor& monitor,
                 const std::function<void(std::size_t, const Curve&)>& found) {
  const auto match = [&](const Curve& curve, const Position& reached) {
    monitor.check();
    const auto [first, end] = wanted.equal_range(comparable_text(reached));
    for (auto entry = first; entry != end; ++entry) found(entry->second, curve);
    wanted.erase(first, end);
    return wanted.empty();
  };
  std::size_t seen = 0;
  std::size_t reduced = 0;
  const auto is_candidate = [&](const Curve& curve) {
    if (++seen % 1024 == 0) monitor.check();
    if (seen > kMaxCurvesSeen || reduced > kMaxCurvesReduced)
      throw LimitError("this position has too many moves to search");
    const bool is_accepted = filter.accepts(curve);
    reduced += is_accepted ? 1 : 0;
    return is_accepted;
  };
  const auto match_as_written = [&](const Curve& curve) {
    return is_candidate(curve) && match(curve, map.after(curve).reduced());
  };
  if (wanted.empty() || map.any_curve(match_as_written)) return;

  std::set<std::string> character_sets;
  for (const auto& entry : wanted) character_sets.insert(sorted_characters(entry.first));
  std::vector<Curve> close;
  map.any_curve([&](const Curve& curve) {
    monitor.check();
    if (filter.accepts(curve) &&
        character_sets.contains(sorted_characters(comparable_text(map.after(curve).reduced()))))
      close.push_back(curve);
    return false;
  });
  Random random(0);
  for (int tries = 0; tries < kSpellingTries; ++tries) {
    for (const Curve& curve : close) {
      if (match(curve, map.after(curve).reduced(random))) return;
    }
  }
}

}  // namespace

std::optional<Curve> curve_to(const PlanarMap& map, const Position& wanted) {
  detail::LimitMonitor monitor;
  std::optional<Curve> result;
  CutFilter filter(map);
  filter.add_wanted(wanted);
  find_curves(map, {{comparable_text(wanted), 0}}, filter, monitor,
              [&](std::size_t /*index*/, const Curve& curve) { result = curve; });
  return result;
}

std::vector<std::optional<std::string>> numbered_names(const NumberedPosition& position,
                                                       const std::vector<std::string_view>& moves,
                                                       const Limits& limits) {
  detail::LimitMonitor monitor(limits);
  std::vector<std::optional<std::string>> names(moves.size());
  try {
    WantedPositions wanted;
    CutFilter filter(position.map);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      monitor.check();
      const Position result = parse(moves[index]);
      wanted.emplace(comparable_text(result), index);
      filter.add_wanted(result);
    }
    find_curves(position.map, std::move(wanted), filter, monitor,
                [&](std::size_t index, const Curve& curve) {
                  names[index] = position.print_move(position.plainest(curve));
                });
  } catch (const detail::Stopped&) {  // The names found so far are kept.
  } catch (const Error&) {  // The curves are too many to try, or the start cannot be drawn.
  }
  return names;
}

}  // namespace pencil::sprouts
