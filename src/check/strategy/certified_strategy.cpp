// Reads a valid certificate, and lays the board of its statements over the claim's.
#include "check/strategy/certified_strategy.hpp"

#include <numeric>

#include "check/common/certificate_reader.hpp"
#include "check/common/rule_reader.hpp"
#include "pencil/error.hpp"

namespace pencil::check::mnk {

Goal read_goal(WordReader& step) { return Goal::read(step.choose({"x", "o"}), step); }

CertifiedStrategy::CertifiedStrategy(const CertificateSource& source, std::size_t memory,
                                     const Cancellation* cancellation) {
  detail::LimitMonitor monitor({.cancellation = cancellation});
  Budget budget{monitor, 1, memory};
  try {
    read(source, budget, cancellation);
  } catch (const detail::Stopped& stopped) {
    throw LimitError(stopped.why() == Stop::memory
                         ? quote(source.name) + " has too many steps to keep within --memory"
                         : "the reading of " + quote(source.name) + " was interrupted");
  }
  if (starts_.empty())
    throw InputError(quote(source.name) +
                     " holds no strategy to play; solve again with --no-theorems");
}

void CertifiedStrategy::read(const CertificateSource& source, Budget& budget,
                             const Cancellation* cancellation) {
  CertificateReader reader(source, cancellation);
  reader.read_claim(claim_);
  RuleReader rules(claim_.rules);
  root_ = std::make_unique<Position>(claim_.position,
                                     Ruleset{rules.is_set("weak"), rules.is_set("exact")}, budget);
  if (root_->board.size().is_infinite())
    throw InputError(quote(source.name) +
                     " is about an infinite board, on which Pencil does not play");
  real_cells_.resize(root_->board.cells());
  std::iota(real_cells_.begin(), real_cells_.end(), 0);
  while (const std::optional<std::string> text = reader.next_step()) {
    budget.monitor.check();
    steps_.add(*text, budget);
    WordReader step(*text);
    if (step.accept("tiling")) return;
    if (step.accept("carry")) read_stand_in(StandIn::Kind::carry, step, budget);
    if (step.accept("between")) read_stand_in(StandIn::Kind::between, step, budget);
    if (step.accept("beyond")) read_stand_in(StandIn::Kind::beyond, step, budget);
    if (!step.accept("position")) continue;
    step.expect("by");
    const Step cited = read_number(step.next(), 1, INT32_MAX);
    const std::string statement = steps_.at(cited);
    WordReader words(statement);
    starts_.push_back({read_goal(words), cited});
  }
  lines_.emplace(stand_in_ ? stand_in_->board() : root_->board,
                 stand_in_ ? stand_in_->rules() : root_->rules, budget);
}

// The two boards have the same middle. The claim's board is turned if only that makes it fit.
void CertifiedStrategy::read_stand_in(StandIn::Kind kind, WordReader step, Budget& budget) {
  if (stand_in_) throw InputError("Pencil cannot play a certificate that has several sections");
  const Size inner = Size::read(WordReader(step).next());
  StepContext context(1, budget.monitor);
  const Size outer = stand_in_.emplace(kind, step, *root_, budget, context).board().size();
  const auto fits = [&](int side, int least, int most) {
    if (kind == StandIn::Kind::carry)
      return claim_.outcome == Outcome::win ? side >= least : side <= most;
    return side >= least && (side <= most || (kind == StandIn::Kind::beyond && least < most));
  };
  const Size& real = root_->board.size();
  const bool is_turned =
      !fits(real.rows, inner.rows, outer.rows) || !fits(real.columns, inner.columns, outer.columns);
  const int rows = is_turned ? real.columns : real.rows;
  const int columns = is_turned ? real.rows : real.columns;
  real_cells_.clear();
  for (int cell = 0; cell < outer.rows * outer.columns; ++cell) {
    const int row = cell / outer.columns - (outer.rows - rows) / 2;
    const int column = cell % outer.columns - (outer.columns - columns) / 2;
    const bool is_real = row >= 0 && row < rows && column >= 0 && column < columns;
    real_cells_.push_back(!is_real ? -1
                                   : (is_turned ? column * rows + row : row * columns + column));
  }
}

}  // namespace pencil::check::mnk
