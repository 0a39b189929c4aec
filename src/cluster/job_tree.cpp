// Selects jobs by a df-pn descent through the job tree, with virtual loss for running jobs.
#include "cluster/job_tree.hpp"

#include <algorithm>

namespace pencil::cluster {

namespace {

using detail::Branch;
using detail::kInfinite;
using detail::kMaxProofNumber;
using detail::ProofNumbers;

constexpr std::size_t kNodeBytes = 160;  // The memory of one node, without its task.

// These weights decide what is searched, and prove nothing.
constexpr std::uint64_t kWorkToExpand = 200'000;
// A task looks more expensive by this fraction for each job below it.
constexpr float kVirtualLoss = 0.3F;
// An assigned leaf looks this many times as expensive. If it is still the best, it is expanded so
// that workers can share it.
constexpr float kAssignedPenalty = 3;
// The factor for a leaf whose search state is in another worker's table.
constexpr float kOtherOwnerPenalty = 3;

}  // namespace

ProofNumbers numbers_of(const detail::Expansion& expansion) {
  ProofNumbers all{kMaxProofNumber, 0};
  float largest_win = 0;
  for (const Branch& branch : expansion.branches) {
    const ProofNumbers move = branch.numbers;
    all = {std::min(all.win, move.loss), all.loss + move.win};
    largest_win = std::max(largest_win, move.win);
  }
  return {all.win,
          std::min(largest_win + (all.loss - largest_win) * expansion.share, kMaxProofNumber)};
}

struct JobTree::Descent {
  detail::DistributedSearch& search;
  detail::LimitMonitor& monitor;
  int worker;
  Assignment found;
  std::vector<std::string> exhausted;  // The tasks that have no job to offer.
};

JobTree::Node& JobTree::node(const std::string& task) {
  const auto [found, is_new] = nodes_.try_emplace(task);
  if (is_new) bytes_ += kNodeBytes + task.size();
  return found->second;
}

float JobTree::penalty(const std::string& task, int worker) const {
  const auto found = nodes_.find(task);
  if (found == nodes_.end()) return 1;
  const Node& held = found->second;
  if (held.is_expanded) return 1 + kVirtualLoss * static_cast<float>(held.jobs);
  if (held.is_assigned) return kAssignedPenalty;
  return held.work > 0 && held.owner != worker ? kOtherOwnerPenalty : 1;
}

std::optional<JobTree::Assignment> JobTree::assign(detail::DistributedSearch& search,
                                                   const std::string& root, int worker,
                                                   detail::LimitMonitor& monitor) {
  if (bytes_ > memory_) {
    std::erase_if(nodes_, [](const auto& entry) { return entry.second.jobs == 0; });
    bytes_ = 0;
  }
  Descent descent{search, monitor, worker, {{root}, {}}, {}};
  if (!descend(descent, {kInfinite, kInfinite})) return std::nullopt;
  for (const std::string& task : descent.found.path) ++node(task).jobs;
  node(descent.found.path.back()).is_assigned = true;
  return std::move(descent.found);
}

// Returns false if the last task on the path is decided, exhausted, or past its thresholds.
bool JobTree::descend(Descent& descent, ProofNumbers thresholds) {
  const std::string task = descent.found.path.back();
  for (;;) {
    descent.monitor.check();
    detail::Expansion expansion = descent.search.expand_task(task, descent.monitor);
    if (expansion.branches.empty()) break;
    Node& here = node(task);
    if (!here.is_expanded && !here.is_assigned) {
      descent.found.thresholds = thresholds;
      return true;
    }
    here.is_expanded = true;

    const Branch* best = nullptr;
    float least = kInfinite;
    float second_best = kInfinite;
    for (Branch& branch : expansion.branches) {
      if (const auto known = nodes_.find(branch.task); known != nodes_.end())
        branch.numbers = known->second.numbers.value_or(branch.numbers);
      if (std::ranges::find(descent.exhausted, branch.task) != descent.exhausted.end()) continue;
      const float cost = branch.numbers.loss * penalty(branch.task, descent.worker);
      second_best = std::min(second_best, std::max(cost, least));
      if (cost < least) least = cost, best = &branch;
    }
    if (best == nullptr) break;
    const ProofNumbers numbers = *(here.numbers = numbers_of(expansion));
    if (numbers.win >= thresholds.win || numbers.loss >= thresholds.loss) return false;
    descent.found.path.push_back(best->task);
    second_best /= penalty(best->task, descent.worker);
    const ProofNumbers slack{thresholds.loss - numbers.loss,
                             std::min(thresholds.win, second_best) - best->numbers.loss};
    if (descend(descent, detail::child_thresholds(best->numbers, slack, 0))) return true;
    descent.found.path.pop_back();
  }
  descent.exhausted.push_back(task);
  return false;
}

void JobTree::release(const Assignment& assignment, const Report& report, int worker) {
  for (const std::string& task : assignment.path) --node(task).jobs;
  Node& leaf = node(assignment.path.back());
  leaf.is_assigned = false;
  leaf.owner = worker;
  leaf.work += report.nodes / report.threads + 1;
  // A worker that searched no nodes knows results that it has not shared, so its leaf is expanded
  // too.
  leaf.is_expanded = leaf.is_expanded || leaf.work >= kWorkToExpand || report.nodes == 0;
  if (report.expansion.branches.empty()) return;
  leaf.numbers = numbers_of(report.expansion);
  if (!leaf.is_expanded) return;
  for (const Branch& branch : report.expansion.branches) {
    if (Node& below = node(branch.task); below.work == 0 && !below.is_expanded)
      below.numbers = branch.numbers;
  }
}

}  // namespace pencil::cluster
