// Implements the timing of a wait for a lock.
#include "store/lock_waiter.hpp"

#include <thread>
#include <utility>

namespace pencil::store {

namespace {

constexpr std::chrono::milliseconds kRetryPeriod{5};
// Another process's ordinary commit ends within this time, so every wait lasts at least as long.
constexpr std::chrono::milliseconds kMinWait{500};
constexpr std::chrono::seconds kReportAfter{1};

}  // namespace

LockWaiter::OwnLock::OwnLock(LockWaiter& waiter, const std::string& path) : waiter_(waiter) {
  const std::scoped_lock lock(waiter_.mutex_);
  entry_ = waiter_.own_locks_.insert(path);
}

LockWaiter::OwnLock::~OwnLock() {
  const std::scoped_lock lock(waiter_.mutex_);
  waiter_.own_locks_.erase(entry_);
}

LockWaiter::LockWaiter(LockWait settings) : settings_(std::move(settings)) {}

void LockWaiter::set_limit(std::optional<double> seconds) {
  const std::scoped_lock lock(mutex_);
  settings_.seconds = seconds;
  limit_start_ = Clock::now();
}

std::optional<Stop> LockWaiter::reached_limit() const {
  if (settings_.cancellation != nullptr && settings_.cancellation->requested())
    return Stop::cancelled;
  const std::scoped_lock lock(mutex_);
  const std::chrono::duration<double> elapsed = Clock::now() - limit_start_;
  if (settings_.seconds && elapsed.count() >= *settings_.seconds) return Stop::time;
  return std::nullopt;
}

bool LockWaiter::is_own_lock(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return own_locks_.contains(path);
}

std::optional<Stop> LockWaiter::pause(const std::string& path, std::optional<Wait>& wait) {
  const Clock::time_point now = Clock::now();
  // Attempts that closely follow a wait that gave up continue it. A commit, a flush and the closing
  // of the store so share one kMinWait.
  if (!wait || now - wait->last_attempt > kMinWait || is_own_lock(path)) wait = Wait{now, now};
  wait->last_attempt = now;
  if (now - wait->start >= kMinWait) {
    if (const std::optional<Stop> stop = reached_limit()) return stop;
  }
  if (now - wait->start >= kReportAfter && !std::exchange(wait->is_reported, true) &&
      settings_.on_wait)
    settings_.on_wait(path);
  std::this_thread::sleep_for(kRetryPeriod);
  return std::nullopt;
}

}  // namespace pencil::store
