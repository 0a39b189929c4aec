#include "games/mnk/inquiry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pencil::mnk {

namespace {
constexpr std::uint64_t kFirstRound = 256;
// Beside a campaign, the other searches get one node in so many. On a wide board theirs are dear.
constexpr std::uint64_t kBesideAssault = 256;
constexpr std::uint64_t kBesideBlockade = 32;

// With this much potential, a defence is seldom within reach of a proof.
bool favours_attack(const Board& board) {
  double potential = 0;
  for (LineIndex index = 0; index < board.geometry->size(); ++index) {
    const Line& line = (*board.geometry)[index];
    if (!board.is_live(line, board.mover(), {})) continue;
    potential += std::ldexp(1, -board.need(line, board.mover()));
  }
  return potential > 3.5;
}

}  // namespace

Inquiry::Inquiry(Board board, const Ruleset& rules, bool mover_is_safe)
    : board_(std::move(board)), rules_(rules), mover_is_safe_(mover_is_safe) {
  for (const Side side : {kX, kO}) {
    // The weak search knows no exact rule, and would take a run that is too long for a line.
    questions_[side].try_weak = !board_.has_line(side, {});
    questions_[side].try_assault = !rules.weak && !rules.exact && favours_attack(board_);
    if (!rules.scores(side)) questions_[side].finding = {false, kNoCell};
  }
  if (mover_is_safe) questions_[other(board_.mover())].finding = {false, board_.shape().centre()};
}

std::optional<Answer<Cell>> Inquiry::run(Engine& engine, std::uint64_t nodes,
                                         detail::Watch& watch) {
  const std::uint64_t first_node = watch.nodes();
  const Side mover = board_.mover();
  const bool attacks = favours_attack(board_);
  for (std::uint64_t round = kFirstRound; watch.nodes() - first_node < nodes; round += round / 2) {
    const std::uint64_t rest = search_campaigns(engine, round, watch);
    for (const Side side : {mover, other(mover)}) {
      if (!answer()) search_threats(side, engine, attacks ? rest : rest / 4, watch);
    }
    for (const Side side : {mover, other(mover)}) {
      if (is_due(side)) search_fully(side, engine, attacks ? rest / 6 : rest, watch);
    }
    if (auto found = answer()) return found;
    watch.check();
  }
  return std::nullopt;
}

bool Inquiry::is_due(Side side) const {
  return !answer() && !questions_[side].finding &&
         (side == board_.mover() || questions_[board_.mover()].finding);
}

std::uint64_t Inquiry::search_campaigns(Engine& engine, std::uint64_t nodes, detail::Watch& watch) {
  std::uint64_t rest = nodes;
  for (const Side side : {board_.mover(), other(board_.mover())}) {
    Question& question = questions_[side];
    if (question.try_assault && !question.finding && !answer()) {
      const Report report = engine.campaign(board_, {side, true, false, false}, nodes, watch);
      question.finding = report.finding;
      question.try_assault = report.has_hope;
      if (report.has_hope) rest = std::min(rest, kFirstRound + nodes / kBesideAssault);
    }
    if (question.try_blockade && question.try_weak && is_due(side)) {
      const Report report = engine.campaign(board_, {side, false, false, false}, nodes, watch);
      question.finding = report.finding;
      question.try_blockade = report.has_hope;
      if (report.finding && side == kX) weak_result_ = false;
      if (report.has_hope) rest = std::min(rest, kFirstRound + nodes / kBesideBlockade);
    }
  }
  return rest;
}

void Inquiry::search_threats(Side side, Engine& engine, std::uint64_t nodes, detail::Watch& watch) {
  Question& question = questions_[side];
  if (question.finding || !question.try_threats) return;
  // A win is seldom there for the player who waits, and the less so the slower it is.
  if (side != board_.mover()) nodes = (nodes >> (2 * question.quiet_moves)) + 1;
  const int quiet_below =
      question.quiet_moves == 0
          ? 0
          : std::min(board_.taken().count() + 2 * question.quiet_moves, board_.geometry->cells());
  const auto finding =
      engine.search(board_, {side, !rules_.weak, rules_.exact, true, quiet_below}, nodes, watch);
  if (!finding) return;
  if (finding->attacker_wins) question.finding = finding;
  question.try_threats = ++question.quiet_moves <= kMostQuietMoves;
}

void Inquiry::search_fully(Side side, Engine& engine, std::uint64_t nodes, detail::Watch& watch) {
  Question& question = questions_[side];
  if (question.try_weak) {
    const auto finding = engine.search(board_, {side, false, false, false}, nodes, watch);
    if (!finding) return;
    question.try_weak = false;
    if (side == kX) weak_result_ = finding->attacker_wins;
    if (!finding->attacker_wins || (rules_.weak && !rules_.exact)) {
      question.finding = finding;
      return;
    }
  }
  question.finding = engine.search(board_, {side, !rules_.weak, rules_.exact, false}, nodes, watch);
}

std::optional<Answer<Cell>> Inquiry::answer() const {
  const auto& own = questions_[board_.mover()].finding;
  const auto& theirs = questions_[other(board_.mover())].finding;
  if (own && own->attacker_wins) return {{{Outcome::win}, own->move}};
  if (theirs && theirs->attacker_wins) return {{{Outcome::loss}}};
  if (!own || !theirs) return std::nullopt;
  if (rules_.weak && board_.mover() == kX) return {{{Outcome::loss}}};
  return {{{rules_.weak ? Outcome::win : Outcome::draw}, theirs->move}};
}

void Inquiry::certify(Engine& engine, Certificate& certificate, detail::Watch& watch) const {
  for (const Question& question : questions_) {
    if (question.finding && question.finding->attacker_wins)
      return engine.certify(board_, *question.finding, certificate, watch);
  }
  for (const Side side : {kX, kO}) {
    if (mover_is_safe_ && side != board_.mover()) {
      certificate.add("stealing");
    } else if (rules_.scores(side)) {
      engine.certify(board_, *questions_[side].finding, certificate, watch);
    }
  }
}

std::vector<Outcome> Inquiry::possible_outcomes() const {
  if (rules_.weak) return {Outcome::win, Outcome::loss};
  std::vector<Outcome> open;
  if (!questions_[board_.mover()].finding) open.push_back(Outcome::win);
  if (!questions_[other(board_.mover())].finding) open.push_back(Outcome::loss);
  open.push_back(Outcome::draw);
  return open;
}

}  // namespace pencil::mnk
