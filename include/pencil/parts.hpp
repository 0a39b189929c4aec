// The interface between an impartial game in normal play and the nimber search. A position is a sum
// of independent parts, and the search knows each part only by its key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/detail/limit_monitor.hpp"
#include "pencil/result.hpp"

namespace pencil {

// A part, encoded in bytes that mean the same in every process. Equal keys must be equal games.
using Key = std::span<const std::uint8_t>;

inline std::string_view bytes_of(Key key) {
  return {reinterpret_cast<const char*>(key.data()), key.size()};
}
inline Key key_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

// A list of sums of parts. It is stored in flat arrays, so refilling it allocates nothing.
class Sums {
 public:
  struct Part {
    std::uint32_t offset;
    std::uint32_t size;
    // The base-2 logarithm of the estimated work to solve the part. It only orders moves.
    float effort;
  };

  void clear() {
    used_ = 0;
    parts_.clear();
    ends_.clear();
  }

  // Returns space for a key of at most `capacity` bytes. Write the key there, then call `add_part`.
  std::uint8_t* start_part(std::size_t capacity) {
    if (bytes_.size() < used_ + capacity) bytes_.resize((used_ + capacity) * 3 / 2);
    return bytes_.data() + used_;
  }
  void add_part(std::size_t size, float effort) {
    parts_.push_back({used_, static_cast<std::uint32_t>(size), effort});
    used_ += static_cast<std::uint32_t>(size);
  }
  // Ends a sum of the parts added since the last one, which may be none.
  void end_sum() { ends_.push_back(static_cast<std::uint32_t>(parts_.size())); }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] std::span<const Part> operator[](std::size_t sum) const {
    return {parts_.data() + (sum == 0 ? 0 : ends_[sum - 1]), parts_.data() + ends_[sum]};
  }
  [[nodiscard]] std::span<const Part> all_parts() const { return parts_; }
  [[nodiscard]] Key key(const Part& part) const { return {bytes_.data() + part.offset, part.size}; }
  [[nodiscard]] std::size_t memory() const {
    return used_ + parts_.size() * sizeof(Part) + ends_.size() * sizeof(std::uint32_t);
  }

 private:
  std::vector<std::uint8_t> bytes_;
  std::uint32_t used_ = 0;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> ends_;
};

// Generates the moves of parts. Each search thread has its own, so its caches need no locks.
class Expander {
 public:
  Expander() = default;
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  virtual ~Expander() = default;

  // Appends to `options` the sum that each move in `part` leaves. Repeats are allowed. After each
  // sum it calls `enough`, and stops if that returns true, so it is best to start with the moves
  // that leave the simplest sums. It may throw detail::Stopped when it reaches a limit on time or
  // memory.
  virtual void expand(Key part, Sums& options, const std::function<bool()>& enough,
                      detail::LimitMonitor& monitor) = 0;

  // These two are for a cluster, if keys refer to data that other processes may lack. `introduce`
  // serialises the data needed to expand the part, and `meet` loads it in the other process.
  virtual std::string introduce(Key /*part*/) { return {}; }
  virtual void meet(std::string_view /*introduction*/) {}
  // For a checkpoint, it serialises such data for every part so far. `meet` loads that too.
  virtual std::string introduce_all() { return {}; }
  // These keep a cache of this expander's own in a checkpoint, if it is slow to fill.
  virtual std::string save_cache() { return {}; }
  virtual void restore_cache(std::string_view /*saved*/) {}
};

}  // namespace pencil
