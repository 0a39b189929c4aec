// Implements RawFile with the methods of SQLite's Unix file system layer.
#include "store/raw_file.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "core/os/files.hpp"

namespace pencil::store {

namespace {

constexpr std::array kLogSuffixes{"-wal", "-journal"};

// An SQLite file starts with this text, and its byte 19 is 2 in write-ahead mode.
constexpr std::string_view kSqliteSignature = "SQLite format 3";
constexpr std::size_t kReadVersionOffset = 19;
constexpr char kWalReadVersion = 2;

}  // namespace

RawFile::RawFile(sqlite3* connection)
    : path_(sqlite3_db_filename(connection, "main")),
      is_writable_(sqlite3_db_readonly(connection, "main") == 0) {
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file_);
}

// This asks about a lock and takes none, because SQLite reports the failure to take one on such a
// disk as if another process held it.
bool RawFile::has_working_locks() const {
  int is_locked = 0;
  return file_->pMethods->xCheckReservedLock(file_, &is_locked) == SQLITE_OK;
}

bool RawFile::is_in_wal_mode() const {
  std::array<char, kReadVersionOffset + 1> header{};
  return file_->pMethods->xRead(file_, header.data(), header.size(), 0) == SQLITE_OK &&
         std::string_view(header.data(), header.size()).starts_with(kSqliteSignature) &&
         header.back() == kWalReadVersion;
}

bool RawFile::is_in_writable_folder() const {
  return access(std::filesystem::path(path_).parent_path().c_str(), W_OK) == 0;
}

bool RawFile::has_log() const {
  return std::ranges::any_of(kLogSuffixes,
                             [&](const char* suffix) { return exists(path_ + suffix); });
}

bool RawFile::has_nonempty_log() const {
  return std::ranges::any_of(kLogSuffixes, [&](const char* suffix) {
    std::error_code error;
    return std::filesystem::file_size(path_ + suffix, error) > 0 && !error;
  });
}

bool RawFile::try_lock_for_reading() {
  return file_->pMethods->xLock(file_, SQLITE_LOCK_SHARED) == SQLITE_OK;
}

// Version 1 of the methods is the one without those for shared memory.
void RawFile::forbid_shared_memory() {
  static const sqlite3_io_methods first_version = [&] {
    sqlite3_io_methods methods = *file_->pMethods;
    methods.iVersion = 1;
    return methods;
  }();
  file_->pMethods = &first_version;
}

}  // namespace pencil::store
