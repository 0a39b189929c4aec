// The interface to a store: proved results that outlive a solver. A solver is given a store in its
// Resources, and sees it as sections that map keys to values. docs/store.md describes the files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pencil/error.hpp"
#include "pencil/limits.hpp"

namespace pencil {

// What is proved about a value that is a number, such as a nimber or an outcome.
struct StoredValue {
  // Only numbers below this can be excluded.
  static constexpr std::uint32_t kExcludable = 64;

  std::optional<std::uint32_t> value{};
  std::uint64_t excluded = 0;  // While the value is unknown, bit n says that it is not n.
  std::string witness{};       // What the solver needs beside the value, such as a move.

  [[nodiscard]] bool excludes(std::uint32_t number) const;
  [[nodiscard]] bool contradicts(const StoredValue& other) const;
  // Adds what `other` knows, unless the two contradict. Returns whether anything was new.
  bool absorb(const StoredValue& other);

  bool operator==(const StoredValue&) const = default;
};

// A kind of result, with one meaning for its keys and values. Store files call it a topic.
struct ResultKind {
  std::string name;
  // The version of the canonical form that makes the keys. Each form has a section of its own.
  int form = 1;
  std::string game{};
  std::string rules{};
  bool unchecked = false;  // The values were imported, or may depend on some that were.

  auto operator<=>(const ResultKind&) const = default;
};

// A store's results of one kind. Any thread may call these functions. They throw SystemError or
// LockError.
class StoreSection {
 public:
  using Visit = std::function<void(std::string_view key, const StoredValue&)>;
  // Pass this as `work` to keep a result however few nodes it took.
  static constexpr std::uint64_t kWanted = std::numeric_limits<std::uint64_t>::max();

  StoreSection() = default;
  StoreSection(const StoreSection&) = delete;
  StoreSection& operator=(const StoreSection&) = delete;
  virtual ~StoreSection() = default;

  // A result that took fewer nodes than this is cheaper to prove again than to keep.
  [[nodiscard]] virtual std::uint64_t least_work() const = 0;
  // Whether the section had no results when it was opened.
  [[nodiscard]] virtual bool is_empty() const = 0;
  // A lookup is fast if the key is absent. It may miss a result that was kept a moment ago.
  virtual std::optional<StoredValue> find(std::string_view key) = 0;
  // `work` is the number of nodes that the proof took.
  virtual void keep(std::string_view key, const StoredValue& value, std::uint64_t work) = 0;
  virtual void for_each(const Visit& visit) = 0;
};

// A solver's whole table for the positions that can follow from `position`.
struct Tablebase {
  std::string position;
  std::span<const std::byte> bytes;  // The bytes live as long as the store.
};

class ResultStore {
 public:
  ResultStore() = default;
  ResultStore(const ResultStore&) = delete;
  ResultStore& operator=(const ResultStore&) = delete;
  virtual ~ResultStore() = default;

  // The section lives as long as the store. A solver gives only the kind's name and form.
  StoreSection& section(const ResultKind& kind) { return shelf(kind); }
  // A store implements `section` by overriding this.
  virtual StoreSection& shelf(const ResultKind& kind) = 0;
  virtual void for_each_tablebase(const ResultKind& /*kind*/,
                                  const std::function<void(const Tablebase&)>& /*visit*/) {}
  // Waits until all results so far are written, which otherwise takes up to two seconds. Throws
  // SystemError or LockError.
  virtual void flush() {}
  // Replaces LockWait::seconds, counted from now. A solver calls this with each query's time limit.
  virtual void limit_lock_waits(std::optional<double> /*seconds*/) {}
  // Whether the store is only read, as the books that players use are.
  [[nodiscard]] virtual bool is_book() const { return false; }
  // The number of results that have been written for a game and its rules, if the store counts
  // them.
  virtual std::uint64_t count_results(std::string_view /*game*/, std::string_view /*rules*/) {
    return 0;
  }
  // Where searches keep their checkpoints. It is empty if they keep none.
  [[nodiscard]] virtual std::string checkpoint_folder() const { return {}; }
};

// How long a store waits while another process has its file locked. A wait always lasts half a
// second, even past the limit, so that another process's ordinary commit costs no results.
struct LockWait {
  std::optional<double> seconds{};             // Counted from the opening of the store.
  const Cancellation* cancellation = nullptr;  // It must outlive the store.
  // Is called when a wait has lasted a second, possibly on another thread. It must not throw.
  std::function<void(const std::string& path)> on_wait{};
};

// A wait for another process's lock ended at the time limit or by a cancellation. The store is
// still usable, and writes its pending results if it gets the lock later.
class LockError : public LimitError {
 public:
  LockError(const std::string& message, Stop why) : LimitError(message), why_(why) {}
  [[nodiscard]] Stop why() const { return why_; }

 private:
  Stop why_;
};

// Opens an SQLite store, or creates it. The store takes about `memory` bytes. Throws SystemError,
// also after two minutes of waiting for a lock.
std::shared_ptr<ResultStore> open_store(const std::string& path,
                                        std::size_t memory = std::size_t{64} << 20U);
// Opens stores and tablebase files for reading only, as one store. Throws SystemError.
std::shared_ptr<ResultStore> open_books(std::span<const std::string> paths,
                                        std::size_t memory = std::size_t{64} << 20U);

// These two wait for locks as `wait` says, and throw LockError when they give up.
std::shared_ptr<ResultStore> open_store(const std::string& path, std::size_t memory, LockWait wait);
std::shared_ptr<ResultStore> open_books(std::span<const std::string> paths, std::size_t memory,
                                        LockWait wait);

}  // namespace pencil
