// One game and one solver, set up from the flags, for all the queries of one command.
#pragma once

#include <memory>
#include <optional>

#include "cli/arguments.hpp"
#include "cli/solve_progress.hpp"
#include "cli/status.hpp"
#include "play/adviser.hpp"

namespace pencil::cli {

class Session {
 public:
  // Uses the game that the arguments name.
  explicit Session(const Arguments& arguments);
  Session(const Arguments& arguments, std::unique_ptr<AnyGame> game);

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] const SolveQuery& query() const { return query_; }

  [[nodiscard]] AnySolver& solver() const { return *solver_; }
  // It is made on first use.
  play::Adviser& adviser();

  // With --proof or --proofs, the part of --memory that the solver leaves for the certificate's
  // index.
  [[nodiscard]] std::size_t certificate_memory() const { return certificate_memory_; }

  // These show progress, unless the user asked for quiet.
  Result solve(const AnyPosition& position, Certificate* certificate = nullptr);
  // `lines` is the number of moves that get a line, if the user has chosen it.
  Analysis analyze(const AnyPosition& position, std::optional<std::size_t> lines);
  Count count(const AnyPosition& position, const CountQuery& query);

  // Waits until the store has all results so far. If another process's lock outlasts the limits, it
  // says so and returns that status, so that the answer can still be printed. Throws SystemError.
  [[nodiscard]] Status save() const;

 private:
  template <class AnyQuery, class Ask>
  auto with_progress(const AnyPosition& position, AnyQuery query, Ask ask);

  std::unique_ptr<AnyGame> game_;
  RuleChoices rules_;
  Resources resources_;
  std::size_t certificate_memory_;
  std::unique_ptr<AnySolver> solver_;
  std::optional<play::Adviser> adviser_;
  SolveQuery query_;
  bool quiet_;
  std::optional<double> checkpoint_seconds_;
  ProgressFile progress_file_;
};

}  // namespace pencil::cli
