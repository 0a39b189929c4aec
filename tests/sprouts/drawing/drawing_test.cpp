// A drawing never crosses itself, and always shows the game's position.
#include "games/sprouts/drawing/move_drawing.hpp"

#include <gmock/gmock.h>

#include <set>

#include "games/sprouts/drawing/layout.hpp"
#include "games/sprouts/game.hpp"
#include "games/sprouts/notation/notation.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "games/sprouts/numbered_game.hpp"
#include "support/files.hpp"

namespace pencil::test {
namespace {

using sprouts::Embedding;
using sprouts::NumberedSprouts;
using sprouts::Path;
using sprouts::Point;

// Tests every pair of segments, without using the drawing's own geometry code.
bool has_crossing(const Embedding& embedding) {
  std::vector<std::pair<Point, Point>> segments;
  for (const Embedding::Line& line : embedding.lines) {
    const Path path = embedding.path(line);
    for (std::size_t at = 1; at < path.size(); ++at) segments.emplace_back(path[at - 1], path[at]);
  }
  const auto side = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  for (std::size_t first = 0; first < segments.size(); ++first) {
    const auto [a, b] = segments[first];
    if (std::min(b.x, b.y) <= 0 || std::max(b.x, b.y) >= sprouts::kPaperSize) return true;
    for (std::size_t second = 0; second < first; ++second) {
      const auto [c, d] = segments[second];
      if (side(a, b, c) * side(a, b, d) < -1e-12 && side(c, d, a) * side(c, d, b) < -1e-12)
        return true;
    }
  }
  return false;
}

// Returns the least distance between a spot and a line that does not end at it.
double least_room(const Embedding& embedding) {
  double least = sprouts::kPaperSize;
  for (const Embedding::Line& line : embedding.lines) {
    const Path path = embedding.path(line);
    for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
      for (std::size_t at = 1; at < path.size() && node != line.from && node != line.to; ++at)
        least = std::min(least, distance(embedding.nodes[node].at, path[at - 1], path[at]));
    }
  }
  return least;
}

void expect_shows(const Embedding& embedding, const NumberedSprouts::Position& position) {
  ASSERT_FALSE(has_crossing(embedding)) << position.text;
  ASSERT_TRUE(same_game(sprouts::TracedMap(embedding, position.map.lives).map, position.map))
      << position.text;
}

// Picks two corners at random, and puts each other boundary on a random side.
std::optional<sprouts::Curve> random_curve(const sprouts::PlanarMap& map, Random& random) {
  std::vector<sprouts::Curve> curves;
  for (int from = 1; from < map.next_spot(); ++from) {
    for (int to = 1; to < map.next_spot(); ++to)
      std::ranges::copy(joins(map, from, to), std::back_inserter(curves));
  }
  if (curves.empty()) return std::nullopt;
  sprouts::Curve curve = random.pick(curves);
  for (std::size_t boundary = 0; curve.cuts() && boundary < map.faces[curve.face].size();
       ++boundary) {
    if (boundary != curve.from.boundary && random.below(2) == 0) curve.enclosed.push_back(boundary);
  }
  return curve;
}

Path traced_by_hand(const Path& path) {
  Path stroke{path[0]};
  for (std::size_t at = 1; at < path.size(); ++at) {
    for (int step = 1; step <= 8; ++step)
      stroke.push_back(between(path[at - 1], path[at], step / 8.0));
  }
  return stroke;
}

// Half of the moves are redrawn as strokes along the engine's curve, and must read as the same
// move. Strokes need more clearance than routed curves, so a few may be refused.
void play_out(const std::string& start, std::uint64_t seed, int& refused) {
  Random random(seed);
  NumberedSprouts::Position position = NumberedSprouts().parse(start);
  Embedding embedding = embedding_of(position);
  ASSERT_NO_FATAL_FAILURE(expect_shows(embedding, position));
  while (const auto curve = random_curve(position.map, random)) {
    const NumberedSprouts::Position next = NumberedSprouts::apply(position, *curve);
    std::optional<sprouts::DrawnMove> drawn =
        draw_move(position, embedding, position.print_move(*curve));
    ASSERT_TRUE(drawn) << next.text;
    try {
      if (random.below(2) == 0)
        drawn = read_stroke(position, embedding, traced_by_hand(embedding.path(drawn->curve)));
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("too small|runs through")) << next.text;
      ++refused;
    }
    ASSERT_TRUE(same_game(NumberedSprouts::apply(position, drawn->move).map, next.map))
        << next.text;
    embedding = with_curve(embedding, drawn->curve, position.map.next_spot());
    position = next;
    ASSERT_NO_FATAL_FAILURE(expect_shows(embedding, position));
    EXPECT_GT(least_room(embedding), 8) << next.text;
  }
  EXPECT_TRUE(NumberedSprouts::is_over(position));
}

TEST(SproutsDrawing, AFewWholeGames) {
  int refused = 0;
  for (int spots = 1; spots <= 4; ++spots) play_out(std::to_string(spots), spots, refused);
  EXPECT_EQ(refused, 0);
}

class SproutsDrawingHeavy : public testing::TestWithParam<int> {};

