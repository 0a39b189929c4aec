// Shows how far a search is: in words on stderr, and as JSON lines in the file of --progress.
#pragma once

#include <fstream>
#include <string>

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace pencil::cli {

// Lines are appended, so that a resumed run continues the file. Throws InputError or SystemError.
class ProgressFile {
 public:
  explicit ProgressFile(const Arguments& arguments);

  [[nodiscard]] bool is_wanted() const { return !path_.empty(); }
  void write(const std::string& line);

 private:
  std::string path_;
  std::ofstream file_;
};

// The progress of one query. The game and the position must outlive it.
class SolveProgress {
 public:
  SolveProgress(const AnyGame& game, const AnyPosition& position, bool is_quiet, ProgressFile* file)
      : game_(game), position_(position), is_quiet_(is_quiet), file_(file) {}

  [[nodiscard]] bool is_wanted() const { return !is_quiet_ || has_file(); }
  // `guesses`, unless it is empty, is shown before the search's own state.
  void show(const Progress& progress, const std::string& guesses = {});

 private:
  [[nodiscard]] bool has_file() const { return file_ != nullptr && file_->is_wanted(); }

  const AnyGame& game_;
  const AnyPosition& position_;
  bool is_quiet_;
  ProgressFile* file_;
  ProgressLine line_;
  std::string subject_;  // It is made when progress is first shown.
  double next_record_seconds_ = 0;
};

}  // namespace pencil::cli
