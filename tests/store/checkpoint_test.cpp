// A search that goes on from a checkpoint repeats little work, and damage never changes an answer.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "core/store/checkpoint_file.hpp"
#include "games/mnk/game.hpp"
#include "games/mnk/guided/zone_proof_table.hpp"
#include "games/sprouts/game.hpp"
#include "games/sprouts/misere_game.hpp"
#include "games/tactics/solver.hpp"
#include "pencil/detail/solver_adapter.hpp"
#include "pencil/random.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kCheckpointMemory = std::size_t{256} << 20U;

class Resuming : public testing::Test {
 protected:
  // Solves in one run, and then in runs of a tenth of those nodes, each with a new game and solver.
  // The runs from the eighth on have `late_memory`.
  template <class MakeGame>
  void expect_cheap_stops(MakeGame make_game, const std::string& text,
                          std::string_view algorithm = "dfpn",
                          std::size_t late_memory = kCheckpointMemory) {
    SCOPED_TRACE(text);
    using Solver = detail::SolverFor<decltype(make_game())>;
    Resources resources{1, kCheckpointMemory};
    const auto run = [&](bool resumes, std::uint64_t allowed, std::uint64_t& nodes) {
      const auto game = make_game();
      Solver solver(game, resources, algorithm);
      if (resumes) {
        detail::CheckpointReader reader(path, text);
        solver.restore_checkpoint(reader);
      }
      detail::LimitMonitor monitor;
      Outcome outcome = Outcome::unknown;
      try {
        const detail::LimitMonitor::Allowance allowance(monitor, allowed);
        outcome = solver.solve(game.parse(text), monitor).verdict.outcome;
      } catch (const detail::LimitMonitor::Allowance::Spent&) {
        DraftFile file(path);
        detail::CheckpointWriter writer(file, text);
        solver.save_checkpoint(writer);
        writer.finish();
        file.commit();
      }
      nodes += monitor.nodes();
      return outcome;
    };
    std::uint64_t whole = 0;
    const Outcome expected = run(false, 1U << 30U, whole);
    std::uint64_t cut = 0;
    Outcome outcome = run(false, whole / 10, cut);
    EXPECT_EQ(outcome, Outcome::unknown);
    const std::uint64_t most = (late_memory < kCheckpointMemory ? 50 : 2) * whole;
    for (int runs = 1; outcome == Outcome::unknown && cut < most; ++runs) {
      if (runs == 7) resources.memory = late_memory;
      outcome = run(true, resources.memory < kCheckpointMemory ? most : whole / 10, cut);
    }
    EXPECT_EQ(outcome, expected);
    EXPECT_LT(cut, most);
  }

  // Runs the command with ever longer time limits, and returns the answer.
  nlohmann::json solve_in_pieces(std::vector<std::string> command) {
    command.insert(command.end(), {"--db", path, "--json", "--time", ""});
    std::uint64_t nodes = 0;
    for (double seconds = 0.002;; seconds *= 1.5) {
      command.back() = std::to_string(seconds);
      const auto run = run_pencil(command);
      nlohmann::json result = run.json().at(0);
      EXPECT_EQ(result.value("/resumed/nodes"_json_pointer, 0U), nodes);
      EXPECT_FALSE(result.contains("warnings")) << result;
      nodes += result.at("nodes").get<std::uint64_t>();
      if (run.status != 3) return result;
    }
  }

  [[nodiscard]] std::vector<std::string> checkpoint_files() const {
    std::vector<std::string> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(path + "-checkpoints", ignored))
      files.push_back(entry.path());
    return files;
  }

  // Stops a solve, after longer each time, until it has left a checkpoint.
  std::string leave_checkpoint(const std::string& game, const std::string& position) {
    for (double seconds = 0.02; checkpoint_files().empty(); seconds *= 1.5) {
      const auto run =
          run_pencil({"solve", game, position, "--db", path, "--time", std::to_string(seconds)});
      if (run.status != 3) throw std::runtime_error("the solve was not stopped: " + run.err);
    }
    return checkpoint_files().at(0);
  }

  ScratchFolder folder;
  std::string path = folder.path() / "results.db";
  std::string proof = folder.path() / "proof";
};

constexpr auto kMakeSprouts = [] { return sprouts::Sprouts(); };
constexpr auto kMakeMnk = [] { return mnk::Mnk(mnk::Ruleset{}); };

auto cram_maker(bool misere) {
  return [=] { return tactics::Tactics({.shortest = 2, .longest = 2, .misere = misere}); };
}

