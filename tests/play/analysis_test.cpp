// Tests ranked moves, winning lines, the review of a game, the SPRT and swap2.
#include <gmock/gmock.h>

#include "pencil/catalog.hpp"
#include "pencil/rating.hpp"
#include "play/review.hpp"
#include "play/swap2.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Analysis, HeavyGuessesAreMarkedAndHaveLines) {
  const auto run =
      run_pencil({"analyze", "mnk", "15,15,5:c3h8", "--time", "1", "--lines", "2", "--json"});
  EXPECT_EQ(run.status, 3);
  const nlohmann::json moves = run.json().at(0).at("moves");
  int guesses = 0;
  for (const auto& move : moves) {
    if (!move.contains("score")) continue;
    ++guesses;
    EXPECT_EQ(move.at("outcome"), "unknown");
    EXPECT_EQ(move.at("line")[0], move.at("move"));
  }
  EXPECT_EQ(guesses, 2);
  const std::string text = run_pencil({"analyze", "mnk", "15,15,5:c3h8", "--time", "1"}).out;
  EXPECT_THAT(text, AllOf(HasSubstr("  guess "), HasSubstr("are not proved")));
  EXPECT_LT(split(text, '\n').size(), 30);
}

// The number of moves to the end, by trying every move. It is positive if the mover wins.
int plain_distance(const AnyGame& game, const AnyPosition& position) {
  constexpr int kFar = 100;
  const GameStatus status = game.standing(position);
  if (status.phase == Phase::over) return status.outcome == Outcome::win ? kFar : -kFar;
  int best = -kFar;
  for (const ListedMove& move : game.moves(position)) {
    const int after = -plain_distance(game, game.apply(position, move.move));
    best = std::max(best, after > 0 ? after - 1 : after + 1);
  }
  return best;
}

TEST(Analysis, TheShortestLineOfAnyGameIsTheOneThatMinimaxGives) {
  for (const auto& [name, start] :
       {std::pair{"tactics", "2x3"}, {"tactics", "1x5"}, {"sprouts", "2"}}) {
    const auto game = make_game(name);
    const auto answer = pencil_json({"solve", name, start, "--shortest"});
    EXPECT_EQ(answer.at("shortest"), true);
    EXPECT_EQ(answer.at("line").size(), 100 - std::abs(plain_distance(*game, game->parse(start))));
    AnyPosition end = game->parse(start);
    for (const auto& move : answer.at("line")) end = game->apply(end, move.get<std::string>());
    EXPECT_EQ(game->standing(end).phase, Phase::over);
  }
}

TEST(Analysis, AWinOnThePlaneHasNoLine) {
  for (const char* flag : {"--quiet", "--shortest"}) {
    const auto answer = pencil_json({"solve", "mnk", "inf,inf,5:h8a1i8a15j8o1", flag});
    EXPECT_EQ(answer.at("outcome"), "win");
    EXPECT_FALSE(answer.contains("line"));
  }
}

TEST(Analysis, RepliesWithOneAnswerAreGrouped) {
  EXPECT_THAT(run_pencil({"solve", "mnk", "15,15,5:h8a1i8a3j8a5", "--explain"}).out,
              AllOf(HasSubstr("the other 217 moves"), testing::Not(HasSubstr("b15"))));
}

TEST(Review, FindsTheSpanInWhichAWinWasLost) {
  const auto game = make_game("mnk");
  play::Referee referee(*game, game->parse("15,15,5"), 0);
  for (const char* move : {"a1", "a2", "a3", "a4", "a5", "a6"}) referee.play(move);
  // X is proved to win at the start, and to lose after five moves. The score falls at the third.
  const std::array guesses{1.0, 0.1, 0.9, 0.7, 0.3};
  const auto reviews = play::review(referee, [&](const std::string& position) {
    const auto stones =
        std::ranges::count_if(position, [](char sign) { return sign == 'X' || sign == 'O'; });
    play::Assessment found;
    if (stones == 0 || stones >= 5)
      found.result.outcome = stones == 6 ? Outcome::loss : Outcome::win;
    if (found.result.outcome == Outcome::unknown) found.guess = {{"h8"}, guesses[stones]};
    return found;
  });
  const auto spans = play::lost_wins(referee, reviews);
  ASSERT_EQ(spans.size(), 1);
  EXPECT_THAT(spans[0], testing::FieldsAre(0, 0, 4, 2));
  EXPECT_EQ(reviews[2].likely_better, "h8");
  EXPECT_EQ(std::ranges::count(reviews, true, &play::MoveReview::is_mistake), 0);
  EXPECT_THAT(play::review_chart(referee, reviews),
              AllOf(HasSubstr("<svg"), HasSubstr("player 1 loses a win")));
}

