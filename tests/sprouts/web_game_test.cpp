// Sprouts as the web app uses it: engines in large positions, stored strokes, and example moves.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "api/engine_tasks.hpp"
#include "api/json_helpers.hpp"
#include "games/sprouts/numbered/curve_search.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "sprouts/engine_games.hpp"

namespace pencil::sprouts {
namespace {

// Returns a game of 30 spots with `count` copies of some moves, each copy on `spots` new spots. In
// the moves, {0} and {1} are those spots, and {2} is the spot that the first move adds.
std::string repeated_moves(int count, int spots, std::string_view moves) {
  NumberedPosition position = parse_numbered("30");
  for (int first = 1; first <= count * spots; first += spots) {
    position = parse_numbered(
        position.text + (first == 1 ? ':' : ' ') +
        fmt::format(fmt::runtime(moves), first, first + 1, position.map.next_spot()));
  }
  return position.text;
}

// Eleven pairs of spots, no two of which have had the same moves.
constexpr std::string_view kUnlikeBoundaries =
    "30:1-2 3-3[4] 5-6 5-5 7-7 7-8 9-9[10] 10-10 11-11[12] 11-12 13-13 14-14 13-14 15-16 15-16 "
    "17-17 19-19[20] 19-20 20-20 21-22 21-21 22-22";

TEST(SproutsWebGame, HeavyEveryEngineMovesAmongManyBoundaries) {
  for (const std::string& start :
       {repeated_moves(11, 2, "{0}-{1}"), repeated_moves(15, 2, "{0}-{1}"),
        repeated_moves(29, 1, "{0}-{0}"), repeated_moves(14, 2, "{0}-{0}[{1}]"),
        std::string(kUnlikeBoundaries)}) {
    for (const char* rule : {"normal", "misere"}) {
      const api::GameSession session({"sprouts", {{rule, ""}}, start, 1});
      for (const char* player : {"easy", "medium", "hard"}) {
        const std::string move =
            api::choose_move(session, player, {{1, std::size_t{64} << 20U}, {0.05}})["move"];
        EXPECT_NO_THROW(static_cast<void>(parse_numbered(start).read_move(move))) << start;
      }
    }
  }
}

// An engine names a move by its result, and may enclose any of the boundaries.
TEST(SproutsWebGame, HeavyEveryEnclosureIsFoundFromItsResult) {
  Random random(1);
  for (const std::string& start :
       {repeated_moves(11, 2, "{0}-{1}"), repeated_moves(29, 1, "{0}-{0}"),
        std::string(kUnlikeBoundaries)}) {
    const PlanarMap map = parse_numbered(start).map;
    for (int sample = 0; sample < 5; ++sample) {
      Curve curve = joins(map, 30, 30).at(0);
      for (std::size_t boundary = 0; boundary < map.faces[curve.face].size(); ++boundary) {
        if (boundary != curve.from.boundary && random.below(2) == 0)
          curve.enclosed.push_back(boundary);
      }
      EXPECT_TRUE(curve_to(map, map.after(curve).reduced())) << start;
    }
  }
}

// Returns the curves between the same corners, with every set of the other boundaries enclosed.
std::vector<Curve> with_each_enclosure(const PlanarMap& map, const Curve& join) {
  std::vector<Curve> curves;
  const std::size_t boundaries = join.cuts() ? map.faces[join.face].size() : 0;
  for (unsigned subset = 0; subset < 1U << boundaries; ++subset) {
    Curve curve = join;
    for (std::size_t boundary = 0; boundary < boundaries; ++boundary) {
      if ((subset >> boundary & 1U) != 0) curve.enclosed.push_back(boundary);
    }
    if (std::ranges::count(curve.enclosed, join.from.boundary) == 0) curves.push_back(curve);
  }
  return curves;
}

// The curves that are skipped as copies must lead to no new position.
TEST(SproutsWebGame, CopiesOfABoundaryHideNoMove) {
  for (const char* game : {"7:1-2 3-4 5-6", "5:1-1 2-2 3-3 4-4", "7:1-1[2] 3-3[4] 5-5 6-6 2-2"}) {
    const PlanarMap map = parse_numbered(game).map;
    for (int from = 1; from < map.next_spot(); ++from) {
      for (int to = from; to < map.next_spot(); ++to) {
        for (const Curve& join : joins(map, from, to)) {
          for (const Curve& curve : with_each_enclosure(map, join))
            ASSERT_TRUE(curve_to(map, map.after(curve).reduced())) << game;
        }
      }
    }
  }
}

// The strokes of a stored game were made on drawings that may since have changed.
TEST(SproutsWebGame, AStoredMoveCountsWhateverItsStrokeNowMeans) {
  for (const Notation notation : {Notation::v1, Notation::current}) {
    api::GameSession drawn({"sprouts", {}, "9", 0, notation});
    api::GameSession typed = drawn;
    for (const api::MoveEntry& entry : std::vector<api::MoveEntry>{
             {"1(10)2", "stroke 594 500 490 560 380 610"},
             {"3(11)3[4]", "stroke 518 290 700 400 760 760 600 740 518 290"},
             {"5(12)6", "stroke 170 200 460 200"},
             {"7(13)8", "join 7 9 0"}}) {
      drawn.play(entry);
      typed.play({entry.move});
      EXPECT_EQ(drawn.view()["position"], typed.view()["position"]);
      EXPECT_EQ(drawn.view()["scene"], typed.view()["scene"]);
    }
  }
}

TEST(SproutsWebGame, TheExampleMoveIsLegalInEveryPosition) {
  const auto presenter = find_game("sprouts").make_easel({});
  EXPECT_EQ(presenter->example_move(parse_numbered("6")), "1(7)2");
  EXPECT_EQ(presenter->example_move(parse_numbered("1")), "1(2)1");
  EXPECT_THAT(presenter->rule_names(parse_numbered("6:1-2")), testing::ElementsAre("6 spots"));
  EXPECT_THAT(presenter->rule_names(parse_numbered("22.")), testing::IsEmpty());
  for (int game = 0; game < 10; ++game) {
    const NumberedPosition end = parse_numbered(test::engine_game(2 + game % 5, "random", game));
    NumberedPosition position = end.start();
    for (const std::string_view name : end.history()) {
      EXPECT_NO_THROW(static_cast<void>(position.read_move(presenter->example_move(position))))
          << position.text;
      position = position.after(position.read_move(name));
    }
  }
}

}  // namespace
}  // namespace pencil::sprouts
