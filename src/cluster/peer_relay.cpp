// Sends, forwards and delivers batches, and runs the waves that end a search.
#include "cluster/peer_relay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <new>

#include "cluster/messages.hpp"
#include "core/text/bytes.hpp"
#include "pencil/error.hpp"

namespace pencil::cluster {

namespace {

constexpr int kChildrenPerRank = 8;
constexpr int kWaves = 2;
constexpr std::chrono::microseconds kBatchPeriod{2000};

int parent_of(int rank) { return (rank - 1) / kChildrenPerRank; }

}  // namespace

PeerRelay::PeerRelay(Transport& transport, const std::string& task, detail::LimitMonitor& monitor,
                     Cancellation& stop)
    : transport_(transport),
      monitor_(monitor),
      stop_(stop),
      exchange_(transport.rank(), transport.size()),
      counted_nodes_(monitor.nodes()) {
  for (int rank = 1; rank < transport.size(); ++rank) {
    if (parent_of(rank) == transport.rank()) children_.push_back(rank);
  }
  for (const int child : children_) queued_.try_emplace(child);
  if (transport.rank() != 0) queued_.try_emplace(parent_of(transport.rank()));
  for (const int child : children_) transport.send(child, with_kind(MessageKind::join, task));
  monitor.set_peers(&exchange_);
}

void PeerRelay::run(const std::function<void()>& search) {
  const bool is_worker = transport_.rank() != 0;
  std::exception_ptr thrown;
  // A worker that has no more memory leaves the search to the others.
  const auto guarded = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (const detail::Stopped&) {
      thrown = std::current_exception();
    } catch (const std::bad_alloc&) {
      thrown = std::current_exception();
    } catch (const std::exception& error) {
      thrown = std::current_exception();
      own_error_ = fmt::format("rank {} failed: {}", transport_.rank(), error.what());
    }
  };
  {
    const std::jthread thread([this] { relay(); });
    guarded(search);
    has_searched_ = true;
  }
  // If rank 0's search had ended first, its outcome stands. The transport reports the loss later.
  if (lost_rank_ && is_worker) std::rethrow_exception(lost_rank_);
  if (!lost_rank_) guarded([&] { exchange_.read(); });
  if (is_worker) return;
  if (!error_below_.empty()) throw SystemError(error_below_);
  if (thrown) std::rethrow_exception(thrown);
}

void PeerRelay::relay() {
  // Ranks that share a core search more slowly, and so need news less often.
  const auto period =
      kBatchPeriod *
      std::max(transport_.local_ranks() / std::max<int>(std::thread::hardware_concurrency(), 1), 1);
  try {
    for (;; std::this_thread::sleep_for(period)) {
      const bool has_searched = has_searched_;
      queue_own_batch();
      if (has_searched && transport_.rank() == 0 && waves_started_ == waves_returned_) start_wave();
      while (const auto message = transport_.poll()) receive(*message);
      send_queued();
      if (has_searched && return_wave()) break;
    }
  } catch (...) {
    lost_rank_ = std::current_exception();
    exchange_.fail(lost_rank_);
    stop_.request();
  }
  busy_seconds_ = thread_seconds();
}

void PeerRelay::queue_own_batch() {
  const std::uint64_t nodes = monitor_.nodes() - counted_nodes_;
  counted_nodes_ += nodes;
  const std::string batch = exchange_.take_batch(nodes);
  if (batch.empty()) return;
  std::string batches;
  put_text(batch, batches);
  queue(batches, transport_.rank());
}

void PeerRelay::queue(std::string_view batches, int from) {
  for (auto& [rank, queued] : queued_) {
    if (rank != from) queued += batches;
  }
}

void PeerRelay::send_queued() {
  for (auto& [rank, queued] : queued_) {
    if (!queued.empty()) transport_.send(rank, with_kind(MessageKind::batch, queued));
    queued.clear();
  }
}

void PeerRelay::receive(const Transport::Message& message) {
  if (message.bytes.empty()) throw RunEnded();
  const MessageKind kind = kind_of(message.bytes);
  if (kind == MessageKind::wave_down) return start_wave();
  if (kind == MessageKind::wave_up) {
    if (error_below_.empty()) error_below_ = content_of(message.bytes);
    --awaited_children_;
    return;
  }
  queue(content_of(message.bytes), message.from);
  for (ByteReader batches(content_of(message.bytes)); !batches.done();) {
    const std::uint64_t nodes = exchange_.deliver(batches.text());
    counted_nodes_ += nodes;
    monitor_.add_nodes(nodes);
  }
}

void PeerRelay::start_wave() {
  send_queued();
  ++waves_started_;
  stop_.request();
  awaited_children_ = children_.size();
  for (const int child : children_) transport_.send(child, with_kind(MessageKind::wave_down, {}));
}

bool PeerRelay::return_wave() {
  if (waves_returned_ == waves_started_ || awaited_children_ > 0) return false;
  if (transport_.rank() != 0) {
    transport_.send(
        parent_of(transport_.rank()),
        with_kind(MessageKind::wave_up, own_error_.empty() ? error_below_ : own_error_));
  }
  return ++waves_returned_ == kWaves;
}

}  // namespace pencil::cluster
