// Makes an AnySolver of a game's solver. This is the one place where a limit becomes `unknown`.
#pragma once

#include <algorithm>
#include <any>
#include <new>
#include <set>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "pencil/any_game.hpp"
#include "pencil/detail/alpha_beta.hpp"
#include "pencil/detail/counting.hpp"
#include "pencil/detail/flat_nimber_solver.hpp"
#include "pencil/detail/nimber_solver.hpp"
#include "pencil/detail/plain_certifier.hpp"
#include "pencil/error.hpp"
#include "pencil/game.hpp"

namespace pencil::detail {

template <Game G>
auto choose_solver() {
  if constexpr (Solving<G>) {
    return std::type_identity<typename G::Solver>{};
  } else {
    static_assert(!Stochastic<G> && !Multiplayer<G>, "this kind of game brings its own Solver");
    if constexpr (Decomposable<G>) {
      return std::type_identity<NimberSolver<G>>{};
    } else if constexpr (Flat<G> && game_has<G>(Hook::has_nimbers)) {
      return std::type_identity<FlatNimberSolver<G>>{};
    } else {
      static_assert(Flat<G>, "a game needs flat positions, parts, or its own Solver");
      return std::type_identity<AlphaBeta<G>>{};
    }
  }
}

template <Game G>
using SolverFor = typename decltype(choose_solver<G>())::type;

template <Game G>
constexpr bool kSolverHasNimbers = kSolverHooks<SolverFor<G>, G>.contains(Hook::nimber);

template <Game G>
bool has_nimbers([[maybe_unused]] const G& game) {
  if constexpr (game_has<G>(Hook::has_nimbers)) return game.has_nimbers();
  return kSolverHasNimbers<G>;
}

template <Game G>
const typename G::Position& position_in(const AnyPosition& any) {
  const auto* position = std::any_cast<typename G::Position>(&any);
  if (position == nullptr) throw InputError("this position was not made by this game");
  return *position;
}

template <Game G>
std::vector<typename G::Move> legal_moves(const G& game, const typename G::Position& position) {
  std::vector<typename G::Move> moves;
  game.moves(position, moves);
  return moves;
}

// Whether the game's lists of moves can be so large that it holds them to limits.
template <Game G>
constexpr bool kHasLargeMoveLists = game_has<G>(Hook::bounded_moves);

// Throws Stopped if such a list would pass `memory` bytes or one of the monitor's limits.
template <Game G>
std::vector<typename G::Move> legal_moves(const G& game, const typename G::Position& position,
                                          [[maybe_unused]] std::size_t memory,
                                          [[maybe_unused]] LimitMonitor& monitor) {
  if constexpr (kHasLargeMoveLists<G>) {
    std::vector<typename G::Move> moves;
    game.moves(position, moves, memory, monitor);
    return moves;
  } else {
    return legal_moves(game, position);
  }
}

template <Game G>
ListedMove list_move(const G& game, const typename G::Position& position,
                     const typename G::Move& move) {
  return {game.print_move(position, move), game.print(game.apply(position, move))};
}

// The moves as text, each in a `Row`, which is a ListedMove or is derived from one.
template <class Row, Game G>
std::vector<Row> list_moves(const G& game, const typename G::Position& position,
                            const std::vector<typename G::Move>& moves, LimitMonitor& monitor) {
  std::vector<Row> rows(moves.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (kHasLargeMoveLists<G> && index % 1024 == 1023) monitor.check();
    static_cast<ListedMove&>(rows[index]) = list_move(game, position, moves[index]);
  }
  return rows;
}

template <Game G>
class SolverAdapter final : public AnySolver {
 public:
  SolverAdapter(std::string name, G game, Rules rules, const Resources& resources,
                std::string_view algorithm)
      : name_(std::move(name)),
        game_(std::move(game)),
        rules_(std::move(rules)),
        memory_(resources.memory),
        solver_(game_, resources.with(resources.threads, memory_ - list_share(memory_)),
                algorithm) {}

