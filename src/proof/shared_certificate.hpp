// Writes one certificate on several threads. Every thread walks the whole proof from its claim, and
// skips the steps that any thread has written. Each takes a position's moves in its own order, so
// they seldom meet, and none ever waits for another. This is the idea of Lazy SMP in chess
// programs. The threads of other processes can take part too, through a StepRelay.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "pencil/certificate.hpp"
#include "pencil/detail/hash.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil {

// The certificate, as one thread of the walk sees it.
class SharedCertificate {
 public:
  using Step = Certificate::Step;
  // Writes the steps of a whole proof, and returns the last.
  using Walk = std::function<Step(SharedCertificate&)>;

  // Runs `walk` on up to `threads` threads, and returns the result of the first to finish. A short
  // proof is written by thread 0 alone.
  static Step write(Certificate& certificate, unsigned threads, const Walk& walk);

  // Adds to this process's index a fact that another has posted.
  using Learn = std::function<void(std::string_view fact, SharedCertificate&)>;
  // As the `write` above, but if the monitor has peers, they all call this and write together.
  // Only rank 0's result means anything. The walk must use `cite`, and post what its steps prove.
  static Step write(Certificate& certificate, unsigned threads, const Walk& walk,
                    const Learn& learn, detail::LimitMonitor& monitor);

  // The thread's number within its process.
  [[nodiscard]] unsigned thread() const { return thread_; }
  // Whether this is thread 0 of rank 0.
  [[nodiscard]] bool is_first() const { return walker_ == 0; }
  [[nodiscard]] bool has_peers() const;
  // Which of `count` moves this thread takes on its turn `turn`. The first takes them in order.
  // It may wait for the peers' facts to be read, so the caller must hold no lock.
  [[nodiscard]] std::size_t move_for_turn(std::size_t turn, std::size_t count) const;

  // These work as in Certificate. They also end this thread's walk, by an exception, once another
  // thread has finished or failed.
  Step add(std::string_view text);
  void take_memory(std::size_t bytes);
  // Runs `work` while no other thread uses the certificate.
  void run_exclusively(const std::function<void()>& work);

  [[nodiscard]] std::string cite(Step step) const;
  // Call this after adding the step that proves the fact, and only if there are peers.
  void post(std::string_view fact);

 private:
  struct Shared;

  SharedCertificate(Shared& shared, unsigned thread, unsigned walker)
      : shared_(shared), thread_(thread), walker_(walker) {}

  static Step run(Shared& shared, unsigned threads, const Walk& walk, const Learn& learn);
  void read_peers(const Learn& learn);

  Shared& shared_;
  unsigned thread_;
  unsigned walker_;  // The thread's number among those of all processes.
};

// A map from what has been proved to its steps, which all the threads of a walk use.
template <class Key, class Value, class Hash = std::hash<Key>>
class StepIndex {
 public:
  template <class AnyKey>
  [[nodiscard]] std::optional<Value> find(const AnyKey& key) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    const auto found = shard.values.find(key);
    return found == shard.values.end() ? std::nullopt : std::optional(found->second);
  }

  // Calls `change(value, is_new)` while no other thread can see the key's value, and returns the
  // changed value. If `change` throws for a new key, the key is not added.
  template <class Change>
  Value update(const Key& key, Change change) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    if (const auto found = shard.values.find(key); found != shard.values.end()) {
      change(found->second, false);
      return found->second;
    }
    Value value{};
    change(value, true);
    return shard.values.emplace(key, std::move(value)).first->second;
  }

  // Returns the key's value, which `make` gives if there is none yet.
  template <class Make>
  Value find_or_make(const Key& key, Make make) {
    return update(key, [&](Value& value, bool is_new) {
      if (is_new) value = make();
    });
  }

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<Key, Value, Hash, std::equal_to<>> values;
  };

  template <class AnyKey>
  Shard& shard_of(const AnyKey& key) {
    return shards_[detail::mix(Hash()(key)) % shards_.size()];
  }

  std::array<Shard, 64> shards_;
};

}  // namespace pencil
