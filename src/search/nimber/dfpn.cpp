// The df-pn recursion, with its checks of the limits and its requests for space in the table.
#include "search/nimber/dfpn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/peer_exchange.hpp"
#include "core/share_done.hpp"
#include "search/nimber/peer_parts.hpp"

namespace pencil::search {

namespace {

constexpr std::size_t kNoDepth = std::numeric_limits<std::size_t>::max();
constexpr std::uint64_t kStepsBetweenChecks = 256;
constexpr ProofNumbers kUnbounded{kInfinite, kInfinite};

}  // namespace

DfpnSearch::DfpnSearch(SharedState& shared, ChildGenerator children)
    : shared_(shared),
      table_(shared.table),
      children_(std::move(children)),
      selector_(table_, generator().weights(), nullptr) {}

void DfpnSearch::use_predictions() {
  paused_.clear();
  if (Predictor* const predictor = generator().predictor())
    selector_ = Selector(table_, predictor->guided_weights(), predictor);
}

template <class Work>
auto DfpnSearch::with_goal(const Goal& goal, detail::LimitMonitor& monitor, Work work) {
  monitor_ = &monitor;
  selector_.use_peers(monitor.peers());
  try {
    path_.push_back({intern(goal.key, cost(goal)), goal.heap});
    auto result = work();
    report();
    path_.clear();
    return result;
  } catch (...) {
    report();
    if (path_.size() > 1 && !is_out_of_nodes_) pause();
    while (path_.size() > 1) leave_node();
    path_.clear();
    throw;
  }
}

NimberFacts DfpnSearch::decide(const Goal& goal, std::uint64_t node_limit,
                               detail::LimitMonitor& monitor) {
  steps_ = 0;
  node_limit_ = node_limit;
  is_out_of_nodes_ = false;
  is_paused_at(goal) ? paused_.pop_back() : paused_.clear();
  return with_goal(goal, monitor, [&] {
    obsolete_depth_ = kNoDepth;
    resume_below();
    for (Couple next;
         !is_out_of_nodes_ && (next = selector_.evaluate(path_[0]).next).part != kNoRef;) {
      obsolete_depth_ = kNoDepth;
      search(next, kUnbounded);
    }
    return table_.node(path_[0].part).known();
  });
}

Ref DfpnSearch::intern(Key key, float cost) {
  const std::uint32_t hash = PartTable::hash(key);
  const Reservation reservation{Node::units_for_key(key), 1};
  for (;; make_room(reservation)) {
    if (const Ref known = table_.find(key, hash); known != kNoRef) return known;
    if (const Ref place = table_.reserve(reservation); place != kNoRef) {
      const Ref made = table_.insert(place, key, hash, cost);
      shared_.store_cache.load(table_.node(made));
      return made;
    }
  }
}

void DfpnSearch::search(Couple couple, ProofNumbers thresholds) {
  const std::size_t depth = path_.size();
  path_.push_back(couple);
  visits_.push_back({thresholds, nodes_});
  table_.node(couple.part).threads.fetch_add(1, std::memory_order_relaxed);
  if (!paused_.empty() && !is_out_of_nodes_) resume_below();
  for (check_limits(); depth < obsolete_depth_; check_limits()) {
    obsolete_depth_ = kNoDepth;
    couple = path_[depth];  // A garbage collection may have moved the part.
    const Node& node = table_.node(couple.part);
    if (node.known().decides(couple.heap)) break;
    if (node.moves.load(std::memory_order_acquire) == kNoRef) {
      expand();
      continue;
    }
    const Selection selection = selector_.select(couple);
    if (selection.best.next.part == kNoRef) break;
    if (shared_.algorithm == Algorithm::dfs && !is_out_of_nodes_) {
      search(selection.best.next, kUnbounded);
      continue;
    }
    table_.moves(node.moves)
        .numbers_of(couple.heap)
        .store(selection.numbers, std::memory_order_relaxed);
    if (is_out_of_nodes_ || selection.numbers.win >= thresholds.win ||
        selection.numbers.loss >= thresholds.loss)
      break;
    search(selection.best.next, thresholds_for_best(selection, thresholds));
  }
  Node& node = table_.node(path_.back().part);
  const std::uint64_t first_node = visits_.back().first_node;
  leave_node();
  if (shared_.store_cache.is_worth_storing(node) && node.known().decides(couple.heap))
    shared_.store_cache.keep(node, node.work);
  if (monitor_->peers() != nullptr && nodes_ > first_node) post(node, couple.heap);
}

// Every process has to read every record, so the more there are, the more work a record must save.
void DfpnSearch::post(const Node& node, Nimber heap) {
  constexpr unsigned kThreadsPerFactNode = 64;
  constexpr unsigned kNumbersNodesPerThread = 4;
  const unsigned threads = monitor_->peers()->ranks() * shared_.threads_per_rank;
  PeerPart part = PeerPart::of(node);
  const Ref list = node.moves.load(std::memory_order_acquire);
  std::string introduction;
  if (part.figures.facts.decides(heap)) {
    if (part.figures.work < threads / kThreadsPerFactNode) return;
  } else {
    if (part.figures.work < threads * kNumbersNodesPerThread || list == kNoRef) return;
    part.figures.heap = heap;
    part.figures.numbers = table_.moves(list).numbers_of(heap).load(std::memory_order_relaxed);
    part.introduction = introduction = generator().expander().introduce(node.key());
  }
  part.put(unposted_);
}

void DfpnSearch::meet_peers() {
  std::vector<std::uint64_t> marks;
  for (const Couple couple : std::span(path_).subspan(1))
    marks.push_back(mark_of(table_.node(couple.part)));
  monitor_->peers()->mark(this, marks);
  monitor_->peers()->post(std::exchange(unposted_, {}));
  monitor_->peers()->read([&](std::string_view records) { learn(records); });
}

void DfpnSearch::learn(std::string_view records) {
  for (ByteReader reader(records); !reader.done();) {
    const auto [key, posted, introduction] = PeerPart::read(reader);
    const Ref part = intern(key, posted.cost);
    Node& node = table_.node(part);
    node.learn(posted.facts, posted.work);
    if (node.known().any() && shared_.store_cache.is_worth_storing(node))
      shared_.store_cache.keep(node, node.work);
    if (posted.numbers.win == 0 || node.known().decides(posted.heap) ||
        !node.known().in_window(posted.heap))
      continue;
    // Proof numbers are kept in the part's list of moves.
    path_.push_back({part, posted.heap});
    visits_.push_back({kUnbounded, nodes_});
    node.threads.fetch_add(1, std::memory_order_relaxed);
    if (node.moves == kNoRef) {
      generator().expander().meet(introduction);
      expand();
    }
    if (const Ref list = table_.node(path_.back().part).moves; list != kNoRef)
      table_.moves(list).numbers_of(posted.heap).store(posted.numbers, std::memory_order_relaxed);
    leave_node();
  }
}

void DfpnSearch::pause() {
  paused_.clear();
  for (std::size_t depth = path_.size(); depth-- > 0;) {
    const Couple couple = path_[depth];
    if (couple.part == kNoRef) return paused_.clear();
    paused_.push_back({std::string(bytes_of(table_.node(couple.part).key())), couple.heap,
                       depth == 0 ? kUnbounded : visits_[depth - 1].thresholds});
  }
}

void DfpnSearch::resume_below() {
  if (paused_.empty()) return;
  const PausedVisit visit = std::move(paused_.back());
  paused_.pop_back();
  const Ref part = table_.find(key_of(visit.key), PartTable::hash(key_of(visit.key)));
  if (part == kNoRef || !table_.node(part).known().in_window(visit.heap)) return paused_.clear();
  search({part, visit.heap}, visit.thresholds);
}

void DfpnSearch::leave_node() {
  if (path_.back().part != kNoRef) {
    Node& node = table_.node(path_.back().part);
    node.add_work(nodes_ - visits_.back().first_node);
    node.threads.fetch_sub(1, std::memory_order_relaxed);
  }
  visits_.pop_back();
  path_.pop_back();
}

void DfpnSearch::expand() {
  ++nodes_;
  if (!children_.list(path_.back(), *monitor_)) return;
  for (;;) {
    const Reservation reservation = children_.reservation();
    if (const Ref place = table_.reserve(reservation); place != kNoRef) {
      return children_.store(path_.back().part, place);
    }
    make_room(reservation);
    children_.look_up_again();
  }
}

void DfpnSearch::make_room(Reservation reservation) {
  shared_.safepoint.run_exclusively([&] {
    std::vector<Ref*> pinned;
    for (const auto& worker : shared_.workers) {
      for (Couple& couple : worker->path_) pinned.push_back(&couple.part);
    }
    table_.make_room(reservation, pinned, *monitor_);
  });
}

void DfpnSearch::check_limits() {
  shared_.safepoint.poll();
  if (++steps_ % kStepsBetweenChecks != 0) return;
  if (monitor_->peers() != nullptr) meet_peers();
  report();
  monitor_->check();
  if (monitor_->is_checkpoint_due() && !is_out_of_nodes_) pause();
  is_out_of_nodes_ = monitor_->nodes() >= node_limit_ || monitor_->is_checkpoint_due();
  if (monitor_->wants_status() && path_.size() > 2) monitor_->set_status(status());
  for (std::size_t depth = 0; depth < std::min(path_.size(), obsolete_depth_); ++depth) {
    if (table_.node(path_[depth].part).known().decides(path_[depth].heap)) obsolete_depth_ = depth;
  }
}

SearchStatus DfpnSearch::status() const {
  SearchStatus status{fmt::format("whether the nimber is {}", path_[0].heap)};
  for (std::size_t depth = 1; depth + 1 < path_.size() && depth <= kMaxLineSteps; ++depth) {
    const Couple couple = path_[depth];
    const Ref list = table_.node(couple.part).moves.load(std::memory_order_acquire);
    if (list == kNoRef) break;
    const OpenChildren children = selector_.count_open(couple);
    if (children.open == 0) break;
    const Couple next = path_[depth + 1];
    std::string move = shared_.print_part ? shared_.print_part(table_.node(next.part).key()) : "";
    if (!move.empty() && next.heap != 0) move += fmt::format("+*{}", next.heap);
    status.line.push_back({children.settled, children.open, std::move(move)});
  }
  const ProofNumbers root = selector_.evaluate(path_[1]).numbers;
  if (root.win == 0 || root.loss == 0) return status;
  status.proof_number = root.win;
  status.disproof_number = root.loss;
  status.share_done = share_of_line(status.line, root.loss < root.win);
  return status;
}

void DfpnSearch::report() {
  if (monitor_->peers() != nullptr) monitor_->peers()->post(std::exchange(unposted_, {}));
  monitor_->add_nodes(nodes_ - std::exchange(nodes_reported_, nodes_));
  monitor_->set_memory(table_.memory());
}

}  // namespace pencil::search
