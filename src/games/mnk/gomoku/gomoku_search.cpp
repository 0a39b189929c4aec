// Depths are in moves, and may be fractions. The constants were fitted by SPSA, in games at 12 ms a
// move.
#include "games/mnk/gomoku/gomoku_search.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/fast_math.hpp"

namespace pencil::mnk {

namespace {

constexpr std::uint64_t kNodesPerPoll = 128;
constexpr float kMaxEvaluation = 3000;
// The most fours that are tried at a leaf, and at any other node.
constexpr int kLeafFours = 4;
constexpr int kInnerFours = 17;
// The depth that a move takes, and that it takes if it answers a threat. Blocking a four takes
// none.
constexpr float kMoveCost = 1.1F;
constexpr float kDefenceCost = 0.26F;
// A player who faces a threat is searched down to this depth.
constexpr float kThreatDepth = -2.1F;
// A node is cut off if its evaluation lies this far outside the bounds, for each move of depth.
constexpr float kFutilityMargin = 72;
constexpr float kRazorMargin = 500;
// A later move is reduced by this much for each unit of its surprise, and more at greater depths.
constexpr float kReduction = 0.37F;
constexpr float kReductionByDepth = 0.028F;
// It is reduced by this much more in a node whose first move was expected to cause a cutoff.
constexpr float kCutNodeReduction = 0.6F;
// A move is pruned if its surprise is above this, and this much more for each move of depth.
constexpr float kMaxSurprise = 1.5F;
constexpr float kSurprisePerDepth = 0.66F;
// The root allows this much more, and takes a move that has once been the best as no more
// surprising.
constexpr float kRootSurprise = 3;
// This is added to the logit of the last move that caused a cutoff at the same ply.
constexpr float kKillerLogit = 0.5F;
// From this depth a pass is tried. It keeps a share of the depth, less a fixed reduction.
constexpr float kPassDepth = 2.5F;
constexpr float kPassShare = 0.44F;
constexpr float kPassReduction = 3.7F;
// From this depth, a move is extended if all others are worse by a margin for each move of depth.
constexpr float kSingularDepth = 6;
constexpr float kSingularMargin = 10;
constexpr float kSingularExtension = 0.53F;
// The root's best move is first searched within this distance of its last value.
constexpr int kAspirationWidth = 40;
constexpr int kMaxAspirationWidth = 1000;

float max_surprise_at(float depth) {
  return kMaxSurprise + kSurprisePerDepth * std::max(depth, 0.0F);
}
float reduction_at(float depth) { return kReduction + kReductionByDepth * std::max(depth, 0.0F); }

}  // namespace

GomokuSearch::GomokuSearch(GomokuBoard& board, NnueEvaluator& net, ScoreTable& table,
                           std::function<bool(std::uint64_t)> must_stop)
    : board_(board),
      net_(net),
      table_(table),
      must_stop_(std::move(must_stop)),
      logits_(board.rows().size()),
      history_(logits_.size()) {}

int GomokuSearch::evaluate() {
  return static_cast<int>(
      std::clamp(net_.value(board_) * kValuePerLogit, -kMaxEvaluation, kMaxEvaluation));
}

// The position must be the last that was evaluated.
void GomokuSearch::list_candidates(const std::vector<Cell>& cells, int ply, Cell first) {
  // Moves whose logit is this far below the best add next to nothing to the sum.
  constexpr float kNegligible = 5;
  net_.policy(board_.mover(), cells, logits_);
  const MoveHistory::Scores history = history_.scores(board_);
  float highest = -HUGE_VALF;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    logits_[at] +=
        history.logit(cells[at]) + (cells[at] == plies_[ply].killer ? kKillerLogit : 0.0F);
    highest = std::max(highest, logits_[at]);
  }
  float sum = 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (logits_[at] > highest - kNegligible)
      sum += fast_exp2((logits_[at] - highest) * std::numbers::log2e_v<float>);
  }
  const float total = highest + std::log(sum);
  std::vector<Candidate>& moves = plies_[ply].moves;
  moves.resize(cells.size());
  for (std::size_t at = 0; at < cells.size(); ++at)
    moves[at] = {cells[at] == first ? HUGE_VALF : logits_[at], total - logits_[at], cells[at]};
}

