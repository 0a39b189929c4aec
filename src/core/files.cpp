#include "core/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "pencil/error.hpp"

namespace pencil {

namespace {

// Leaves the cause of a failure in errno.
bool write_bytes(const std::string& path, std::string_view bytes) {
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace

void write_file(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  // Renaming onto a link, a device or a pipe would replace it rather than write to it.
  const bool replace =
      std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored));
  const std::string draft = replace ? fmt::format("{}.{}.part", path, getpid()) : path;
  if (write_bytes(draft, bytes) && (!replace || std::rename(draft.c_str(), path.c_str()) == 0))
    return;
  const std::string cause = std::generic_category().message(errno);
  if (replace) std::filesystem::remove(draft, ignored);
  throw SystemError(fmt::format("cannot write {}: {}", path, cause));
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw SystemError("cannot make the folder " + quote(path) + ": " + error.message());
}

bool exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

}  // namespace pencil
