// Tests misère play against published outcomes and a search without reduced canonical trees.
#include "games/sprouts/misere_game.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "pencil/testing/conformance.hpp"
#include "sprouts/plain_sprouts.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using sprouts::ReducedTree;
using sprouts::Sprouts;

// OEIS A164950.
Outcome published_misere(int spots) {
  return std::set{1, 5, 6, 10, 11, 12, 16, 17, 18}.contains(spots) ? Outcome::win : Outcome::loss;
}

// Solves whole positions by minimax, with no trees.
class PlainMisere {
 public:
  bool wins(const sprouts::Position& position) {
    if (const auto known = known_.find(position); known != known_.end()) return known->second;
    const auto moves = detail::legal_moves(Sprouts{}, position);
    const bool found = moves.empty() || std::ranges::any_of(moves, [&](const Sprouts::Move& move) {
                         return !wins(Sprouts::apply(position, move));
                       });
    return known_[position] = found;
  }

 private:
  std::map<sprouts::Position, bool> known_;
};

std::string random_position(int spots, int lives, std::mt19937& random) {
  PlainSprouts plain(spots);
  while (plain.total_lives() > lives && plain.play_randomly(random)) {
  }
  return Sprouts::print(Sprouts::parse(plain.text()));
}

class MisereSprouts : public testing::Test {
 protected:
  std::unique_ptr<AnyGame> game = make_game("sprouts", {{"misere", ""}});
};

TEST_F(MisereSprouts, Conforms) {
  expect_conformance(sprouts::MisereSprouts{}, {{"2", "3", "0*2+0*2"}});
}

TEST_F(MisereSprouts, KnownPositions) {
  const auto solver = game->solver({1});
  int known = 0;
  for (const Row& row : read_table("sprouts-positions.tsv")) {
    if (row.at("misere") == "-") continue;
    ++known;
    EXPECT_EQ(name_of(solver->solve(game->parse(row.at("position")), {}).outcome), row.at("misere"))
        << row.at("position");
  }
  EXPECT_GT(known, 50);
}

TEST_F(MisereSprouts, ThreadsSolveSmallStarts) {
  const auto solver = game->solver({3, std::size_t{256} << 20U});
  for (int spots = 1; spots <= 7; ++spots)
    EXPECT_EQ(solver->solve(game->parse(std::to_string(spots)), {}).outcome,
              published_misere(spots));
}

TEST_F(MisereSprouts, HeavyStartsToFourteen) {
  const auto solver = game->solver({2, std::size_t{2} << 30U});
  for (int spots = 8; spots <= 14; ++spots) {
    EXPECT_EQ(solver->solve(game->parse(std::to_string(spots)), {}).outcome,
              published_misere(spots))
        << spots;
  }
}

// A small land is tried beside another, as it must play like its tree in every sum.
TEST_F(MisereSprouts, HeavyTreesAgreeWithPlainSearch) {
  std::mt19937 random(11);
  PlainMisere plain;
  const auto solver = game->solver({1});
  int losses = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const std::string one = random_position(4 + trial % 3, 9 + trial % 6, random);
    const std::string other = random_position(2 + trial % 2, 4 + trial % 4, random);
    if (one == "!" || other == "!") continue;
    const std::string text = std::string(one).append("+").append(other);
    const Result result = solver->solve(game->parse(text), {});
    ASSERT_EQ(result.outcome == Outcome::win, plain.wins(Sprouts::parse(text))) << text;
    losses += result.outcome == Outcome::loss ? 1 : 0;
    if (result.best_move) {
      EXPECT_FALSE(plain.wins(Sprouts::parse(*result.best_move))) << text;
    }
  }
  EXPECT_GT(losses, 30);
}

TEST(MisereTrees, AreConwaysSimplestForms) {
  sprouts::ReducedTreeStore store;
  sprouts::ReducedTreeBuilder builder(store, std::size_t{1} << 20U);
  // These are Conway's counts of the games born by each day.
  std::set<const ReducedTree*> born{&store.zero()};
  for (const std::size_t count : {2, 3, 5, 22}) {
    const std::vector<const ReducedTree*> older(born.begin(), born.end());
    for (unsigned subset = 0; subset < 1U << older.size(); ++subset) {
      std::vector<const ReducedTree*> options;
      for (std::size_t at = 0; at < older.size(); ++at) {
        if ((subset >> at & 1U) != 0) options.push_back(older[at]);
      }
      born.insert(&store.reduce(options));
    }
    EXPECT_EQ(born.size(), count);
  }
  EXPECT_EQ(&builder.adder().sum(store.one(), store.one()), &store.zero());

  sprouts::ReducedTreeStore other;
  other.read(sprouts::ReducedTreeStore::write({born.begin(), born.end()}));
  for (const ReducedTree* tree : born) EXPECT_EQ(other.find(tree->hash).height, tree->height);
}

TEST_F(MisereSprouts, CertificatesAreValid) {
  for (const char* position : {"!", "22.", "1", "2", "4", "0*2+0*2+1a1a", "0*3.AB|0.AB+22."})
    expect_valid(prove("sprouts", position, {{"misere", ""}}));
}

TEST_F(MisereSprouts, HeavyCertificatesOfLargerStartsAreValid) {
  for (const char* position : {"6", "9"})
    expect_valid(prove("sprouts", position, {{"misere", ""}}));
}

TEST_F(MisereSprouts, TheCheckerWorksOutEachTreeItself) {
  const std::string head = "pencil-proof 1\ngame sprouts\nrules play=misere\nposition ";
  const auto check = [&](const std::string& rest) { return check_text(head + rest); };
  const std::string trees = "1 trees 4\n2 tree\n3 tree 2\n4 ! not 0 by\n5 #3 is 0\nend 5\n";
  EXPECT_TRUE(check("22.\nclaim loss\n" + trees).valid);
  EXPECT_TRUE(check("0.\nclaim win\n" + trees).valid);
  EXPECT_FALSE(check("0.\nclaim loss\n" + trees).valid);
  EXPECT_FALSE(check("22.\nclaim loss nimber 0\n" + trees).valid);
  EXPECT_EQ(check("#3\nclaim loss\n" + trees).step, 1U);
  EXPECT_EQ(check("22.\nclaim loss\n" + replaced(trees, "tree 2", "tree 3")).step, 3U);
  EXPECT_EQ(check("22.\nclaim loss\n" + replaced(trees, "#3", "#2")).step, 5U);
  EXPECT_EQ(check("22.\nclaim loss\n" + replaced(trees, "trees 4", "trees 99")).step, 1U);
}

TEST_F(MisereSprouts, EveryCommandTakesIt) {
  EXPECT_EQ(pencil_json({"solve", "sprouts", "1:1(2)1 1(3)2", "--misere"}).at("outcome"), "win");
  EXPECT_EQ(pencil_json({"count", "sprouts", "1", "--misere"}).at("mover_wins"), "1");
  EXPECT_EQ(pencil_json({"analyze", "sprouts", "2", "--misere"}).at("moves")[0].at("outcome"),
            "loss");
  EXPECT_EQ(pencil_json({"match", "sprouts", "5", "--misere", "--players", "best,random", "--games",
                         "4", "--fixed-seats", "--time", "60"})
                .at("wins")[0],
            4);
  const auto played = run_pencil(
      {"play", "sprouts", "1", "--misere", "--players", "best,best", "--time", "0.1", "--json"});
  EXPECT_EQ(played.json().back().at("winner"), 1) << played.out;
  EXPECT_EQ(run_pencil({"solve", "sprouts", "3", "--misere", "--nimber"}).status, 2);
}

}  // namespace
}  // namespace pencil::test
