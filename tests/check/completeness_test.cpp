// Tests that whatever a solver answers has a certificate, and that the checker accepts it.
#include <gmock/gmock.h>

#include "mnk/plain_mnk.hpp"
#include "support/files.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kRoom = std::size_t{256} << 20U;

AnyPosition after_random_moves(const AnyGame& game, AnyPosition position, int count,
                               Random& random) {
  for (; count > 0; --count) {
    const std::vector<ListedMove> moves = game.moves(position);
    if (moves.empty()) break;
    position = game.parse(random.pick(moves).position);
  }
  return position;
}

TEST(Certificates, SproutsStartsAndKnownPositions) {
  for (int spots = 0; spots <= 7; ++spots) expect_valid(prove("sprouts", std::to_string(spots)));
  const auto game = make_game("sprouts");
  const auto solver = game->solver({1, kRoom});
  int row_number = 0;
  for (const Row& row : read_table("sprouts-positions.tsv")) {
    SCOPED_TRACE(row.at("position"));
    if (++row_number % 3 == 0)
      expect_valid(
          prove(*solver, game->parse(row.at("position")), {.nimber = row_number % 2 == 0}));
  }
}

TEST(Certificates, TacticsUnderEveryRuleAndAlgorithm) {
  Random random(8);
  for (const char* play : {"normal", "misere"}) {
    for (const char* runs : {"1-4", "1-1", "2-2", "2-3", "3-5"}) {
      const auto game = make_game("tactics", {{play, ""}, {"runs", runs}});
      for (const char* algorithm : {"auto", "table", "dfs"}) {
        const auto solver = game->solver({1, kRoom}, algorithm);
        for (const char* size : {"1x1", "1x9", "3x4", "4x4", "2x7"}) {
          const AnyPosition position = after_random_moves(
              *game, game->parse(size), static_cast<int>(random.below(4)), random);
          SCOPED_TRACE(game->print(position) + ' ' + play + ' ' + runs + ' ' + algorithm);
          expect_valid(
              prove(*solver, position, {.nimber = play[0] == 'n' && random.below(2) == 0}));
        }
      }
    }
  }
}

TEST(Certificates, TacticsTablesAndMirrors) {
  const Proved table = prove("tactics", "4x5");
  EXPECT_THAT(table.text, HasSubstr("by sweep losing"));
  expect_valid(table);
  for (const char* size : {"8x8", "7x9"}) {
    const Proved mirror = prove("tactics", size, {{"normal", ""}});
    EXPECT_THAT(mirror.text, HasSubstr("by mirror"));
    expect_valid(mirror);
  }
}

void expect_boards_certified(int boards, int left, const Resources& resources, std::uint64_t seed) {
  Random random(seed);
  const std::vector<std::array<int, 3>> sizes{{4, 4, 3}, {2, 8, 3}, {4, 5, 4}, {5, 5, 4},
                                              {4, 7, 4}, {6, 6, 4}, {6, 6, 5}, {9, 9, 5}};
  for (int trial = 0; trial < boards; ++trial) {
    const auto [rows, columns, k] = random.pick(sizes);
    PlainBoard board{rows, columns, k, trial % 2 == 1, trial % 4 >= 2};
    board.fill(left - static_cast<int>(random.below(6)), random);
    RuleChoices rules;
    if (board.weak) rules["weak"];
    if (board.exact) rules["exact"];
    SCOPED_TRACE(board.text() + (board.weak ? " --weak" : "") + (board.exact ? " --exact" : ""));
    const auto game = make_game("mnk", rules);
    expect_valid(prove(*game->solver(resources, trial % 7 == 0 ? "alphabeta" : "dfpn"),
                       game->parse(board.text())));
  }
}

TEST(Certificates, RandomBoardsUnderEveryRule) { expect_boards_certified(200, 14, {1, kRoom}, 1); }

TEST(CertificatesHeavy, OpenerRandomBoards) { expect_boards_certified(600, 22, {2, kRoom}, 2); }

TEST(Certificates, ProveTheMoveThatWasCarriedFromTheTransposedBoard) {
  const auto game = make_game("mnk");
  const auto solver = game->solver({1, kRoom});
  solver->solve(game->parse("5,6,4"), {});
  const Proved proved = prove(*solver, game->parse("6,5,4"));
  EXPECT_THAT(proved.result.reason, HasSubstr("exchanged"));
  expect_valid(proved);
}

