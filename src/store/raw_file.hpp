// The file under an SQLite connection, for what must be known or done before SQLite reads it. It
// uses SQLite's own descriptor, because closing another one would drop all of this process's locks
// on the file.
#pragma once

#include <string>

struct sqlite3;
struct sqlite3_file;

namespace pencil::store {

// It is valid until the connection closes.
class RawFile {
 public:
  explicit RawFile(sqlite3* connection);

  // The path with symbolic links resolved. SQLite's side files add a suffix to it.
  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] bool has_working_locks() const;
  [[nodiscard]] bool is_in_wal_mode() const;
  [[nodiscard]] bool is_writable() const { return is_writable_; }
  [[nodiscard]] bool is_in_writable_folder() const;
  // Whether a write-ahead log or a rollback journal lies beside the file.
  [[nodiscard]] bool has_log() const;
  [[nodiscard]] bool has_nonempty_log() const;

  // Takes a read lock until the connection closes. Returns false if a writer holds the file.
  bool try_lock_for_reading();
  // After this, SQLite fails with SQLITE_CANTOPEN where it would have used shared memory.
  void forbid_shared_memory();

 private:
  sqlite3_file* file_ = nullptr;
  std::string path_;
  bool is_writable_;
};

}  // namespace pencil::store
