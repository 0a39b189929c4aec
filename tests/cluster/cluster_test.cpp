// Tests the coordinator and workers with threads as ranks, and then the program under mpirun.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include "cluster/coordinator.hpp"
#include "cluster/worker.hpp"
#include "mailboxes.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kRankMemory = std::size_t{128} << 20U;

// Each worker has a game of its own, as a process would.
struct ThreadCluster {
  ThreadCluster(const std::string& name, const RuleChoices& rules, int size,
                const Resources& each = {1, kRankMemory})
      : game(make_game(name, rules)),
        mailboxes(size),
        end(mailboxes, 0),
        coordinator(end, kRankMemory) {
    for (int rank = 1; rank < size; ++rank) {
      workers.emplace_back([=, this] {
        Mailboxes::Endpoint own(mailboxes, rank);
        cluster::run_worker(own, each, [&](const Resources& resources) {
          if (resources.seed == kBadSeed) throw SystemError("it has no disk");
          return make_game(name, rules)->solver(resources);
        });
      });
    }
    solver = game->solver({1, kRankMemory, 0, nullptr, &coordinator});
  }

  static constexpr std::uint64_t kBadSeed = 13;

  std::unique_ptr<AnyGame> game;
  Mailboxes mailboxes;
  Mailboxes::Endpoint end;
  std::vector<std::jthread> workers;
  cluster::Coordinator coordinator;
  std::unique_ptr<AnySolver> solver;
};

void expect_shared_proof(ThreadCluster& ranks, const std::string& text, Outcome outcome) {
  SCOPED_TRACE(text);
  const std::uint64_t jobs = ranks.coordinator.load().jobs;
  const Proved proved = prove(*ranks.solver, ranks.game->parse(text));
  EXPECT_EQ(proved.result.outcome, outcome);
  EXPECT_GT(ranks.coordinator.load().jobs, jobs);
  expect_valid(proved);
}

TEST(Cluster, ThreadsAsRanksProveSprouts) {
  ThreadCluster ranks("sprouts", {}, 4, {2, kRankMemory});
  expect_shared_proof(ranks, "12", Outcome::loss);
}

TEST(Cluster, HeavyEachSearchAgreesWithPublishedValuesOnAnyNumberOfRanks) {
  for (const int size : {2, 3, 9}) {
    ThreadCluster normal("sprouts", {}, size, {1, std::size_t{16} << 20U});
    for (const Row& row : read_table("sprouts-hard.tsv")) {
      const AnyPosition position = normal.game->parse(row.at("position"));
      EXPECT_EQ(name_of(normal.solver->solve(position, {}).outcome), row.at("outcome"));
    }
    ThreadCluster boards("mnk", {{"no-theorems", ""}}, size);
    expect_shared_proof(boards, "7,4,4", Outcome::draw);
    expect_shared_proof(boards, "9,4,4", Outcome::win);
  }
  ThreadCluster misere("sprouts", {{"misere", ""}}, 4);
  expect_shared_proof(misere, "10", Outcome::win);
}

TEST(Cluster, ThreadsAsRanksProveCramAndFiveInARowAsPeers) {
  ThreadCluster cram("cram", {{"misere", ""}}, 3, {2, kRankMemory});
  expect_shared_proof(cram, "6x7", Outcome::loss);
  ThreadCluster boards("mnk", {}, 3, {2, kRankMemory});
  expect_shared_proof(boards, "15,15,5:h8i9i7h6", Outcome::win);
}

// With more than nine ranks, some batches pass through a worker.
TEST(Cluster, HeavyPeersInATreeProveEachKindOfSearch) {
  const Resources each{1, std::size_t{64} << 20U};
  ThreadCluster cram("cram", {}, 11, each);
  expect_shared_proof(cram, "5x9", Outcome::win);
  ThreadCluster misere("cram", {{"misere", ""}}, 11, each);
  expect_shared_proof(misere, "6x7", Outcome::loss);
  ThreadCluster boards("mnk", {}, 11, each);
  expect_shared_proof(boards, "10,5,5", Outcome::draw);
  expect_shared_proof(boards, "15,15,5:h8i9i7h6", Outcome::win);
  expect_shared_proof(boards, "inf,inf,5:h8i9i7h6", Outcome::win);
}

