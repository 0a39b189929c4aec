// What passes between peers: processes that all run one search from its root, as its threads do.
// Each has a whole table of its own. It posts its results to the others, and the positions that its
// threads are in, so that the others turn to different moves. src/cluster carries the messages.
//
// A record arrives after every record that its sender had read or posted before it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/detail/hash.hpp"

namespace pencil::detail {

// Returns a number that it has not returned before, by which a peer can tell one table from the
// next.
std::uint64_t next_serial();

class PeerExchange {
 public:
  using Reader = std::function<void(std::string_view records)>;

  PeerExchange(unsigned rank, unsigned ranks) : rank_(rank), ranks_(ranks), marks_of_(ranks) {}

  [[nodiscard]] unsigned rank() const { return rank_; }
  [[nodiscard]] unsigned ranks() const { return ranks_; }

  // A number from 0 to 1 that depends on the key and the rank. Marks arrive late, so all ranks
  // would turn to the same next move if each did not shuffle the moves a little in its own way.
  [[nodiscard]] float noise(std::uint64_t key) const {
    return static_cast<float>(mix(mix(key + rank_)) % 256) / 256;
  }

  // Any thread of the search may call these.

  void post(std::string_view records);
  // Replaces the keys of the positions that one thread is in. `thread` is any address of its own.
  void mark(const void* thread, const std::vector<std::uint64_t>& keys);
  // The threads of other processes that are in this position. Positions may share a counter.
  [[nodiscard]] unsigned visitors(std::uint64_t key) const {
    return marked_[key % marked_.size()].load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool is_marked(std::uint64_t key) const { return visitors(key) != 0; }
  // Gives the records that have arrived to the reader, unless another thread is doing so. It throws
  // if the connection has failed.
  void read() { read(reader_); }
  void read(const Reader& reader);

  // No thread may be searching. `read` is called once more after the search has returned.
  void set_reader(Reader reader) { reader_ = std::move(reader); }

  // The cluster calls these. A batch is empty if there is nothing new.
  std::string take_batch(std::uint64_t nodes);
  // Returns the nodes that the batch's sender has searched since its last one.
  std::uint64_t deliver(std::string_view batch);
  void fail(std::exception_ptr failure);

 private:
  unsigned rank_;
  unsigned ranks_;
  Reader reader_;
  std::mutex reading_;
  std::mutex mutex_;  // Guards the next five members.
  std::string posted_;
  std::map<const void*, std::vector<std::uint64_t>> own_marks_;
  bool has_new_marks_ = false;
  std::deque<std::string> arrived_;
  std::exception_ptr failure_;
  std::vector<std::vector<std::uint16_t>> marks_of_;  // The counters that each rank has raised.
  std::array<std::atomic<std::uint16_t>, 1U << 16U> marked_{};
};

}  // namespace pencil::detail
