// Several processes write one certificate, and rank 0 gives the steps their final numbers.
#include "proof/shared_certificate.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "core/peer_exchange.hpp"
#include "proof/step_relay.hpp"

namespace pencil::test {
namespace {

TEST(SharedCertificate, ThreadsAsRanksCiteEachOthersStepsByTheirFinalNumbers) {
  using Step = Certificate::Step;
  detail::PeerExchange first(0, 3);
  detail::PeerExchange worker(2, 3);
  const auto write = [](detail::PeerExchange& peers, Certificate& certificate,
                        const std::function<Step(SharedCertificate&, Step)>& after_fact) {
    detail::LimitMonitor monitor;
    monitor.set_peers(&peers);
    std::atomic<Step> posted = 0;
    const auto walk = [&](SharedCertificate& shared) {
      if (shared.is_first()) shared.post(std::to_string(shared.add("a")));
      while (posted == 0) std::this_thread::yield();
      return after_fact(shared, posted);
    };
    const auto learn = [&](std::string_view fact, SharedCertificate& /*shared*/) {
      posted = std::stoul(std::string(fact));
    };
    const Step last = SharedCertificate::write(certificate, 1, walk, learn, monitor);
    EXPECT_EQ(monitor.peers(), &peers);
    return last;
  };
  const std::jthread network([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::yield()) {
      if (const std::string batch = first.take_batch(0); !batch.empty()) worker.deliver(batch);
      if (const std::string batch = worker.take_batch(0); !batch.empty()) first.deliver(batch);
    }
  });
  const std::jthread other_rank([&] {
    Certificate certificate = certificate_of_worker();
    write(worker, certificate, [](SharedCertificate& shared, Step cited) {
      const Step own = shared.add("b 5 by " + shared.cite(cited));
      shared.post(std::to_string(shared.add("#" + shared.cite(own) + "+#" + shared.cite(cited))));
      return Step{0};
    });
  });

  std::string text;
  Certificate certificate([&](std::string_view bytes) { text += bytes; }, {.compressed = false});
  certificate.add("before");
  const Step last = write(first, certificate, [](SharedCertificate& shared, Step cited) {
    return shared.add("c by " + shared.cite(cited));
  });
  certificate.add("after " + certificate.cite(last));
  certificate.finish();
  EXPECT_EQ(text, "1 before\n2 a\n3 b 5 by 2\n4 #3+#2\n5 c by 4\n6 after 5\nend 6\n");
}

}  // namespace
}  // namespace pencil::test
