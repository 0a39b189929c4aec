// A connection to an SQLite file, where a commit survives the death of the process at any moment.
// Result stores and the server's rooms both use it.
//
// On a local disk the file is in write-ahead mode. There the connections share the log's index in
// memory, which those on different machines cannot do. So on a network disk a shared file uses a
// rollback journal, which needs only locks (https://www.sqlite.org/useovernet.html).
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "store/lock_waiter.hpp"
#include "store/machine_claim.hpp"
#include "store/network_disk.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace pencil::store {

// These functions throw SystemError or LockError. One thread at a time may use a database.
class Database {
 public:
  struct Format {
    std::string_view name;  // What messages call the file's contents.
    std::int32_t id;        // SQLite's application id.
    int version;
    const char* schema;
  };

  enum class Access : std::uint8_t {
    alone,   // No other process can open the file while this one has it.
    shared,  // Writers wait for each other.
    read,    // The file must exist, and is not changed.
  };

  struct Blob {
    std::string_view bytes;
  };
  using Argument = std::variant<std::int64_t, std::string_view, Blob>;

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    [[nodiscard]] std::int64_t number(int column) const;
    [[nodiscard]] std::string text(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;  // Valid as long as the row is.

   private:
    sqlite3_stmt* statement_;
  };

  // Creates the file if it does not exist. A file of another format, or of a later version, is
  // refused and left as it is. Without a `waiter`, a wait for a lock fails after two minutes.
  Database(std::string path, const Format& format, Access access = Access::alone,
           std::shared_ptr<LockWaiter> waiter = nullptr);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // `sql` is one statement, with a `?` for each argument.
  void run(const char* sql, std::initializer_list<Argument> arguments = {},
           const std::function<void(const Row&)>& visit = {});
  // Runs a slow statement, and calls `check` often. An exception from `check` ends the statement.
  void run_checking(const char* sql, const std::function<void()>& check,
                    const std::function<void(const Row&)>& visit);
  // Returns the first column of the last row, or 0.
  std::int64_t number(const char* sql, std::initializer_list<Argument> arguments = {});
  // Takes the write lock, and then commits all of `work` or none of it.
  void transact(const std::function<void()>& work);

 private:
  void open(const Format& format, Access access);
  // Replaces the connection with one that has not read the file. SQLite reads an immutable file
  // without locks and without its log.
  void connect(Access access, bool is_immutable = false);
  // Leaves a connection that will use no shared memory.
  void prepare_on_network_disk(const Format& format, Access access, Disk disk);
  void claim_for_machine(Access access);
  // Takes the file out of write-ahead mode, unless a reader can read it as it is.
  void handle_wal_file(const Format& format, Access access);
  // Does nothing if another connection has the file open.
  void try_leave_wal_mode(const Format& format);
  // Returns false if the file is new.
  bool has_format(const Format& format);
  void enter_wal_mode();
  // Returns whether to try again for a lock.
  bool wait_for_lock();
  void close();
  [[noreturn]] void fail();
  [[noreturn]] void fail(int code);

  std::string path_;
  std::shared_ptr<LockWaiter> waiter_;
  std::optional<LockWaiter::Wait> wait_;
  std::optional<Stop> gave_up_;  // Why the last wait ended without the lock.
  std::optional<MachineClaim> claim_;
  bool is_read_only_ = false;
  bool uses_rollback_journal_ = false;
  sqlite3* handle_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace pencil::store
