// Turns each kind of reason into moves.
#include "check/strategy/strategy_cursor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pencil::check::mnk {

namespace {

Step read_step(WordReader& words) { return read_number(words.next(), 1, INT32_MAX); }

// Holds what LineSets needs for counting work, with no limit on time.
struct Work {
  detail::LimitMonitor monitor;
  StepContext context{0, monitor};
};

}  // namespace

StrategyCursor::StrategyCursor(const CertifiedStrategy& strategy,
                               const CertifiedStrategy::Start& start)
    : strategy_(&strategy),
      player_(start.goal.winner),
      mover_(strategy.root().mover),
      stones_(strategy.root().stones),
      is_over_(strategy.root().is_full() || strategy.root().has_line(1 - mover_)),
      real_cells_(strategy.real_cells()),
      partners_(stones_.size(), -1) {
  enter(start.step);
}

Statement<kMaxCells> StrategyCursor::statement(WordReader& step) const {
  const Goal goal = read_goal(step);
  const LineSets<kMaxCells>& lines = strategy_->lines();
  return lines.statement(goal, lines.board().read_rows(step.next(), "XO1234."));
}

void StrategyCursor::enter(Step step) {
  const std::string text = strategy_->step(step);
  WordReader words(text);
  now_ = statement(words);
  words.expect("by");
  if (words.accept("pairs")) return enter_pairs(words);
  if (words.accept("image")) return enter_image(words);
  task_ = static_cast<Task>(words.choose({"move", "threats", "replies"}));
  cells_.clear();
  cited_.clear();
  while (!words.done()) {
    if (task_ == Task::threats || (task_ == Task::move && cells_.empty())) {
      cells_.insert(cells_.begin(), strategy_->lines().board().read_cell(words.next()));
    } else {
      cited_.push_back(read_step(words));
    }
  }
}

void StrategyCursor::enter_pairs(WordReader& reason) {
  Work work;
  gaps_ = strategy_->lines().losers_gaps(now_, work.context);
  for (Set& gap : gaps_) gap &= now_.surely_empty();
  Set paired;
  task_ = Task::paired;
  while (!reason.done()) {
    if (reason.accept("and")) return enter(read_step(reason));
    if (reason.accept("potential")) {
      task_ = Task::potential;
      break;
    }
    const std::vector<int> pair = strategy_->lines().board().read_cells(reason.next());
    std::erase_if(gaps_, [&](const Set& gap) { return gap[pair[0]] && gap[pair[1]]; });
    for (const int at : {0, 1}) {
      paired.set(pair[at]);
      // An earlier pairing keeps its cells.
      const int real = real_cells_[pair[at]];
      if (real >= 0 && partners_[real] < 0) partners_[real] = real_cells_[pair[1 - at]];
    }
  }
  for (Set& gap : gaps_) gap &= ~paired;
  gaps_ = LineSets<kMaxCells>::shortest(std::move(gaps_), work.context);
}

void StrategyCursor::enter_image(WordReader& reason) {
  const std::string text = strategy_->step(read_step(reason));
  WordReader images(text);
  images.expect("symmetry");
  for (const int real : std::vector<int>(real_cells_))
    real_cells_[strategy_->lines().board().read_cell(images.next())] = real;
  enter(read_step(reason));
}

// Returns the cells whose answer also answers a move on this one. See ReasonVerifier::replies.
StrategyCursor::Set StrategyCursor::dominating_cells(int cell, StepContext& context) const {
  const LineSets<kMaxCells>& lines = strategy_->lines();
  const bool is_exact = lines.is_exact() && now_.aim != Aim::blocks;
  Set better = is_exact ? now_.surely_empty() & ~lines.live_flanks(now_) : now_.empty;
  for (const auto& gaps : {lines.losers_gaps(now_, context), lines.winners_gaps(now_, context)}) {
    for (const Set& gap : is_exact ? gaps : LineSets<kMaxCells>::shortest(gaps, context)) {
      if (is_exact) better &= ~gap;
      if (!is_exact && gap[cell]) better &= gap & now_.surely_empty();
    }
  }
  return better;
}

