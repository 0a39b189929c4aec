// Tests the driver that runs a round of search on threads.
#include "games/mnk/dfpn/round.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace pencil::test {
namespace {

TEST(MnkRound, ThreadsStopAtTheBudgetAndOnlyOneClaimsTheResult) {
  detail::LimitMonitor monitor;
  monitor.add_nodes(77);
  mnk::Round round(monitor, 3000, 8, 1000);
  EXPECT_EQ(round.threads(), 3);
  std::atomic<int> claims = 0;
  std::uint64_t nodes = 0;
  round.run(nodes, [&] {
    for (int left = 5000; left > 0 && !round.is_over(); --left) monitor.add_nodes(1);
    claims += round.claim_result() ? 1 : 0;
  });
  EXPECT_THAT(nodes, testing::AllOf(testing::Ge(3000), testing::Lt(3003)));
  EXPECT_EQ(claims, 1);
}

TEST(MnkRound, AnExceptionEndsTheRound) {
  detail::LimitMonitor monitor;
  mnk::Round round(monitor, 1000);
  EXPECT_FALSE(round.is_over());
  std::uint64_t nodes = 0;
  EXPECT_THROW(round.run(nodes, [] { throw std::runtime_error("failed"); }), std::runtime_error);
  EXPECT_TRUE(round.is_over());
}

}  // namespace
}  // namespace pencil::test
