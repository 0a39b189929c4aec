// Detects a rank that has fallen silent, which MPI does not do. The coordinator and each worker
// exchange heartbeats. A thread of their own sends and receives those, so a long job or a long
// certificate is never taken for silence.
//
// Silence is counted in that thread's ticks and not by the clock, so a run that is suspended as a
// whole loses no rank when it continues.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "cluster/transport.hpp"
#include "pencil/limits.hpp"

namespace pencil::cluster {

// Once a rank is lost, `poll` and `disconnect` throw a SystemError that names it.
class HeartbeatTransport final : public Transport {
 public:
  // Rank 0 gives up on a worker after `timeout_seconds` of silence. A worker waits twice as long as
  // rank 0 does, so that rank 0 can save its work before the launcher ends the run.
  //
  // If the inner transport's `disconnect` takes that long too, another thread calls `on_stuck`.
  HeartbeatTransport(Transport& inner, double timeout_seconds, std::function<void()> on_stuck);
  // Disconnects, unless that is done or a rank is lost.
  ~HeartbeatTransport() override;

  [[nodiscard]] int rank() const override { return inner_.rank(); }
  [[nodiscard]] int size() const override { return inner_.size(); }
  [[nodiscard]] int local_ranks() const override { return inner_.local_ranks(); }
  [[nodiscard]] std::string host_name(int rank) const override { return inner_.host_name(rank); }

  void send(int to, std::string bytes) override;
  std::optional<Message> poll() override;
  void disconnect() override;

  // It is requested as soon as a rank is lost.
  [[nodiscard]] const Cancellation& loss() const { return loss_; }

 private:
  // This is the last byte of each message on the inner transport.
  enum class Kind : char { data, heartbeat, closing };
  enum class State : std::uint8_t { open, closing, disconnecting, disconnected };

  // A worker's only peer is rank 0, and rank 0's peers are all the workers.
  struct Peer {
    int rank;
    std::uint64_t silent_ticks = 0;
    bool has_closed = false;
  };

  // These need the mutex to be held.
  void send_to_peers(Kind kind, const std::string& bytes);
  void receive();
  void tick();
  [[nodiscard]] std::uint64_t max_silent_ticks() const;
  [[nodiscard]] std::string describe_loss(int lost) const;

  void tick_periodically(const std::stop_token& stop);

  Transport& inner_;
  std::function<void()> on_stuck_;
  Cancellation loss_;
  std::mutex mutex_;             // Guards the inner transport and the members below.
  std::uint64_t timeout_ticks_;  // Rank 0's timeout. Its heartbeats carry it to the workers.
  std::uint64_t ticks_ = 0;
  std::uint64_t disconnecting_ticks_ = 0;
  State state_ = State::open;
  std::vector<Peer> peers_;
  std::deque<Message> inbox_;
  std::exception_ptr failure_;
  std::jthread ticker_;  // It is the last member, so that it ends before the others are destroyed.
};

}  // namespace pencil::cluster
