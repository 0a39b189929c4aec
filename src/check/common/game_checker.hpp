// The interface between the checker's driver and the rules of one game.
//
// A certificate is a list of steps, and each step is a statement with its reason. A reason may use
// only the statements of earlier steps. So a proof cannot be circular, and once some steps have
// been recorded, their reasons can be verified in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "check/common/parsing.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/result.hpp"

namespace pencil::check {

// The number of a step. Steps count from 1, and 0 means none.
using Step = std::uint32_t;

// The time, threads and memory that a whole check may use.
struct Budget {
  detail::LimitMonitor& monitor;
  unsigned threads;
  std::size_t memory;

  // Counts allocated memory, and throws detail::Stopped at the limit. It is not thread-safe.
  void take(std::size_t bytes);
};

// Tracks the work that one step takes to verify, and the earlier steps that it uses.
class StepContext {
 public:
  // The format's limit for one step. A unit is about one spot, square or line looked at.
  static constexpr std::uint64_t kMaxWork = 1'000'000'000;

  StepContext(Step step, detail::LimitMonitor& monitor) : step_(step), monitor_(monitor) {}

  [[nodiscard]] Step step() const { return step_; }
  // Counts work. Throws InvalidCertificate past kMaxWork, and detail::Stopped at the time limit.
  void spend(std::uint64_t work);

  // Notes that this step depends on an earlier one, for the picture of the proof.
  void use(Step earlier) { used_.push_back(earlier); }
  // Reads the number of an earlier step.
  Step earlier(WordReader& words) const;
  // Reads the number of an earlier step, and notes that this step depends on it.
  Step cite(WordReader& words) { return used_.emplace_back(earlier(words)); }
  [[nodiscard]] const std::vector<Step>& used() const { return used_; }

 private:
  Step step_;
  detail::LimitMonitor& monitor_;
  std::uint64_t work_ = 0;
  std::uint64_t next_check_ = 0;
  std::vector<Step> used_;
};

// The text of one step's box in the picture of a proof.
struct Caption {
  std::vector<std::string> rows;  // The position, row by row.
  std::string statement;
  std::string reason;
  bool answers_all = false;  // Whether the reason is about every move, and not just one.
};

// A claim's position and rules, printed from what the checker read and not copied from the header.
// The fields mean what they do in CheckResult.
struct Interpretation {
  std::string position;
  Rules rules{};
  std::string description{};
  std::vector<std::string> warnings{};
  bool drawable = true;
  bool reachable = true;
};

// Holds one game's rules and the statements so far. A method throws InvalidCertificate at a fault.
class GameChecker {
 public:
  GameChecker() = default;
  GameChecker(const GameChecker&) = delete;
  GameChecker& operator=(const GameChecker&) = delete;
  virtual ~GameChecker() = default;

  // Stores the statement of the next step. Its reason is verified later.
  virtual void record(WordReader step, StepContext& context) = 0;
  // Runs after a batch of steps is recorded and before it is verified. It may start threads.
  virtual void prepare() {}
  // Verifies a step's reason. It runs on many threads, when later steps may be recorded already.
  virtual void verify(WordReader step, StepContext& context) const = 0;
  // Verifies that the claim follows from the statements.
  virtual void conclude(StepContext& context) const = 0;
  // Whether the move is legal, and the statements show that it keeps the best outcome. It is asked
  // after `conclude`, about the claim's position and, for a book, about others.
  virtual bool proves_move(const std::string& position, const std::string& move,
                           StepContext& context) const = 0;

  // `interpret` and `caption` describe a certificate that has been found valid.
  [[nodiscard]] virtual Interpretation interpret(StepContext& context) const = 0;
  [[nodiscard]] virtual Caption caption(WordReader step) const = 0;
};

}  // namespace pencil::check
