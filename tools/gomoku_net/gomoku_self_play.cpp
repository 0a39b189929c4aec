// Alternates a few games with a few steps of training. A position's score is the TD(lambda) return
// of the search's values along the game, and its move is the search's.
#include "gomoku_self_play.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <utility>

#include "core/os/embed.hpp"
#include "games/mnk/gomoku/gomoku_search.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::tools {

namespace {

using namespace mnk;

// The rate of learning, until it falls over the last two thirds.
constexpr double kPeakRate = 0.003;
constexpr std::size_t kGomokuBatch = 512;
constexpr std::size_t kStepsPerRound = 16;  // A round plays about one batch of new positions.
constexpr float kLambda = 0.7F;
constexpr int kMaxGameStones = 110;
constexpr double kRandomMoveShare = 0.03;
// An opening is played only if the network puts its logit within this of even.
constexpr float kMaxOpeningLogit = 1.2F;

class GomokuSelfPlay {
 public:
  std::unique_ptr<NnueWeights> run(std::uint64_t nodes,
                                   const std::function<void(const GomokuProgress&)>& report) {
    constexpr std::uint64_t kReports = 20;
    GomokuLoss loss;
    int rounds = 0;
    for (std::uint64_t reports = 0; nodes_ < nodes;) {
      const double done = static_cast<double>(nodes_) / static_cast<double>(nodes);
      const GomokuLoss fresh =
          play_round(static_cast<float>(kPeakRate * std::min(1.0, 1.5 * (1.02 - done))));
      loss = {loss.value + fresh.value, loss.policy + fresh.policy};
      ++rounds;
      if (nodes_ * kReports < (reports + 1) * nodes) continue;
      reports = std::min(nodes_ * kReports / nodes, kReports);
      report({static_cast<int>(100 * reports / kReports),
              clock_.seconds(),
              positions_,
              {loss.value / rounds, loss.policy / rounds}});
      loss = {};
      rounds = 0;
    }
    return trainer_.quantised();
  }

 private:
  // Searches get longer as the network gets better, and older positions are dropped.
  GomokuLoss play_round(float rate) {
    const auto net = std::make_unique<Nnue>(*trainer_.quantised());
    const std::size_t old = samples_.size();
    const auto move_nodes = static_cast<std::uint64_t>(200 + 0.8 * std::sqrt(positions_));
    while (samples_.size() < old + kGomokuBatch) play_game(*net, move_nodes);
    positions_ += samples_.size() - old;
    std::vector<const GomokuSample*> batch;
    for (std::size_t at = old; at < samples_.size(); ++at) batch.push_back(&samples_[at]);
    const GomokuLoss fresh = trainer_.step(batch, 0);
    while (samples_.size() > 20 * kGomokuBatch + positions_ * 2 / 3) samples_.pop_front();
    batch.resize(kGomokuBatch);
    for (std::size_t step = 0; step < kStepsPerRound; ++step) {
      for (const GomokuSample*& sample : batch) sample = &samples_[random_.below(samples_.size())];
      trainer_.step(batch, rate);
    }
    return fresh;
  }

  RootMove search(GomokuBoard& board, NnueEvaluator& net, const std::vector<Cell>& cells,
                  std::uint64_t nodes) {
    GomokuSearch search(board, net, table_, [&](std::uint64_t done) { return done > 3 * nodes; });
    std::vector<RootMove> moves = search.root_moves(cells);
    for (int depth = 1; depth < kMaxGomokuDepth && search.search_root(moves, 1, depth); ++depth) {
      if (search.nodes() > nodes * 2 / 3 || is_decided(moves[0].value)) break;
    }
    nodes_ += search.nodes();
    return moves[0];
  }

  // Up to eight stones in a random square, which may touch the edge.
  Board random_opening(const Board& empty) {
    const int side = empty.shape().rows;
    const int width = 4 + static_cast<int>(random_.below(6));
    const auto below = [&](int count) { return static_cast<int>(random_.below(count)); };
    const int top = below(side - width + 1);
    const Cell corner = top * side + below(side - width + 1);
    Board board = empty;
    for (int stones = 1 + below(8); stones > 0; --stones) {
      const int row = below(width);
      const Cell cell = corner + row * side + below(width);
      if (!board.taken().has(cell)) board = board.after(cell, {});
    }
    return board;
  }

