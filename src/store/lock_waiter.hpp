// Decides how long to wait for another process's lock on a file, as a LockWait asks.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "pencil/store.hpp"

namespace pencil::store {

// All connections of one store share a waiter, and any thread may use it.
class LockWaiter {
 public:
  using Clock = std::chrono::steady_clock;

  // The state of one connection's current wait.
  struct Wait {
    Clock::time_point start;
    Clock::time_point last_attempt;
    bool is_reported = false;
  };

  // While one lives, the lock on `path` is held by one of this waiter's own connections. The others
  // then wait for it without a limit and without a report.
  class OwnLock {
   public:
    OwnLock(LockWaiter& waiter, const std::string& path);
    OwnLock(const OwnLock&) = delete;
    OwnLock& operator=(const OwnLock&) = delete;
    ~OwnLock();

   private:
    LockWaiter& waiter_;
    std::multiset<std::string>::iterator entry_;
  };

  explicit LockWaiter(LockWait settings);

  // Replaces the time limit, counted from now.
  void set_limit(std::optional<double> seconds);
  // Call this after each failed attempt to lock `path`, and reset `wait` after a successful one.
  // It either sleeps briefly, or returns the reason to give up.
  std::optional<Stop> pause(const std::string& path, std::optional<Wait>& wait);

 private:
  [[nodiscard]] std::optional<Stop> reached_limit() const;
  [[nodiscard]] bool is_own_lock(const std::string& path) const;

  mutable std::mutex mutex_;  // Guards `settings_.seconds`, `limit_start_` and `own_locks_`.
  LockWait settings_;
  Clock::time_point limit_start_ = Clock::now();
  std::multiset<std::string> own_locks_;
};

}  // namespace pencil::store
