// Implements the solver that answers from a store where it can, and keeps new answers there.
#include "core/store/stored_solver.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/store/answers.hpp"
#include "core/store/checkpoints.hpp"
#include "core/store/store_view.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil {

namespace {

// An imported win has no move. The search for one ends at the first progress report after this
// many nodes, so that the answer still comes at once.
constexpr std::uint64_t kMoveSearchNodes = 200;

SolveQuery with_brief_search(SolveQuery query) {
  query.limits.on_progress = [report = query.limits.on_progress](const Progress& progress) {
    if (report) report(progress);
    if (progress.nodes >= kMoveSearchNodes) throw detail::Stopped(Stop::time);
  };
  query.checkpoint_seconds.reset();
  return query;
}

void add_to_progress(const Resumption& resumed, Limits& limits) {
  if (!limits.on_progress) return;
  limits.on_progress = [report = limits.on_progress, resumed](Progress progress) {
    progress.resumed = resumed;
    report(progress);
  };
}

// Gives a result that the search left unknown the outcome that the store has.
void take_verdict(const Verdict& stored, Result& result) {
  static_cast<Verdict&>(result) = stored;
  result.possible_outcomes.clear();
  result.suggested_move.reset();
}

void mark_unchecked(Result& result) {
  result.unchecked = result.outcome != Outcome::unknown;
  for (Reply& reply : result.strategy) reply.verdict.unchecked = true;
}

void mark_unchecked(Analysis& analysis) {
  mark_unchecked(static_cast<Result&>(analysis));
  for (AnalysedMove& move : analysis.moves) move.verdict.unchecked = true;
}

class StoredSolver final : public AnySolver {
 public:
  StoredSolver(std::unique_ptr<AnyGame> game, Resources resources, std::string algorithm,
               SolverMaker make)
      : game_(std::move(game)),
        resources_(std::move(resources)),
        algorithm_(std::move(algorithm)),
        make_(std::move(make)) {}

  Result solve(const AnyPosition& position, const SolveQuery& query) override {
    resources_.store->limit_lock_waits(query.limits.seconds);
    const std::optional<Recalled> stored = recall(position, query);
    const bool is_complete = stored && !query.explain && (!query.nimber || stored->result.nimber);
    if (is_complete && !stored->needs_solver) return stored->result;
    // A player that reads a book needs the move, so it searches for as long as it may.
    const bool is_brief = is_complete && stored->result.unchecked && !resources_.store->is_book();
    Result result =
        search(position, is_brief ? with_brief_search(query) : query, &AnySolver::solve);
    if (!stored || result.outcome != Outcome::unknown) return result;
    take_verdict(stored->result, result);
    result.nimber = stored->result.nimber;
    result.best_move = stored->result.best_move;
    if (is_complete) result.stop.reset();
    return result;
  }

  Analysis analyze(const AnyPosition& position, const SolveQuery& query) override {
    resources_.store->limit_lock_waits(query.limits.seconds);
    Analysis analysis = search(position, query, &AnySolver::analyze);
    if (analysis.outcome != Outcome::unknown) return analysis;
    if (const auto stored = recall(position, query)) take_verdict(stored->result, analysis);
    return analysis;
  }

  Count count(const AnyPosition& position, const CountQuery& query) override {
    return solver(false).count(position, query);
  }

  Cost tabulate(const AnyPosition& position, const Limits& limits,
                const TableOutput& output) override {
    return solver(false).tabulate(position, limits, output);
  }

  detail::DistributedSearch* tasks(std::string_view setting) override {
    return solver(false).tasks(setting);
  }

  void join_peers(std::string_view task, detail::LimitMonitor& monitor) override {
    solver(false).join_peers(task, monitor);
  }

 private:
  struct Recalled {
    Result result;
    // Whether the solver should still be asked, because the store lacks the best move.
    bool needs_solver = false;
  };

  // A solver that has read an unchecked value is replaced, because otherwise every later result
  // would be unchecked too.
  StoreView& view(bool shows_unchecked) {
    if (!view_ || view_->has_read_unchecked() || view_->shows_unchecked() != shows_unchecked) {
      solver_.reset();
      checkpoints_.forget_solver();
      view_ = std::make_shared<StoreView>(resources_.store, game_->name(),
                                          rules_text(game_->rules()), shows_unchecked);
    }
    return *view_;
  }

  AnySolver& solver(bool shows_unchecked) {
    view(shows_unchecked);
    if (!solver_) {
      Resources own = resources_;
      own.store = view_;
      solver_ = make_(*game_, own);
    }
    return *solver_;
  }

  StoreSection& section(const char* name) { return view_->section({name, game_->form()}); }

  StoredValue find(const char* name, std::string_view key) {
    return section(name).find(key).value_or(StoredValue{});
  }

