// Tests that a player who follows a certificate gets what it claims, and the exports of a strategy.
#include <gmock/gmock.h>

#include "api/proof_book.hpp"
#include "check/strategy/replay.hpp"
#include "check/strategy/strategy_cursor.hpp"
#include "mnk/plain_mnk.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using check::mnk::CertifiedStrategy;
using check::mnk::StrategyCursor;
using testing::HasSubstr;

constexpr std::size_t kStrategyMemory = std::size_t{64} << 20U;

// The solver's rules judge the games, and not the checker's.
struct StrategyTrial {
  const AnyGame& game;
  const CertifiedStrategy& strategy;
  check::mnk::Goal goal;
  Random& random;

  // Tries `width` replies in each position, or all if there are fewer.
  void play(StrategyCursor cursor, AnyPosition position, std::size_t width) const {
    const auto name = [&](int cell) { return strategy.root().board.name(cell); };
    if (!cursor.is_over() && cursor.is_players_turn())
      position = game.apply(position, name(cursor.answer()));
    const GameStatus status = game.standing(position);
    if (status.phase == Phase::over) {
      const Outcome won = cursor.is_players_turn() ? Outcome::win : Outcome::loss;
      const bool may_draw = goal.aim != check::mnk::Aim::wins;
      EXPECT_TRUE(status.outcome == won || (may_draw && status.outcome == Outcome::draw))
          << game.print(position);
      return;
    }
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(cursor.stones()); ++cell) {
      if (cursor.stones()[cell] == '.') cells.push_back(cell);
    }
    random.shuffle(cells);
    cells.resize(std::min(cells.size(), width));
    for (const int cell : cells) {
      StrategyCursor next = cursor;
      next.reply(cell);
      play(next, game.apply(position, name(cell)), width);
    }
  }
};

// Returns the number of strategies that were played.
int expect_strategies_hold(const std::string& position, const RuleChoices& rules,
                           const std::string& text, std::size_t width, int games) {
  SCOPED_TRACE(text.substr(0, 200));
  if (text.find("position by") == std::string::npos) return 0;
  const ScratchFolder folder;
  const CertifiedStrategy strategy({folder.write("proof", text)}, kStrategyMemory, nullptr);
  const auto game = make_game("mnk", rules);
  Random random(1);
  for (const CertifiedStrategy::Start& start : strategy.starts()) {
    for (int round = 0; round < games; ++round)
      StrategyTrial{*game, strategy, start.goal, random}.play({strategy, start},
                                                              game->parse(position), width);
  }
  return static_cast<int>(strategy.starts().size());
}

TEST(Strategies, HoldAgainstEveryReplyUnderEveryRule) {
  Random random(3);
  const std::vector<std::array<int, 3>> sizes{{3, 3, 3}, {3, 4, 3}, {2, 7, 3}, {4, 4, 3},
                                              {4, 4, 4}, {4, 5, 4}, {5, 5, 4}};
  int played = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const auto [rows, columns, k] = random.pick(sizes);
    PlainBoard board{rows, columns, k, trial % 2 == 1, trial % 4 >= 2};
    board.fill(9, random);
    if (board.empty_cells().size() > 9) continue;
    RuleChoices rules{{"no-theorems", ""}};
    if (board.weak) rules["weak"];
    if (board.exact) rules["exact"];
    played +=
        expect_strategies_hold(board.text(), rules, prove("mnk", board.text(), rules).text, 9, 1);
  }
  EXPECT_GT(played, 60);
}