TEST(Certificates, EachTheoremOfEmptyBoards) {
  const std::vector<std::array<std::string, 3>> cases{{"3,3,3", "", "stealing"},
                                                      {"5,5,4", "no-theorems", "image"},
                                                      {"2,2,3", "", "pairs"},
                                                      {"1,1,1", "", "threats"},
                                                      {"1,2,2", "weak", "blocks"},
                                                      {"2,20,3", "", "pairs"},
                                                      {"20,20,3", "", "replies"},
                                                      {"3^3", "", "wins"},
                                                      {"8^2", "", "pairs"},
                                                      {"2^4", "exact", "wins"},
                                                      {"4,4,4", "exact", "second"},
                                                      {"12,12,10", "", "repeating"},
                                                      {"inf,inf,9", "", "repeating"},
                                                      {"inf,inf,3", "", "carry 7,7,3"},
                                                      {"inf,inf,1", "", "carry"},
                                                      {"inf,inf,4", "weak", "carry 5,5,4"},
                                                      {"3,3,3:XXX/OO./...", "", "end 0"},
                                                      {"3,3,3:XOX/XOO/OXX", "", "end 0"},
                                                      {"3^3:2.2.2,1.1.1", "weak", "wins"}};
  for (const auto& [board, flag, step] : cases) {
    SCOPED_TRACE(board);
    const Proved proved =
        prove("mnk", board, flag.empty() ? RuleChoices() : RuleChoices{{flag, ""}});
    EXPECT_THAT(proved.text, HasSubstr(step));
    expect_valid(proved);
  }
}

TEST(Certificates, ADrawCarriedFromALargerBoard) {
  const auto game = make_game("mnk");
  const auto solver = game->solver({1, kRoom});
  solver->solve(game->parse("6,6,5"), {});
  const Proved proved = prove(*solver, game->parse("5,6,6"));
  EXPECT_THAT(proved.text, HasSubstr("carry 6,6,5"));
  expect_valid(proved);
}

TEST(Certificates, QuantumNim) {
  for (const char* position :
       {"over", "1", "2", "11", "20", "11:x,h,cx", "5:h,cx,h,cx,x", "4:x,cx,x,x"}) {
    SCOPED_TRACE(position);
    expect_valid(prove("qnim", position));
  }
}

// Solves every position of random games with few robots, so that their last turns are forced wins.
void expect_endings_certified(int games, unsigned depth) {
  Random random(depth);
  const std::vector<RuleChoices> variants{
      {},
      {{"open-corridor", ""}, {"retreat", ""}},
      {{"dark-corridor", ""}, {"no-suicide", ""}},
      {{"face-arena", ""}, {"free-pass", ""}},
      {{"transparent-locks", ""},
       {"leave-board", ""},
       {"win-at-turn-end", ""},
       {"strict-idle", ""}},
      {{"seats", "3"}, {"target", "1"}},
      {{"seats", "3"}, {"target", "1"}, {"separate-beams", ""}}};
  std::map<Outcome, int> seen;
  for (int trial = 0; trial < games; ++trial) {
    RuleChoices rules = variants[trial % variants.size()];
    rules.insert({{"board", random.below(2) == 0 ? "mini-hex" : "mini-octa"},
                  {"robots", "3"},
                  {"quiet-turns", "12"}});
    const auto game = make_game("saaguan", rules);
    const auto solver = game->solver({1, kRoom});
    for (AnyPosition position = game->parse("start");;
         position = after_random_moves(*game, position, 1, random)) {
      SCOPED_TRACE(game->print(position));
      const Proved proved = prove(*solver, position, {.depth = depth});
      EXPECT_EQ(proved.text.empty(), proved.result.outcome == Outcome::unknown);
      if (!proved.text.empty()) expect_valid(proved);
      if (proved.text.find("\n1 ") != std::string::npos) ++seen[proved.result.outcome];
      if (game->moves(position).empty()) break;
    }
  }
  EXPECT_GT(seen[Outcome::win], 0);
  EXPECT_TRUE(depth < 2 || seen[Outcome::loss] > 0);
}

TEST(Certificates, SaaguanWinsInOneTurn) { expect_endings_certified(18, 1); }

TEST(CertificatesHeavy, SaaguanStrategyTrees) { expect_endings_certified(24, 3); }

TEST(CertificatesHeavy, WhatATinyTableDroppedIsProvedAgain) {
  for (const auto& [name, position] :
       {std::pair{"sprouts", "13"}, {"tactics", "4x5"}, {"mnk", "7,4,4"}, {"mnk", "6,5,4"}}) {
    SCOPED_TRACE(position);
    const auto game = make_game(name);
    expect_valid(prove(*game->solver({1, std::size_t{2} << 20U}, "dfpn"), game->parse(position)));
  }
}

TEST(CertificatesThreads, SolvedAndCheckedOnSeveral) {
  for (const auto& [name, position] :
       {std::pair{"sprouts", "9"}, {"tactics", "4x5"}, {"mnk", "5,5,4"}, {"qnim", "14"}}) {
    SCOPED_TRACE(position);
    const auto game = make_game(name);
    expect_valid(prove(*game->solver({3, kRoom}), game->parse(position)));
  }
}

TEST(Certificates, HoldOnlyStepsThatTheClaimRestsOn) {
  for (const auto& [name, position] :
       {std::pair{"sprouts", "4"}, {"tactics", "3x3"}, {"mnk", "3,4,3"}}) {
    const CheckResult checked = check_text(prove(name, position).text, {.draw = true});
    EXPECT_THAT(checked.svg, HasSubstr(std::to_string(checked.steps) + " of " +
                                       std::to_string(checked.steps) + " steps"));
  }
}

}  // namespace
}  // namespace pencil::test
