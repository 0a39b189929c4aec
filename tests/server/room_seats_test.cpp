// Tests that requests for rooms and seats are safe to repeat, and that a seat can be left, moved,
// freed and transferred.
#include <gmock/gmock.h>

#include <thread>

#include "support/party.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string token_of(char digit) {
  std::string token(48, digit);
  return token;
}

// A room of noughts and crosses that the token of digit `a` has made. No seat is taken.
class RoomSeats : public testing::Test {
 protected:
  Answered create(char maker, const std::string& start = "3,3,3") {
    json setup = json::parse(kNoughts);
    setup.update({{"token", token_of(maker)}, {"start", start}});
    return client.post("/rooms", setup.dump());
  }
  Answered take(char who, int seat, const json& more = json::object()) {
    json body{{"seat", seat}, {"token", token_of(who)}};
    body.update(more);
    return client.post(path + "/seats", body.dump());
  }
  Answered post(char who, const std::string& route, const json& body) {
    return client.post(path + route, body.dump(), token_of(who));
  }
  Answered transfer(const json& code, char to) {
    return client.post(path + "/seats/transfer",
                       json{{"code", code}, {"token", token_of(to)}}.dump());
  }
  json access(char who) { return access_of(client, path, token_of(who)); }
  json room() { return client.get(path).json; }

  Client client;
  std::string path = "/rooms/" + create('a').json["id"].get<std::string>();
};

TEST_F(RoomSeats, OneTokenMakesOneRoom) {
  client.settings.max_rooms = 1;
  client.restart();
  EXPECT_EQ(create('a').json["id"], room()["id"]);
  EXPECT_EQ(create('a', "4,4,3").status, 409);
  EXPECT_EQ(create('b').status, 503);
  EXPECT_THAT(create('G').json["error"].get<std::string>(), HasSubstr("48 random hexadecimal"));
}

TEST_F(RoomSeats, ThreadsThatRepeatARequestMakeOneRoom) {
  std::vector<json> ids(6);
  {
    std::vector<std::jthread> senders;
    senders.reserve(ids.size());
    for (json& id : ids) senders.emplace_back([this, &id] { id = create('b').json["id"]; });
  }
  EXPECT_TRUE(ids[0].is_string());
  EXPECT_THAT(ids, testing::Each(ids[0]));
}

TEST_F(RoomSeats, TakingASeatIsSafeToRepeatAndATokenHoldsOnlyOne) {
  const json first = take('b', 1).json;
  client.restart();
  EXPECT_EQ(take('b', 1).json, first);
  EXPECT_EQ(access('b')["seat"], 1);
  EXPECT_EQ(take('b', 0).status, 409);
  EXPECT_EQ(take('c', 1).status, 409);
  EXPECT_EQ(take('c', 2).status, 400);
  EXPECT_EQ(take('c', 0, {{"token", "short"}}).status, 400);
  EXPECT_EQ(room()["seats"][0]["free"], true);
  EXPECT_EQ(access('c'), json::parse(R"({"seat":null,"maker":false})"));
}

TEST_F(RoomSeats, APlayerMovesToAFreeSeatAndLeavesIt) {
  take('b', 1, {{"name", "Bea"}});
  for (int copy = 0; copy < 2; ++copy)
    EXPECT_EQ(take('b', 0, {{"name", "Bea"}, {"from", 1}}).status, 201);
  EXPECT_EQ(room()["seats"], json::parse(R"([{"engine":null,"name":"Bea","free":false},
                                             {"engine":null,"name":"","free":true}])"));
  EXPECT_EQ(post('b', "/seats/leave", {{"seat", 0}}).json["seats"][0]["free"], true);
  client.restart();
  EXPECT_EQ(post('b', "/moves", {{"turn", 0}, {"move", "b2"}}).status, 401);
  take('c', 0);
  EXPECT_EQ(post('b', "/seats/leave", {{"seat", 0}}).status, 200);
  EXPECT_EQ(access('c')["seat"], 0);
}

TEST_F(RoomSeats, OnlyTheMakerFreesASeatAndNeverANewcomers) {
  take('b', 0);
  take('c', 1);
  client.restart();
  const json request{{"seat", 0}, {"seating", room()["seating"]}};
  EXPECT_EQ(post('c', "/seats/free", request).status, 403);
  for (int copy = 0; copy < 2; ++copy)
    EXPECT_EQ(post('a', "/seats/free", request).json["seats"][0]["free"], true);
  EXPECT_EQ(access('b')["seat"], nullptr);
  take('d', 0);
  EXPECT_EQ(post('a', "/seats/free", request).status, 409);
  EXPECT_EQ(access('d')["seat"], 0);
}

