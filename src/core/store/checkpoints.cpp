// Names, times, writes and removes a solver's checkpoints.
#include "core/store/checkpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <new>
#include <utility>

#include "core/os/files.hpp"
#include "core/store/checkpoint_file.hpp"
#include "core/text/text.hpp"
#include "pencil/detail/hash.hpp"

namespace pencil {

namespace {

// The search runs this many times as long as a checkpoint took before it writes the next one.
constexpr double kSearchPerWrite = 40;

}  // namespace

Checkpoints::Checkpoints(std::string folder, std::function<bool()> may_save,
                         std::function<void(detail::CheckpointWriter&)> save)
    : folder_(std::move(folder)), may_save_(std::move(may_save)), save_(std::move(save)) {}

Resumption Checkpoints::begin(std::string subject, double period,
                              const std::function<AnySolver&()>& renew) {
  subject_ = std::move(subject);
  path_ = fmt::format("{}/{:016x}", folder_, detail::hash_bytes(subject_.data(), subject_.size()));
  Resumption found;
  if (held_ != subject_) {
    earlier_ = {};
    if (exists(path_)) restore(renew, found);
  }
  held_ = subject_;
  period_ = period;
  next_due_ = std::max(period, kSearchPerWrite * write_seconds_);
  found.nodes = earlier_.nodes;
  found.seconds = earlier_.seconds;
  return found;
}

void Checkpoints::restore(const std::function<AnySolver&()>& renew, Resumption& found) {
  const detail::LimitMonitor clock;
  std::string fault;
  try {
    detail::CheckpointReader reader(path_, subject_);
    const auto work = reader.record<Work>();
    renew().restore_checkpoint(reader);
    earlier_ = work;
    write_seconds_ = clock.seconds();
    return;
  } catch (const detail::UnusableCheckpoint& error) {
    fault = error.what();
    remove(path_);
  } catch (const detail::Stopped&) {
    fault = "it needs more memory";
  } catch (const std::bad_alloc&) {
    fault = "it needs more memory";
  }
  renew();
  found.fault = fmt::format("the checkpoint {} is not used, because {}", printable(path_), fault);
}

// The search waits only until the system has the bytes. Another thread waits for the disk.
void Checkpoints::write(std::uint64_t nodes, double seconds) {
  const detail::LimitMonitor clock;
  await_commit();
  try {
    if (may_save_()) {
      // A command with many positions would otherwise fill the disk with copies of one table.
      if (const std::string last = std::exchange(written_, path_); last != path_) remove(last);
      make_folder(folder_);
      auto file = std::make_unique<DraftFile>(path_);
      detail::CheckpointWriter writer(*file, subject_);
      writer.record(Work{earlier_.nodes + nodes, earlier_.seconds + seconds});
      save_(writer);
      writer.finish();
      commit_ = std::async(std::launch::async | std::launch::deferred,
                           [file = std::move(file)] { file->commit(); });
    }
  } catch (const Error& error) {
    failure_ = error.what();
  }
  write_seconds_ = clock.seconds();
  unsaved_seconds_ = -seconds;
  next_due_ = seconds + std::max(period_, kSearchPerWrite * write_seconds_);
}

std::string Checkpoints::end(const Cost& cost) {
  // Each of many short queries may reach its limit, and only a few can afford a checkpoint.
  const bool is_affordable = written_.empty() || written_ == path_ ||
                             cost.stop == Stop::cancelled ||
                             unsaved_seconds_ + cost.seconds >= kSearchPerWrite * write_seconds_;
  if (cost.stop && cost.nodes > 0 && is_affordable) write(cost.nodes, cost.seconds);
  await_commit();
  unsaved_seconds_ += cost.seconds;
  earlier_ = {earlier_.nodes + cost.nodes, earlier_.seconds + cost.seconds};
  if (!cost.stop) {
    held_.clear();
    if (exists(folder_)) remove(path_);
  }
  return failure_.empty() ? "" : "a checkpoint was not saved: " + std::exchange(failure_, {});
}

void Checkpoints::await_commit() {
  try {
    if (commit_.valid()) std::exchange(commit_, {}).get();
  } catch (const Error& error) {
    failure_ = error.what();
  }
}

// It also removes the drafts that a killed process left, and the folder if that is then empty.
void Checkpoints::remove(const std::string& path) const {
  if (path.empty()) return;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    if (entry.path().string().starts_with(path)) std::filesystem::remove(entry, ignored);
  }
  if (std::filesystem::is_directory(std::filesystem::symlink_status(folder_, ignored)))
    std::filesystem::remove(folder_, ignored);
}

}  // namespace pencil
