// Tests what each seat may do in a room, and that rooms survive a restart.
#include <gmock/gmock.h>

#include <atomic>
#include <set>
#include <thread>

#include "store/database.hpp"
#include "support/party.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;

TEST(Rooms, OnlyTheSeatThatIsToMoveCanMove) {
  Client client;
  Party party(client, kNoughts);
  Party other(client, kNoughts);
  EXPECT_EQ(party.move(1, 0, "a1").status, 403);
  for (const std::string& token : {std::string(), std::string(48, '0'), other.tokens[0]})
    EXPECT_EQ(client.post(party.path + "/moves", R"({"turn":0,"move":"a1"})", token).status, 401);
  EXPECT_EQ(party.move(0, 0, "z9").status, 400);
  EXPECT_EQ(party.move(0, 1, "a1").status, 409);
  EXPECT_EQ(client.post(party.path + "/seats", R"({"seat":1})").status, 409);
  EXPECT_EQ(party.position(), "3,3,3");
  EXPECT_THAT(client.get(party.path).json.dump(),
              testing::Not(testing::HasSubstr(party.tokens[0])));
  EXPECT_EQ(client.get("/rooms/none").status, 404);
}

TEST(Rooms, ARepeatedRequestPlaysOnceEvenAfterARestart) {
  Client client;
  Party party(client, kNoughts);
  EXPECT_EQ(party.move(0, 0, "B2").status, 200);
  EXPECT_EQ(party.move(1, 1, "a1").status, 200);
  client.restart();
  EXPECT_EQ(party.move(0, 0, "B2").status, 200);
  EXPECT_EQ(party.move(0, 0, "c3").status, 409);
  EXPECT_EQ(party.position(), "3,3,3:.../.X./O..");
  EXPECT_EQ(party.move(0, 2, "c3").status, 200);
}

TEST(Rooms, ARepeatedMoveIsRecognisedHoweverItWasSpelt) {
  Client client;
  Party party(client, R"({"game":"sprouts","start":"3","notation":2,"seats":[{},{}]})");
  for (int copy = 0; copy < 2; ++copy) EXPECT_EQ(party.move(0, 0, "1-2").json["turn"], 1);
}

TEST(Rooms, AnUndoNeedsEveryone) {
  Client client;
  Party party(client, kNoughts);
  party.move(0, 0, "b2");
  EXPECT_EQ(party.undo(1, 1).status, 409);
  party.move(1, 1, "a1");
  party.undo(0, 2);
  EXPECT_EQ(party.undo(0, 2).json["undo"], json::array({0}));
  EXPECT_EQ(party.undo(1, 2).json["turn"], 3);
  client.restart();
  EXPECT_EQ(party.position(), "3,3,3");
  EXPECT_EQ(party.move(0, 0, "b2").status, 409);  // A late copy of the move that was taken back.
}

TEST(Rooms, HintsAreOffUnlessAllowed) {
  Client client;
  Party strict(client, kNoughts);
  EXPECT_EQ(client.post(strict.path + "/hint", "{}", strict.tokens[0]).status, 403);
  Party kind(client, R"({"game":"tactics","seats":[{},{}],"hints":true})");
  EXPECT_EQ(client.post(kind.path + "/hint", "{}", kind.tokens[1]).status, 403);
  EXPECT_EQ(client.post(kind.path + "/hint", "{}", kind.tokens[0]).status, 202);
}

TEST(Rooms, NoPlayerChoosesOrForeseesChance) {
  Client client;
  std::set<std::string> seen;
  for (int game = 0; game < 40; ++game) {
    Party party(client, R"({"game":"qnim","start":"3","seed":"1","seats":[{},{}]})");
    client.post(party.path + "/moves", R"({"turn":0,"move":"h,cx,cx","chance":["3"]})",
                party.tokens[0]);
    const std::string position = party.position();
    if (!seen.insert(position).second) continue;
    EXPECT_THAT(client.get(party.path + "/record").json.get<std::string>(),
                testing::HasSubstr("seed 0\n"));
    client.restart();
    EXPECT_EQ(party.position(), position);
  }
  EXPECT_THAT(seen, testing::ElementsAre("3", "over"));
}