TEST_F(RoomSeats, ARoomMadeWithoutATokenHasNoMaker) {
  Party party(client, kNoughts);
  EXPECT_EQ(client.post(party.path + "/seats/free", R"({"seat":0,"seating":2})").status, 403);
  path = party.path;
  EXPECT_EQ(transfer("", 'b').status, 403);
}

TEST_F(RoomSeats, ATransferMovesTheSeatAndTheMakersRightsOnce) {
  take('a', 0, {{"name", "Ada"}});
  take('b', 1);
  const json code = access('a')["transfer_code"];
  EXPECT_THAT(room().dump(), testing::Not(HasSubstr(code.get<std::string>())));
  EXPECT_EQ(transfer(code, 'a').status, 200);
  EXPECT_EQ(transfer(code, 'b').status, 409);
  for (int copy = 0; copy < 2; ++copy) EXPECT_EQ(transfer(code, 'c').status, 200);
  EXPECT_EQ(transfer(code, 'b').status, 403);
  client.restart();
  EXPECT_EQ(transfer(code, 'd').status, 403);
  EXPECT_EQ(access('a'), json::parse(R"({"seat":null,"maker":false})"));
  EXPECT_EQ(access('c')["maker"], true);
  EXPECT_EQ(post('c', "/moves", {{"turn", 0}, {"move", "b2"}}).json["seats"][0]["name"], "Ada");
}

TEST_F(RoomSeats, AMakerWithoutASeatCanChangeBrowser) {
  EXPECT_EQ(transfer(access('a')["transfer_code"], 'b').status, 200);
  EXPECT_EQ(access('a')["maker"], false);
  EXPECT_EQ(access('b')["maker"], true);
}

TEST_F(RoomSeats, ARecordNamesThePlayersAndTheCommandLineKeepsThem) {
  take('a', 0, {{"name", "Zoë @ home"}});
  take('b', 1, {{"name", "hard"}});
  int turn = 0;
  for (const char* cell : {"a1", "b1", "a2", "b2", "a3"}) {
    post(turn % 2 == 0 ? 'a' : 'b', "/moves", {{"turn", turn}, {"move", cell}});
    ++turn;
  }
  post('b', "/seats/leave", {{"seat", 1}});
  EXPECT_EQ(take('c', 1, {{"name", "a watcher"}}).status, 201);
  const std::string players = "player human:Zoë @ home\nplayer human:hard\n";
  const std::string record = client.get(path + "/record").json;
  EXPECT_THAT(record, HasSubstr(players));
  const std::string saved = client.folder.path() / "saved.txt";
  const auto run =
      run_pencil({"play", "--load", client.folder.write("game.txt", record), "--save", saved});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read_file(saved), HasSubstr(players));
}

void open_sample(Client& client, const std::string& name) {
  client.service.reset();
  client.folder.write("data/rooms.sqlite", read_file(PENCIL_SOURCE_DIR "/tests/data/" + name));
  client.restart();
}

TEST_F(RoomSeats, AFileOfVersionTwoOpensWholeAndItsSeatsCanBeTransferred) {
  open_sample(client, "rooms-v2.sqlite");
  client.restart();
  path = "/rooms/2aba3556159d6140c5c9";
  EXPECT_EQ(room()["turn"], 4);
  EXPECT_EQ(room()["hints"], true);
  EXPECT_EQ(room()["seats"][1]["name"], "Zoë");
  EXPECT_EQ(room()["table"]["position"], "4");
  EXPECT_EQ(room()["table"]["last"]["measured"], "01000");
  const json old = access_of(client, path, "588d81ea74de8630ad787a36630a805c804b578b35484304");
  EXPECT_EQ(old["seat"], 0);
  EXPECT_EQ(transfer(old["transfer_code"], 'b').status, 200);
  EXPECT_EQ(post('b', "/moves", {{"turn", 4}, {"move", "x"}}).status, 200);
}

TEST_F(RoomSeats, AFileOfVersionThreeOpensWhole) {
  open_sample(client, "rooms-v3.sqlite");
  path = "/rooms/2bce27f949263fb88b3a";
  EXPECT_EQ(room()["seating"], 2);
  EXPECT_EQ(room()["table"]["position"], "over");
  EXPECT_EQ(room()["table"]["last"]["measured"], "11111");
  EXPECT_EQ(access('a')["maker"], true);
  EXPECT_EQ(transfer("94401f57299b686b2c11f083c6c9ac974758209d3a9757fc", 'c').status, 200);
  EXPECT_EQ(access('c')["seat"], 1);
}

}  // namespace
}  // namespace pencil::test
