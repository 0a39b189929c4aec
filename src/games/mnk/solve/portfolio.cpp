// Divides each round's nodes among the searches, and combines their results into an outcome.
#include "games/mnk/solve/portfolio.hpp"

#include <algorithm>
#include <utility>

#include "games/mnk/dfpn/round.hpp"

namespace pencil::mnk {

namespace {

using MinorSearch = detail::LimitMonitor::MinorSearch;

constexpr std::uint64_t kFirstRound = 256;
// While a guided search has a proof within reach, the others get their budget divided by this.
constexpr std::uint64_t kMinorDivisor = 64;
// A proof is within reach if its estimated cost is below this many rounds of the current length.
// Estimates are far too high on large boards, because they ignore what proofs share.
constexpr float kReachInRounds = 0x1p16F;
constexpr float kUntriedCost = 0x1p60F;
constexpr std::array kGuidedSearches{GuidedSearch::attack, GuidedSearch::breaker};

}  // namespace

SearchPortfolio::SearchPortfolio(Board board, const Ruleset& rules, bool mover_is_safe)
    : board_(std::move(board)),
      rules_(rules),
      mover_is_safe_(mover_is_safe),
      favours_attack_(favours_attack(board_)) {
  for (const Side side : {kX, kO}) {
    // The weak search ignores the exact rule, so it would mistake an overlong run for a line.
    sides_[side].try_weak = sides_[side].has_no_run = !board_.has_line(side, {});
    sides_[side].guided_costs = {favours_attack_ ? 0 : kUntriedCost,
                                 favours_attack_ ? kUntriedCost : 0};
    if (!rules.scores(side)) sides_[side].result = {false, kNoCell};
  }
  if (mover_is_safe) sides_[other(board_.mover())].result = {false, board_.shape().centre()};
}

std::optional<Answer<Cell>> SearchPortfolio::run(SolverBackend& backend, std::uint64_t nodes,
                                                 detail::LimitMonitor& monitor) {
  const std::uint64_t first_node = monitor.nodes();
  const Side mover = board_.mover();
  for (std::uint64_t round = kFirstRound; monitor.nodes() - first_node < nodes;
       round = next_round_nodes(round)) {
    const std::uint64_t rest = search_guided(backend, round, monitor);
    const bool is_guided = rest < round;
    for (const Side side : {mover, other(mover)}) {
      const MinorSearch minor(monitor, is_guided || !favours_attack_ || side != mover);
      if (!answer()) search_threats(side, backend, favours_attack_ ? rest : rest / 4, monitor);
    }
    for (const Side side : {mover, other(mover)}) {
      const MinorSearch minor(monitor, is_guided || (favours_attack_ && sides_[mover].try_threats &&
                                                     !sides_[mover].result));
      if (is_due(side)) search_fully(side, backend, favours_attack_ ? rest / 6 : rest, monitor);
    }
    if (auto found = answer()) return found;
    monitor.check();
  }
  return std::nullopt;
}

bool SearchPortfolio::is_due(Side side) const {
  return !answer() && !sides_[side].result &&
         (side == board_.mover() || sides_[board_.mover()].result);
}

bool SearchPortfolio::wants_guided(Side side, GuidedSearch guided) const {
  if (!cost_of(side, guided)) return false;
  if (guided == GuidedSearch::breaker) return sides_[side].try_weak && is_due(side);
  // The attack counts the defender's overlong runs as lines.
  return !sides_[side].result && !answer() && (rules_.weak || sides_[other(side)].has_no_run);
}

bool SearchPortfolio::suits_board(GuidedSearch guided) const {
  return favours_attack_ || (guided == GuidedSearch::breaker && board_.shape().k > 4);
}

bool SearchPortfolio::is_promising(Side side, GuidedSearch guided, std::uint64_t nodes) const {
  return wants_guided(side, guided) && suits_board(guided) &&
         *cost_of(side, guided) < kReachInRounds * static_cast<float>(nodes) &&
         (!wants_guided(other(side), guided) ||
          cost_of(side, guided) <= cost_of(other(side), guided));
}

bool SearchPortfolio::has_promising_search(std::uint64_t nodes) const {
  return std::ranges::any_of(kGuidedSearches, [&](GuidedSearch guided) {
    return is_promising(kX, guided, nodes) || is_promising(kO, guided, nodes);
  });
}

std::uint64_t SearchPortfolio::search_guided(SolverBackend& backend, std::uint64_t nodes,
                                             detail::LimitMonitor& monitor) {
  if (!backend.plan().is_guided) return nodes;
  for (const GuidedSearch guided : kGuidedSearches) {
    for (const Side side : {board_.mover(), other(board_.mover())}) {
      const bool is_minor = !is_promising(side, guided, nodes) &&
                            (has_promising_search(nodes) || !suits_board(guided));
      const std::uint64_t share = is_minor ? nodes / kMinorDivisor : nodes;
      if (share < kFirstRound || !wants_guided(side, guided)) continue;
      const MinorSearch minor(monitor, !is_promising(side, guided, nodes));
      const GuidedResult found = backend.guided_search(guided, board_, side, share, monitor);
      sides_[side].result = found.result;
      sides_[side].guided_costs[static_cast<int>(guided)] =
          found.may_succeed ? std::optional(found.cost) : std::nullopt;
      if (found.result && !found.result->attacker_wins && side == kX) weak_result_ = false;
    }
  }
  return has_promising_search(nodes) ? kFirstRound + nodes / kMinorDivisor : nodes;
}

void SearchPortfolio::search_threats(Side side, SolverBackend& backend, std::uint64_t nodes,
                                     detail::LimitMonitor& monitor) {
  SideState& state = sides_[side];
  if (state.result || !state.try_threats) return;
  // The player who is not to move seldom has a win, especially one that needs quiet moves.
  if (side != board_.mover()) nodes = (nodes >> (2 * state.quiet_moves)) + 1;
  const int quiet_below = quiet_limit(board_, state.quiet_moves);
  const auto result =
      backend.search(board_, {side, !rules_.weak, rules_.exact, true, quiet_below}, nodes, monitor);
  if (!result) return;
  if (result->attacker_wins) state.result = result;
  state.try_threats = ++state.quiet_moves <= kMaxQuietMoves;
}

void SearchPortfolio::search_fully(Side side, SolverBackend& backend, std::uint64_t nodes,
                                   detail::LimitMonitor& monitor) {
  SideState& state = sides_[side];
  if (state.try_weak) {
    const auto result = backend.search(board_, {side, false, false, false}, nodes, monitor);
    if (!result) return;
    state.try_weak = false;
    if (side == kX) weak_result_ = result->attacker_wins;
    if (!result->attacker_wins || (rules_.weak && !rules_.exact)) {
      state.result = result;
      return;
    }
  }
  state.result = backend.search(board_, {side, !rules_.weak, rules_.exact, false}, nodes, monitor);
}

std::optional<Answer<Cell>> SearchPortfolio::answer() const {
  const auto& own = sides_[board_.mover()].result;
  const auto& theirs = sides_[other(board_.mover())].result;
  if (own && own->attacker_wins) return {{{Outcome::win}, own->move}};
  if (theirs && theirs->attacker_wins) return {{{Outcome::loss}}};
  if (!own || !theirs) return std::nullopt;
  if (rules_.weak && board_.mover() == kX) return {{{Outcome::loss}}};
  return {{{rules_.weak ? Outcome::win : Outcome::draw}, theirs->move}};
}

void SearchPortfolio::prefer_move(Cell move) {
  auto& own = sides_[board_.mover()].result;
  GoalResult& result =
      own.value().attacker_wins ? *own : sides_[other(board_.mover())].result.value();
  if (std::exchange(result.move, move) != move) result.is_zone_proof = false;
}

void SearchPortfolio::certify(SolverBackend& backend, Certificate& certificate,
                              detail::LimitMonitor& monitor) const {
  for (const SideState& state : sides_) {
    if (state.result && state.result->attacker_wins)
      return backend.certify(board_, *state.result, certificate, monitor);
  }
  for (const Side side : {kX, kO}) {
    if (mover_is_safe_ && side != board_.mover()) {
      certificate.add("stealing");
    } else if (rules_.scores(side)) {
      backend.certify(board_, *sides_[side].result, certificate, monitor);
    }
  }
}

std::vector<Outcome> SearchPortfolio::possible_outcomes() const {
  if (rules_.weak) return {Outcome::win, Outcome::loss};
  std::vector<Outcome> open;
  if (!sides_[board_.mover()].result) open.push_back(Outcome::win);
  if (!sides_[other(board_.mover())].result) open.push_back(Outcome::loss);
  open.push_back(Outcome::draw);
  return open;
}

}  // namespace pencil::mnk
