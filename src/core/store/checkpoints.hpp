// The checkpoints of one solver, in the folder beside its store. It restores a query's checkpoint,
// decides when to write the next, and removes it once the query is answered.
//
// A checkpoint only saves time. A failure to read or write one is reported, and the search goes on.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <string>

#include "pencil/any_game.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil {

class Checkpoints final : public detail::CheckpointSchedule {
 public:
  // `save` writes the solver's state. If `may_save` is false, no checkpoint is written.
  Checkpoints(std::string folder, std::function<bool()> may_save,
              std::function<void(detail::CheckpointWriter&)> save);

  // Starts a query. `subject` names its game, rules, algorithm and position. `renew` replaces the
  // solver with one that has not searched, and returns it.
  Resumption begin(std::string subject, double period, const std::function<AnySolver&()>& renew);
  // Ends the query, and returns why a checkpoint could not be written, if one could not.
  std::string end(const Cost& cost);
  // Call this when the solver is replaced for another reason.
  void forget_solver() { held_.clear(); }

  [[nodiscard]] double next_due() const override { return next_due_; }
  void write(std::uint64_t nodes, double seconds) override;

 private:
  struct Work {
    std::uint64_t nodes = 0;
    double seconds = 0;
  };

  void restore(const std::function<AnySolver&()>& renew, Resumption& found);
  void await_commit();
  void remove(const std::string& path) const;

  std::string folder_;
  std::function<bool()> may_save_;
  std::function<void(detail::CheckpointWriter&)> save_;
  std::string subject_;
  std::string path_;
  std::string held_;     // The subject of the last query, whose state the solver still holds.
  std::string written_;  // The last checkpoint that this solver wrote.
  Work earlier_;         // That of the earlier queries with this subject.
  double period_ = 0;
  double next_due_ = 0;
  double write_seconds_ = 0;    // The time that the last checkpoint took to write or read.
  double unsaved_seconds_ = 0;  // The time of the finished queries since then.
  std::string failure_;
  std::future<void> commit_;
};

}  // namespace pencil