TEST(Rooms, ADrawingComesBackAsItWas) {
  Client client;
  Party party(client, R"({"game":"sprouts","start":"2","seats":[{},{}]})");
  const Answered drawn = client.post(
      party.path + "/moves", R"({"turn":0,"gesture":"stroke 296 500 400 200 600 200 704 500"})",
      party.tokens[0]);
  EXPECT_EQ(drawn.json["table"]["position"], "2:1(3)2");
  client.restart();
  EXPECT_EQ(client.get(party.path).json, drawn.json);
}

TEST(Rooms, NamesStayTextAndRoomsAreCounted) {
  Client client({.max_rooms = 1});
  const std::string path =
      "/rooms/" + client.post("/rooms", kNoughts).json["id"].get<std::string>();
  const std::string name = "<b>Zoë'); DROP TABLE seats;--";
  EXPECT_EQ(client.post(path + "/seats", json{{"seat", 0}, {"name", name + name}}.dump()).status,
            400);
  EXPECT_EQ(client.post(path + "/seats", json{{"seat", 0}, {"name", name}}.dump()).status, 201);
  client.restart();
  EXPECT_EQ(client.get(path).json["seats"][0]["name"], name);
  EXPECT_EQ(client.post("/rooms", kNoughts).status, 503);
}

TEST(Rooms, AFileThatIsInUseOrNotOursIsRefusedAndKept) {
  Client client;
  const std::string path = client.settings.data + "/rooms.sqlite";
  EXPECT_THROW(server::Service{client.settings}, SystemError);
  EXPECT_EQ(std::filesystem::status(path).permissions() & std::filesystem::perms::others_all,
            std::filesystem::perms::none);
  client.service.reset();
  store::Database(path, {"", 0x50656e52, 3, ""}).run("PRAGMA user_version = 4");
  EXPECT_THAT([&] { client.restart(); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr("version 4")));
  client.folder.write("data/rooms.sqlite", "These are somebody's notes, and no database.");
  EXPECT_THROW(client.restart(), SystemError);
  EXPECT_THAT(read_file(path), testing::StartsWith("These are"));
}

TEST(Rooms, OneIdleForAMonthIsDeleted) {
  Client client({.max_rooms = 1});
  Party party(client, kNoughts);
  client.service.reset();
  store::Database(client.settings.data + "/rooms.sqlite", {"", 0x50656e52, 3, ""})
      .run("UPDATE rooms SET touched = touched - 31 * 86400");
  client.restart();
  EXPECT_EQ(client.post("/rooms", kNoughts).status, 201);
  EXPECT_EQ(client.get(party.path).status, 404);
}

TEST(RoomsThreads, EnginesMoveAndWatchersAreSentTheRoom) {
  struct RecordingWatcher final : server::Watcher {
    void send(std::shared_ptr<const std::string> message) override {
      turn = json::parse(*message)["turn"];
    }
    std::atomic<int> turn = -1;
  };
  Client client;
  Party party(
      client,
      R"({"game":"saaguan","flags":{"seats":"3","board":"mini-hex"},"seats":[{"engine":"random"},{},{"engine":"easy"}]})");
  const auto watcher = std::make_shared<RecordingWatcher>();
  client.service->open(Client::request("GET", party.path + "/live")).connect(watcher);
  json room = client.await(party.path, "/turn", 1);
  const auto add = room["table"]["scene"]["options"]["adds"].begin();
  EXPECT_EQ(party.move(1, 1, '+' + add.key() + "E").status, 200);
  client.await(party.path, "/turn", 4);
  EXPECT_EQ(watcher->turn, 4);
  EXPECT_EQ(party.undo(1, 4).json["table"]["moves"].size(), 1);
}

TEST(RoomsThreads, OfManyRequestsForOneTurnOneIsPlayed) {
  Client client;
  Party party(client, kNoughts);
  std::atomic<int> granted = 0;
  {
    std::vector<std::jthread> senders;
    for (const char* cell : {"a1", "a2", "a3", "b1", "b2", "b3"})
      senders.emplace_back([&, cell] { granted += party.move(0, 0, cell).status == 200 ? 1 : 0; });
  }
  EXPECT_EQ(granted, 1);
  EXPECT_EQ(client.get(party.path).json["turn"], 1);
}

}  // namespace
}  // namespace pencil::test