TEST(Cluster, HeavyPeersStopAtALimitAndGoOnFromAStore) {
  for (const auto& [name, far, near, outcome] :
       {std::tuple("cram", "9x11", "5x9", Outcome::win),
        std::tuple("mnk", "9,9,5", "10,5,5", Outcome::draw),
        std::tuple("mnk", "15,15,5", "15,15,5:h8i9i7h6", Outcome::win),
        std::tuple("sprouts", "63", "21", Outcome::win)}) {
    const ScratchFolder folder;
    ThreadCluster ranks(name, {}, 3);
    for (const bool is_resumed : {false, true}) {
      const auto store = open_store(folder.path() / "results.db");
      ranks.solver = ranks.game->solver({1, kRankMemory, 0, store, &ranks.coordinator});
      EXPECT_EQ(ranks.solver->solve(ranks.game->parse(far), {.limits = {0.5}}).stop, Stop::time);
      const Proved proved = prove(*ranks.solver, ranks.game->parse(near));
      EXPECT_EQ(proved.result.outcome, outcome) << near << is_resumed;
      expect_valid(proved);
    }
  }
}

TEST(Cluster, ThreadsAsRanksStopAtALimitAndGoOn) {
  ThreadCluster ranks("sprouts", {}, 3);
  EXPECT_EQ(ranks.solver->solve(ranks.game->parse("63"), {.limits = {0.5}}).stop, Stop::time);
  EXPECT_EQ(ranks.solver->solve(ranks.game->parse("12"), {}).outcome, Outcome::loss);
}

TEST(Cluster, AWorkersFailureIsTheCoordinatorsError) {
  ThreadCluster ranks("sprouts", {}, 3, {1, kRankMemory, ThreadCluster::kBadSeed});
  EXPECT_THAT([&] { ranks.solver->solve(ranks.game->parse("20"), {}); },
              testing::ThrowsMessage<SystemError>(HasSubstr("it has no disk")));
  ThreadCluster boards("mnk", {}, 3, {1, kRankMemory, ThreadCluster::kBadSeed});
  EXPECT_THAT([&] { boards.solver->solve(boards.game->parse("8,4,4"), {}); },
              testing::ThrowsMessage<SystemError>(HasSubstr("it has no disk")));
}

TEST(Mpi, WithoutItsModuleTheProgramSaysWhatIsMissing) {
  const ScratchFolder folder;
  const std::string alone = folder.path() / "pencil";
  std::filesystem::copy_file(PENCIL_PROGRAM, alone);
  EXPECT_EQ(run_pencil({"solve", "sprouts", "3"}, {.program = alone}).status, 0);
  const auto run = run_pencil({"OMPI_COMM_WORLD_SIZE=3", alone, "solve", "sprouts", "3"},
                              {.program = "/usr/bin/env"});
  EXPECT_EQ(run.status, 4);
  EXPECT_THAT(run.err, HasSubstr("built without MPI"));
}

// The ranks use only shared memory, so the test needs no network.
Run run_ranks(const std::string& ranks, const std::vector<std::string>& arguments,
              const std::function<void(pid_t)>& meanwhile = {},
              const std::string& timeout = "60s") {
  std::vector<std::string> command{"OMPI_ALLOW_RUN_AS_ROOT=1",
                                   "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                   "OMPI_MCA_btl=self,vader",
                                   "OMPI_MCA_pml=ob1",
                                   "PENCIL_RANK_TIMEOUT=" + timeout,
                                   "mpirun",
                                   "--oversubscribe",
                                   "-n",
                                   ranks,
                                   PENCIL_PROGRAM,
                                   "--json"};
  command.insert(command.end() - 1, arguments.begin(), arguments.end());
  return run_pencil(command, {.program = "/usr/bin/env", .meanwhile = meanwhile});
}

int stored_results(const std::string& store) {
  const auto info = run_pencil({"db", "info", store, "--json"});
  return info.status == 0 ? info.json()[0].at("results").get<int>() : 0;
}

// Sends the signal once the store holds more than `before` results.
void signal_rank_after_progress(pid_t launcher, std::size_t rank, int signal,
                                const std::string& store, int before) {
  while (stored_results(store) <= before)
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  const std::string ranks = read_file(fmt::format("/proc/{0}/task/{0}/children", launcher));
  kill(std::stoi(split(ranks, ' ').at(rank)), signal);
}

