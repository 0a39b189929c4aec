// Implements the heartbeats, and the closing messages after which a rank's silence is expected.
#include "cluster/heartbeat_transport.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <utility>

#include "core/text/bytes.hpp"
#include "pencil/error.hpp"

namespace pencil::cluster {

namespace {

constexpr int kTicksPerSecond = 50;
constexpr std::chrono::milliseconds kTickPeriod{1000 / kTicksPerSecond};
constexpr std::uint64_t kHeartbeatsPerTimeout = 20;
constexpr double kMaxTimeoutTicks = 1e15;

}  // namespace

HeartbeatTransport::HeartbeatTransport(Transport& inner, double timeout_seconds,
                                       std::function<void()> on_stuck)
    : inner_(inner),
      on_stuck_(std::move(on_stuck)),
      timeout_ticks_(static_cast<std::uint64_t>(
          std::clamp(std::ceil(timeout_seconds * kTicksPerSecond), 1.0, kMaxTimeoutTicks))) {
  if (inner.rank() != 0) peers_.push_back({0});
  for (int worker = 1; inner.rank() == 0 && worker < inner.size(); ++worker)
    peers_.push_back({worker});
  ticker_ = std::jthread([this](const std::stop_token& stop) { tick_periodically(stop); });
}

HeartbeatTransport::~HeartbeatTransport() {
  try {
    disconnect();
  } catch (const std::exception&) {
    // The owner has either seen this error, or is leaving because of another one.
  }
}

void HeartbeatTransport::send(int to, std::string bytes) {
  bytes += static_cast<char>(Kind::data);
  const std::scoped_lock lock(mutex_);
  inner_.send(to, std::move(bytes));
}

std::optional<Transport::Message> HeartbeatTransport::poll() {
  const std::scoped_lock lock(mutex_);
  if (inbox_.empty()) {
    if (failure_) std::rethrow_exception(failure_);
    receive();
  }
  if (inbox_.empty()) return std::nullopt;
  Message message = std::move(inbox_.front());
  inbox_.pop_front();
  return message;
}

// The inner transport disconnects only once every peer has sent its last message. So no message is
// left unread, and a rank that is lost until then is still named.
void HeartbeatTransport::disconnect() {
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  if (state_ != State::open) return;
  state_ = State::closing;
  send_to_peers(Kind::closing, {});
  while (receive(), !std::ranges::all_of(peers_, &Peer::has_closed)) {
    if (failure_) std::rethrow_exception(failure_);
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    lock.lock();
  }
  state_ = State::disconnecting;
  lock.unlock();
  inner_.disconnect();
  lock.lock();
  state_ = State::disconnected;
}

void HeartbeatTransport::send_to_peers(Kind kind, const std::string& bytes) {
  for (const Peer& peer : peers_) inner_.send(peer.rank, bytes + static_cast<char>(kind));
}

void HeartbeatTransport::receive() {
  while (std::optional<Message> message = inner_.poll()) {
    Peer& peer = peers_[rank() == 0 ? message->from - 1 : 0];
    if (peer.rank == message->from) peer.silent_ticks = 0;  // Workers send each other only data.
    const auto kind = static_cast<Kind>(message->bytes.back());
    message->bytes.pop_back();
    if (kind == Kind::data) {
      inbox_.push_back(std::move(*message));
    } else if (kind == Kind::closing) {
      peer.has_closed = true;
    } else if (peer.rank == 0) {
      timeout_ticks_ = ByteReader(message->bytes).number();
    }
  }
}

// Heartbeats go on after a loss, because rank 0 may be finishing work that needs no worker.
void HeartbeatTransport::tick() {
  receive();
  const std::uint64_t period = std::max<std::uint64_t>(timeout_ticks_ / kHeartbeatsPerTimeout, 1);
  if (state_ == State::open && ticks_++ % period == 0) {
    std::string timeout;
    put_number(timeout_ticks_, timeout);
    send_to_peers(Kind::heartbeat, timeout);
  }
  for (Peer& peer : peers_) {
    if (!peer.has_closed && ++peer.silent_ticks > max_silent_ticks() && !failure_)
      throw SystemError(describe_loss(peer.rank));
  }
}

std::uint64_t HeartbeatTransport::max_silent_ticks() const {
  return rank() == 0 ? timeout_ticks_ : 2 * timeout_ticks_;
}

std::string HeartbeatTransport::describe_loss(int lost) const {
  const std::string silence =
      fmt::format("rank {} on {} has been silent for {:g} s", lost, printable(host_name(lost)),
                  static_cast<double>(max_silent_ticks()) / kTicksPerSecond);
  if (lost == 0) return fmt::format("{}, so rank {} ends", silence, rank());
  return silence +
         ", so the run ends; with --db, the same command resumes it, and PENCIL_RANK_TIMEOUT "
         "allows a longer silence";
}

void HeartbeatTransport::tick_periodically(const std::stop_token& stop) {
  std::condition_variable_any timer;
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested() && state_ != State::disconnected) {
    if (state_ == State::disconnecting) {
      if (++disconnecting_ticks_ > 2 * timeout_ticks_) return on_stuck_();
    } else {
      try {
        tick();
      } catch (...) {
        if (!failure_) failure_ = std::current_exception();
        loss_.request();
      }
    }
    timer.wait_for(lock, stop, kTickPeriod, [] { return false; });
  }
}

}  // namespace pencil::cluster
