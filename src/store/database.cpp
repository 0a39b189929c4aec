// Implements the connection: opening and recognising a file, statements, and waiting for locks.
#include "store/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <exception>
#include <filesystem>
#include <memory>
#include <utility>

#include "pencil/error.hpp"
#include "store/raw_file.hpp"

namespace pencil::store {

namespace {

constexpr int kDefaultWaitMilliseconds = 120'000;
constexpr int kRetryMilliseconds = 10;
constexpr int kMaxWalModeAttempts = 100;
constexpr int kInstructionsPerCheck = 1000;

// With every byte escaped, SQLite gives no name a special meaning, not even `:memory:`.
std::string uri_of(const std::string& path, bool is_immutable) {
  std::error_code ignored;
  const std::filesystem::path absolute =
      std::filesystem::absolute(path.empty() ? "." : path, ignored);
  std::string uri = "file://";
  for (const char byte : absolute.string())
    uri += byte == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(byte));
  return is_immutable ? uri + "?immutable=1" : uri;
}

int bind(sqlite3_stmt* statement, int index, const Database::Argument& argument) {
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* const text = std::get_if<std::string_view>(&argument))
    return sqlite3_bind_text64(statement, index, start(*text), text->size(), nullptr, SQLITE_UTF8);
  if (const auto* const blob = std::get_if<Database::Blob>(&argument))
    return sqlite3_bind_blob64(statement, index, start(blob->bytes), blob->bytes.size(), nullptr);
  return sqlite3_bind_int64(statement, index, std::get<std::int64_t>(argument));
}

}  // namespace

std::int64_t Database::Row::number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string Database::Row::text(int column) const { return std::string(bytes(column)); }

std::string_view Database::Row::bytes(int column) const {
  const auto* const start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return start == nullptr ? "" : std::string_view(start, sqlite3_column_bytes(statement_, column));
}

Database::Database(std::string path, const Format& format, Access access,
                   std::shared_ptr<LockWaiter> waiter)
    : path_(std::move(path)), waiter_(std::move(waiter)) {
  try {
    open(format, access);
  } catch (...) {
    close();
    throw;
  }
}

Database::~Database() { close(); }