TEST_P(SproutsDrawingHeavy, FiftyWholeGamesOfTwoToTwelveSpots) {
  int refused = 0;  // About 400 moves are redrawn as strokes.
  for (int game = 50 * GetParam(); game < 50 * (GetParam() + 1); ++game)
    play_out(std::to_string(2 + game % 11), game, refused);
  EXPECT_LT(refused, 4);
}

TEST_P(SproutsDrawingHeavy, WrittenPositionsAreLaidOutAndPlayedOn) {
  const std::vector<Row> rows = read_table("sprouts-positions.tsv");
  int refused = 0;
  for (std::size_t at = GetParam(); at < rows.size(); at += 4)
    play_out(rows[at].at("position"), at, refused);
  EXPECT_LT(refused, 4);
}

INSTANTIATE_TEST_SUITE_P(Quarters, SproutsDrawingHeavy, testing::Range(0, 4));

TEST(SproutsDrawing, LaysOutWhatFitsOnPaper) {
  for (const char* text : {"!", "120", "ABC|ABC", "22.+0*2+1a1a", "0.ABCD|ABEF|CDFE"}) {
    const NumberedSprouts::Position position = NumberedSprouts().parse(text);
    expect_shows(embedding_of(position), position);
  }
  for (const char* text : {"A.B.1|A.B.1", "ABCD|ACBD"})
    EXPECT_THROW(embedding_of(NumberedSprouts().parse(text)), InputError) << text;
}

// Three spots in a row, with the outer two joined above the middle one.
struct ThreeSpots {
  NumberedSprouts::Position position = NumberedSprouts().parse("3:1(4)3");
  Embedding embedding{{{{200, 500}, 1}, {{500, 500}, 2}, {{800, 500}, 3}, {{500, 200}, 4}},
                      {{0, 3, {{250, 300}, {400, 210}}}, {3, 2, {{600, 210}, {750, 300}}}}};

  [[nodiscard]] std::string read(const Path& stroke) const {
    try {
      return NumberedSprouts::print_move(position, read_stroke(position, embedding, stroke).move);
    } catch (const InputError& error) {
      return error.what();
    }
  }
};

TEST(SproutsDrawing, AStrokeIsReadWithWhatItEncloses) {
  const ThreeSpots example;
  EXPECT_EQ(example.read({{210, 510}, {350, 520}, {490, 505}}), "1(5)2");
  EXPECT_EQ(example.read({{500, 500}, {450, 600}, {550, 600}, {505, 505}}), "2(5)2");
  const auto reduced = [&](const Path& stroke) {
    return sprouts::print(sprouts::Sprouts::parse("3:1(4)3 " + example.read(stroke)));
  };
  // A loop from spot 1 round spot 2, and one beside it.
  EXPECT_EQ(reduced({{200, 500}, {500, 400}, {620, 500}, {500, 620}, {200, 500}}),
            sprouts::print(sprouts::parse("0.A|1aAa")));
  EXPECT_EQ(reduced({{200, 500}, {300, 500}, {300, 620}, {200, 500}}),
            sprouts::print(sprouts::parse("0.1a2a")));
}

TEST(SproutsDrawing, AFaultyStrokeIsRefusedWithTheReason) {
  const ThreeSpots example;
  EXPECT_EQ(example.read({{500, 500}, {300, 100}, {100, 300}, {200, 500}}),
            "the curve crosses a line");
  EXPECT_EQ(example.read({{200, 500}, {400, 500}, {600, 500}, {800, 500}}),
            "the curve runs through spot 2");
  EXPECT_EQ(example.read({{200, 500}, {400, 700}, {400, 600}, {250, 700}, {450, 800}, {500, 500}}),
            "the curve crosses itself");
  EXPECT_EQ(example.read({{200, 500}, {300, 1100}, {500, 500}}), "the curve leaves the paper");
  EXPECT_EQ(example.read({{100, 900}, {500, 500}}), "a curve must start on a spot");
  EXPECT_EQ(example.read({{500, 500}, {100, 900}}), "a curve must end on a spot");
  EXPECT_EQ(example.read({{500, 500}, {505, 505}}), "the loop is too small; draw it wider");
  EXPECT_THAT(example.read({{500, 200}, {450, 100}, {550, 100}, {500, 200}}),
              testing::HasSubstr("a loop takes two"));
}

TEST(SproutsDrawing, TwoSpotsAreJoinedInEachWay) {
  const ThreeSpots example;
  const sprouts::JoinResult plain = join_spots(example.position, example.embedding, 1, 4, {}, 0);
  EXPECT_THAT(plain.enclosable, testing::ElementsAre(2));
  std::set<std::string> results;
  for (std::size_t way = 0; way < 4; ++way) {
    const sprouts::JoinResult joined =
        join_spots(example.position, example.embedding, 1, 4, {2}, way);
    const NumberedSprouts::Position next =
        NumberedSprouts::apply(example.position, joined.drawn.move);
    expect_shows(with_curve(example.embedding, joined.drawn.curve, 5), next);
    results.insert(sprouts::print(next.map.reduced()));
  }
  EXPECT_EQ(results.size(), 2);
  EXPECT_THROW(join_spots(example.position, example.embedding, 1, 9, {}, 0), InputError);
}

}  // namespace
}  // namespace pencil::test
