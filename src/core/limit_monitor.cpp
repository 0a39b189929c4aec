// Implements LimitMonitor, which checks the clock and the cancellation and reports progress.
#include "pencil/detail/limit_monitor.hpp"

#include <utility>

#include "core/limit_check_hook.hpp"

namespace pencil {

namespace {
const std::function<void()>* installed_hook = nullptr;
}

LimitCheckHook::LimitCheckHook(std::function<void()> hook) : hook_(std::move(hook)) {
  installed_hook = &hook_;
}

LimitCheckHook::~LimitCheckHook() { installed_hook = nullptr; }

}  // namespace pencil

namespace pencil::detail {

namespace {
constexpr double kReportSeconds = 0.1;
}

LimitMonitor::Stage::Stage(LimitMonitor& monitor, std::string name, unsigned done, unsigned total)
    : monitor_(monitor), name_(std::move(name)), done_(done), total_(total) {
  monitor.stage_ = this;
}

LimitMonitor::LimitMonitor(Limits limits) : limits_(std::move(limits)) {
  if (limits_.checkpoints != nullptr) next_checkpoint_ = limits_.checkpoints->next_due();
}

double LimitMonitor::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void LimitMonitor::check() {
  if (installed_hook != nullptr) (*installed_hook)();
  if (limits_.cancellation != nullptr && limits_.cancellation->requested()) {
    throw Stopped(Stop::cancelled);
  }
  const double now = seconds();
  if (limits_.seconds && now >= *limits_.seconds) throw Stopped(Stop::time);
  if (nodes() > last_node_) throw Allowance::Spent();
  if (now >= next_checkpoint_) is_checkpoint_due_.store(true, std::memory_order_relaxed);
  if (limits_.on_progress && std::this_thread::get_id() == owner_ &&
      now - last_report_ >= kReportSeconds) {
    last_report_ = now;
    is_status_due_ = true;
    limits_.on_progress({nodes(), now, memory_.load(std::memory_order_relaxed), status_});
  }
}

void LimitMonitor::set_status(SearchStatus status) {
  is_status_due_ = false;
  status_ = std::move(status);
  if (stage_ == nullptr) return;
  status_.question = stage_->name_ + (status_.question.empty() ? "" : ": ") + status_.question;
  if (stage_->total_ > 1)
    status_.share_done = (stage_->done_ + status_.share_done.value_or(0)) / stage_->total_;
}

void LimitMonitor::checkpoint_if_due() {
  if (!is_checkpoint_due()) return;
  is_checkpoint_due_ = false;
  limits_.checkpoints->write(nodes(), seconds());
  next_checkpoint_ = limits_.checkpoints->next_due();
}

void LimitMonitor::end_checkpoints() {
  checkpoint_if_due();
  next_checkpoint_ = std::numeric_limits<double>::infinity();
}

}  // namespace pencil::detail