void StrategyCursor::follow_reply(int real) {
  int cell = static_cast<int>(std::ranges::find(real_cells_, real) - real_cells_.begin());
  // A corner stands for any cell beyond a border.
  if (cell == std::ssize(real_cells_)) cell = strategy_->lines().board().has_border() ? 0 : -1;
  for (Set& gap : gaps_) {
    if (task_ == Task::potential && cell >= 0) gap.reset(cell);
  }
  if (task_ != Task::replies) return;
  Work work;
  std::vector<Statement<kMaxCells>> cited;
  for (const Step step : cited_) {
    const std::string text = strategy_->step(step);
    WordReader words(text);
    cited.push_back(statement(words));
  }
  const auto answer_to = [&](int move) -> Step {
    for (std::size_t at = 0; at < cited.size(); ++at) {
      if (strategy_->lines().implies(cited[at], now_.after(move), work.context)) return cited_[at];
    }
    return 0;
  };
  // A move on a cell that the statement has given away already is answered like any other.
  const bool is_pass = cell < 0 || !now_.empty[cell];
  Step next = is_pass ? 0 : answer_to(cell);
  if (next != 0) return enter(next);
  for (Set left = is_pass ? now_.empty : dominating_cells(cell, work.context); left.any();) {
    const int better = left.first();
    left.reset(better);
    if ((next = answer_to(better)) == 0) continue;
    if (!is_pass) std::swap(real_cells_[cell], real_cells_[better]);
    return enter(next);
  }
  throw InvalidCertificate("no step answers " + strategy_->root().board.name(real));
}

// The strategy of Erdős and Selfridge takes the cell whose gaps weigh most.
int StrategyCursor::heaviest_cell() {
  std::vector<double> weights(real_cells_.size());
  for (const Set& gap : gaps_) {
    const double weight = std::ldexp(1.0, -static_cast<int>(gap.count()));
    gap.for_each([&](int cell) { weights[cell] += weight; });
  }
  const int cell = static_cast<int>(std::ranges::max_element(weights) - weights.begin());
  std::erase_if(gaps_, [&](const Set& gap) { return gap[cell]; });
  return cell;
}

// Returns a real cell, which may be taken, or -1.
int StrategyCursor::choose() {
  for (const Line& line : strategy_->root().board.lines()) {
    const auto is_lacking = [&](int cell) { return stones_[cell] != "XO"[player_]; };
    if (std::ranges::count_if(line.cells, is_lacking) != 1) continue;
    const int cell = *std::ranges::find_if(line.cells, is_lacking);
    if (stones_[cell] == '.' && strategy_->root().completes_line(stones_, player_, cell))
      return cell;
  }
  if (last_reply_ >= 0 && partners_[last_reply_] >= 0) return partners_[last_reply_];
  if (last_reply_ >= 0) follow_reply(last_reply_);
  if (task_ == Task::potential) return real_cells_[heaviest_cell()];
  if (task_ == Task::paired || cells_.empty()) return -1;
  const int real = real_cells_[cells_.back()];
  cells_.pop_back();
  if (task_ == Task::move) enter(cited_[0]);
  return real;
}

void StrategyCursor::place(int cell) {
  stones_[cell] = "XO"[mover_];
  is_over_ = strategy_->root().completes_line(stones_, mover_, cell) ||
             stones_.find('.') == std::string::npos;
  mover_ = 1 - mover_;
}

void StrategyCursor::reply(int cell) {
  last_reply_ = cell;
  place(cell);
}

int StrategyCursor::answer() {
  int cell = choose();
  if (cell < 0 || stones_[cell] != '.') cell = static_cast<int>(stones_.find('.'));
  place(cell);
  return cell;
}

}  // namespace pencil::check::mnk
