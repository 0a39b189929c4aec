// Tries the methods for empty boards, the cheapest first, and then search.
#include "games/mnk/solve/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/os/machine.hpp"
#include "core/text/bytes.hpp"
#include "games/mnk/guided/peer_task.hpp"
#include "games/mnk/solve/range_search.hpp"
#include "games/mnk/solve/renju_solver.hpp"
#include "pencil/error.hpp"
#include "proof/step_relay.hpp"

namespace pencil::mnk {

namespace {

constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();
// The nodes allowed for a smaller board, from which a result may carry.
constexpr std::uint64_t kTrialNodes = 20'000;

}  // namespace

Solver::Solver(const Rules& rules, const Resources& resources, std::string_view algorithm)
    : rules_(rules),
      memory_(memory_for_tables(resources.memory)),
      workspace_(rules.ruleset(), resources, algorithm),
      empty_boards_(rules.ruleset(), workspace_) {}

Answer<Cell> Solver::solve(const Board& board, detail::LimitMonitor& monitor) {
  last_ = {};
  if (board.shape() != Shape::infinite(5) || board.taken().any()) plane_parts_.clear();
  if (board.is_over()) return {{rules_.final_outcome(board)}};
  if (rules_.ruleset().renju) return solve_renju(board, memory_, monitor);
  last_ = solve_anew(board, monitor);
  return last_.answer;
}

void Solver::certify(const Board& board, const Claim& /*claim*/, Certificate& certificate,
                     detail::LimitMonitor& monitor) {
  if (rules_.ruleset().renju || board.is_uneven())
    throw InputError("there are no certificates for Renju, or for a position with uneven stones");
  if (last_.prove) last_.prove(certificate, monitor);
}

std::vector<Outcome> Solver::possible_outcomes(const Board& board) const {
  if (portfolio_ && portfolio_->board() == board) return portfolio_->possible_outcomes();
  return SearchPortfolio(board, rules_.ruleset(), has_theorems(board) && !rules_.ruleset().weak)
      .possible_outcomes();
}

detail::DistributedSearch* Solver::tasks(std::string_view setting) {
  return &workspace_.backend_for(Board(parse_shape(setting)));
}

void Solver::join_peers(std::string_view bytes, detail::LimitMonitor& monitor) {
  constexpr std::uint64_t kUntilStopped = kNoLimit / 2;
  const auto task = ByteReader(bytes).record<PeerTask>();
  if (task.is_attack && std::exchange(joined_table_, task.table_serial) != task.table_serial)
    workspace_.drop_tables();
  const Board board = task.board();
  if (task.to_certify) {
    Certificate certificate = certificate_of_worker();
    workspace_.backend_for(board).write_proof(board, *task.to_certify, certificate, monitor);
    return;
  }
  if (task.range) {
    workspace_.prover_for(*task.range).search(board, task.attacker, kUntilStopped, monitor);
    return;
  }
  workspace_.backend_for(board).guided_search(
      task.is_attack ? GuidedSearch::attack : GuidedSearch::breaker, board, task.attacker,
      kUntilStopped, monitor);
}

void Solver::save_checkpoint(detail::CheckpointWriter& writer) const {
  writer.number(plane_parts_.size());
  for (const PlanePart& part : plane_parts_) part.save(writer);
  workspace_.save(writer);
}

void Solver::restore_checkpoint(detail::CheckpointReader& reader) {
  for (std::uint64_t left = reader.number(); left > 0; --left)
    plane_parts_.push_back(PlanePart::restore(workspace_, reader));
  workspace_.restore(reader);
}

bool Solver::has_theorems(const Board& board) const {
  return rules_.uses_theorems() && !rules_.ruleset().is_exact_for(kX) && board.taken().none();
}

Solution Solver::solve_anew(const Board& board, detail::LimitMonitor& monitor) {
  const bool may_infer = has_theorems(board);
  std::optional<Solution> found;
  if (may_infer) found = empty_boards_.by_theorem(board, monitor);
  if (!found) found = by_transposing(board);
  if (!found && may_infer) found = empty_boards_.by_tiling(board.shape(), monitor);
  if (!found && may_infer) {
    found = workspace_.unless_failed("partition " + board.shape().name(),
                                     [&] { return empty_boards_.by_partition(board, monitor); });
  }
  if (!found && may_infer) {
    found = workspace_.unless_failed("boards within " + board.shape().name(),
                                     [&] { return by_smaller_boards(board, monitor); });
  }
  if (!found && may_infer) found = empty_boards_.by_range(board.shape(), monitor);
  if (!found && may_infer && board.shape() == Shape::infinite(5) &&
      workspace_.plan_for(board.shape()).is_guided)
    found = solve_five_on_plane(plane_parts_, workspace_, monitor);
  if (!found && !board.shape().is_infinite()) found = by_search(board, kNoLimit, monitor);
  if (!found && board.shape().is_infinite() && board.taken().any())
    found = solve_on_plane(board, workspace_, monitor);
  return found.value_or(Solution{});
}

// A certificate is about one orientation, so it needs a search of its own.
std::optional<Solution> Solver::by_transposing(const Board& board) {
  const Shape& shape = board.shape();
  const std::string turned = Shape::rectangle(shape.columns, shape.rows, shape.k).name();
  const auto known = searched_boards_.find(turned);
  if (known == searched_boards_.end() || shape.rows == shape.columns || board.taken().any() ||
      !rules_.uses_theorems())
    return std::nullopt;
  Answer<Cell> answer = known->second;
  answer.verdict.reason = fmt::format("this is {} with its rows and columns exchanged", turned);
  if (auto& move = answer.best_move) move = *move % shape.rows * shape.columns + *move / shape.rows;
  return {{answer, [this, board, move = answer.best_move](Certificate& certificate,
                                                          detail::LimitMonitor& monitor) {
             const Solution found = by_search(board, kNoLimit, monitor).value();
             if (move) portfolio_->prefer_move(*move);
             found.prove(certificate, monitor);
           }}};
}

// In the weak game, searches ever larger boards within this one, until X wins one or one is too
// hard.
std::optional<Solution> Solver::by_smaller_boards(const Board& board,
                                                  detail::LimitMonitor& monitor) {
  const Shape& shape = board.shape();
  if (!rules_.ruleset().weak || shape.is_cube()) return std::nullopt;
  const auto [shorter, longer] = shape.sides();
  for (int side = shape.k + 1; side < std::min(longer, kMaxSide + 1) && shorter >= shape.k;
       ++side) {
    const Board smaller(Shape::rectangle(std::min(side, shorter), side, shape.k));
    const auto found = by_search(smaller, kTrialNodes, monitor);
    if (!found || found->answer.verdict.outcome == Outcome::win) break;
  }
  return empty_boards_.by_theorem(board, monitor);
}

std::optional<Solution> Solver::by_search(const Board& board, std::uint64_t nodes,
                                          detail::LimitMonitor& monitor) {
  portfolio_.emplace(board, rules_.ruleset(), has_theorems(board) && !rules_.ruleset().weak);
  auto answer = portfolio_->run(workspace_.backend_for(board), nodes, monitor);
  if (!answer) return std::nullopt;
  if (has_theorems(board)) {
    Theorems& theorems = empty_boards_.theorems();
    // A win in the ordinary game is a win in the weak one too.
    if (answer->verdict.outcome == Outcome::win)
      theorems.add_weak_result(board.shape(), answer->best_move.value());
    if (portfolio_->weak_result() == false) theorems.add_weak_result(board.shape(), kNoCell);
    if (answer->verdict.outcome == Outcome::draw) answer->verdict.reason = kStrategyStealing;
  }
  if (board.taken().none()) searched_boards_[board.shape().name()] = *answer;
  return {{*answer, [this](Certificate& certificate, detail::LimitMonitor& limits) {
             portfolio_->certify(workspace_.backend_for(portfolio_->board()), certificate, limits);
           }}};
}

}  // namespace pencil::mnk
