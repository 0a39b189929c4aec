// Starts a round's threads, and stops them all if one fails.
#include "games/mnk/dfpn/round.hpp"

#include <algorithm>

#include "core/node_counter.hpp"
#include "core/os/threads.hpp"

namespace pencil::mnk {

Round::Round(detail::LimitMonitor& monitor, std::uint64_t nodes, unsigned max_threads,
             std::uint64_t nodes_per_thread)
    : monitor_(monitor),
      last_node_(monitor.nodes() + nodes),
      threads_(std::clamp<std::uint64_t>(nodes / nodes_per_thread, 1, max_threads)) {}

void Round::run(std::uint64_t& searched, const std::function<void()>& search) {
  do {
    monitor_.checkpoint_if_due();
    const NodeCounter counter(monitor_, searched);
    run_threads(threads_, [&](unsigned /*index*/, const std::atomic<bool>& /*failed*/) {
      try {
        search();
      } catch (...) {
        has_ended_ = true;
        throw;
      }
    });
  } while (monitor_.is_checkpoint_due() && !is_finished());
}

}  // namespace pencil::mnk
