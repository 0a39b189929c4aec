// Starts a round's threads, and stops them all if one fails.
#include "games/mnk/dfpn/round.hpp"

#include <algorithm>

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
    const std::uint64_t first_node = monitor_.nodes();
    try {
      run_on_threads(search);
    } catch (...) {
      searched += monitor_.nodes() - first_node;
      throw;
    }
    searched += monitor_.nodes() - first_node;
  } while (monitor_.is_checkpoint_due() && !is_finished());
}

void Round::run_on_threads(const std::function<void()>& search) {
  run_threads(threads_, [&](unsigned /*index*/, const std::atomic<bool>& /*failed*/) {
    try {
      search();
    } catch (...) {
      has_ended_ = true;
      throw;
    }
  });
}

}  // namespace pencil::mnk
