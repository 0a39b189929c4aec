#include "cli/session.hpp"

#include <utility>

#include "cli/console.hpp"

namespace pencil::cli {

Session::Session(const Arguments& arguments) : Session(arguments, arguments.game()) {}

Session::Session(const Arguments& arguments, std::unique_ptr<AnyGame> game)
    : game_(std::move(game)),
      solver_(game_->solver(arguments.resources(), arguments.get("algorithm"))),
      question_{arguments.has("nimber"),
                {arguments.seconds(), &InterruptGuard::cancellation(), {}}},
      quiet_(arguments.has("quiet")) {}

template <class Ask>
auto Session::with_progress(const AnyPosition& position, Ask ask) {
  ProgressLine line(game_->print(position));
  Question question = question_;
  if (!quiet_) question.limits.on_progress = [&](const Progress& progress) { line.show(progress); };
  return ((*solver_).*ask)(position, question);
}

Result Session::solve(const AnyPosition& position) {
  return with_progress(position, &AnySolver::solve);
}

Analysis Session::analyze(const AnyPosition& position) {
  return with_progress(position, &AnySolver::analyze);
}

}  // namespace pencil::cli