TEST(Sprt, KeepsItsErrorsNearFivePercent) {
  const play::Sprt test{0, 70};
  Random random(1);
  for (const double share : {0.5, 0.6}) {
    int errors = 0;
    for (int trial = 0; trial < 400; ++trial) {
      std::array<std::uint64_t, 5> pairs{};
      while (std::abs(test.llr(pairs)) < play::Sprt::kBound)
        ++pairs[(random.unit() < share ? 2 : 0) + (random.unit() < share ? 2 : 0)];
      errors += (test.llr(pairs) > 0) == (share == 0.5) ? 1 : 0;
    }
    EXPECT_THAT(errors, AllOf(testing::Gt(4), testing::Lt(36)));
  }
}

TEST(Sprt, EndsAMatchOnceItIsDecided) {
  const auto match = [](const char* players) {
    return pencil_json({"match", "mnk", "3,3,3", "--players", players, "--sprt", "0,100"});
  };
  EXPECT_EQ(match("perfect,random").at("accepted_elo"), 100);
  EXPECT_EQ(match("random,perfect").at("accepted_elo"), 0);
  EXPECT_LT(match("perfect,random").at("games"), 100);
}

TEST(Swap2, EachChoiceGivesTheRightColours) {
  const auto game = make_game("mnk");
  const auto swaps = [&](const std::vector<play::Swap2Answer>& answers) {
    play::Referee referee(*game, game->parse("9,9,5"), 0);
    play::Swap2Opening opening(referee);
    EXPECT_THROW(opening.take({"a1"}), InputError);
    EXPECT_THROW(opening.take({"a1", "b1", "a1"}), InputError);
    opening.take({"a1", "b1", "c1"});
    for (const play::Swap2Answer& answer : answers) opening.take(answer);
    EXPECT_TRUE(opening.is_over());
    return opening.has_swapped();
  };
  EXPECT_TRUE(swaps({play::Swap2Answer{}}));
  EXPECT_FALSE(swaps({{"e5"}}));
  EXPECT_FALSE(swaps({{"e5", "e6"}, {}}));
  EXPECT_TRUE(swaps({{"e5", "e6"}, {"e7"}}));
}

TEST(Swap2, AnEngineTakesTheBetterColourInTheTerminal) {
  const auto choice = [](const char* stones) {
    return run_pencil(
               {"play", "mnk", "15,15,5", "--swap2", "--players", "human,medium", "--time", "20"},
               {.input = stones})
        .out;
  };
  EXPECT_THAT(choice("h8 a1 i9\n"), HasSubstr("Player 1 (medium) has X"));
  EXPECT_THAT(choice("a1 h8 o15\n"), HasSubstr("Player 1 (human) has X"));
}

TEST(Swap2, HeavyAMatchPlaysItOverTheProtocol) {
  const auto tally = pencil_json({"match", "mnk", "9,9,5", "--swap2", "--renju", "--games", "2",
                                  "--time", "30ms", "--player", "medium", "--player",
                                  std::string("gomocup:") + PENCIL_PROGRAM + " gomocup"});
  EXPECT_EQ(tally.at("games"), 2);
  EXPECT_EQ(tally.at("forfeits"), nlohmann::json({0, 0}));
}

TEST(Matches, ALongGameCountsAsADraw) {
  const auto draws = [](const std::string& board, const std::string& moves) {
    return pencil_json({"match", "mnk", board, "--players", "random,random", "--games", "4",
                        "--draw-after", moves})
        .at("draws");
  };
  EXPECT_EQ(draws("9,9,5", "8"), 4);
  EXPECT_EQ(draws("1,9,1", "1"), 0);
}

}  // namespace
}  // namespace pencil::test