// Unless the move is the first, a reduced search with a null window must beat alpha before it gets
// a full one.
int GomokuSearch::search_move(Cell cell, float depth, float reduction, int ply, Bounds bounds,
                              bool is_first) {
  table_.prefetch(board_.key_after(cell));
  board_.play(cell);
  plies_[ply + 1].expects_cutoff = !is_first || (bounds.is_null() && !plies_[ply].expects_cutoff);
  plies_[ply + 1].follows_pass = false;
  const auto within = [&](float left, int beta) {
    return -search(left, ply + 1, {-beta, -bounds.alpha});
  };
  int value = is_first ? bounds.beta : within(depth - reduction, bounds.alpha + 1);
  if (!is_first && value > bounds.alpha && reduction > 0 && depth > 0)
    value = within(depth, bounds.alpha + 1);
  if (is_first || (value > bounds.alpha && value < bounds.beta)) value = within(depth, bounds.beta);
  board_.undo();
  if (!bounds.is_null() && value > bounds.alpha) {
    std::vector<Cell>& line = plies_[ply].line;
    line.assign(1, cell);
    line.insert(line.end(), plies_[ply + 1].line.begin(), plies_[ply + 1].line.end());
  }
  return value;
}

int GomokuSearch::search(float depth, int ply, Bounds bounds) {
  plies_[ply].line.clear();
  if (++nodes_ % kNodesPerPoll == 0 && must_stop_(nodes_)) is_stopped_ = true;
  if (const int value = value_by_threats(board_); value != 0) return value;
  if (is_stopped_ || board_.is_full() || ply >= kMaxPlies) return 0;
  const Side enemy = other(board_.mover());
  if (board_.has(enemy, makes::kFive))
    return search_move(board_.find(enemy, makes::kFive), depth, 0, ply, bounds, true);
  // No win is left that would be quick enough.
  if (bounds.alpha >= kWinValue - board_.stones() - 3) return bounds.alpha;

  const std::optional<ScoreEntry> known = table_.find(board_.key());
  if (known && bounds.is_null() && (known->depth >= depth || is_decided(known->value)) &&
      (known->value >= bounds.beta ? known->is_lower : known->is_upper))
    return known->value;
  const bool is_threatened = board_.find(enemy, makes::kUnstoppable) != kNoCell;
  const bool is_leaf = depth <= (is_threatened ? kThreatDepth : 0.0F);
  int evaluation = evaluate();
  if (known && !is_decided(known->value) &&
      (known->value > evaluation ? known->is_lower : known->is_upper))
    evaluation = known->value;
  if (bounds.is_null() && !is_decided(bounds.beta) && (is_leaf || !is_threatened) &&
      static_cast<float>(evaluation - bounds.beta) >= kFutilityMargin * std::max(depth, 0.0F))
    return evaluation;
  Cell best = known ? known->move : kNoCell;
  if (!known || known->depth == 0 || is_decided(known->value)) {
    const int value = value_by_fours(board_, is_leaf ? kLeafFours : kInnerFours, best);
    if (value != 0) {
      table_.store(board_.key(), {value, best, kMaxGomokuDepth, true, true});
      plies_[ply].line.assign(1, best);
      return value;
    }
  }
  if (is_leaf || (bounds.is_null() && !is_decided(bounds.alpha) && !is_threatened &&
                  static_cast<float>(bounds.alpha - evaluation) > kRazorMargin * (depth + 1)))
    return evaluation;

  return expand({depth, ply, bounds, is_threatened}, known, evaluation, best);
}

