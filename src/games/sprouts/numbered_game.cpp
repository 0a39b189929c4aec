// Lists and reads the moves of a numbered game, and hands its positions to the solver.
#include "games/sprouts/numbered_game.hpp"

#include <limits>
#include <optional>
#include <set>

#include "core/text/text.hpp"
#include "games/sprouts/drawing/embedding_svg.hpp"
#include "games/sprouts/drawing/move_drawing.hpp"
#include "games/sprouts/game.hpp"
#include "games/sprouts/notation/notation.hpp"
#include "games/sprouts/numbered/curve_search.hpp"
#include "games/sprouts/numbered/written_move.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

std::string NumberedSprouts::key(const Position& position) {
  return sprouts::print(position.map.reduced());
}

std::string NumberedSprouts::draw_svg(const Position& position) {
  return embedding_svg(embedding_of(position), position.map.lives, "Sprouts " + position.text);
}

void NumberedSprouts::moves(const Position& position, std::vector<Curve>& curves) {
  detail::LimitMonitor monitor;
  moves(position, curves, std::numeric_limits<std::size_t>::max(), monitor);
}

void NumberedSprouts::moves(const Position& position, std::vector<Curve>& curves,
                            std::size_t memory, detail::LimitMonitor& monitor) {
  MoveListBudget budget(position.text.size() + key(position).size(), memory, monitor);
  std::set<sprouts::Position> seen;
  position.map.any_curve([&](const Curve& curve) {
    budget.add_move();
    if (seen.insert(position.map.after(curve).reduced()).second)
      curves.push_back(position.plainest(curve));
    return false;
  });
}

void NumberedSprouts::some_moves(const Position& position, std::vector<Curve>& curves,
                                 std::size_t count) {
  // A player cannot be interrupted while it lists moves, and naming a curve is slow.
  constexpr std::size_t kMaxCurvesTried = 1024;
  std::set<sprouts::Position> seen;
  std::size_t tried = 0;
  position.map.any_curve([&](const Curve& curve) {
    if (seen.insert(position.map.after(curve).reduced()).second)
      curves.push_back(position.plainest(curve));
    return seen.size() == count || ++tried == kMaxCurvesTried;
  });
}

float NumberedSprouts::estimate(const Position& position) {
  return Sprouts::estimate(position.map.reduced());
}

Curve NumberedSprouts::parse_move(const Position& position, std::string_view text) {
  text = trim(text);
  std::optional<sprouts::Position> wanted;
  try {
    if (!starts_with_numbered_move(text) && !whole_number(text)) wanted = sprouts::parse(text);
  } catch (const InputError&) {
    wanted.reset();  // The text is no position, so its fault is reported as a move's.
  }
  if (!wanted) return position.read_move(text);
  if (const auto curve = curve_to(position.map, *wanted)) return position.plainest(*curve);
  throw InputError("no move leads to the position " + quote(text));
}

void NumberedSprouts::split(const Position& position, Sums& sums) {
  Sprouts::split(position.map.reduced(), sums);
}

std::unique_ptr<Expander> NumberedSprouts::make_expander(std::size_t memory) {
  return Sprouts::make_expander(memory);
}

}  // namespace pencil::sprouts
