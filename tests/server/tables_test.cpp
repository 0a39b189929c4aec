// Tests what a table tells a player: the rules in force, the cause of a result, why a move is not
// allowed, and what chance did.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/client.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Tables : public testing::Test {
 protected:
  // `game` is the JSON of a game from its name on.
  static json game_of(const std::string& game, const std::vector<std::string>& moves = {}) {
    json request = json::parse(R"({"notation":2,"moves":[],"game":)" + game + '}');
    for (const std::string& move : moves) request["moves"].push_back({{"move", move}});
    return request;
  }

  json answer(const std::string& path, const json& request) {
    const Answered answered = client.post(path, request.dump());
    EXPECT_EQ(answered.status, 200) << request << answered.json;
    return answered.json;
  }

  json table(const std::string& game, const std::vector<std::string>& moves = {}) {
    return answer("/tables", game_of(game, moves));
  }

  json draft(const std::string& game, const std::string& gesture) {
    json request = game_of(game);
    request["gesture"] = gesture;
    return answer("/tables/draft", request);
  }

  Client client{{.rate = 100'000}};
};

TEST_F(Tables, NameTheRulesInForce) {
  const std::vector<std::tuple<std::string, std::string, std::vector<std::string>>> cases{
      {R"("tactics")", "", {"4 × 4", "Runs of 1 to 4", "The last move loses"}},
      {R"("tactics","start":"3x5","flags":{"runs":"2-2","normal":""})",
       "Cram",
       {"3 × 5", "Runs of 2", "The last move wins"}},
      {R"("tactics","start":"6x6","flags":{"runs":"1-128"})",
       "TacTix",
       {"6 × 6", "Runs of any length", "The last move loses"}},
      {R"("tactics","start":"7x7","flags":{"runs":"1-6"})",
       "",
       {"7 × 7", "Runs of 1 to 6", "The last move loses"}},
      {R"("mnk","start":"3,3,3")", "Tic-tac-toe", {"3 × 3", "3 in a row"}},
      {R"("mnk","start":"3,3,3","flags":{"weak":""})",
       "",
       {"3 × 3", "3 in a row", "Only X's lines count"}},
      {R"("mnk","start":"15,15,5","flags":{"exact":""})",
       "Gomoku",
       {"15 × 15", "Exactly 5 in a row"}},
      {R"("mnk","start":"15,15,5","flags":{"renju":""})",
       "Renju",
       {"15 × 15", "5 in a row", "X has forbidden moves"}},
      {R"("mnk","start":"4^3")", "Qubic", {"4 × 4 × 4", "4 in a row"}},
      {R"("qnim","start":"7")", "", {"7 sticks", "Take 1 to 3", "The last stick loses"}},
      {R"("saaguan","flags":{"board":"mini-hex","seats":"3","target":"7","free-pass":""})",
       "",
       {"Hexagon of side 4", "3 players with 5 robots", "A score of 7 wins",
        "A player may always pass"}}};
  for (const auto& [game, variant, names] : cases) {
    const json shown = table(game);
    EXPECT_EQ(shown.value("variant", ""), variant) << game;
    EXPECT_EQ(shown["rule_names"], json(names)) << game;
  }
  EXPECT_EQ(table(R"("sprouts","start":"3-")")["rule_names"].back(), "The last move loses");
  EXPECT_THAT(table(R"("qnim")")["rule_summary"].dump(), HasSubstr("the last stick takes no H"));
  EXPECT_THAT(table(R"("saaguan")")["rule_summary"].dump(), HasSubstr("while you have 2 there"));
}

TEST_F(Tables, ShowEveryFlagThatChangesTheRules) {
  const json games = client.get("/games").json["games"];
  for (const json& game : games) {
    json plain{{"game", game["name"]}, {"start", game["start"]}};
    if (game["name"] == "sprouts") plain["start"] = "3";
    if (game["name"] == "mnk") plain["start"] = "9,9,5";
    const json usual = answer("/tables", plain);
    for (const json& flag : game["flags"]) {
      json changed = plain;
      const std::string name = flag["name"];
      changed["flags"][name] = name == "board" ? "hex" : (flag["takes_value"] ? "4" : "");
      if (name == "target") changed["flags"]["target-for-two"] = "";
      const json shown = answer("/tables", changed);
      if (shown["rules"] == usual["rules"]) continue;
      EXPECT_NE(shown["rule_names"], usual["rule_names"]) << changed;
    }
  }
}

TEST_F(Tables, GiveEachResultItsCause) {
  const std::string mini = R"("saaguan","flags":{"board":"mini-octa")";
  const std::vector<std::tuple<std::string, std::vector<std::string>, json, std::string>> cases{
      {R"("tactics","start":"1x2")", {"a1-b1"}, 1, "Player 1 made the last move, which loses."},
      {R"("tactics","start":"1x3","flags":{"runs":"2-2","normal":""})",
       {"a1-b1"},
       0,
       "Player 1 made the last move, which wins."},
      {R"("sprouts","start":"1")",
       {"1(2)1", "1(3)2"},
       1,
       "Player 2 made the last move, which wins."},
      {R"("mnk","start":"3,3,3:XX./OO./...")", {"c3"}, 0, "X has 3 in a row."},
      {R"("mnk","start":"1,2,2")", {"a1", "b1"}, nullptr, "nobody has a line of 2."},
      {R"("mnk","start":"1,2,2","flags":{"weak":""})", {"a1", "b1"}, 1, "X has no line of 2."},
      {R"("qnim","start":"1")", {"x"}, 1, "No stick came back"},
      {mini + R"(},"start":"red=d6S,b4E,f4NW blue=d4N* hand=0,2")",
       {"f4L"},
       0,
       "Blue has 2 robots left."},
      {mini + R"(,"seats":"3","target":"1"},"start":"red=d6S,b4E,f4NW blue=d4N*")",
       {"f4L"},
       0,
       "Red has reached a score of 1."},
      {mini + R"(},"start":"red=a4E idle=4,0")", {"a4L"}, 1, "Red has resigned"},
      {mini + R"(,"quiet-turns":"1"})",
       {"+a4E", "+g4W"},
       nullptr,
       "1 turn each without a shutdown"},
      {mini + R"(,"repetitions":"2"},"start":"red=c3N blue=e5S")",
       {"c3LR", "e5LR"},
       nullptr,
       "The position has come 2 times."}};
  for (const auto& [game, moves, winner, reason] : cases) {
    const json shown = table(game, moves);
    EXPECT_EQ(shown["winner"], winner) << game;
    EXPECT_THAT(shown.value("reason", ""), HasSubstr(reason)) << game;
  }
  EXPECT_FALSE(table(R"("tactics")").contains("reason"));
}

TEST_F(Tables, GiveALegalExampleMoveUntilTheGameEnds) {
  for (const char* game :
       {R"("tactics","start":"3x4")", R"("tactics","flags":{"runs":"2-2"})",
        R"("mnk","start":"4^3")", R"("mnk","start":"6,6,5","flags":{"renju":""})",
        R"("qnim","start":"5")", R"("saaguan","flags":{"board":"mini-hex","face-arena":""})",
        R"("saaguan","flags":{"quiet-turns":"8"})"}) {
    std::vector<std::string> moves;
    for (json shown = table(game); !shown.value("over", true); shown = table(game, moves)) {
      ASSERT_TRUE(shown.contains("example_move")) << game;
      moves.push_back(shown["example_move"]);
    }
    EXPECT_GE(moves.size(), 3) << game;
  }
}

TEST_F(Tables, SayWhyAMoveIsNotAllowed) {
  EXPECT_EQ(table(R"("qnim","start":"1")")["scene"]["refused"],
            json({{"h", "the last stick of a circuit takes no h"},
                  {"cx", "the first stick of a circuit takes no cx"}}));
  EXPECT_EQ(draft(R"("qnim")", "x,x,x")["refused"]["x"], "a turn takes at most 3 sticks");
  EXPECT_EQ(
      table(
          R"("mnk","start":"15,15,5:f8a1g8a3h6a5h7a7","flags":{"renju":""})")["scene"]["forbidden"]
          .size(),
      1);
  const std::string waiting = R"("saaguan","flags":{"board":"mini-octa"},"start":"red=a4W,g4W")";
  const json options = table(waiting)["scene"]["options"];
  EXPECT_EQ(options["no_add"], "red already has two robots in the corridor");
  EXPECT_EQ(options["refused"]["a4"], json({{"F", "red a4 would advance off the board"}}));
  EXPECT_EQ(draft(waiting, "a4LLL")["options"]["refused"]["g4"]["R"],
            "a turn has at most 3 movements");
}

TEST_F(Tables, WarnOfATurnThatResigns) {
  const std::string game =
      R"("saaguan","flags":{"board":"mini-octa","free-pass":""},"start":"red=a4E idle=4,0")";
  for (const char* turn : {"a4L", "pass", "+g4W"}) {
    const json preview = draft(game, turn);
    EXPECT_THAT(preview.value("resignation", ""), HasSubstr("Red would resign")) << turn;
    EXPECT_EQ(preview["seats"][0]["out"], true) << turn;
  }
  EXPECT_FALSE(draft(game, "a4F").contains("resignation"));
}

TEST_F(Tables, KeepTheLatestMeasurementAndGiveReadingsForEveryOutcome) {
  // The groups have 2, 1 and 1 sticks, so only 0 and 4 can come back in just one way.
  for (int back = 0; back <= 4; ++back) {
    for (const char* seed : {"0", "1", "2", "3"}) {
      json game = game_of(R"("qnim","start":"5:h,cx,h")", {"h,x", "x"});
      game["seed"] = seed;
      game["moves"][0]["chance"] = json::array({back == 0 ? "over" : std::to_string(back)});
      if (back < 2) game["moves"].erase(1);
      const json measurement = answer("/tables", game)["last"]["latest_chance"];
      const std::string bits = measurement["measured"];
      EXPECT_EQ(measurement["move_number"], 1);
      ASSERT_EQ(bits.size(), 5);
      EXPECT_EQ(std::ranges::count(bits, '0'), back);
      EXPECT_EQ(bits[0], bits[1]);
      EXPECT_EQ(bits[4], '1');
      EXPECT_EQ(measurement.value("assumed", back % 4 != 0), back % 4 != 0);
    }
  }
}

TEST_F(Tables, KeepARecordsForfeit) {
  for (const auto& [line, cause] :
       {std::pair{"forfeit out of time", "out of time"}, {"FORFEIT", "no cause was given"}}) {
    const std::string record = "pencil-record 1\ngame mnk\nstart 3,3,3\nmove b2\n";
    EXPECT_FALSE(answer("/records/read", {{"text", record + line}}).contains("forfeit"));
    const json game = answer("/records/read", {{"text", record + line}, {"forfeit", true}});
    const json shown = answer("/tables", game);
    EXPECT_EQ(shown["winner"], 0);
    EXPECT_EQ(shown["reason"], std::string("O forfeited the game: ") + cause + '.');
    EXPECT_EQ(answer("/tables/upgrade", game)["forfeit"], cause);
    EXPECT_THAT(answer("/records/write", game).value("text", ""),
                HasSubstr(std::string("forfeit ") + cause + "\nresult player 1 wins"));
  }
  EXPECT_EQ(table(R"("mnk","start":"3,3,3")", {"b2"})["over"], false);
  for (const char* game : {R"("saaguan","flags":{"seats":"3"})", R"("qnim","start":"over")"}) {
    json request = game_of(game);
    request["forfeit"] = "out of time";
    EXPECT_EQ(client.post("/tables", request.dump()).json["error"], "nobody can forfeit here");
  }
}

}  // namespace
}  // namespace pencil::test