// The null move heuristic: an extra stone seldom hurts, so some move is likely to be better than a
// pass.
int GomokuSearch::search_pass(const Node& node) {
  plies_[node.ply + 1].expects_cutoff = false;
  plies_[node.ply + 1].follows_pass = true;
  board_.pass();
  const int value = -search(kPassShare * node.depth - kPassReduction, node.ply + 1,
                            {-node.bounds.beta, -node.bounds.alpha});
  board_.pass();
  evaluate();
  return is_decided(value) ? std::min(value, node.bounds.beta) : value;
}

// Searches the other moves to half the depth, and extends the table's move if none comes near it.
// If one of them also beats beta, it returns a value to cut off with (multi-cut).
std::optional<int> GomokuSearch::test_singular(Node& node, const ScoreEntry& known) {
  const int beta = known.value - static_cast<int>(kSingularMargin * node.depth);
  Cell second = kNoCell;
  const int value = search_moves(
      {node.depth / 2, node.ply, {beta - 1, beta}, node.is_threatened, known.move}, second);
  if (value >= beta && node.bounds.is_null() && beta >= node.bounds.beta) return beta;
  if (value < beta) node.extension = kSingularExtension;
  evaluate();
  return std::nullopt;
}

int GomokuSearch::expand(Node node, const std::optional<ScoreEntry>& known, int evaluation,
                         Cell& best) {
  const Bounds bounds = node.bounds;
  if (bounds.is_null() && !node.is_threatened && node.depth >= kPassDepth &&
      evaluation >= bounds.beta && !is_decided(bounds.beta) && !plies_[node.ply].follows_pass) {
    if (const int value = search_pass(node); value >= bounds.beta) return value;
  }
  if (node.depth >= kSingularDepth && known && known->move != kNoCell && known->is_lower &&
      known->depth >= node.depth - 3 && !is_decided(known->value)) {
    if (const std::optional<int> value = test_singular(node, *known)) return *value;
  }
  const int value = search_moves(node, best);
  // A much deeper entry for the same position is kept.
  if (!is_stopped_ && (!known || known->depth <= node.depth + 2 || is_decided(value)))
    table_.store(board_.key(),
                 {value, best, node.depth, value > bounds.alpha, value < bounds.beta});
  return value;
}

int GomokuSearch::search_moves(const Node& node, Cell& best) {
  auto [depth, ply, bounds, is_threatened, excluded, extension] = node;
  board_.list_moves(cells_);
  if (excluded != kNoCell) std::erase(cells_, excluded);
  if (cells_.empty()) return is_threatened ? board_.stones() + 4 - kWinValue : 0;
  list_candidates(cells_, ply, best);
  std::vector<Candidate>& moves = plies_[ply].moves;
  const float max_surprise = max_surprise_at(depth);
  const float slope = reduction_at(depth);
  const float least_reduction =
      bounds.is_null() && plies_[ply].expects_cutoff ? kCutNodeReduction : 0;
  int highest = -kWinValue;
  for (auto move = moves.begin(); move != moves.end() && !is_stopped_; ++move) {
    std::iter_swap(move, std::ranges::max_element(move, moves.end(), {}, &Candidate::priority));
    // Unlikely moves are pruned, unless all the moves so far have lost.
    if (move->surprise > max_surprise && highest > -kLeastWinValue) break;
    // A four only postpones the reply to a threat, so it always takes a whole move of depth.
    const bool is_four = (board_.threat(board_.mover(), move->cell) & makes::kAnyFour) != 0;
    const bool is_first = move == moves.begin();
    const float left =
        depth - (is_threatened && !is_four ? kDefenceCost : kMoveCost) + (is_first ? extension : 0);
    const int value = search_move(move->cell, left, least_reduction + slope * move->surprise, ply,
                                  bounds, is_first);
    highest = std::max(highest, value);
    if (value <= bounds.alpha) continue;
    best = move->cell;
    if (value >= bounds.beta) {
      reward(ply, move - moves.begin(), depth);
      break;
    }
    bounds.alpha = value;
  }
  return highest;
}