TEST_F(Resuming, HeavyTenStopsCostFewNodesInEverySearch) {
  expect_cheap_stops(kMakeSprouts, "21");
  expect_cheap_stops([] { return sprouts::WithMiserePlay<sprouts::Sprouts>(); }, "11");
  for (const char* board : {"7,4,4", "10,5,5", "15,15,5:h8a1"}) expect_cheap_stops(kMakeMnk, board);
  expect_cheap_stops(cram_maker(false), "5x9", "bitboard");
  expect_cheap_stops(cram_maker(true), "6x7", "bitboard");
}

TEST_F(Resuming, HeavyARunWithLessMemoryTakesWhatFits) {
  expect_cheap_stops(kMakeSprouts, "21", "dfpn", std::size_t{32} << 20U);
  expect_cheap_stops(kMakeMnk, "7,4,4", "dfpn", std::size_t{2} << 20U);
  expect_cheap_stops(cram_maker(false), "5x9", "bitboard", std::size_t{8} << 20U);
}

TEST_F(Resuming, ASmallTableOfWinsKeepsTheOldest) {
  using Table = mnk::ZoneProofTable<mnk::kMediumWords>;
  Table large(Table::bytes_for(100, 100), 225, nullptr);
  ASSERT_TRUE(large.reserve(90));
  for (std::uint32_t id = 1; id <= 90; ++id) {
    Table::Entry entry{};
    entry.move = static_cast<std::int16_t>(id);
    large.add(entry, std::array{mnk::ProofEdge{id - 1}});
  }
  DraftFile file(path);
  detail::CheckpointWriter writer(file, "wins");
  large.save(writer);
  writer.number(77);
  writer.finish();
  file.commit();
  Table small(Table::bytes_for(40, 40), 225, nullptr);
  detail::CheckpointReader reader(path, "wins");
  EXPECT_FALSE(small.restore(reader));
  EXPECT_EQ(reader.number(), 77U);
  ASSERT_TRUE(small.has(20));
  EXPECT_FALSE(small.has(21));
  EXPECT_EQ(small[20].move, 20);
  EXPECT_EQ(small[20].edges()[0].proof, 19U);
}

TEST_F(Resuming, HeavyResumedRunsCountOnAndWriteWholeCertificates) {
  for (const auto& [outcome, start] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"win", {"sprouts", "21"}},
           {"win", {"sprouts", "10", "--misere"}},
           {"draw", {"mnk", "7,4,4"}},
           {"draw", {"mnk", "10,5,5", "--algorithm", "learning"}},
           {"draw", {"mnk", "7,inf,7"}},
           {"win", {"mnk", "15,15,5:h8a1"}},
           {"win", {"mnk", "inf,inf,4"}},
           {"loss", {"cram", "6x7", "--misere"}},
           {"win", {"cram", "5x8", "--nimber"}}}) {
    SCOPED_TRACE(start[1]);
    std::vector<std::string> command{"solve", "--proof", proof};
    command.insert(command.begin() + 1, start.begin(), start.end());
    EXPECT_EQ(solve_in_pieces(command).at("outcome"), outcome);
    EXPECT_EQ(pencil_json({"check", proof}).at("outcome"), outcome);
    EXPECT_FALSE(std::filesystem::exists(path + "-checkpoints"));
  }
}

TEST_F(Resuming, TheSamplesOfVersionOneGoOnToValidCertificates) {
  std::filesystem::copy(PENCIL_SOURCE_DIR "/tests/data/checkpoints-v1", path + "-checkpoints");
  for (const auto& [outcome, start] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"win", {"sprouts", "11"}},
           {"draw", {"mnk", "6,4,4"}},
           {"draw", {"mnk", "7,7,5"}},
           {"win", {"mnk", "15,15,5:h8i9i7h6"}},
           {"win", {"cram", "5x7", "--algorithm", "bitboard"}}}) {
    std::vector<std::string> command{"solve", "--proof", proof, "--db", path};
    command.insert(command.begin() + 1, start.begin(), start.end());
    EXPECT_GT(pencil_json(command).value("/resumed/nodes"_json_pointer, 0), 0) << start[1];
    EXPECT_EQ(pencil_json({"check", proof}).at("outcome"), outcome);
  }
}

TEST_F(Resuming, ThreadsPauseForCheckpointsAndGoOn) {
  for (const auto& [name, start, outcome] :
       {std::tuple("sprouts", "11", Outcome::win), std::tuple("mnk", "6,4,4", Outcome::draw),
        std::tuple("mnk", "7,7,5", Outcome::draw), std::tuple("cram", "5x7", Outcome::win)}) {
    const auto game = make_game(name);
    const auto solver = game->solver({3, kCheckpointMemory, 0, open_store(path)});
    const Proved proved = prove(*solver, game->parse(start), {.checkpoint_seconds = 1e-6});
    EXPECT_EQ(proved.result.outcome, outcome) << start;
    expect_valid(proved);
    EXPECT_THAT(checkpoint_files(), testing::IsEmpty());
  }
}

