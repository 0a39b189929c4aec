// Puts a search's status into words, and writes the file of --progress.
#include "cli/solve_progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <vector>

#include "api/json.hpp"
#include "cli/result_text.hpp"
#include "core/os/output_file.hpp"
#include "core/text/text.hpp"

namespace pencil::cli {

namespace {

constexpr double kRecordSeconds = 1;
constexpr std::size_t kMaxLineText = 100;

std::string resumption_text(const Resumption& resumed) {
  std::string text = fmt::format("The store has {} for this game",
                                 count_with_noun(resumed.stored_results, "result"));
  if (resumed.nodes > 0)
    text += ", and a checkpoint after " + cost_text({{}, resumed.nodes, resumed.seconds});
  return text + (resumed.fault.empty() ? "." : "; " + resumed.fault + '.');
}

std::string question_text(const SearchStatus& status) {
  if (!status.share_done) return status.question;
  return fmt::format("{}: about {:.0f}% done (a rough estimate)", status.question,
                     std::min(100 * *status.share_done, 99.0));
}

std::string root_text(const SearchStatus& status) {
  std::string text =
      fmt::format("{} settled and {} open", count_with_noun(status.line[0].settled, "move"),
                  status.line[0].open);
  if (status.proof_number && status.disproof_number)
    text += fmt::format(", proof number {:.2g}, disproof number {:.2g}", *status.proof_number,
                        *status.disproof_number);
  if (status.cost) text += fmt::format(", an estimated cost of {:.2g} steps", *status.cost);
  return text;
}

// Each move has its place among the moves of its position, counting the settled ones first.
std::string searched_line_text(const SearchStatus& status) {
  std::string text = "line:";
  for (const LineStep& step : status.line) {
    if (text.size() > kMaxLineText) break;
    text += fmt::format("{} ({}/{})", step.move.empty() ? "" : ' ' + step.move, step.settled + 1,
                        step.settled + step.open);
  }
  return text;
}

}  // namespace

ProgressFile::ProgressFile(const Arguments& arguments) : path_(arguments.get("progress")) {
  if (arguments.has("progress") && path_.empty())
    throw InputError("--progress takes the name of a file");
  if (!is_wanted() || path_ == "-") return;
  if (kind_of_file(path_) != FileKind::other || path_ == arguments.get("db") ||
      path_ == arguments.get("proof") || path_ == arguments.get("batch"))
    throw InputError(
        fmt::format("--progress would damage {}; give another file", printable(path_)));
  file_.open(path_, std::ios::app);
  write({});
}

void ProgressFile::write(const std::string& line) {
  if (path_ == "-") return print_line(line);
  if (file_ << line << (line.empty() ? "" : "\n") << std::flush) return;
  throw SystemError(
      fmt::format("cannot write {}: {}", printable(path_), std::generic_category().message(errno)));
}

void SolveProgress::show(const Progress& progress, const std::string& guesses) {
  if (has_file() && progress.seconds >= next_record_seconds_) {
    next_record_seconds_ = progress.seconds + kRecordSeconds;
    file_->write(api::progress_json(game_, position_, progress));
  }
  if (is_quiet_ || !line_.is_due(progress.seconds)) return;
  const Resumption& resumed = progress.resumed;
  if (subject_.empty()) {
    subject_ = position_text(game_, position_);
    if (resumed.stored_results > 0 || resumed.nodes > 0 || !resumed.fault.empty())
      line_.note(resumption_text(resumed));
  }
  line_.count_from(resumed.seconds);
  const SearchStatus& status = progress.status;
  std::vector<std::string> details;
  if (!guesses.empty()) details.push_back(guesses);
  if (!status.question.empty()) details.push_back(question_text(status));
  if (!status.line.empty()) {
    details.push_back(root_text(status));
    details.push_back(searched_line_text(status));
  }
  line_.show(
      progress.seconds,
      fmt::format("{} nodes, {} MiB: solving {}", with_commas(resumed.nodes + progress.nodes),
                  with_commas(progress.memory >> 20U), subject_),
      details);
}

}  // namespace pencil::cli
