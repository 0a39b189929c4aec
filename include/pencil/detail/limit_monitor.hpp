// Holds running work to its Limits. A limit ends the work by an exception, so that no unfinished
// value can be mistaken for a result on the way up.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <limits>
#include <string>
#include <thread>
#include <utility>

#include "pencil/limits.hpp"

namespace pencil::detail {

class PeerExchange;

class Stopped : public std::exception {
 public:
  explicit Stopped(Stop why) : why_(why) {}
  [[nodiscard]] Stop why() const { return why_; }
  [[nodiscard]] const char* what() const noexcept override { return "a limit was reached"; }

 private:
  Stop why_;
};

// Says when the next checkpoint of a solver is due, and writes it.
class CheckpointSchedule {
 public:
  CheckpointSchedule() = default;
  CheckpointSchedule(const CheckpointSchedule&) = delete;
  CheckpointSchedule& operator=(const CheckpointSchedule&) = delete;
  virtual ~CheckpointSchedule() = default;

  // In seconds from the start of the query.
  [[nodiscard]] virtual double next_due() const = 0;
  // The arguments are the query's work so far.
  virtual void write(std::uint64_t nodes, double seconds) = 0;
};

// One monitor serves all the threads that work on a query.
class LimitMonitor {
 public:
  // While one lives, `check` throws Spent once the work has taken that many more nodes. A solver
  // uses it to give a cheap method a short try.
  class Allowance {
   public:
    class Spent : public std::exception {};

    Allowance(LimitMonitor& monitor, std::uint64_t nodes)
        : monitor_(monitor), before_(monitor.last_node_) {
      monitor.last_node_ = std::min(before_, monitor.nodes() + nodes);
    }
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;
    ~Allowance() { monitor_.last_node_ = before_; }

   private:
    LimitMonitor& monitor_;
    std::uint64_t before_;
  };

  // While one lives, the searches' status is about one of several equal parts of the query.
  class Stage {
   public:
    Stage(LimitMonitor& monitor, std::string name, unsigned done, unsigned total);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { monitor_.stage_ = nullptr; }

   private:
    friend class LimitMonitor;

    LimitMonitor& monitor_;
    std::string name_;
    unsigned done_;
    unsigned total_;
  };

  // While one lives with `is_minor` set, searches give no status. The main search's status stays.
  class MinorSearch {
   public:
    MinorSearch(LimitMonitor& monitor, bool is_minor)
        : monitor_(monitor),
          before_(std::exchange(monitor.is_minor_, monitor.is_minor_ || is_minor)) {}
    MinorSearch(const MinorSearch&) = delete;
    MinorSearch& operator=(const MinorSearch&) = delete;
    ~MinorSearch() { monitor_.is_minor_ = before_; }

   private:
    LimitMonitor& monitor_;
    bool before_;
  };

  explicit LimitMonitor(Limits limits = {});

  // Throws Stopped if a limit has passed, and reports progress when that is due. It reads the
  // clock, so call it about once a millisecond and not once a node.
  void check();
  // For work that loses a table's entries if it is cut short. A table that a checkpoint is to keep
  // must stay whole, so this then does nothing.
  void check_while_moving_table() {
    if (limits_.checkpoints == nullptr) check();
  }

  // After `check`, a search that can describe itself does so if this is true.
  [[nodiscard]] bool wants_status() const {
    return std::this_thread::get_id() == owner_ && is_status_due_ && !is_minor_;
  }
  void set_status(SearchStatus status);

  // When this becomes true, a search should end its threads, call `checkpoint_if_due`, and go on.
  [[nodiscard]] bool is_checkpoint_due() const {
    return is_checkpoint_due_.load(std::memory_order_relaxed);
  }
  void checkpoint_if_due();
  // Call this before work that has no moment at which all its threads rest.
  void end_checkpoints();

  // While other processes run the same search, this is the way to them. It is null otherwise.
  [[nodiscard]] PeerExchange* peers() const { return peers_; }
  void set_peers(PeerExchange* peers) { peers_ = peers; }

  void add_nodes(std::uint64_t count) { nodes_.fetch_add(count, std::memory_order_relaxed); }
  void set_memory(std::size_t bytes) { memory_.store(bytes, std::memory_order_relaxed); }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] double seconds() const;

 private:
  Limits limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::thread::id owner_ = std::this_thread::get_id();
  double last_report_ = 0;
  PeerExchange* peers_ = nullptr;
  SearchStatus status_;
  const Stage* stage_ = nullptr;
  bool is_status_due_ = false;
  bool is_minor_ = false;
  double next_checkpoint_ = std::numeric_limits<double>::infinity();
  std::atomic<bool> is_checkpoint_due_{false};
  std::uint64_t last_node_ = std::numeric_limits<std::uint64_t>::max();
  std::atomic<std::uint64_t> nodes_{0};
  std::atomic<std::size_t> memory_{0};
};

}  // namespace pencil::detail
