// A program with one thread and no signals has no way to request a cancellation while it searches.
// It can install a hook, which every LimitMonitor calls just before it checks its limits.
#pragma once

#include <functional>

namespace pencil {

// The hook is installed for as long as this lives. No other thread may be searching.
class LimitCheckHook {
 public:
  explicit LimitCheckHook(std::function<void()> hook);
  LimitCheckHook(const LimitCheckHook&) = delete;
  LimitCheckHook& operator=(const LimitCheckHook&) = delete;
  ~LimitCheckHook();

 private:
  std::function<void()> hook_;
};

}  // namespace pencil
