// A drawing keeps room around its live spots, and a curve goes round the spots that its move names.
#include <gmock/gmock.h>

#include <set>

#include "games/sprouts/drawing/move_drawing.hpp"
#include "games/sprouts/drawing/spot_size.hpp"
#include "sprouts/engine_games.hpp"

namespace pencil::sprouts {
namespace {

// Expects the distance from each live spot to other lines and to the paper's edge after each move.
// No disc may cover a line, and live spots must be twice that distance apart.
void expect_clearance(const NumberedPosition& end, double least) {
  NumberedPosition position = end.start();
  Embedding embedding = embedding_of(position);
  for (const std::string_view name : end.history()) {
    embedding = after_move(position, embedding, name);
    position = position.after(position.read_move(name));
    const std::vector<int> lives = embedding.lives();
    const std::vector<double> radii = spot_radii(embedding);
    for (int node = 0; node < std::ssize(lives); ++node) {
      ASSERT_GT(line_clearance(embedding, node), lives[node] > 0 ? least : 0) << position.text;
      ASSERT_GT(line_clearance(embedding, node), kRingScale * radii[node]) << position.text;
      for (int other = 0; other < node && lives[node] > 0; ++other) {
        if (lives[other] == 0) continue;
        ASSERT_GT(length(embedding.nodes[node].at - embedding.nodes[other].at), 2 * least)
            << position.text;
      }
    }
  }
}

TEST(SproutsRoom, HeavySmallEngineGamesKeepTheirClearance) {
  for (int game = 0; game < 40; ++game) {
    const std::string text =
        test::engine_game(2 + game % 10, game % 4 == 0 ? "easy" : "random", game);
    expect_clearance(parse_numbered(text), 30);
  }
}

TEST(SproutsRoom, HeavyLargeEngineGamesKeepTheirClearance) {
  for (const int spots : {14, 16, 18, 20, 25, 30})
    expect_clearance(parse_numbered(test::engine_game(spots, "random", spots)), 20);
}

TEST(SproutsRoom, NestedLoopsSpreadOverThePaper) {
  const NumberedPosition end = parse_numbered(
      "20:4(21)12 4(22)4[1-3,5-10] 18(23)20 18(24)!23[4,11,13-16] 11(25)!21 18(26)24[17] 5(27)22 "
      "5(28)5[1-3,6-8] 3(29)6 27!(30)28[9] 14(31)15 11(32)11[13,14] 31!(33)32 3(34)3[1,2,7]",
      {}, Notation::v1);
  expect_clearance(end, 35);
  const Embedding embedding = embedding_of(end);
  for (const Point corner : {Point{120, 120}, {880, 120}, {120, 880}, {880, 880}})
    EXPECT_LT(embedding.clearance(corner), 90);
}

std::set<int> spots_inside(const Embedding& embedding, const Embedding::Line& loop) {
  std::set<int> spots;
  for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
    if (node != loop.from && encloses(embedding.path(loop), embedding.nodes[node].at))
      spots.insert(embedding.nodes[node].spot);
  }
  return spots;
}

TEST(SproutsRoom, ARegionGrowsWithItsLives) {
  const auto loop_area = [](const std::string& game) {
    const Embedding embedding = embedding_of(parse_numbered(game));
    Path loop = embedding.path(embedding.lines[0]);
    std::ranges::copy(embedding.path(embedding.lines[1]), std::back_inserter(loop));
    return std::abs(area(loop)) / (kPaperSize * kPaperSize);
  };
  EXPECT_LT(loop_area("12:1(13)1"), 0.1);
  EXPECT_GT(loop_area("12:1(13)1[2-6]"), 0.3);
}

TEST(SproutsRoom, ALoopGoesRoundTheSpotsThatAreNamedOrPicked) {
  const NumberedPosition position = parse_numbered("5");
  const Embedding embedding = embedding_of(position);
  for (int from = 1; from <= 5; ++from) {
    for (unsigned subset = 1; subset < 32; ++subset) {
      std::vector<int> spots;
      for (int spot = 1; spot <= 5; ++spot) {
        if ((subset >> (spot - 1) & 1U) != 0) spots.push_back(spot);
      }
      if (holds(spots, from)) continue;
      const std::string name =
          std::to_string(from) + '-' + std::to_string(from) + '[' + spot_list(spots) + ']';
      EXPECT_THAT(spots_inside(embedding, draw_move(position, embedding, name).value().curve),
                  testing::ElementsAreArray(spots))
          << name;
      EXPECT_THAT(spots_inside(embedding,
                               join_spots(position, embedding, from, from, spots, 0).drawn.curve),
                  testing::ElementsAreArray(spots))
          << name;
    }
  }
}

}  // namespace
}  // namespace pencil::sprouts
