#include <gmock/gmock.h>

#include <filesystem>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

std::vector<std::string> replies(const std::string& input) {
  const auto run = run_pencil({"gomocup", "--time", "50ms"}, {.input = input});
  EXPECT_EQ(run.status, 0);
  return split(run.out, '\n');
}

auto is_move() { return MatchesRegex("[0-9]+,[0-9]+"); }

TEST(Gomocup, FollowsTheProtocolInAnyCaseAndLineEnding) {
  EXPECT_THAT(
      replies("about\rStart 15\r\nINFO timeout_turn 30\nINFO folder c:\\a b\n\nBEGIN\r\nturn 0, "
              "0\r\nTAKEBACK 0,0\r\nRESTART\r\nTURN 0,0\r\nEND\r\nABOUT\r\n"),
      ElementsAre(StartsWith("name=\"Pencil\""), "OK", is_move(), is_move(), "OK", "OK",
                  is_move()));
}

TEST(Gomocup, WinsOnARectangleByTheRuleInForce) {
  // At 4,0 it would have six in a row, and at 11,4 just five.
  const std::string six = "0,0,1\n1,0,1\n2,0,1\n3,0,1\n5,0,1\n0,5,2\n2,5,2\n4,5,2\n6,5,2\n8,5,2\n";
  const std::string five = "11,0,1\n11,1,1\n11,2,1\n11,3,1\n0,3,2\n2,3,2\n4,3,2\n6,3,2\n";
  EXPECT_THAT(replies("RECTSTART 12,6\nBOARD\n" + six + "DONE\nINFO rule 1\nBOARD\n" + six + five +
                      "done\n"),
              ElementsAre("OK", "4,0", "11,4"));
}

TEST(Gomocup, RefusesWhatItCannotDoAndGoesOn) {
  EXPECT_THAT(
      replies(
          "BEGIN\nSTART 99\nSTART 9\nFOO\nTURN 9,0\nTAKEBACK 1,1\nBOARD\n1,1,1\n1,1,2\nDONE\nINFO "
          "rule 4\nTURN 1,1\nINFO rule 0\nTURN 1,1\nTURN 1,1\n"),
      ElementsAre("ERROR START must come first", HasSubstr("from 5 to 32"), "OK",
                  StartsWith("UNKNOWN"), HasSubstr("off the board"), HasSubstr("no stone"),
                  HasSubstr("is taken"), HasSubstr("not rule 4"), is_move(),
                  HasSubstr("is taken")));
}

TEST(Gomocup, HeavyStaysInsideTheMemoryItIsGiven) {
  const auto run =
      run_pencil({"gomocup"}, {.input = "START 20\nINFO max_memory 20000000\nINFO timeout_turn "
                                        "1500\nINFO rule 1\nBEGIN\nTURN 8,8\n"});
  EXPECT_THAT(split(run.out, '\n'), ElementsAre("OK", is_move(), is_move()));
  EXPECT_LT(run.peak_memory, 20'000'000);
}

json match_against(const std::string& command) {
  return pencil_json({"match", "mnk", "9,9,5", "--player", "random", "--player",
                      "gomocup:" + command, "--games", "2", "--time", "100ms"});
}

TEST(Gomocup, AMatchRunsAnOutsideEngine) {
  const json match = match_against(
      (std::filesystem::path(PENCIL_PROGRAM).parent_path() / "pbrain-pencil").string());
  EXPECT_EQ(match.at("wins"), json({0, 2}));
  EXPECT_EQ(match.at("forfeits"), json({0, 0}));
}

TEST(Gomocup, AMatchSurvivesAnEngineThatDiesHangsOrBabbles) {
  for (const char* command :
       {"exit 1", "echo OK; sleep 600", "echo OK; yes 0,0", "echo OK; yes MESSAGE hello",
        "echo OK; echo 99,99; cat >/dev/null"}) {
    const json match = match_against(command);
    EXPECT_EQ(match.at("wins"), json({2, 0})) << command;
    EXPECT_EQ(match.at("forfeits"), json({0, 2})) << command;
  }
}

}  // namespace
}  // namespace pencil::test
