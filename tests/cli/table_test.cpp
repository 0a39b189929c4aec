// Tests the layouts of `table`, and the names of variants.
#include <gmock/gmock.h>

#include "pencil/error.hpp"
#include "pencil/game_names.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

TEST(TableLayout, AGridHasTheFirstSpanDownAndTheSecondAcross) {
  EXPECT_EQ(run_pencil({"table", "cram", "3-4x4-6", "--nimber", "--grid", "--format", "csv"}).out,
            "nimber,4,5,6\n3,1,1,4\n4,0,2,0\n");
  EXPECT_EQ(run_pencil({"table", "mnk", "3,3-4,3-4", "--grid", "--format", "markdown"}).out,
            "| outcome | 3 | 4 |\n|---|---|---|\n| 3 | draw | draw |\n| 4 | win | draw |\n");
  EXPECT_THAT(run_pencil({"table", "sprouts", "1-3", "--grid"}).err, HasSubstr("two spans"));
  EXPECT_THAT(run_pencil({"table", "cram", "0-1x1-2", "--grid", "--nimber"}).out,
              HasSubstr("error"));
}

TEST(TableLayout, ColumnsAreChosenByName) {
  EXPECT_EQ(
      run_pencil({"table", "sprouts", "2-3", "--columns", "Outcome, position", "--format", "csv"})
          .out,
      "outcome,position\nloss,2\nwin,3\n");
  const auto refusal = [](const std::string& columns, const std::string& flag = "--quiet") {
    return run_pencil({"table", "cram", "1-2x1-2", "--columns", columns, flag}).err;
  };
  EXPECT_THAT(refusal("nimber"), HasSubstr("without --nimber"));
  EXPECT_THAT(refusal("colour"), HasSubstr("best_move"));
  EXPECT_THAT(refusal(","), HasSubstr("no column"));
  EXPECT_THAT(refusal("nodes,seconds", "--grid"), HasSubstr("one column"));
  EXPECT_THAT(refusal("nodes", "--json"), HasSubstr("leave out"));
}

TEST(TableLayout, LatexKeepsTextAsText) {
  EXPECT_EQ(run_pencil({"table", "sprouts", "0*1-1.AB|AB", "--columns", "position,outcome",
                        "--format", "latex"})
                .out,
            "\\begin{tabular}{ll}\n\\hline\nposition & outcome \\\\\n\\hline\n"
            "0{*}1.AB\\textbar{}AB & win \\\\\n\\hline\n\\end{tabular}\n");
}

TEST(TableLayout, ANimberThatTimedOutIsUnknown) {
  const auto run = run_pencil(
      {"table", "cram", "9x10", "--nimber", "--time", "0.1", "--columns", "outcome,nimber"});
  EXPECT_THAT(run.out, testing::ContainsRegex("win +unknown"));
  EXPECT_EQ(run.status, 3);
}

TEST(GameNames, HaveTheRulesThatPeopleMean) {
  const auto solved = [](std::vector<std::string> words) {
    words.insert(words.begin(), "solve");
    const auto json = pencil_json(words);
    return json.at("game").dump() + json.at("position").dump() + json.at("rules").dump();
  };
  EXPECT_EQ(solved({"Cram"}), solved({"tactics", "4x4", "--normal", "--runs", "2-2"}));
  EXPECT_EQ(solved({"cram", "2x3", "--misere"}), solved({"tactics", "2x3", "--runs", "2-2"}));
  EXPECT_EQ(solved({"tactix", "1x9"}), solved({"tactics", "1x9", "--runs", "1-128"}));
  EXPECT_EQ(solved({"tictactoe"}), solved({"mnk", "3,3,3"}));
  EXPECT_EQ(solved({"tictactoe", "b2a1"}), solved({"mnk", "3,3,3:b2a1"}));
  EXPECT_EQ(solved({"gomoku", "5,5,5"}), solved({"mnk", "5,5,5"}));
  EXPECT_EQ(resolve_game("gomoku", {}).position, "15,15,5");
  EXPECT_EQ(resolve_game("gomoku", "1. h8 i9").position, "15,15,5:1. h8 i9");
  EXPECT_EQ(resolve_game("qubic", "1.1.1,2.2.2,3.3.3").position, "4^3:1.1.1,2.2.2,3.3.3");
  EXPECT_EQ(resolve_game("sprouts", "3").game, "sprouts");
  EXPECT_THROW(resolve_game("gomoku", "3,3,3"), InputError);
  EXPECT_THROW(resolve_game("cram", {}, {{"runs", "1-4"}}), InputError);
  EXPECT_THAT(run_pencil({"solve", "cram", "--help"}).out, HasSubstr("--runs"));
}

}  // namespace
}  // namespace pencil::test
