// Counts the nodes of a piece of work, also if a limit ends it.
#pragma once

#include <cstdint>

#include "pencil/detail/limit_monitor.hpp"

namespace pencil {

// When it is destroyed, it adds to `total` the nodes that the monitor has counted while it lived.
class NodeCounter {
 public:
  NodeCounter(const detail::LimitMonitor& monitor, std::uint64_t& total)
      : monitor_(monitor), total_(total), before_(monitor.nodes()) {}
  NodeCounter(const NodeCounter&) = delete;
  NodeCounter& operator=(const NodeCounter&) = delete;
  ~NodeCounter() { total_ += monitor_.nodes() - before_; }

 private:
  const detail::LimitMonitor& monitor_;
  std::uint64_t& total_;
  std::uint64_t before_;
};

}  // namespace pencil