TEST(Strategies, HeavyHoldInRandomGamesOnLargerBoards) {
  const std::vector<std::array<std::string, 2>> cases{{"5,5,4", ""},
                                                      {"5,5,4", "exact"},
                                                      {"6,5,4", ""},
                                                      {"5,5,4", "weak"},
                                                      {"6,6,5", "no-theorems"},
                                                      {"7,7,5", "weak"},
                                                      {"20,9,3", ""},
                                                      {"3^3", ""},
                                                      {"9,6,4", "weak"},
                                                      {"15,15,5:h8a1h9i9", ""}};
  for (const auto& [board, flag] : cases) {
    const RuleChoices rules = flag.empty() ? RuleChoices() : RuleChoices{{flag, ""}};
    EXPECT_GT(expect_strategies_hold(board, rules, prove("mnk", board, rules).text, 1, 100), 0)
        << board;
  }
}

TEST(Strategies, HoldOnTheBoardsOfARange) {
  const std::string text =
      read_file(std::string(PENCIL_SOURCE_DIR) + "/tests/data/proof-v2-beyond.txt");
  for (const std::string board : {"13,14,4", "24,13,4"})
    EXPECT_EQ(expect_strategies_hold(board, {}, replaced(text, "inf,inf,4", board), 1, 20), 1);
}

TEST(Strategies, AMoveIsFoundWithoutTheOrderOfTheStones) {
  const ScratchFolder folder;
  const CertifiedStrategy strategy({folder.write("proof", prove("mnk", "6,5,4").text)},
                                   kStrategyMemory, nullptr);
  const auto game = make_game("mnk");
  Random random(2);
  for (int round = 0; round < 20; ++round) {
    AnyPosition position = game->parse("6,5,4");
    for (;;) {
      const auto found = check::mnk::certified_move(strategy, game->print(position), {});
      ASSERT_TRUE(found && found->wins) << game->print(position);
      position = game->apply(position, found->move);
      if (game->standing(position).phase == Phase::over) break;
      EXPECT_FALSE(check::mnk::certified_move(strategy, game->print(position), {}));
      position = game->parse(random.pick(game->moves(position)).position);
    }
    EXPECT_EQ(game->standing(position).outcome, Outcome::loss);
  }
  EXPECT_FALSE(check::mnk::certified_move(strategy, game->print(game->parse("6,5,4:a1a2")), {}));
  EXPECT_FALSE(check::mnk::certified_move(strategy, "5,6,4", {}));
}

TEST(Strategies, ACertificateServesAsABook) {
  const ScratchFolder folder;
  const std::string text = prove("mnk", "6,5,4").text;
  const std::string book = folder.write("book", text);
  const auto moved = [&](const std::string& file, const std::string& flag) {
    return run_pencil({"move", "mnk", "6,5,4", flag, "--book", file, "--time", "0.1"});
  };
  EXPECT_THAT(moved(book, "--quiet").out, HasSubstr("a win, by the certificate"));
  EXPECT_THAT(moved(book, "--exact").out, testing::Not(HasSubstr("certificate")));
  EXPECT_EQ(pencil_json({"match", "mnk", "6,5,4", "--players", "best,random", "--games", "2",
                         "--book", book, "--time", "0.1"})
                .at("wins")
                .at(0),
            2);
  EXPECT_THAT(
      moved(folder.write("false", replaced(text, "claim win", "claim draw")), "--quiet").err,
      HasSubstr("is an invalid certificate"));
  EXPECT_THAT(moved(folder.write("other", prove("sprouts", "3").text), "--quiet").err,
              HasSubstr("no certificate among the books"));
  EXPECT_THAT(moved(folder.write("plane", prove("mnk", "inf,inf,9").text), "--quiet").err,
              HasSubstr("infinite board"));
}

// Returns the number of answers that the certificate gave, and expects each to win.
int follow_book(const api::ProofBook& book, const AnyGame& game, AnySolver& solver,
                const AnyPosition& position) {
  const auto decision = book.move(game, position, {});
  if (!decision) return 0;
  const AnyPosition after = game.apply(position, decision->move);
  EXPECT_EQ(solver.solve(after, {}).outcome, Outcome::loss) << game.print(after);
  int answers = 1;
  for (const ListedMove& reply : game.moves(after))
    answers += follow_book(book, game, solver, game.parse(reply.position));
  return answers;
}

