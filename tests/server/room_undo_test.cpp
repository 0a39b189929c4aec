// Tests requests for an undo in a room: who must agree, how one ends, and what it reveals.
#include <gmock/gmock.h>

#include <set>

#include "support/party.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;

// Both players have moved once, and the turn is 2.
class RoomUndo : public testing::Test {
 protected:
  RoomUndo() {
    party.move(0, 0, "b2");
    party.move(1, 1, "a1");
  }

  Client client;
  Party party{client, kNoughts};
};

TEST_F(RoomUndo, ARequestSaysHowManyMovesGoAndEveryStepIsSafeToRepeat) {
  for (int copy = 0; copy < 2; ++copy) {
    EXPECT_EQ(party.undo(0, 2, "ask", "r").json["undo_request"],
              json::parse(R"({"id":"r","seat":0,"moves":2,"awaited":[1]})"));
  }
  EXPECT_EQ(party.undo(0, 2, "agree", "r").json["turn"], 2);
  for (int copy = 0; copy < 2; ++copy) EXPECT_EQ(party.undo(1, 2, "agree", "r").json["turn"], 3);
  EXPECT_EQ(party.undo(0, 2, "ask", "r").status, 200);
  EXPECT_EQ(party.position(), "3,3,3");
  EXPECT_FALSE(party.room().contains("undo_request"));
}

TEST_F(RoomUndo, TwoRequestsAtOnceAreNoAgreement) {
  party.undo(1, 2, "ask", "first");
  EXPECT_EQ(party.undo(0, 2, "ask", "second").status, 409);
  EXPECT_EQ(party.room()["turn"], 2);
  EXPECT_EQ(party.room()["undo_request"]["moves"], 1);
}

TEST_F(RoomUndo, ARefusalEndsTheRequestAndALateCopyDoesNotOpenItAgain) {
  party.undo(0, 2, "ask", "r");
  party.undo(1, 2, "refuse", "r");
  const json room = party.undo(0, 2, "ask", "r").json;
  EXPECT_FALSE(room.contains("undo_request"));
  EXPECT_EQ(room["undo"], json::array());
  EXPECT_EQ(room["undo_refusal"], json::parse(R"({"id":"r","seat":0,"by":1})"));
  EXPECT_FALSE(party.undo(0, 2, "ask", "again").json.contains("undo_refusal"));
  EXPECT_EQ(party.undo(1, 2, "agree", "again").json["turn"], 3);
}

TEST_F(RoomUndo, OnlyTheAskerWithdrawsAndALateAnswerCountsForNothing) {
  party.undo(0, 2, "ask", "old");
  EXPECT_EQ(party.undo(1, 2, "withdraw", "old").status, 403);
  EXPECT_FALSE(party.undo(0, 2, "withdraw", "old").json.contains("undo_request"));
  party.undo(0, 2, "ask", "new");
  EXPECT_EQ(party.undo(1, 2, "agree", "old").json["turn"], 2);
  EXPECT_EQ(party.undo(1, 2, "perhaps", "new").status, 400);
  EXPECT_EQ(party.undo(1, 2, "agree", "").status, 400);
}

TEST_F(RoomUndo, PlayingOnIsARefusalAndLeavingIsNoAgreement) {
  party.undo(1, 2, "ask", "r");
  EXPECT_EQ(party.move(0, 2, "c3").json["undo_refusal"]["by"], 0);
  EXPECT_FALSE(party.move(1, 3, "a3").json.contains("undo_refusal"));
  party.undo(1, 4, "ask", "s");
  const json room = client.post(party.path + "/seats/leave", R"({"seat":0})", party.tokens[0]).json;
  EXPECT_EQ(room["turn"], 4);
  EXPECT_FALSE(room.contains("undo_request"));
}

TEST(RoomUndoVoters, AResignedPlayerNeedNotAgreeAndCannotRefuse) {
  Client client;
  // Green moves first here, so Red, who has resigned, has seat 1.
  Party party(client, R"({"game":"saaguan","flags":{"seats":"3"},"start":"turn=green out=red",
                          "seats":[{},{},{}]})");
  const auto add = party.room()["table"]["scene"]["options"]["adds"];
  ASSERT_EQ(party.move(0, 0, '+' + add.begin().key() + "E").status, 200);
  EXPECT_EQ(party.undo(0, 1, "ask", "r").json["undo_request"]["awaited"], json::array({2}));
  EXPECT_EQ(party.undo(1, 1, "refuse", "r").status, 403);
  EXPECT_EQ(party.undo(2, 1, "agree", "r").json["table"]["moves"].size(), 0);
}

// If each measurement were as the one before it, 40 would be equal. By chance that is 2^-39.
TEST(RoomUndoChance, AMeasurementThatIsTakenBackSaysNothingOfTheNext) {
  Client client;
  Party party(client, R"({"game":"qnim","start":"3","seats":[{},{}]})");
  std::set<std::string> seen;
  for (int turn = 0; turn < 80 && seen.size() < 2; turn += 2) {
    const json played = party.move(0, turn, "h,cx,cx").json;
    seen.insert(played["table"]["position"].get<std::string>());
    party.undo(0, turn + 1);
    party.undo(1, turn + 1);
    client.restart();
  }
  EXPECT_THAT(seen, testing::ElementsAre("3", "over"));
}

TEST(RoomUndoChance, AnEarlierMeasurementKeepsItsReadings) {
  Client client;
  Party party(client, R"({"game":"qnim","start":"12:h,h,h,h,h,h,h,h,h,h,h","seats":[{},{}]})");
  party.move(0, 0, "cx");
  party.undo(0, 1);
  party.undo(1, 1);
  json room = party.move(0, 2, "cx").json;
  const json measured = room["table"];
  ASSERT_TRUE(measured["last"].contains("measured"));
  // Plain gates lead to a second measurement. It is taken back with every move before it.
  while (room["table"]["over"] == false)
    room = party.move(room["table"]["mover"], room["turn"], "x").json;
  while (room["table"]["moves"].size() > 1) {
    const int last = room["table"]["moves"].back()["seat"];
    party.undo(last, room["turn"]);
    room = party.undo(1 - last, room["turn"]).json;
  }
  EXPECT_EQ(room["table"], measured);
  client.restart();
  EXPECT_EQ(party.room()["table"], measured);
  if (measured["scene"]["size"] < 2) return;  // No move can follow without a new measurement.
  EXPECT_EQ(party.move(1, room["turn"], "x").json["table"]["last"]["latest_chance"],
            measured["last"]["latest_chance"]);
}

}  // namespace
}  // namespace pencil::test