  Board even_opening(const Board& empty, NnueEvaluator& net) {
    constexpr int kTries = 20;
    for (int tries = 1;; ++tries) {
      Board board = random_opening(empty);
      if (tries == kTries || std::abs(net.value(GomokuBoard(board, {}))) < kMaxOpeningLogit)
        return board;
    }
  }

  GomokuSample sample_of(const GomokuBoard& board, const std::vector<Cell>& moves, Cell best) {
    GomokuSample sample{{}, static_cast<int>(moves.size())};
    std::vector<GomokuBoard::Rows> rows(board.rows().begin(), board.rows().end());
    // This is copied, so that a sample holds no spare capacity.
    std::vector<GomokuBoard::Rows> cells;
    for (const Cell cell : moves) {
      if (cell == best) sample.best = static_cast<int>(cells.size());
      cells.push_back(std::exchange(rows[cell], {}));
    }
    std::ranges::copy_if(rows, std::back_inserter(cells), [&](const GomokuBoard::Rows& own) {
      return std::ranges::any_of(own, [&](int row) {
        return windows_[row].stones != std::array{0U, 0U};
      });
    });
    sample.cells = cells;
    for (GomokuBoard::Rows& own : sample.cells) {
      for (std::uint16_t& row : own) row = board.mover() == kX ? row : windows_[row].swapped;
    }
    return sample;
  }

  void play_game(const Nnue& weights, std::uint64_t move_nodes) {
    struct Turn {
      GomokuSample sample;
      Side mover;
      bool is_random;
    };
    NnueEvaluator net(weights);
    GomokuBoard board(even_opening(empty_[random_.below(8) == 0 ? 1 : 0], net), {});
    std::vector<Turn> turns;
    std::vector<Cell> cells;
    while (board.stones() < kMaxGameStones && value_by_threats(board) == 0) {
      board.list_moves(cells);
      if (cells.empty()) break;
      if (board.has(other(board.mover()), makes::kFive)) {
        board.play(cells[0]);
        continue;
      }
      const RootMove best = search(board, net, cells, move_nodes);
      if (best.depth == 0) break;
      // In a lost position, the longest defence is seldom a move worth learning.
      GomokuSample sample =
          sample_of(board, cells, best.value <= -kLeastWinValue ? kNoCell : best.line[0]);
      sample.score =
          1 / (1 + std::exp(std::min(static_cast<float>(-best.value) / kValuePerLogit, 30.0F)));
      const bool is_random = random_.unit() < kRandomMoveShare;
      turns.push_back({std::move(sample), board.mover(), is_random});
      board.play(is_random ? random_.pick(cells) : best.line[0]);
    }
    for (std::size_t at = turns.size(); at-- > 1;) {
      Turn& turn = turns[at - 1];
      const float later = turns[at].sample.score;
      if (turn.is_random) continue;
      turn.sample.score +=
          kLambda * ((turns[at].mover == turn.mover ? later : 1 - later) - turn.sample.score);
    }
    for (Turn& turn : turns) samples_.push_back(std::move(turn.sample));
  }

  Random random_{1};
  NnueTrainer trainer_{random_};
  std::vector<NetWindow> windows_ = list_net_windows();
  std::array<Board, 2> empty_{Board(Shape::rectangle(15, 15, 5)),
                              Board(Shape::rectangle(20, 20, 5))};
  ScoreTable table_{std::size_t{1} << 18U};
  std::deque<GomokuSample> samples_;
  std::uint64_t positions_ = 0;
  std::uint64_t nodes_ = 0;
  detail::LimitMonitor clock_;
};

}  // namespace

std::unique_ptr<NnueWeights> train_gomoku_net(
    std::uint64_t nodes, const std::function<void(const GomokuProgress&)>& report) {
  return GomokuSelfPlay().run(nodes, report);
}

std::string gomoku_net_file(const NnueWeights& weights) {
  DataWriter writer(kNnueTitle);
  writer.array(std::span(&weights, 1));
  return writer.bytes();
}

}  // namespace pencil::tools
