// The messages of a distributed search. The coordinator sends a Job, and the worker answers with a
// Report. An empty message tells a worker to exit. PeerRelay sends the other kinds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cluster/transport.hpp"
#include "pencil/detail/distributed_search.hpp"

namespace pencil::cluster {

// The first byte of every message that is not empty or a report.
enum class MessageKind : char { job, join, batch, wave_down, wave_up };

inline std::string with_kind(MessageKind kind, std::string_view content) {
  return std::string(1, static_cast<char>(kind)).append(content);
}
inline MessageKind kind_of(std::string_view message) {
  return static_cast<MessageKind>(message[0]);
}
inline std::string_view content_of(std::string_view message) { return message.substr(1); }

// These write and read a sequence of proved results. Two such sequences can be concatenated.
void put_result(std::string_view key, const StoredValue& stored, std::uint64_t work,
                std::string& results);
void for_each_result(
    std::string_view results,
    const std::function<void(std::string_view key, const StoredValue&, std::uint64_t work)>& visit);

struct Job {
  std::string setting;
  std::string task;
  // The job ends when one of the task's proof numbers passes its threshold.
  detail::ProofNumbers thresholds;
  std::string results;  // The results of other workers since this worker's previous job.

  [[nodiscard]] std::string bytes() const;
  static Job read(std::string_view bytes);
};

struct Report {
  std::uint64_t nodes = 0;
  std::uint64_t threads = 1;
  detail::Expansion expansion{};
  std::string results{};
  std::optional<Stop> stop{};
  std::string error{};

  [[nodiscard]] std::string bytes() const;
  static Report read(std::string_view bytes);
};

// The processor time that the calling thread has used.
double thread_seconds();

// Waits for a message. It sleeps between polls, and calls `idle` before each sleep.
Transport::Message await_message(Transport& transport, const std::function<void()>& idle = {});

}  // namespace pencil::cluster