  // Returns the outcome that the store has for the position, if the query may use it.
  std::optional<Recalled> recall(const AnyPosition& position, const SolveQuery& query) {
    // A certificate needs a search. A stored answer may take more moves than the query's depth.
    if (query.certificate != nullptr || query.depth) return std::nullopt;
    const detail::LimitMonitor monitor;
    view(true);
    const std::string key = game_->key(position);
    StoredAnswer answer = StoredAnswer::decode(find(kAnswers, key));
    Recalled recalled;
    Result& result = recalled.result;
    if (answer.outcome != Outcome::unknown) {
      if (query.nimber) result.nimber = find(kNimbers, key).value;
    } else if (const auto part = game_->part_key(position)) {
      const StoredValue value = find(kParts, *part);
      recalled.needs_solver = true;  // A part has a value and no move.
      answer.outcome = outcome_of_part(value);
      if (query.nimber && game_->has_nimbers()) result.nimber = value.value;
    }
    if (answer.outcome == Outcome::unknown) return std::nullopt;
    result.outcome = answer.outcome;
    result.win_probability = answer.win_probability;
    result.basis = Basis::store;
    result.best_move = answer.best_move(*game_, position);
    result.unchecked = view_->has_read_unchecked();
    // An imported answer may have no move either. A player needs one, and for a single part it is
    // often quick to find.
    if (result.unchecked && !result.best_move && result.outcome != Outcome::loss &&
        (resources_.store->is_book() || game_->part_key(position)))
      recalled.needs_solver = true;
    result.seconds = monitor.seconds();
    return recalled;
  }

  // Runs the query on the solver, from its checkpoint if it has one.
  template <class ResultType>
  ResultType resume(const AnyPosition& position, SolveQuery query, bool shows_unchecked,
                    ResultType (AnySolver::*method)(const AnyPosition&, const SolveQuery&)) {
    const std::string rules = rules_text(game_->rules());
    const bool has_checkpoints = query.checkpoint_seconds &&
                                 !resources_.store->checkpoint_folder().empty() &&
                                 solver(shows_unchecked).has_checkpoints();
    Resumption resumed;
    if (has_checkpoints) {
      const auto renew = [&]() -> AnySolver& {
        solver_.reset();
        return solver(shows_unchecked);
      };
      resumed = checkpoints_.begin(fmt::format("{}\n{}\n{}\n{}\n{}", game_->name(), rules,
                                               game_->form(), algorithm_, game_->print(position)),
                                   *query.checkpoint_seconds, renew);
      query.limits.checkpoints = &checkpoints_;
    }
    if (!stored_results_) stored_results_ = resources_.store->count_results(game_->name(), rules);
    resumed.stored_results = *stored_results_;
    add_to_progress(resumed, query.limits);
    ResultType result = (solver(shows_unchecked).*method)(position, query);
    result.resumed = resumed;
    if (!resumed.fault.empty()) result.warnings.push_back(resumed.fault);
    if (std::string failure = has_checkpoints ? checkpoints_.end(result) : ""; !failure.empty())
      result.warnings.push_back(std::move(failure));
    return result;
  }

  template <class ResultType>
  ResultType search(const AnyPosition& position, const SolveQuery& query,
                    ResultType (AnySolver::*method)(const AnyPosition&, const SolveQuery&)) {
    ResultType result;
    try {
      result = resume(position, query, query.certificate == nullptr, method);
    } catch (const std::logic_error&) {
      if (!view_->has_read_unchecked()) throw;
      // The search has run into a contradiction, so an imported value is false.
      result = resume(position, query, false, method);
    }
    if (view_->take_hit() && result.nodes == 0 && result.basis == Basis::search)
      result.basis = Basis::store;
    if (view_->has_read_unchecked()) mark_unchecked(result);
    // A win or a loss that was found within a depth is also true without that depth.
    keep(position, result);
    return result;
  }

  void keep(const AnyPosition& position, const Result& result) {
    if (result.outcome == Outcome::unknown || result.basis == Basis::theorem ||
        result.basis == Basis::cited)
      return;
    const std::string key = game_->key(position);
    StoredAnswer answer{result.outcome, result.win_probability};
    if (result.best_move)
      answer.key_after_best_move = game_->key(game_->apply(position, *result.best_move));
    section(kAnswers).keep(key, answer.encode(), StoreSection::kWanted);
    if (result.nimber) section(kNimbers).keep(key, {result.nimber}, StoreSection::kWanted);
  }

  std::unique_ptr<AnyGame> game_;
  Resources resources_;
  std::string algorithm_;
  SolverMaker make_;
  std::shared_ptr<StoreView> view_;
  std::unique_ptr<AnySolver> solver_;
  std::optional<std::uint64_t> stored_results_;  // As they were before the first search.
  // A checkpoint has no mark for what may depend on unchecked values, so it must hold none.
  Checkpoints checkpoints_{
      resources_.store->checkpoint_folder(), [this] { return !view_->has_read_unchecked(); },
      [this](detail::CheckpointWriter& writer) { solver_->save_checkpoint(writer); }};
};

}  // namespace

std::unique_ptr<AnySolver> with_store(std::unique_ptr<AnyGame> game, Resources resources,
                                      std::string algorithm, SolverMaker make) {
  return std::make_unique<StoredSolver>(std::move(game), std::move(resources), std::move(algorithm),
                                        std::move(make));
}

}  // namespace pencil
