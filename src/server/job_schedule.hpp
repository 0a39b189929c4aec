// Decides which job starts next and which must stop, so that people share the engine fairly. It
// reads no clock and starts no work.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace pencil::server {

// People behind one proxy or router have one address, so each may also name itself. A name that is
// made up gains nothing over other addresses.
struct JobOwner {
  std::string address;
  std::string client{};

  bool operator==(const JobOwner&) const = default;
};

struct PendingJob {
  JobOwner owner;
  std::optional<double> seconds_run{};  // None while it waits.
  bool is_stopping = false;
};

// This many solves run at once, and so many of them may be one owner's.
constexpr std::size_t kSolveSlots = 4;
constexpr std::size_t kSolvesPerOwner = 2;
// A solve is long once it has run for this time. While others wait, only so many may be long.
constexpr double kLongSolveSeconds = 5;
constexpr std::size_t kLongSolveSlots = 2;

// Both take the jobs in the order in which they came, and return an index.

// Picks a waiting job from the address, and then the owner, that has the fewest running.
std::optional<std::size_t> next_to_start(std::span<const PendingJob> jobs, std::size_t per_owner);
// If every slot is taken and an owner waits, picks a long solve beyond those that may go on. It is
// the oldest of the address, and then the owner, that has the most running.
std::optional<std::size_t> solve_to_stop(std::span<const PendingJob> solves);

}  // namespace pencil::server