TEST(Strategies, OfImpartialGamesWinWhereverTheyNameAMove) {
  const std::vector<std::tuple<std::string, std::string, RuleChoices>> cases{
      {"sprouts", "4", {}},
      {"sprouts", "5", {{"misere", ""}}},
      {"tactics", "2x5", {}},
      {"tactics", "3x5", {{"runs", "2-2"}, {"normal", ""}}},
      {"tactics", "3x9", {{"runs", "3-9"}, {"normal", ""}}}};
  const ScratchFolder folder;
  for (const auto& [name, start, rules] : cases) {
    const api::ProofBook book({folder.write("proof", prove(name, start, rules).text)}, {}, {},
                              kStrategyMemory);
    const auto game = make_game(name, rules);
    EXPECT_GT(follow_book(book, *game, *game->solver({1, kStrategyMemory}), game->parse(start)), 5)
        << name << ' ' << start;
  }
}

TEST(Strategies, OfEveryGameArePlayedAndExported) {
  const ScratchFolder folder;
  const std::vector<std::array<std::string, 2>> cases{
      {"sprouts", "3"}, {"tactics", "3x3"}, {"qnim", "5"}};
  for (const auto& [game, start] : cases) {
    const Proved proved = prove(game, start);
    const std::string proof = folder.write("proof", proved.text);
    EXPECT_THAT(run_pencil({"move", game, start, "--book", proof}).out,
                HasSubstr("by the certificate"));
    const auto exported = [&](const std::string& name) {
      const auto run = run_pencil({"check", proof, "--strategy", folder.path() / name});
      return run.status == 0 ? read_file(folder.path() / name) : run.err;
    };
    const auto tree = nlohmann::json::parse(exported("a.json"));
    const auto shown = make_game_for_play(game);
    EXPECT_EQ(tree.at("move"), shown->spell(shown->parse(start), *proved.result.best_move));
    EXPECT_FALSE(tree.at("replies").empty());
    EXPECT_THAT(exported("a.svg"), HasSubstr("The first player's strategy"));
    EXPECT_THAT(exported("a.sgf"), HasSubstr("only five in a row"));
  }
}

TEST(Strategies, AreExportedToADepth) {
  const ScratchFolder folder;
  const std::string proof = folder.write("proof", prove("mnk", "15,15,5:h8a1h9i9").text);
  const auto exported = [&](const std::string& name, const std::string& depth) {
    return run_pencil({"check", proof, "--strategy", folder.path() / name, "--depth", depth});
  };
  ASSERT_EQ(exported("a.json", "2").status, 0);
  const auto tree = nlohmann::json::parse(read_file(folder.path() / "a.json"));
  EXPECT_EQ(tree.at("player"), "X");
  ASSERT_EQ(tree.at("replies").size(), 225 - 5);
  EXPECT_TRUE(tree.at("replies").at(0).contains("move"));
  EXPECT_FALSE(tree.at("replies").at(0).contains("replies"));

  ASSERT_EQ(exported("a.SGF", "2").status, 0);
  const auto review =
      run_pencil({"analyze", "--record", folder.path() / "a.SGF", "--time", "0.01", "--json"})
          .json()
          .at(0);
  EXPECT_EQ(review.at("moves").at(0).at("move"), tree.at("move")) << review;
  EXPECT_EQ(review.at("moves").at(1).at("move"), tree.at("replies").at(0).at("reply"));

  ASSERT_EQ(exported("a.svg", "2").status, 0);
  EXPECT_THAT(read_file(folder.path() / "a.svg"), HasSubstr(" others</text>"));
  EXPECT_THAT(exported("a.txt", "2").err, HasSubstr(".json, .sgf or .svg"));
  EXPECT_EQ(exported("b.svg", "0").status, 2);
}

}  // namespace
}  // namespace pencil::test