TEST_F(Resuming, AKilledRunLeavesItsLastOne) {
  const std::vector<std::string> command{"solve", "sprouts", "63", "--db", path, "--json"};
  std::vector<std::string> killed = command;
  killed.insert(killed.end(), {"--checkpoint", "0.1"});
  run_pencil(killed, {.meanwhile = [&](pid_t child) {
               while (std::ranges::all_of(checkpoint_files(),
                                          [](const auto& file) { return file.ends_with(".part"); }))
                 std::this_thread::sleep_for(std::chrono::milliseconds(20));
               kill(child, SIGKILL);
             }});
  std::vector<std::string> resumed = command;
  resumed.insert(resumed.end(), {"--time", "1.3"});
  const auto run = run_pencil(resumed);
  EXPECT_GT(run.json().at(0).at("resumed").at("nodes"), 0);
  EXPECT_THAT(run.err, HasSubstr("and a checkpoint after"));
}

TEST_F(Resuming, ADamagedOneIsReportedAndCostsOnlyTime) {
  const std::string file = leave_checkpoint("mnk", "8,4,4");
  const std::string sound = read_file(file);
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    std::string bytes = sound;
    // The first three are in the heading, the version and the first block's length.
    const std::size_t at = trial < 3 ? std::array{0, 18, 27}[trial] : random.below(bytes.size());
    trial % 4 == 3 ? bytes.resize(at) : void(bytes[at] ^= 1 << random.below(8));
    std::filesystem::create_directory(path + "-checkpoints");
    write_file(file, bytes);
    const auto run =
        run_pencil({"solve", "mnk", "8,4,4", "--db", path, "--time", "0.01", "--json"});
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.err, HasSubstr(file + " is not used, because it " +
                                   (trial == 1 ? "has another version" : "is")));
    EXPECT_FALSE(run.json().at(0).contains("resumed"));
  }
}

TEST_F(Resuming, OneForAnotherSearchIsNotTaken) {
  const std::string other = read_file(leave_checkpoint("sprouts", "63"));
  std::filesystem::remove_all(path + "-checkpoints");
  write_file(leave_checkpoint("sprouts", "66"), other);
  const auto run = run_pencil({"solve", "sprouts", "66", "--db", path, "--time", "0.01"});
  EXPECT_THAT(run.err, HasSubstr("is not used"));
}

TEST_F(Resuming, AFailureToWriteIsAWarning) {
  folder.write("results.db-checkpoints", "a file in the way");
  const auto run = run_pencil({"solve", "sprouts", "63", "--db", path, "--time", "0.5"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("a checkpoint was not saved"));
  EXPECT_EQ(read_file(path + "-checkpoints"), "a file in the way");
}

TEST_F(Resuming, ACommandKeepsOneAndTheFlagTurnsThemOff) {
  run_pencil({"table", "sprouts", "63-66", "--db", path, "--time", "0.2", "--checkpoint", "off"});
  EXPECT_THAT(checkpoint_files(), testing::IsEmpty());
  run_pencil({"table", "sprouts", "63-66", "--db", path, "--time", "0.3"});
  EXPECT_THAT(checkpoint_files(), testing::SizeIs(1));
  EXPECT_THAT(run_pencil({"solve", "sprouts", "3", "--checkpoint", "1m"}).err, HasSubstr("--db"));
}

TEST_F(Resuming, NoneHoldsWhatDependsOnAnImportedValue) {
  pencil_json({"db", "import", path, folder.write("false.spr", "0*2 1\n")});
  const auto run = run_pencil({"solve", "sprouts", "0*63+0*2", "--db", path, "--time", "0.5"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(checkpoint_files(), testing::IsEmpty());
}

TEST_F(Resuming, HeavyWithoutOneCramGoesOnFromItsStoredFacts) {
  const auto game = make_game("cram");
  const auto nodes = [&] {
    const auto store = open_store(path);
    // An explanation is not in the store, so the solver is asked again.
    const Result result = game->solver({1, kCheckpointMemory, 0, store}, "bitboard")
                              ->solve(game->parse("5x9"), {.explain = true});
    EXPECT_EQ(result.outcome, Outcome::win);
    return result.nodes;
  };
  const std::uint64_t first = nodes();
  EXPECT_LT(nodes(), first / 2);
  EXPECT_GT(pencil_json({"db", "export", path, folder.path() / "all.csv"}).at("left_out"), 0);
}

}  // namespace
}  // namespace pencil::test