  Result solve(const AnyPosition& any, const SolveQuery& query) override {
    const Position& position = position_in<G>(any);
    LimitMonitor monitor = start(query);
    Result result;
    within_limits(result, [&] {
      find_outcome(position, monitor, result);
      if (query.nimber) find_nimber(position, monitor, result);
    });
    if (query.certificate != nullptr && !result.stop) {
      within_limits(result, [&] { certify(position, result, *query.certificate, monitor); });
    }
    if (query.explain && result.outcome != Outcome::unknown)
      explain(position, monitor, query.limits, result);
    finish(position, monitor, result);
    return result;
  }

  // Outcomes come before nimbers, so that a time limit leaves the more useful half.
  Analysis analyze(const AnyPosition& any, const SolveQuery& query) override {
    const Position& position = position_in<G>(any);
    LimitMonitor monitor = start(query);
    Analysis analysis;
    std::vector<Move> moves;
    within_limits(analysis, [&] {
      // Even the shortest time limit leaves a list of ordinary length.
      LimitMonitor listing(with_extra_time(query.limits, kListingSeconds));
      std::vector<Move> legal = legal_moves(game_, position, list_memory(), listing);
      analysis.moves = list_moves<AnalysedMove>(game_, position, legal, listing);
      moves = std::move(legal);
    });
    within_limits(analysis, [&] { find_outcome(position, monitor, analysis); });
    for (std::size_t index = 0; index < moves.size(); ++index) {
      AnalysedMove& row = analysis.moves[index];
      if (analysis.outcome == Outcome::loss || row.move == analysis.best_move) {
        row.verdict = analysis;
        continue;
      }
      within_limits(analysis, [&] { row.verdict = solve_move(position, moves[index], monitor); });
    }
    if (query.nimber) {
      within_limits(analysis, [&] {
        find_nimber(position, monitor, analysis);
        for (std::size_t index = 0; index < moves.size(); ++index) {
          analysis.moves[index].nimber = nimber(game_.apply(position, moves[index]), monitor);
        }
      });
    }
    finish(position, monitor, analysis);
    return analysis;
  }

  Count count(const AnyPosition& any, const CountQuery& query) override {
    const Position& position = position_in<G>(any);
    LimitMonitor monitor(query.limits);
    Count count;
    within_limits(count, [&] { count.figures = figures(position, query, monitor); });
    count.nodes = monitor.nodes();
    count.seconds = monitor.seconds();
    return count;
  }

  Cost tabulate(const AnyPosition& any, const Limits& limits, const TableOutput& output) override {
    const Position& position = position_in<G>(any);
    LimitMonitor monitor(limits);
    if constexpr (solver_has(Hook::tabulate)) {
      Cost cost;
      within_limits(cost, [&] { solver_.tabulate(position, monitor, output); });
      return {cost.stop, monitor.nodes(), monitor.seconds()};
    } else {
      throw InputError(name_ + " has no table of all positions");
    }
  }

  DistributedSearch* tasks([[maybe_unused]] std::string_view setting) override {
    if constexpr (solver_has(Hook::tasks)) return solver_.tasks(setting);
    return nullptr;
  }

  void join_peers([[maybe_unused]] std::string_view task,
                  [[maybe_unused]] LimitMonitor& monitor) override {
    if constexpr (solver_has(Hook::join_peers)) solver_.join_peers(task, monitor);
  }

  [[nodiscard]] bool has_checkpoints() const override { return solver_has(Hook::checkpoint); }
  void save_checkpoint([[maybe_unused]] CheckpointWriter& writer) override {
    if constexpr (solver_has(Hook::checkpoint)) solver_.save_checkpoint(writer);
  }
  void restore_checkpoint([[maybe_unused]] CheckpointReader& reader) override {
    if constexpr (solver_has(Hook::checkpoint)) solver_.restore_checkpoint(reader);
  }

 private:
  using Position = typename G::Position;
  using Move = typename G::Move;
  using Solver = SolverFor<G>;

