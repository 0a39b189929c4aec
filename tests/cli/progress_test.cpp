// The progress of a solve, in words and as JSON lines.
#include <gmock/gmock.h>

#include "core/share_done.hpp"
#include "pencil/catalog.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

TEST(SolveProgress, TheShareDoneCountsOnlyPositionsWhoseMovesMustAllBeRefuted) {
  const std::vector<LineStep> line{{1, 3}, {5, 5}, {1, 1}};
  EXPECT_DOUBLE_EQ(share_of_line(line, true), 0.25 + 0.25 * 0.5);
  EXPECT_DOUBLE_EQ(share_of_line(line, false), 0.5);
  EXPECT_DOUBLE_EQ(share_of_line({}, true), 0);
}

// Each search is out of reach, and is stopped once it has described itself.
TEST(SolveProgress, ThreadsOfEverySearchSayWhereTheyStand) {
  for (const auto& [name, start, question, has_numbers] :
       {std::tuple("sprouts", "63", "whether the nimber is 0", true),
        std::tuple("mnk", "5^3", "forces a line", true),
        std::tuple("mnk", "15,15,5", "whether X forces a line", false),
        std::tuple("mnk", "inf,inf,5", "distant replies: whether X", false),
        std::tuple("cram", "9x11", "whether a move leaves the nimber", false)}) {
    SCOPED_TRACE(start);
    const auto game = make_game(name);
    Cancellation cancellation;
    SearchStatus status;
    const auto watch = [&, &text = question](const Progress& progress) {
      if (progress.status.question.find(text) == std::string::npos ||
          progress.status.line.size() < 2)
        return;
      status = progress.status;
      cancellation.request();
    };
    game->solver({2, std::size_t{256} << 20U}, std::string_view(name) == "cram" ? "search" : "")
        ->solve(game->parse(start), {.limits = {600, &cancellation, watch}});
    ASSERT_GE(status.line.size(), 2U);
    EXPECT_GT(status.line[0].open, 0U);
    EXPECT_NE(status.line[0].move, "");
    EXPECT_THAT(status.share_done,
                testing::Optional(testing::AllOf(testing::Ge(0), testing::Lt(1))));
    if (has_numbers) {
      EXPECT_GT(status.proof_number, 0);
    }
  }
}

TEST(SolveProgress, HeavyWatchingASearchDoesNotChangeIt) {
  for (const auto& [name, start] :
       {std::pair("sprouts", "21"), std::pair("mnk", "10,5,5"), std::pair("cram", "4x11")}) {
    const auto game = make_game(name);
    const auto nodes = [&, &text = start](const Limits& limits) {
      return game->solver({1, std::size_t{256} << 20U})
          ->solve(game->parse(text), {.nimber = game->has_nimbers(), .limits = limits})
          .nodes;
    };
    EXPECT_EQ(nodes({.on_progress = [](const Progress&) {}}), nodes({})) << start;
  }
}

TEST(SolveProgress, AResumedRunCountsOnInTheSameFile) {
  const ScratchFolder folder;
  const std::string log = folder.path() / "progress.jsonl";
  const std::vector<std::string> command{
      "solve",      "sprouts", "63",     "--db", folder.path() / "r.db",
      "--progress", log,       "--time", "1.5",  "--json"};
  const auto first = run_pencil(command);
  EXPECT_THAT(first.err, HasSubstr("nodes"));
  const std::size_t lines = split(read_file(log), '\n').size();
  const auto second = run_pencil(command);
  EXPECT_THAT(second.err, HasSubstr("The store has "));
  const auto record = nlohmann::json::parse(split(read_file(log), '\n').at(lines));
  EXPECT_EQ(record.at("position"), "0*63");
  EXPECT_EQ(record.at("resumed").at("nodes"), first.json().at(0).at("nodes"));
  EXPECT_GE(record.at("nodes"), first.json().at(0).at("nodes"));
  EXPECT_GT(record.at("seconds"), 1.5);
}

TEST(SolveProgress, ItsFileMayNotBeAnotherOfTheCommandsFiles) {
  const ScratchFolder folder;
  const std::string file = folder.path() / "file";
  for (const char* flag : {"--proof", "--db"}) {
    const auto run = run_pencil({"solve", "sprouts", "3", flag, file, "--progress", file});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("--progress would damage"));
  }
  EXPECT_EQ(run_pencil({"solve", "sprouts", "3", "--progress", folder.path() / "no/file"}).status,
            4);
}

}  // namespace
}  // namespace pencil::test