TEST(Mpi, HeavyRealRanksGiveOneAnswerWhoseCertificateChecks) {
  const ScratchFolder folder;
  const std::string proof = folder.path() / "proof";
  for (const auto& [game, start, outcome] :
       {std::tuple("sprouts", "21", "win"), std::tuple("mnk", "7,4,4", "draw")}) {
    const auto run = run_ranks("3", {"solve", game, start, "--proof", proof});
    ASSERT_EQ(run.status, 0) << run.err;
    ASSERT_EQ(run.json().size(), 1U);
    EXPECT_EQ(run.json()[0].at("workers"), 2);
    EXPECT_GE(run.json()[0].at("jobs"), 2);
    EXPECT_EQ(pencil_json({"check", proof}).at("outcome"), outcome);
  }
  const auto bad = run_ranks("3", {"solve", "sprouts", "0.AB|B"});
  EXPECT_EQ(bad.status, 2);
  EXPECT_EQ(bad.json().size(), 1U);
}

TEST(Mpi, HeavyRanksCheckOneCertificateAndNameItsFirstFault) {
  const ScratchFolder folder;
  const std::string text = prove("mnk", "6,4,4", {{"no-theorems", ""}}).text;
  const auto run = run_ranks("3", {"check", folder.write("sound", text)});
  ASSERT_EQ(run.status, 0) << run.err;
  ASSERT_EQ(run.json().size(), 1U);
  EXPECT_EQ(run.json()[0].at("outcome"), "draw");
  // A step that cites itself is recorded, and fails only where it is verified.
  std::set<unsigned> faulty_ranks;
  std::vector<std::string> lines = split(text, '\n');
  for (std::size_t at = lines.size() - 5; at > 10 && faulty_ranks.size() < 3; --at) {
    const std::vector<std::string> words = split(lines[at], ' ');
    if (words.back().find_first_not_of("0123456789") != std::string::npos) continue;
    lines[at] = lines[at].substr(0, lines[at].rfind(' ') + 1) + words[0];
    const std::string damaged = fmt::format("{}\n", fmt::join(lines, "\n"));
    const CheckResult alone = check_text(damaged);
    ASSERT_FALSE(alone.valid);
    if (!faulty_ranks.insert((alone.step - 1) % 3).second) continue;
    const auto shared = run_ranks("3", {"check", folder.write("damaged", damaged)});
    EXPECT_EQ(shared.status, 1);
    EXPECT_EQ(shared.json().at(0).at("step"), alone.step);
  }
  EXPECT_EQ(faulty_ranks.size(), 3U);
}

TEST(Mpi, HeavyTheSameCommandGoesOnAfterAnyRankDies) {
  const ScratchFolder folder;
  const std::string store = folder.path() / "results.db";
  const std::string proof = folder.path() / "proof";
  // The first start is out of reach, so each run is still going when its rank is killed.
  for (const std::size_t rank : {0, 2}) {
    const int before = stored_results(store);
    const auto run =
        run_ranks("3", {"solve", "sprouts", "0*63+0*18", "--db", store}, [&](pid_t launcher) {
          signal_rank_after_progress(launcher, rank, SIGKILL, store, before);
        });
    EXPECT_NE(run.status, 0);
    EXPECT_GT(stored_results(store), before);
  }
  const auto run = run_ranks("3", {"solve", "sprouts", "18", "--db", store, "--proof", proof});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(pencil_json({"check", proof}).at("outcome"), "loss");
}

// A stopped process is as silent as a machine that is cut off.
TEST(Mpi, HeavyASilentRankEndsTheRunAndTheStoreIsKept) {
  const ScratchFolder folder;
  const std::string store = folder.path() / "results.db";
  for (const std::size_t rank : {2, 0}) {
    const int before = stored_results(store);
    const auto run = run_ranks(
        "3", {"solve", "sprouts", "0*63+0*18", "--db", store},
        [&](pid_t launcher) { signal_rank_after_progress(launcher, rank, SIGSTOP, store, before); },
        "5s");
    EXPECT_EQ(run.status, 4);
    EXPECT_THAT(run.err,
                testing::ContainsRegex(fmt::format("rank {} on .* has been silent", rank)));
    EXPECT_GT(stored_results(store), before);
  }
}

TEST(Mpi, HeavyABadTimeoutIsRefused) {
  const auto run = run_ranks("2", {"solve", "sprouts", "3"}, {}, "soon");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("PENCIL_RANK_TIMEOUT must be a duration"));
}

}  // namespace
}  // namespace pencil::test
