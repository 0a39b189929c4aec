// Collects a process's records and marks into batches, and takes in those of the others.
#include "core/peer_exchange.hpp"

#include <utility>

#include "core/text/bytes.hpp"

namespace pencil::detail {

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

void PeerExchange::post(std::string_view records) {
  const std::scoped_lock lock(mutex_);
  posted_ += records;
}

void PeerExchange::mark(const void* thread, const std::vector<std::uint64_t>& keys) {
  const std::scoped_lock lock(mutex_);
  has_new_marks_ = true;
  keys.empty() ? void(own_marks_.erase(thread)) : void(own_marks_[thread] = keys);
}

void PeerExchange::read(const Reader& reader) {
  const std::unique_lock reading(reading_, std::try_to_lock);
  if (!reading || !reader) return;
  std::deque<std::string> arrived;
  {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    arrived.swap(arrived_);
  }
  for (const std::string& records : arrived) reader(records);
}

std::string PeerExchange::take_batch(std::uint64_t nodes) {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(has_new_marks_, false) && posted_.empty() && nodes == 0) return {};
  std::string marks;
  for (const auto& [thread, keys] : own_marks_) {
    for (const std::uint64_t key : keys) put_record(static_cast<std::uint16_t>(key), marks);
  }
  std::string batch;
  put_number(rank_, batch);
  put_number(nodes, batch);
  put_text(marks, batch);
  batch += posted_;
  posted_.clear();
  return batch;
}

std::uint64_t PeerExchange::deliver(std::string_view batch) {
  ByteReader reader(batch);
  std::vector<std::uint16_t>& marks = marks_of_.at(reader.number());
  const std::uint64_t nodes = reader.number();
  const std::vector<std::uint16_t> old = std::exchange(marks, {});
  for (ByteReader counters(reader.text()); !counters.done();)
    ++marked_[marks.emplace_back(counters.record<std::uint16_t>())];
  for (const std::uint16_t counter : old) --marked_[counter];
  const std::scoped_lock lock(mutex_);
  if (!reader.done()) arrived_.emplace_back(reader.rest());
  return nodes;
}

void PeerExchange::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::move(failure);
}

}  // namespace pencil::detail
