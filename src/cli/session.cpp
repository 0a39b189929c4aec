// Implements Session: it builds the solver from the flags, and shows progress while it runs.
#include "cli/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "cluster/coordinator.hpp"
#include "core/text/text.hpp"
#include "pencil/memory_budget.hpp"
#include "play/ranking.hpp"

namespace pencil::cli {

namespace {

std::optional<double> checkpoint_seconds(const Arguments& arguments) {
  if (!arguments.has("checkpoint")) return kCheckpointSeconds;
  if (lower_case(arguments.get("checkpoint")) == "off") return std::nullopt;
  if (!arguments.has("db")) throw InputError("--checkpoint needs a store; give --db FILE");
  return parse_duration("checkpoint", arguments.get("checkpoint"));
}

}  // namespace

Session::Session(const Arguments& arguments) : Session(arguments, arguments.game()) {}

Session::Session(const Arguments& arguments, std::unique_ptr<AnyGame> game)
    : game_(std::move(game)),
      rules_(arguments.rules),
      resources_(arguments.resources_with_store()),
      certificate_memory_(arguments.has("proof") || arguments.has("proofs")
                              ? reserve_for_certificate(resources_)
                              : 0),
      query_{arguments.has("nimber"),
             arguments.has("explain"),
             {arguments.seconds(), &InterruptGuard::cancellation(), {}}},
      quiet_(arguments.has("quiet")),
      checkpoint_seconds_(checkpoint_seconds(arguments)),
      progress_file_(arguments) {
  resources_.farm = arguments.coordinator;
  solver_ = game_->solver(resources_, arguments.get("algorithm"));
  if (arguments.has("depth"))
    query_.depth = parse_count("depth", arguments.get("depth"), 0, kMaxDepth);
}

template <class AnyQuery, class Ask>
auto Session::with_progress(const AnyPosition& position, AnyQuery query, Ask ask) {
  SolveProgress shown(*game_, position, quiet_, &progress_file_);
  query.limits = query_.limits;
  if (shown.is_wanted())
    query.limits.on_progress = [&](const Progress& progress) { shown.show(progress); };
  return ((*solver_).*ask)(position, query);
}

Result Session::solve(const AnyPosition& position, Certificate* certificate) {
  SolveQuery query = query_;
  query.certificate = certificate;
  query.checkpoint_seconds = checkpoint_seconds_;
  return with_progress(position, query, &AnySolver::solve);
}

play::Adviser& Session::adviser() {
  if (!adviser_) adviser_.emplace(*game_, rules_, resources_);
  return *adviser_;
}

Analysis Session::analyze(const AnyPosition& position, std::optional<std::size_t> lines) {
  constexpr std::size_t kDefaultLines = 5;
  SolveProgress shown(*game_, position, quiet_, &progress_file_);
  const detail::LimitMonitor clock;
  Progress latest;
  std::string guesses;
  play::RankingQuery query{query_, lines.value_or(kDefaultLines),
                           lines || adviser().analyst() != nullptr};
  query.solve.checkpoint_seconds = checkpoint_seconds_;
  const auto show = [&] {
    latest.seconds = clock.seconds();
    shown.show(latest, guesses);
  };
  if (shown.is_wanted()) {
    query.on_update = [&](const std::vector<RatedMove>& moves) {
      if (moves.empty()) return;
      guesses = "guessing";
      for (const RatedMove& move : moves)
        guesses += fmt::format(" {} {:.0f}%,", move.line[0], 100 * move.score);
      guesses += fmt::format(" with the line {}", fmt::join(moves[0].line, " "));
      show();
    };
    query.solve.limits.on_progress = [&](const Progress& progress) {
      latest = progress;
      show();
    };
  }
  return play::rank_moves(adviser(), *solver_, position, query);
}

Count Session::count(const AnyPosition& position, const CountQuery& query) {
  return with_progress(position, query, &AnySolver::count);
}

Status Session::save() const {
  try {
    if (resources_.store) resources_.store->flush();
  } catch (const LockError& error) {
    print_error(error);
    return status_of(error);
  }
  return Status::answered;
}

}  // namespace pencil::cli
