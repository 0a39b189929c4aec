// Files for tests: the tables of known values, and scratch folders.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pencil::test {

using Row = std::map<std::string, std::string>;

// A table in tests/data, with each row by column title.
std::vector<Row> read_table(const std::string& name);

std::string read_file(const std::filesystem::path& path);
std::vector<std::string> split(std::string_view text, char separator);

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace pencil::test
