// Carries the batches of a search that all ranks run as peers (core/peer_exchange.hpp). The ranks
// form a tree, and each passes a batch on to its other neighbours. So no rank talks to more than
// nine others, and a batch never overtakes one that its sender had seen.
//
// Rank 0 ends the search with two waves that go down the tree and come back. The first stops the
// searches and brings in their last batches. After the second, no message is on its way.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "cluster/transport.hpp"
#include "core/peer_exchange.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::cluster {

class PeerRelay {
 public:
  // On a worker: rank 0 has ended the whole run, because it has lost another rank.
  class RunEnded : public std::exception {};

  // It passes `task` on to the ranks below this one. The monitor has peers while the relay lives.
  // `stop` is requested when the search should end.
  PeerRelay(Transport& transport, const std::string& task, detail::LimitMonitor& monitor,
            Cancellation& stop);
  PeerRelay(const PeerRelay&) = delete;
  PeerRelay& operator=(const PeerRelay&) = delete;
  ~PeerRelay() { monitor_.set_peers(nullptr); }

  // Calls `search`, and relays on another thread until all ranks have ended theirs. On rank 0 it
  // throws what any rank's search threw, except that a worker may reach a limit. It also throws if
  // a rank is lost.
  void run(const std::function<void()>& search);

  // The processor time of the relay's thread.
  [[nodiscard]] double busy_seconds() const { return busy_seconds_; }

 private:
  void relay();
  void queue_own_batch();
  void queue(std::string_view batches, int from);
  void send_queued();
  void receive(const Transport::Message& message);
  void start_wave();
  // Returns whether the last wave has left this rank.
  bool return_wave();

  Transport& transport_;
  detail::LimitMonitor& monitor_;
  Cancellation& stop_;
  detail::PeerExchange exchange_;
  std::vector<int> children_;
  std::map<int, std::string> queued_;  // The batches for each neighbour, which go in one message.
  std::uint64_t counted_nodes_;        // The monitor's nodes that were sent or received.
  std::atomic<bool> has_searched_{false};
  std::string own_error_;  // It is written before `has_searched_`.
  std::string error_below_;
  int waves_started_ = 0;
  int waves_returned_ = 0;
  std::size_t awaited_children_ = 0;
  std::exception_ptr lost_rank_;
  double busy_seconds_ = 0;
};

}  // namespace pencil::cluster