// Raises the history of the move that caused a cutoff, and lowers those of the moves before it.
void GomokuSearch::reward(int ply, std::size_t best, float depth) {
  const std::vector<Candidate>& moves = plies_[ply].moves;
  plies_[ply].killer = moves[best].cell;
  const MoveHistory::Scores history = history_.scores(board_);
  for (std::size_t at = 0; at <= best; ++at) history.update(moves[at].cell, at == best, depth);
}

std::vector<RootMove> GomokuSearch::root_moves(const std::vector<Cell>& cells) {
  evaluate();
  const std::optional<ScoreEntry> known = table_.find(board_.key());
  list_candidates(cells, 0, known ? known->move : kNoCell);
  std::ranges::stable_sort(plies_[0].moves, std::greater{}, &Candidate::priority);
  std::vector<RootMove> moves;
  moves.reserve(cells.size());
  for (const Candidate& move : plies_[0].moves) moves.push_back({{move.cell}});
  return moves;
}

// Searches a move within an aspiration window, which is widened until it holds the value.
int GomokuSearch::search_in_window(const RootMove& move, float depth) {
  int value = move.value;
  for (int width = kAspirationWidth;
       move.depth > 3 && width <= kMaxAspirationWidth && !is_decided(value); width *= 3) {
    const Bounds window{value - width, value + width};
    value = search_move(move.line[0], depth, 0, 0, window, true);
    if (is_stopped_ || (value > window.alpha && value < window.beta)) return value;
  }
  return search_move(move.line[0], depth, 0, 0, {-kWinValue, kWinValue}, true);
}

// Finds the best of the moves from `first` on, and puts it there.
void GomokuSearch::search_line(std::vector<RootMove>& moves, std::size_t first, int depth) {
  std::vector<float> surprises(board_.rows().size());
  for (const Candidate& move : plies_[0].moves) surprises[move.cell] = move.surprise;
  const auto whole = static_cast<float>(depth);
  const float slope = reduction_at(whole);
  // The network is not trained on positions that their threats decide, so there it prunes nothing.
  const float max_surprise =
      value_by_threats(board_) != 0 ? HUGE_VALF : max_surprise_at(whole) + kRootSurprise;
  int alpha = -kWinValue;
  for (std::size_t at = first; at < moves.size(); ++at) {
    const Cell cell = moves[at].line[0];
    const bool is_lost = moves[at].depth > 0 && moves[at].value <= -kLeastWinValue;
    if (at > first && alpha > -kLeastWinValue &&
        (is_lost || (moves[at].depth == 0 && surprises[cell] > max_surprise)))
      continue;
    const float surprise =
        moves[at].depth > 0 ? std::min(surprises[cell], kRootSurprise) : surprises[cell];
    const int value =
        at == first ? search_in_window(moves[at], whole - 1)
                    : search_move(cell, whole - 1, slope * surprise, 0, {alpha, kWinValue}, false);
    if (is_stopped_) return;
    if (value <= alpha) continue;
    alpha = value;
    moves[at] = {plies_[0].line, value, depth};
    const auto begin = moves.begin();
    std::rotate(begin + std::ptrdiff_t(first), begin + std::ptrdiff_t(at),
                begin + std::ptrdiff_t(at) + 1);
  }
}

bool GomokuSearch::search_root(std::vector<RootMove>& moves, std::size_t lines, int depth) {
  lines = std::min(lines, moves.size());
  for (std::size_t first = 0; first < lines && !is_stopped_; ++first)
    search_line(moves, first, depth);
  std::ranges::stable_sort(std::span(moves).first(lines), std::greater{}, &RootMove::value);
  return !is_stopped_;
}

}  // namespace pencil::mnk
