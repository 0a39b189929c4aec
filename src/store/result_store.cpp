// Implements open_store: a store that is written while a search runs. Results go into a queue, and
// a writer thread commits the queue once a second, so the search does not wait for the disk.
//
// Results leave the queue only once this process holds the file's write lock. A wait for the lock
// that gives up therefore loses nothing, and the next commit tries again.
#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <filesystem>
#include <map>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "pencil/store.hpp"
#include "store/section_reader.hpp"

namespace pencil::store {

namespace {

// Writing a row costs about as much as searching a node, and most nodes prove something. Few
// results take this many nodes, so keeping only those makes the store cheap.
constexpr std::uint64_t kMinStoredWork = 16;
constexpr std::chrono::seconds kCommitPeriod{1};
constexpr std::size_t kMaxQueueBytes = std::size_t{16} << 20U;

class SqliteStore final : public ResultStore {
 public:
  SqliteStore(const std::string& path, std::size_t memory, std::shared_ptr<LockWaiter> waiter)
      : waiter_(std::move(waiter)),
        checkpoint_folder_(std::filesystem::absolute(path + "-checkpoints")),
        max_queued_bytes_(std::min(memory / 8, kMaxQueueBytes)),
        write_file_(path, Database::Access::shared, memory / 4, waiter_),
        read_connection_(path, memory / 2, waiter_),
        writer_([this](const std::stop_token& stop) { commit_periodically(stop); }) {}
  SqliteStore(const SqliteStore&) = delete;
  SqliteStore& operator=(const SqliteStore&) = delete;
  ~SqliteStore() override = default;

  StoreSection& shelf(const ResultKind& kind) override {
    const std::scoped_lock lock(sections_mutex_);
    return sections_.try_emplace(kind, *this, kind).first->second;
  }

  void flush() override {
    if (const std::optional<LockError> error = commit())
      throw LockError(fmt::format("{}; the latest results are not saved", error->what()),
                      error->why());
    const std::scoped_lock lock(queue_mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

  std::uint64_t count_results(std::string_view game, std::string_view rules) override {
    const std::scoped_lock lock(read_connection_.mutex);
    std::uint64_t count = 0;
    for (const ResultFile::Section& section : read_connection_.file.sections()) {
      if (section.kind.game == game && section.kind.rules == rules) count += section.rows;
    }
    return count;
  }

  [[nodiscard]] std::string checkpoint_folder() const override { return checkpoint_folder_; }

  void limit_lock_waits(std::optional<double> seconds) override {
    if (waiter_) waiter_->set_limit(seconds);
  }

 private:
  class WritableSection final : public StoreSection {
   public:
    WritableSection(SqliteStore& store, const ResultKind& kind)
        : store_(store), reader_(store.read_connection_, kind) {}

    [[nodiscard]] std::uint64_t least_work() const override { return kMinStoredWork; }
    [[nodiscard]] bool is_empty() const override { return reader_.was_empty(); }
    std::optional<StoredValue> find(std::string_view key) override { return reader_.find(key); }
    void keep(std::string_view key, const StoredValue& value, std::uint64_t work) override {
      if (work >= kMinStoredWork) store_.enqueue({&reader_, std::string(key), value});
    }
    void for_each(const Visit& visit) override { reader_.for_each(visit); }

   private:
    SqliteStore& store_;
    SectionReader reader_;
  };

  struct QueuedResult {
    SectionReader* section;
    std::string key;
    StoredValue value;
  };

  // If the queue is full, the caller waits until it has been written.
  void enqueue(QueuedResult result) {
    {
      const std::scoped_lock lock(queue_mutex_);
      if (failure_) std::rethrow_exception(failure_);
      queued_bytes_ += 2 * sizeof result + result.key.size() + result.value.witness.size();
      queue_.push_back(std::move(result));
      if (queued_bytes_ < max_queued_bytes_) return;
    }
    flush();
  }

  // Runs on the writer thread, and commits once more when the store closes.
  void commit_periodically(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    for (bool is_last = false; !is_last; commit()) {
      timer.wait_for(lock, stop, kCommitPeriod, [] { return false; });
      is_last = stop.stop_requested();
    }
  }

  // Returns the error if the file stayed locked. Any other error goes into `failure_`.
  std::optional<LockError> commit() {
    const std::scoped_lock writing(write_mutex_);
    if (const std::scoped_lock lock(queue_mutex_); queue_.empty()) return std::nullopt;
    try {
      std::vector<QueuedResult> batch;
      Transaction::run(write_file_, [&](Transaction& transaction) {
        batch = take_queue();
        std::ranges::sort(batch, {},
                          [](const QueuedResult& one) { return std::tie(one.section, one.key); });
        for (const QueuedResult& result : batch) write(result, transaction);
      });
      for (const QueuedResult& result : batch) result.section->add_committed(result.key);
    } catch (const LockError& error) {
      return error;
    } catch (...) {
      const std::scoped_lock lock(queue_mutex_);
      failure_ = std::current_exception();
      queue_.clear();
    }
    return std::nullopt;
  }

  std::vector<QueuedResult> take_queue() {
    const std::scoped_lock lock(queue_mutex_);
    queued_bytes_ = 0;
    return std::exchange(queue_, {});
  }

  // A proved value replaces an unchecked one that contradicts it. An unchecked one replaces
  // nothing.
  void write(const QueuedResult& result, Transaction& transaction) {
    const ResultKind& kind = result.section->kind();
    const auto conflict = transaction.add(kind, result.key, result.value);
    if (!conflict || kind.unchecked) return;
    if (!conflict->kind.unchecked)
      throw SystemError(fmt::format("{} holds a result for {} that this search contradicts",
                                    write_file_.path(), kind.game));
    transaction.erase(conflict->kind, result.key);
    transaction.add(kind, result.key, result.value);
  }

  std::shared_ptr<LockWaiter> waiter_;
  std::string checkpoint_folder_;
  std::size_t max_queued_bytes_;
  std::mutex write_mutex_;
  ResultFile write_file_;
  ReadConnection read_connection_;
  std::mutex sections_mutex_;
  std::map<ResultKind, WritableSection> sections_;
  std::mutex queue_mutex_;
  std::vector<QueuedResult> queue_;
  std::size_t queued_bytes_ = 0;
  std::exception_ptr failure_;
  std::jthread writer_;  // It is the last member, so that it ends before the others are destroyed.
};

}  // namespace

}  // namespace pencil::store

std::shared_ptr<pencil::ResultStore> pencil::open_store(const std::string& path,
                                                        std::size_t memory) {
  return std::make_shared<store::SqliteStore>(path, memory, nullptr);
}

std::shared_ptr<pencil::ResultStore> pencil::open_store(const std::string& path, std::size_t memory,
                                                        LockWait wait) {
  return std::make_shared<store::SqliteStore>(path, memory,
                                              std::make_shared<store::LockWaiter>(std::move(wait)));
}
