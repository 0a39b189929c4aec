// A stroke may start and end anywhere on its spots.
#include "games/sprouts/drawing/stroke.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "games/sprouts/drawing/move_drawing.hpp"
#include "games/sprouts/drawing/spot_size.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "sprouts/engine_games.hpp"

namespace pencil::sprouts {
namespace {

// Spots 1 and 3 are joined through spot 4, and spot 2 lies below the line.
std::string move_of_stroke(const Path& stroke) {
  const NumberedPosition position = parse_numbered("3:1(4)3");
  const Embedding embedding{{{{200, 300}, 1}, {{500, 700}, 2}, {{800, 300}, 3}, {{500, 300}, 4}},
                            {{0, 3, {{300, 300}, {400, 300}}}, {3, 2, {{600, 300}, {700, 300}}}}};
  try {
    return position.print_move(read_stroke(position, embedding, stroke).move);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(SproutsStroke, MayStartAndEndAnywhereOnItsSpots) {
  for (int away = 0; away <= 45; away += 5) {
    for (int turn = 0; turn < 16; ++turn) {
      const Point offset = heading(turn * std::numbers::pi / 8) * away;
      SCOPED_TRACE(testing::Message() << offset.x << ' ' << offset.y);
      EXPECT_EQ(move_of_stroke({{500, 700}, Point{500, 300} + offset}), "2(5)4");
      EXPECT_EQ(move_of_stroke({Point{500, 300} + offset, {500, 700}}), "4(5)2");
      EXPECT_EQ(move_of_stroke({Point{500, 700} + offset, {500, 300}}), "2(5)4");
      EXPECT_EQ(move_of_stroke({{500, 700}, {500, 300}, Point{500, 300} + offset}), "2(5)4");
      if (away > 25) continue;  // Farther out, the arms of this loop really cross.
      EXPECT_EQ(move_of_stroke(
                    {Point{500, 700} + offset, {400, 900}, {600, 900}, Point{500, 700} - offset}),
                "2(5)2");
    }
  }
}

TEST(SproutsStroke, StillCrossesALineBesideItsSpot) {
  EXPECT_EQ(move_of_stroke({{500, 700}, {570, 350}, {570, 250}, {500, 280}}),
            "the curve crosses a line");
}

// Follows a curve as a hand would that starts and stops off the centres of its spots. Each error
// fades out over the distance `fade`.
Path stroke_along(const Path& path, Point start_error, Point end_error, double fade) {
  const double total = length(path);
  fade = std::min(fade, total / 2);
  Path stroke;
  double walked = 0;
  for (std::size_t at = 1; at < path.size(); ++at) {
    const double size = length(path[at] - path[at - 1]);
    const int steps = static_cast<int>(size / 6) + 1;
    for (int step = 0; step < steps; ++step, walked += size / steps) {
      stroke.push_back(between(path[at - 1], path[at], 1.0 * step / steps) +
                       start_error * std::max(0.0, 1 - walked / fade) +
                       end_error * std::max(0.0, 1 - (total - walked) / fade));
    }
  }
  stroke.push_back(path.back() + end_error);
  return stroke;
}

TEST(SproutsStroke, HeavyNoneIsRefusedWithItsEndsSpreadOverTheDiscs) {
  Random random(1);
  for (int game = 0; game < 20; ++game) {
    const NumberedPosition end = parse_numbered(test::engine_game(2 + game % 10, "random", game));
    NumberedPosition position = end.start();
    Embedding embedding = embedding_of(position);
    for (const std::string_view name : end.history()) {
      const DrawnMove drawn = draw_move(position, embedding, name).value();
      const NumberedPosition next = position.after(drawn.move);
      const auto error_at = [&](int node) {
        const Point direction = heading(2 * std::numbers::pi * random.unit());
        return direction * (spot_radii(embedding)[node] * std::sqrt(random.unit()));
      };
      for (const double fade : {10, 25, 40, 60}) {
        const Point start_error = error_at(drawn.curve.from);
        const Path stroke =
            stroke_along(embedding.path(drawn.curve), start_error, error_at(drawn.curve.to), fade);
        ASSERT_NO_THROW(EXPECT_TRUE(
            same_game(position.after(read_stroke(position, embedding, stroke).move).map, next.map)))
            << next.text;
      }
      embedding = with_curve(embedding, drawn.curve, position.map.next_spot());
      position = next;
    }
  }
}

}  // namespace
}  // namespace pencil::sprouts
