// Starts and ends the threads that write a certificate, and lets one at a time add a step.
#include "proof/shared_certificate.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <thread>

#include "core/os/threads.hpp"
#include "proof/step_relay.hpp"

namespace pencil {

namespace {

// The other threads join after this many steps, because each first has to set up its own state.
constexpr Certificate::Step kStepsAlone = 256;
constexpr std::chrono::milliseconds kReadingPeriod{1};
// A process that finds this many facts waiting stops its walk until it has caught up. It would
// otherwise write steps that the others have written already.
constexpr std::size_t kMaxUnreadFacts = 4096;
// Each rank that writes has to index every step, so more would add memory and little speed.
constexpr unsigned kMaxWritingRanks = 4;

struct WalkEnded {};

// This ends only by an exception, when rank 0 has finished and the monitor is cancelled.
[[noreturn]] void discard_records(StepRelay& relay, detail::LimitMonitor& monitor) {
  for (;; std::this_thread::sleep_for(10 * kReadingPeriod)) {
    relay.read([](unsigned /*from*/, std::string_view /*text*/) {},
               [](std::string_view /*fact*/) {});
    monitor.check();
  }
}

}  // namespace

struct SharedCertificate::Shared {
  explicit Shared(Certificate& target) : certificate(target) {}

  // Returns false if the walk has ended before it needed help.
  bool wait_until_needed() {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return has_ended || relay || certificate.steps() >= kStepsAlone; });
    return !has_ended;
  }

  void end(std::optional<Step> last_step) {
    const std::scoped_lock lock(mutex);
    if (!result) result = last_step;
    has_ended = true;
    changed.notify_all();
  }

  template <class Work>
  auto locked(Work work) {
    const std::scoped_lock lock(mutex);
    if (has_ended) throw WalkEnded{};
    if (!relay && certificate.steps() >= kStepsAlone) changed.notify_all();
    return work();
  }

  Certificate& certificate;
  std::optional<StepRelay> relay;
  std::mutex mutex;
  std::condition_variable changed;
  bool has_ended = false;
  std::atomic<bool> is_behind = false;
  std::optional<Step> result;
};

Certificate::Step SharedCertificate::write(Certificate& certificate, unsigned threads,
                                           const Walk& walk) {
  Shared shared(certificate);
  return run(shared, threads, walk, nullptr);
}

Certificate::Step SharedCertificate::write(Certificate& certificate, unsigned threads,
                                           const Walk& walk, const Learn& learn,
                                           detail::LimitMonitor& monitor) {
  if (monitor.peers() == nullptr) return write(certificate, threads, walk);
  Shared shared(certificate);
  StepRelay& relay = shared.relay.emplace(certificate, monitor);
  if (relay.rank() >= kMaxWritingRanks) discard_records(relay, monitor);
  const Step last = run(shared, threads, walk, learn);
  return relay.rank() == 0 && last != 0 ? relay.final_number(last) : 0;
}

// With peers, one more thread reads their records. A walking thread could not, because it adds its
// steps while it holds a lock on the index.
Certificate::Step SharedCertificate::run(Shared& shared, unsigned threads, const Walk& walk,
                                         const Learn& learn) {
  const unsigned first_walker = shared.relay ? shared.relay->rank() * threads : 0;
  const unsigned readers = shared.relay ? 1 : 0;
  run_threads(threads + readers, [&](unsigned thread, const std::atomic<bool>& /*failed*/) {
    try {
      SharedCertificate own(shared, thread, first_walker + thread);
      if (thread == threads) return own.read_peers(learn);
      if (thread == 0 || shared.wait_until_needed()) shared.end(walk(own));
    } catch (const WalkEnded&) {
      return;
    } catch (...) {
      shared.end(std::nullopt);
      throw;
    }
  });
  return shared.result.value();
}

void SharedCertificate::read_peers(const Learn& learn) {
  for (;;) {
    std::size_t facts = 0;
    shared_.relay->read(
        [&](unsigned from, std::string_view text) {
          shared_.locked([&] { shared_.relay->append(from, text); });
        },
        [&](std::string_view fact) {
          learn(fact, *this);
          if (++facts == kMaxUnreadFacts) shared_.is_behind = true;
        });
    std::unique_lock lock(shared_.mutex);
    if (facts < kMaxUnreadFacts && shared_.is_behind.exchange(false)) shared_.changed.notify_all();
    if (shared_.changed.wait_for(lock, kReadingPeriod, [&] { return shared_.has_ended; })) return;
  }
}

bool SharedCertificate::has_peers() const { return shared_.relay.has_value(); }

// Threads work in pairs, which go in opposite directions from a starting point of their own.
std::size_t SharedCertificate::move_for_turn(std::size_t turn, std::size_t count) const {
  if (shared_.is_behind) {
    std::unique_lock lock(shared_.mutex);
    shared_.changed.wait(lock, [&] { return shared_.has_ended || !shared_.is_behind; });
  }
  const std::size_t start = walker_ < 2 ? 0 : detail::mix(walker_ / 2 + 1024 * count) % count;
  return (start + (walker_ % 2 == 0 ? turn : count - 1 - turn)) % count;
}

Certificate::Step SharedCertificate::add(std::string_view text) {
  return shared_.locked([&] { return shared_.certificate.add(text); });
}

void SharedCertificate::take_memory(std::size_t bytes) {
  shared_.locked([&] { shared_.certificate.take_memory(bytes); });
}

void SharedCertificate::run_exclusively(const std::function<void()>& work) { shared_.locked(work); }

std::string SharedCertificate::cite(Step step) const { return shared_.certificate.cite(step); }

void SharedCertificate::post(std::string_view fact) { shared_.relay->post_fact(fact); }

}  // namespace pencil
