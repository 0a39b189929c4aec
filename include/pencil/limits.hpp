// What a search may spend, how it is stopped, and how it reports while it runs.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "pencil/compatibility.hpp"
#include "pencil/progress.hpp"

namespace pencil {

namespace detail {
class CheckpointSchedule;
class JobScheduler;
}  // namespace detail

class ResultStore;

// Stops searches from outside. `request` is safe in any thread and in a signal handler.
class Cancellation {
 public:
  void request() noexcept { requested_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool requested() const noexcept {
    return requested_.load(std::memory_order_relaxed);
  }

 private:
  std::atomic<bool> requested_{false};
};

// The smallest memory budget. A smaller one is raised to this.
constexpr std::size_t kLeastMemory = std::size_t{1} << 20U;

// The threads, memory and store that a solver keeps for as long as it lives.
struct Resources {
  unsigned threads = 0;    // 0 means all that the process may use.
  std::size_t memory = 0;  // In bytes. 0 means half of what the machine or container has.
  std::uint64_t seed = 0;  // Changes the order of equally promising moves, never an answer.
  std::shared_ptr<ResultStore> store{};  // Where proved results are looked up and kept.
  detail::JobScheduler* farm = nullptr;  // Other processes to share the work with.

  // A copy with other amounts of threads and memory.
  [[nodiscard]] Resources with(unsigned own_threads, std::size_t own_memory) const {
    return {own_threads, own_memory, seed, store, farm};
  }
};

// The limits on one query to a solver.
struct Limits {
  std::optional<double> seconds{};
  const Cancellation* cancellation = nullptr;
  // Called about ten times a second, on the thread that asked. It may throw to end the search.
  std::function<void(const Progress&)> on_progress{};
  detail::CheckpointSchedule* checkpoints = nullptr;  // A solver with a store sets this itself.
};

// Why a search gave up.
enum class Stop : std::uint8_t { time, memory, cancelled };

}  // namespace pencil