void Database::open(const Format& format, Access access) {
  // SQLite takes a file of one byte for an empty one, and would overwrite it.
  if (std::error_code ignored; std::filesystem::file_size(path_, ignored) == 1)
    throw SystemError(fmt::format("{} does not hold {}", path_, format.name));
  connect(access);
  const RawFile file(handle_);
  if (const Disk disk = disk_of(file.path()); disk != Disk::local) {
    prepare_on_network_disk(format, access, disk);
  } else if (access == Access::read && !file.has_log() && !file.is_in_writable_folder()) {
    // In a read-only folder SQLite cannot create the log's index.
    connect(access, true);
  }
  if (access == Access::alone) {
    run("PRAGMA locking_mode = EXCLUSIVE");
  } else if (waiter_) {
    const auto retry = [](void* self, int /*attempts*/) {
      return static_cast<Database*>(self)->wait_for_lock() ? 1 : 0;
    };
    sqlite3_busy_handler(handle_, retry, this);
  } else {
    sqlite3_busy_timeout(handle_, kDefaultWaitMilliseconds);
  }
  const bool has_schema = has_format(format);
  if (access == Access::read) {
    if (!has_schema) throw SystemError(fmt::format("{} does not hold {}", path_, format.name));
    return run("PRAGMA query_only = ON");
  }
  if (!uses_rollback_journal_) enter_wal_mode();
  run(uses_rollback_journal_ ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
  run("PRAGMA foreign_keys = ON");
  if (has_schema && access == Access::shared) return;
  // The transaction takes the lock even if there is nothing to write.
  transact([&] {
    const std::string sql = fmt::format("{}; PRAGMA application_id = {}; PRAGMA user_version = {}",
                                        format.schema, format.id, format.version);
    if (!has_format(format) &&
        sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
      fail();
  });
}

void Database::connect(Access access, bool is_immutable) {
  close();
  // A reader opens the file for writing too, because only then can the last connection to close
  // move the write-ahead log into the file.
  const int flags = (is_read_only_ ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                    SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                    (access == Access::read ? 0 : SQLITE_OPEN_CREATE);
  if (sqlite3_open_v2(uri_of(path_, is_immutable).c_str(), &handle_, flags, nullptr) != SQLITE_OK)
    fail();
}

void Database::prepare_on_network_disk(const Format& format, Access access, Disk disk) {
  if (const RawFile file(handle_); !file.has_working_locks()) {
    // No Pencil can write the file on this disk, so reading it needs no lock.
    if (access == Access::read && !file.has_nonempty_log()) return connect(access, true);
    throw SystemError(
        fmt::format("cannot use {}: its disk has no working file locks; keep the file on a local "
                    "disk, or mount this one with locks (on Lustre, with the option flock)",
                    path_));
  }
  if (disk == Disk::network_with_own_locks) claim_for_machine(access);
  // A connection that keeps all others out has the log's index in its own memory.
  if (access == Access::alone) return;
  handle_wal_file(format, access);
  RawFile(handle_).forbid_shared_memory();
  uses_rollback_journal_ = true;
}

// A reader of a file that is at rest needs no claim, so many machines can read one book. It must
// then be unable to write, or it could roll back the journal of a writer whose lock it cannot see.
void Database::claim_for_machine(Access access) {
  const RawFile file(handle_);
  if (access != Access::read || MachineClaim::exists_for(file.path()) ||
      (file.has_log() && file.is_in_writable_folder())) {
    claim_.emplace(file.path(), MachineClaim::this_machine(file.path()));
  } else {
    is_read_only_ = true;
  }
  // This also drops what was cached before the claim.
  connect(access);
}

void Database::handle_wal_file(const Format& format, Access access) {
  for (int attempts = 1; RawFile(handle_).is_in_wal_mode(); ++attempts) {
    const RawFile file(handle_);
    const bool can_write = file.is_writable() && file.is_in_writable_folder();
    if (access == Access::read && !(can_write ? file.has_log() : file.has_nonempty_log())) {
      // The file is complete without a log. A writer must first take it out of write-ahead mode,
      // and the lock prevents that.
      connect(access, true);
      if (RawFile locked(handle_); locked.try_lock_for_reading() && locked.is_in_wal_mode()) return;
    } else if (!can_write) {
      throw SystemError(fmt::format(
          "cannot use {}: it is read-only on a network disk; copy it to a local disk, together "
          "with its -wal file if it has one",
          path_));
    } else {
      try_leave_wal_mode(format);
    }
    // Two processes that kept their locks here would wait for each other.
    connect(access);
    if (!RawFile(handle_).is_in_wal_mode()) return;
    if (waiter_ ? !wait_for_lock() : attempts == kDefaultWaitMilliseconds / kRetryMilliseconds)
      fail(SQLITE_BUSY);
    if (!waiter_) sqlite3_sleep(kRetryMilliseconds);
  }
}

// With an exclusive lock, SQLite reads the log without shared memory.
void Database::try_leave_wal_mode(const Format& format) {
  const int state =
      sqlite3_exec(handle_, "PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_master",
                   nullptr, nullptr, nullptr);
  if (state == SQLITE_BUSY) return;
  if (state != SQLITE_OK) fail();
  has_format(format);  // It throws for a file of another format, which must stay as it is.
  std::error_code ignored;
  std::filesystem::remove(RawFile(handle_).path() + "-shm", ignored);
  run("PRAGMA journal_mode = DELETE");
}

bool Database::has_format(const Format& format) {
  const bool has_tables = number("SELECT count(*) FROM sqlite_master") != 0;
  const std::int64_t id = number("PRAGMA application_id");
  // Another process may create the file between those two statements.
  if (!has_tables && (id == 0 || id == format.id)) return false;
  if (id != format.id) throw SystemError(fmt::format("{} does not hold {}", path_, format.name));
  if (const std::int64_t version = number("PRAGMA user_version"); version > format.version)
    throw SystemError(fmt::format("{} has version {}, and this Pencil reads up to {}", path_,
                                  version, format.version));
  return true;
}

// When two processes create one file at once, SQLite refuses one of them here and does not wait.
void Database::enter_wal_mode() {
  for (int attempts = 1;; ++attempts) {
    const int state = sqlite3_exec(handle_, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (state == SQLITE_OK) return;
    if (state != SQLITE_BUSY || (waiter_ ? !wait_for_lock() : attempts == kMaxWalModeAttempts))
      fail();
    if (!waiter_) sqlite3_sleep(kRetryMilliseconds);
  }
}

bool Database::wait_for_lock() {
  gave_up_ = waiter_->pause(path_, wait_);
  return !gave_up_;
}

void Database::close() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  statements_.clear();
  sqlite3_close(std::exchange(handle_, nullptr));
}

void Database::fail() { fail(sqlite3_errcode(handle_)); }

void Database::fail(int code) {
  if (const std::optional<Stop> why = std::exchange(gave_up_, std::nullopt)) {
    throw LockError(
        fmt::format("{} while waiting for another process to unlock {}",
                    why == Stop::time ? "time ran out" : "the work was interrupted", path_),
        *why);
  }
  if (code == SQLITE_CANTOPEN && uses_rollback_journal_ && RawFile(handle_).is_in_wal_mode())
    throw SystemError(fmt::format(
        "cannot use {}: it is on a network disk, and another process has put it in write-ahead "
        "mode; give every process that uses it this version of Pencil and PENCIL_NETWORK_DISK=1",
        path_));
  throw SystemError(
      fmt::format("cannot use {}: {}", path_,
                  code == SQLITE_BUSY ? "another program has it open" : sqlite3_errmsg(handle_)));
}

void Database::run(const char* sql, std::initializer_list<Argument> arguments,
                   const std::function<void(const Row&)>& visit) {
  auto known = statements_.find(std::string_view(sql));
  if (known == statements_.end()) known = statements_.emplace(sql, nullptr).first;
  sqlite3_stmt*& statement = known->second;
  if (statement == nullptr &&
      sqlite3_prepare_v2(handle_, sql, -1, &statement, nullptr) != SQLITE_OK)
    fail();
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> resetter(statement, sqlite3_reset);
  int index = 0;
  for (const Argument& argument : arguments) {
    if (bind(statement, ++index, argument) != SQLITE_OK) fail();
  }
  int state = 0;
  while ((state = sqlite3_step(statement)) == SQLITE_ROW) {
    if (visit) visit(Row(statement));
  }
  if (state != SQLITE_DONE) fail();
  wait_.reset();
}

void Database::run_checking(const char* sql, const std::function<void()>& check,
                            const std::function<void(const Row&)>& visit) {
  // An exception must not pass through SQLite, so it is caught and thrown again afterwards.
  struct Checker {
    const std::function<void()>& check;
    std::exception_ptr thrown{};
  } checker{check};
  const auto call = [](void* data) {
    auto& own = *static_cast<Checker*>(data);
    try {
      own.check();
    } catch (...) {
      own.thrown = std::current_exception();
    }
    return own.thrown ? 1 : 0;
  };
  sqlite3_progress_handler(handle_, kInstructionsPerCheck, call, &checker);
  try {
    run(sql, {}, visit);
  } catch (...) {
    if (!checker.thrown) checker.thrown = std::current_exception();
  }
  sqlite3_progress_handler(handle_, 0, nullptr, nullptr);
  if (checker.thrown) std::rethrow_exception(checker.thrown);
}

std::int64_t Database::number(const char* sql, std::initializer_list<Argument> arguments) {
  std::int64_t found = 0;
  run(sql, arguments, [&](const Row& row) { found = row.number(0); });
  return found;
}

void Database::transact(const std::function<void()>& work) {
  // With a rollback journal, a commit needs the readers to be gone. Waiting for that at the start
  // means that a wait which gives up has done no work to lose.
  run(uses_rollback_journal_ ? "BEGIN EXCLUSIVE" : "BEGIN IMMEDIATE");
  std::optional<LockWaiter::OwnLock> own_lock;
  try {
    if (uses_rollback_journal_ && waiter_) own_lock.emplace(*waiter_, path_);
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace pencil::store