  static constexpr double kListingSeconds = 0.25;
  static constexpr std::size_t kMaxListMemory = std::size_t{256} << 20U;

  // The part of the memory that the search leaves for a list of moves.
  static std::size_t list_share(std::size_t memory) {
    return kHasLargeMoveLists<G> ? std::min(memory / 8, kMaxListMemory) : 0;
  }
  [[nodiscard]] std::size_t list_memory() const {
    return std::max(list_share(memory_), kMinListMemory);
  }
  static Limits with_extra_time(const Limits& limits, double seconds) {
    return {limits.seconds ? std::optional(*limits.seconds + seconds) : std::nullopt,
            limits.cancellation};
  }

  static constexpr bool kCertifies = kSolverHooks<Solver, G>.contains(Hook::certify);
  static constexpr bool kHasPlainStrategy = !kCertifies && !Stochastic<G> && !Multiplayer<G> &&
                                            !game_has<G>(Hook::repetition) &&
                                            !kHasLargeMoveLists<G>;

  static constexpr bool solver_has(Hook hook) { return kSolverHooks<Solver, G>.contains(hook); }

  [[nodiscard]] LimitMonitor start(const SolveQuery& query) {
    if (query.certificate != nullptr && !kCertifies && !kHasPlainStrategy)
      throw InputError(name_ + " has no certificates");
    if constexpr (solver_has(Hook::set_depth)) {
      solver_.set_depth(query.depth);
    } else if (query.depth) {
      throw InputError(name_ + " is solved to the end of the game, and takes no depth");
    }
    if (query.nimber && !has_nimbers(game_)) {
      throw InputError(
          name_ + (game_has<G>(Hook::has_nimbers) || Solving<G>
                       ? " has no nimbers under these rules; only impartial games in normal play do"
                       : " has no nimbers; an impartial game in normal play gets them by the hook "
                         "has_nimbers"));
    }
    return LimitMonitor(query.limits);
  }

  // Time and cancellation end all work on a query. After a memory limit, another part may still
  // fit.
  template <class Work>
  static void within_limits(Cost& result, Work work) {
    if (result.stop && *result.stop != Stop::memory) return;
    try {
      work();
    } catch (const Stopped& stopped) {
      result.stop = stopped.why();
    } catch (const std::bad_alloc&) {
      result.stop = Stop::memory;
    }
  }

  void find_outcome(const Position& position, LimitMonitor& monitor, Result& result) {
    Answer<Move> answer = solver_.solve(position, monitor);
    static_cast<Verdict&>(result) = std::move(answer.verdict);
    if (answer.best_move) result.best_move = game_.print_move(position, *answer.best_move);
  }

  // A theorem that proves only the outcome stays as the reason, but is no longer the basis.
  void find_nimber(const Position& position, LimitMonitor& monitor, Result& result) {
    result.nimber = nimber(position, monitor);
    if constexpr (solver_has(Hook::nimber_basis)) {
      if (result.basis == Basis::theorem) result.basis = solver_.nimber_basis();
    }
  }

  void certify([[maybe_unused]] const Position& position, const Result& result,
               [[maybe_unused]] Certificate& certificate, [[maybe_unused]] LimitMonitor& monitor) {
    if (result.outcome == Outcome::unknown || result.basis == Basis::cited) return;
    const Claim claim{name_,           rules_,        game_.print(position),
                      result.outcome,  result.nimber, result.win_probability,
                      result.best_move};
    monitor.end_checkpoints();
    monitor.set_status({"writing the certificate"});
    const LimitMonitor::MinorSearch searches_again(monitor, true);
    certificate.begin(claim);
    if constexpr (kCertifies) {
      solver_.certify(position, claim, certificate, monitor);
    } else if constexpr (kHasPlainStrategy) {
      PlainCertifier(game_, solver_, certificate, monitor)
          .write(position, claim, has_nimbers(game_));
    }
    certificate.finish();
  }

