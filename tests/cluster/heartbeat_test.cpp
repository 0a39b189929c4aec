// A rank that is cut off ends the run with an error that names it, and a busy rank does not.
#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "cluster/coordinator.hpp"
#include "cluster/heartbeat_transport.hpp"
#include "cluster/worker.hpp"
#include "mailboxes.hpp"
#include "pencil/catalog.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using cluster::HeartbeatTransport;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double kShortTimeout = 1;
constexpr double kEndlessTimeout = 1e6;
constexpr std::size_t kSmallMemory = std::size_t{32} << 20U;

struct HeartbeatRank {
  HeartbeatRank(Mailboxes& mailboxes, int rank, double timeout)
      : endpoint(mailboxes, rank), transport(endpoint, timeout, [] { ADD_FAILURE(); }) {}

  Mailboxes::Endpoint endpoint;
  HeartbeatTransport transport;
};

// Runs a Sprouts worker. `on_first_job` runs as part of its first job.
std::future<void> start_worker(
    Mailboxes& mailboxes, int rank, const std::function<void()>& on_first_job = [] {}) {
  return std::async(std::launch::async, [=, &mailboxes] {
    HeartbeatRank own(mailboxes, rank, kShortTimeout);
    const auto make_solver = [&](const Resources& resources) {
      on_first_job();
      return make_game("sprouts", {})->solver(resources);
    };
    cluster::run_worker(own.transport, {1, kSmallMemory}, make_solver, &own.transport.loss());
    own.transport.disconnect();
  });
}

Result coordinate(HeartbeatTransport& transport, const std::string& start,
                  std::shared_ptr<ResultStore> store = nullptr, Limits limits = {}) {
  cluster::Coordinator coordinator(transport, kSmallMemory);
  const auto game = make_game("sprouts", {});
  return game->solver({1, kSmallMemory, 0, std::move(store), &coordinator})
      ->solve(game->parse(start), {.limits = std::move(limits)});
}

TEST(Heartbeats, ThreadsAsRanksEndWhenAWorkerIsCutOffInAJob) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "results.db";
  Mailboxes mailboxes(3);
  auto healthy = start_worker(mailboxes, 1);
  auto lost = start_worker(mailboxes, 2, [&] { mailboxes.cut_off(2); });
  {
    HeartbeatRank first(mailboxes, 0, kShortTimeout);
    EXPECT_THAT([&] { coordinate(first.transport, "63", open_store(path)); },
                ThrowsMessage<SystemError>(HasSubstr("rank 2 on host2 has been silent for 1 s")));
  }
  EXPECT_THAT([&] { lost.get(); },
              ThrowsMessage<SystemError>(HasSubstr("rank 0 on host0 has been silent for 2 s")));
  EXPECT_THROW(healthy.get(), SystemError);
  // MPI's own way to disconnect would wait for the lost rank for ever.
  EXPECT_THAT(mailboxes.disconnected(), testing::IsEmpty());
  EXPECT_GT(pencil_json({"db", "info", path}).at("results"), 0);
}

TEST(Heartbeats, ThreadsAsRanksKeepAResultIfAWorkerIsLostAfterIt) {
  Mailboxes mailboxes(2);
  Cancellation cancellation;
  auto lost = start_worker(mailboxes, 1, [&] {
    mailboxes.cut_off(1);
    cancellation.request();
  });
  HeartbeatRank first(mailboxes, 0, kShortTimeout);
  EXPECT_EQ(coordinate(first.transport, "63", nullptr, {{}, &cancellation}).stop, Stop::cancelled);
  EXPECT_THAT([&] { first.transport.disconnect(); },
              ThrowsMessage<SystemError>(HasSubstr("rank 1 on host1")));
  EXPECT_THROW(lost.get(), SystemError);
}

TEST(Heartbeats, ThreadsAsRanksMayBeBusyForLongerThanTheTimeout) {
  const auto stay_busy = [] {
    std::this_thread::sleep_for(std::chrono::duration<double>(2.5 * kShortTimeout));
  };
  Mailboxes mailboxes(2);
  auto worker = start_worker(mailboxes, 1, stay_busy);
  HeartbeatRank first(mailboxes, 0, kShortTimeout);
  const auto game = make_game("sprouts", {});
  {
    cluster::Coordinator coordinator(first.transport, kSmallMemory);
    const auto solver = game->solver({1, kSmallMemory, 0, nullptr, &coordinator});
    EXPECT_EQ(solver->solve(game->parse("12"), {}).outcome, Outcome::loss);
    EXPECT_GT(coordinator.load().jobs, 0U);
    stay_busy();
  }
  first.transport.disconnect();
  worker.get();
  EXPECT_THAT(mailboxes.disconnected(), testing::ElementsAre(0, 1));
  EXPECT_EQ(mailboxes.unread_messages(0) + mailboxes.unread_messages(1), 0U);
}

// mpirun does not pass the environment on to other machines.
TEST(Heartbeats, ThreadsAsRanksUseTheCoordinatorsTimeout) {
  Mailboxes mailboxes(2);
  HeartbeatRank first(mailboxes, 0, kShortTimeout);
  while (mailboxes.unread_messages(1) == 0) std::this_thread::yield();
  HeartbeatRank second(mailboxes, 1, kEndlessTimeout);
  mailboxes.cut_off(0);
  EXPECT_THAT([&] { cluster::await_message(second.transport); },
              ThrowsMessage<SystemError>(HasSubstr("silent for 2 s, so rank 1 ends")));
  EXPECT_TRUE(second.transport.loss().requested());
}

TEST(Heartbeats, ThreadsAsRanksReportADisconnectionThatHangs) {
  struct HangingEndpoint final : Mailboxes::Endpoint {
    using Endpoint::Endpoint;
    void disconnect() override { released.get_future().wait(); }
    std::promise<void> released;
  };
  Mailboxes mailboxes(2);
  const std::jthread worker([&] { const HeartbeatRank second(mailboxes, 1, kShortTimeout); });
  HangingEndpoint endpoint(mailboxes, 0);
  bool was_stuck = false;
  HeartbeatTransport(endpoint, kShortTimeout, [&] {
    was_stuck = true;
    endpoint.released.set_value();
  }).disconnect();
  EXPECT_TRUE(was_stuck);
}

}  // namespace
}  // namespace pencil::test
