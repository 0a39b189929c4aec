// Runs one round of a search: a budget of nodes, spent on one or more threads. Df-pn and the guided
// searches both use it. Tables grow only between rounds, so they never move while a thread runs.
//
// All threads start at the root and share the tables. They spread out because a position looks less
// attractive while another thread is in it, as with the virtual proof numbers of Kaneko, "Parallel
// depth first proof number search" (2010).
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "pencil/detail/limit_monitor.hpp"

namespace pencil::mnk {

// Searches that take turns get budgets that grow by half from one round to the next.
constexpr std::uint64_t next_round_nodes(std::uint64_t nodes) { return nodes + nodes / 2; }

class Round {
 public:
  // The round gets one thread for each `nodes_per_thread` of its budget, up to `max_threads`.
  Round(detail::LimitMonitor& monitor, std::uint64_t nodes, unsigned max_threads = 1,
        std::uint64_t nodes_per_thread = 1);

  // Runs `search` on each thread, and adds the nodes that they reported to `searched`. An exception
  // on any thread ends the round and is thrown from here.
  void run(std::uint64_t& searched, const std::function<void()>& search);

  // A thread that has proved the root calls this. It ends the round, and returns true only to the
  // first caller, which may then write the result without a lock.
  bool claim_result() { return !has_ended_.exchange(true); }
  // Whether the threads should stop, because the round has ended, its budget is spent, or a
  // checkpoint is due. After a checkpoint, `run` starts them again.
  [[nodiscard]] bool is_over() const { return is_finished() || monitor_.is_checkpoint_due(); }

  [[nodiscard]] detail::LimitMonitor& monitor() const { return monitor_; }
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] bool is_parallel() const { return threads_ > 1; }
  // The number of threads in the position with this hash. Positions may share a counter.
  std::atomic<std::uint16_t>& visitors(std::uint64_t hash) { return visitors_[hash % kCounters]; }

 private:
  static constexpr std::size_t kCounters = 4096;

  [[nodiscard]] bool is_finished() const { return has_ended_ || monitor_.nodes() >= last_node_; }

  detail::LimitMonitor& monitor_;
  std::uint64_t last_node_;
  unsigned threads_;
  std::atomic<bool> has_ended_{false};
  std::array<std::atomic<std::uint16_t>, kCounters> visitors_{};
};

}  // namespace pencil::mnk
