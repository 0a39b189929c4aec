// Tests the explorer's jobs, Gomoku's files over the API, and how people share the engine.
#include <gmock/gmock.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "server/job_schedule.hpp"
#include "support/client.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using server::PendingJob;
using testing::HasSubstr;

std::string in_base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Text = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Text(bytes.data()), Text(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

json with_moves(json game, const std::vector<std::string>& moves) {
  for (const std::string& move : moves) game["moves"].push_back({{"move", move}});
  return game;
}

json result_of_job(Client& client, json request, const json& more) {
  request.update(more);
  return client.run_job(request.dump()).at("result");
}

std::string job_error(Client& client, const json& request) {
  const Answered queued = client.post("/jobs", request.dump());
  if (queued.status != 202) return queued.json.at("error");
  return client.await("/jobs/" + queued.json.value("id", ""), "/state", "failed").at("error");
}

server::Response certificate_response(Client& client, json game) {
  game["kind"] = "certify";
  const std::string id = client.run_job(game.dump())["id"];
  return client.service->answer(Client::request("GET", "/jobs/" + id + "/certificate"));
}

TEST(JobSchedule, StartsTheJobOfWhoeverHasTheFewestRunning) {
  std::vector<PendingJob> jobs{{{"school", "ann"}, 1},
                               {{"school", "ann"}},
                               {{"school", "bob"}},
                               {{"school", "cy"}},
                               {{"home", ""}}};
  for (const std::size_t expected : {4, 2, 3, 1}) {
    EXPECT_EQ(server::next_to_start(jobs, 2), expected);
    jobs[expected].seconds_run = 0;
  }
  jobs.push_back({{"school", "ann"}});
  EXPECT_EQ(server::next_to_start(jobs, 2), std::nullopt);
  EXPECT_EQ(server::next_to_start(jobs, 3), 5);
}

TEST(JobSchedule, StopsALongSolveOnlyForSomebodyWhoCouldStart) {
  std::vector<PendingJob> jobs{
      {{"a", "ann"}, 300}, {{"a", "bob"}, 200}, {{"a", "bob"}, 100}, {{"a", "cy"}, 1}};
  EXPECT_EQ(server::solve_to_stop(jobs), std::nullopt);
  jobs.push_back({{"a", "bob"}});
  EXPECT_EQ(server::solve_to_stop(jobs), std::nullopt);
  jobs.push_back({{"a", "dee"}});
  EXPECT_EQ(server::solve_to_stop(jobs), 1);
  jobs[1].is_stopping = true;
  EXPECT_EQ(server::solve_to_stop(jobs), std::nullopt);
  jobs[1] = {{"a", "eve"}, 2};  // Two long solves may go on, however many wait.
  EXPECT_EQ(server::solve_to_stop(jobs), std::nullopt);
}

std::string start_long_solve(Client& client, const std::string& name) {
  json request{{"game", "mnk"}, {"start", "8,8,5"}, {"kind", "analyze"}, {"seconds", 600}};
  request["client"] = name;
  return "/jobs/" + client.post("/jobs", request.dump()).json.value("id", "");
}

TEST(JobsThreads, OnePersonsSolvesStopNobodyElse) {
  Client client;
  std::vector<std::string> own(8);
  for (std::string& job : own) job = start_long_solve(client, "ann");
  client.await(own[1], "/state", "running");
  EXPECT_EQ(result_of_job(client, {{"game", "tactics"}, {"start", "2x2"}},
                          {{"kind", "analyze"}, {"client", "bob"}})["outcome"],
            "loss");
  EXPECT_EQ(client.get(own[0]).json["state"], "running");
  EXPECT_EQ(client.get(own[2]).json["state"], "queued");
  client.send(Client::request("DELETE", own[0]));
  client.await(own[2], "/state", "running");
}

TEST(JobsThreads, TheOldestSolveYieldsWhenEverySlotIsTaken) {
  Client client;
  std::vector<std::string> jobs;
  for (const char* name : {"ann", "bob", "cy", "dee"})
    client.await(jobs.emplace_back(start_long_solve(client, name)), "/state", "running");
  EXPECT_EQ(result_of_job(client, {{"game", "mnk"}, {"start", "3,3,3"}},
                          {{"kind", "analyze"}, {"client", "eve"}})["outcome"],
            "draw");
  const json oldest = client.await(jobs[0], "/state", "done");
  EXPECT_EQ(oldest.at("yielded"), true);
  EXPECT_EQ(oldest.at("result").at("limit"), "cancelled");
  for (std::size_t at = 1; at < jobs.size(); ++at)
    EXPECT_EQ(client.get(jobs[at]).json["state"], "running");
}

TEST(JobsThreads, AnAnalysisGivesLinesThatCanBePlayed) {
  Client client;
  for (const json& game : {json{{"game", "mnk"}, {"start", "3,3,3:b2a2"}},
                           json{{"game", "sprouts"}, {"start", "3"}, {"notation", 2}}}) {
    const json moves = result_of_job(client, game, {{"kind", "analyze"}, {"lines", 1}}).at("moves");
    const auto has_line = [](const json& move) { return move.contains("line"); };
    ASSERT_EQ(std::ranges::count_if(moves, has_line), 1);
    const json& best = *std::ranges::find_if(moves, has_line);
    EXPECT_EQ(best["outcome"], "win");
    EXPECT_EQ(best["line"][0], best["move"]);
    EXPECT_EQ(client.post("/tables", with_moves(game, best["line"]).dump()).status, 200);
    EXPECT_EQ(std::ranges::count_if(result_of_job(client, game, {{"kind", "analyze"}}).at("moves"),
                                    has_line),
              0);
  }
}

TEST(JobsThreads, AReviewIsThatOfTheCommandLine) {
  Client client;
  const json game = with_moves({{"game", "mnk"}, {"start", "3,3,3"}}, {"b2", "a2", "c2", "a1"});
  json review = result_of_job(client, game, {{"kind", "review"}});
  EXPECT_THAT(review["svg"].get<std::string>(), HasSubstr("expected score"));
  const std::string record = client.post("/records/write", game.dump()).json["text"];
  const json expected = pencil_json({"analyze", "--record", client.folder.write("game", record)});
  EXPECT_EQ(review["lost_wins"], expected["lost_wins"]);
  for (std::size_t at = 0; at < 4; ++at) {
    EXPECT_EQ(review["moves"][at]["mistake"], at == 1 || at == 2);
    EXPECT_EQ(review["moves"][at]["score"], expected["moves"][at]["score"]);
  }
  EXPECT_THAT(job_error(client, {{"game", "qnim"}, {"kind", "review"}}), HasSubstr("no moves"));
}

TEST(JobsThreads, ACertificateIsNamedCheckedAndPlayed) {
  Client client;
  for (json game : {json{{"game", "mnk"}, {"start", "3,4,3"}},
                    json{{"game", "tactics"}, {"start", "2x3"}, {"flags", {{"normal", ""}}}},
                    json{{"game", "sprouts"}, {"start", "3"}, {"notation", 2}}}) {
    const server::Response file = certificate_response(client, game);
    EXPECT_THAT(file.headers,
                testing::Contains(testing::Pair("Content-Disposition",
                                                HasSubstr(game.value("game", "") + ".proof"))));
    game["certificate"] = in_base64(file.body);
    const json checked =
        result_of_job(client, {{"certificate", game["certificate"]}}, {{"kind", "check"}});
    ASSERT_EQ(checked["outcome"], "win") << checked;
    const json claimed{
        {"game", checked["game"]}, {"start", checked["position"]}, {"flags", checked["flags"]}};
    EXPECT_EQ(client.post("/tables", claimed.dump()).json["rules"], checked["rules"]);

    EXPECT_EQ(result_of_job(client, game, {{"kind", "certified-move"}})["certified"], true);
    json table;
    while (!(table = client.post("/tables", game.dump()).json)["over"]) {
      const json asked = table["mover"] == 0 ? json{{"kind", "certified-move"}}
                                             : json{{"kind", "move"}, {"player", "random"}};
      game["moves"].push_back({{"move", result_of_job(client, game, asked).at("move")}});
    }
    EXPECT_EQ(table["winner"], 0) << table;
  }
}

TEST(JobsThreads, ABadCertificateIsRefusedWithItsCause) {
  Client client;
  const std::string bytes =
      certificate_response(client, {{"game", "mnk"}, {"start", "3,4,3"}}).body;
  const auto fault = [&](const std::string& file) -> std::string {
    return result_of_job(client, {{"certificate", in_base64(file)}}, {{"kind", "check"}})
        .at("error");
  };
  for (const char* text : {"", "a", "ab", "abc"})
    EXPECT_THAT(fault(text), HasSubstr("no certificate"));
  EXPECT_THAT(fault(bytes.substr(0, bytes.size() - 9)), HasSubstr("cut short"));
  for (const json& field : {json("abc"), json("ab!?"), json("\u00e9\u00e9"), json(7), json()})
    EXPECT_THAT(job_error(client, {{"kind", "check"}, {"certificate", field}}),
                HasSubstr("base64"));

  json request{{"game", "mnk"}, {"start", "3,4,3"}, {"kind", "certified-move"}};
  request["certificate"] = in_base64("nonsense");
  EXPECT_THAT(job_error(client, request), HasSubstr("invalid"));
  request["certificate"] = in_base64(bytes);
  EXPECT_EQ(result_of_job(client, request, {{"start", "3,3,3"}})["certified"], false);
  request["flags"] = {{"weak", ""}};
  EXPECT_THAT(job_error(client, request), HasSubstr("other rules"));
}

TEST(JobsThreads, TheEngineOpensAndAnswersSwap2) {
  Client client;
  const json empty{{"game", "mnk"}, {"start", "15,15,5"}, {"flags", {{"renju", ""}}}};
  const auto state = [&](const json& game) {
    return client.post("/tables/features", game.dump()).json.at("swap2");
  };
  const json opened =
      with_moves(empty, result_of_job(client, empty, {{"kind", "swap2"}})["stones"]);
  EXPECT_EQ(opened["moves"].size(), 3);
  EXPECT_EQ(state(opened)["is_choice"], true);
  EXPECT_LE(result_of_job(client, opened, {{"kind", "swap2"}})["stones"].size(), 1);

  json two = with_moves(empty, {"h8", "h9"});
  EXPECT_EQ(state(two)["is_choice"], false);
  EXPECT_EQ(state(with_moves(two, {"a1", "a3", "a5", "a7"})), nullptr);
  EXPECT_EQ(state({{"game", "mnk"}, {"start", "3,3,3"}}), nullptr);
  two["kind"] = "swap2";
  EXPECT_THAT(job_error(client, two), HasSubstr("0, 3 or 5"));
  EXPECT_THAT(job_error(client, {{"game", "qnim"}, {"kind", "swap2"}}), HasSubstr("empty board"));
}

TEST(Jobs, GomokusFilesAreWrittenAndReadBack) {
  Client client;
  json game = with_moves({{"game", "mnk"}, {"start", "15,15,5"}, {"flags", {{"renju", ""}}}},
                         {"h8", "i9", "a1"});
  const auto formats = [&](const json& asked) {
    return client.post("/tables/features", asked.dump()).json.at("record_formats");
  };
  EXPECT_EQ(formats(game), json({"txt", "sgf", "psq"}));
  for (const char* format : {"txt", "sgf", "psq"}) {
    game["format"] = format;
    json read =
        client.post("/records/read", client.post("/records/write", game.dump()).json.dump()).json;
    EXPECT_EQ(read["moves"], game["moves"]) << format;
    EXPECT_EQ(read["flags"], game["flags"]) << format;
  }
  const json other{{"game", "mnk"}, {"start", "3,3,3"}, {"format", "sgf"}};
  EXPECT_EQ(formats(other), json({"txt"}));
  EXPECT_THAT(client.post("/records/write", other.dump()).json.value("error", ""),
              HasSubstr("five in a row"));
}

}  // namespace
}  // namespace pencil::test