  void explain(Position position, LimitMonitor& monitor, const Limits& limits, Result& result) {
    if constexpr (Multiplayer<G>) {
      throw InputError(name_ + " has no strategy of moves and replies to explain");
    }
    if (result.outcome != Outcome::loss && !result.best_move) return;
    LimitMonitor listing(with_extra_time(limits, kListingSeconds - monitor.seconds()));
    std::vector<Move> moves;
    Cost cost;
    within_limits(cost, [&] {
      moves = legal_moves(game_, position, list_memory(), listing);
      const auto best = std::ranges::find_if(moves, [&](const Move& move) {
        return result.best_move && game_.print_move(position, move) == result.best_move;
      });
      if (best == moves.end()) return;
      position = game_.apply(position, *best);
      moves.clear();
      moves = legal_moves(game_, position, list_memory(), listing);
    });
    if (cost.stop) result.stop = cost.stop;
    std::set<std::string> images;
    for (const Move& move : moves) {
      const Position after = game_.apply(position, move);
      if constexpr (game_has<G>(Hook::least_image)) {
        if (!images.insert(game_.print(game_.least_image(after))).second) continue;
      }
      Result answer;
      within_limits(result, [&] {
        monitor.check();
        find_outcome(after, monitor, answer);
      });
      result.strategy.push_back({game_.print_move(position, move), game_.print(after),
                                 answer.best_move, static_cast<const Verdict&>(answer)});
    }
  }

  Figures figures(const Position& position, const CountQuery& query, LimitMonitor& monitor) {
    if (query.positions) {
      if constexpr (solver_has(Hook::count_positions)) {
        return position_figures(solver_.count_positions(position, monitor));
      } else {
        throw InputError(name_ + " has no table of positions to count");
      }
    }
    GameExplorer<G> explorer(game_, position);
    if (query.depth) return count_sequences(explorer, *query.depth, memory_, monitor);
    if constexpr (Stochastic<G> || Multiplayer<G>) {
      throw InputError("the complete games of " + name_ + " cannot be counted; give a depth");
    } else {
      return count_games(explorer, memory_, monitor);
    }
  }

  Verdict solve_move(const Position& position, const Move& move, LimitMonitor& monitor) {
    monitor.check();
    if constexpr (solver_has(Hook::solve_move)) {
      return solver_.solve_move(position, move, monitor);
    } else {
      static_assert(!Multiplayer<G>, "a Multiplayer game's Solver needs solve_move");
      Verdict verdict = solver_.solve(game_.apply(position, move), monitor).verdict;
      verdict.outcome = opposite(verdict.outcome);
      if (verdict.win_probability) verdict.win_probability = 1 - *verdict.win_probability;
      return verdict;
    }
  }

  std::optional<Nimber> nimber([[maybe_unused]] const Position& position,
                               [[maybe_unused]] LimitMonitor& monitor) {
    if constexpr (kSolverHasNimbers<G>) {
      return solver_.nimber(position, monitor);
    } else {
      return std::nullopt;
    }
  }

  void finish([[maybe_unused]] const Position& position, const LimitMonitor& monitor,
              Result& result) {
    result.nodes = monitor.nodes();
    result.seconds = monitor.seconds();
    if (result.outcome != Outcome::unknown) return;
    bool can_draw = !Decomposable<G>;
    if constexpr (game_has<G>(Hook::can_draw)) can_draw = game_.can_draw();
    result.possible_outcomes = {Outcome::win, Outcome::loss};
    if (can_draw) result.possible_outcomes.push_back(Outcome::draw);
    if constexpr (solver_has(Hook::possible_outcomes)) {
      result.possible_outcomes = solver_.possible_outcomes(position);
    }
    if constexpr (solver_has(Hook::suggest)) {
      if (result.stop != Stop::cancelled)
        result.suggested_move = game_.print_move(position, solver_.suggest(position));
    }
  }

  std::string name_;
  G game_;
  Rules rules_;
  std::size_t memory_;
  Solver solver_;
};

}  // namespace pencil::detail
