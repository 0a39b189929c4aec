// Plays and labels the games that the trainer learns from.
#include "learn/sample_generator.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "learn/afterstates.hpp"
#include "learn/network_evaluator.hpp"

namespace pencil::learn {

namespace {

// A longer game is cut short, and its result is estimated.
constexpr std::size_t kMaxMoves = 300;
constexpr float kRootNoise = 0.25;
// One move in this many is random, so that the network also sees unusual positions.
constexpr std::size_t kRandomMoveOdds = 12;
constexpr double kSecondsPerProof = 0.25;

// Draws a move in proportion to the square of its visits, which is a temperature of 1/2.
std::size_t draw_move(const search::MctsResult& result, Random& random) {
  const auto weight = [&](std::size_t move) {
    return static_cast<double>(result.visits[move]) * result.visits[move];
  };
  double remaining = 0;
  for (std::size_t move = 0; move < result.visits.size(); ++move) remaining += weight(move);
  remaining *= random.unit();
  for (std::size_t move = 0; move < result.visits.size(); ++move) {
    if ((remaining -= weight(move)) < 0) return move;
  }
  return result.best;
}

class SelfPlayGenerator final : public SampleGenerator {
 public:
  SelfPlayGenerator(const AnyGame& game, std::shared_ptr<const Network> network,
                    std::uint64_t playouts, GeneratorMemory memory)
      : game_(game),
        evaluator_(std::move(network)),
        settings_{playouts, memory.search, &evaluator_, kRootNoise},
        max_sample_bytes_(memory.samples) {}

  std::vector<Sample> generate(const AnyPosition& start, Random& random,
                               const Limits& limits) override {
    const auto explorer = game_.explore(start);
    detail::LimitMonitor monitor(limits);
    std::vector<Sample> samples;
    std::vector<int> movers;
    std::size_t bytes = 0;
    while (explorer->look().phase != Phase::over && samples.size() < kMaxMoves &&
           bytes < max_sample_bytes_) {
      if (explorer->look().phase == Phase::chance) {
        explorer->go(explorer->draw(random));
        continue;
      }
      const search::MctsResult result = search::run_mcts(*explorer, settings_, random, monitor);
      if (result.playouts < settings_.playouts) return {};
      Sample& sample = samples.emplace_back(Sample{Input(*explorer), result.score, {}});
      sample.policy.reserve(result.visits.size());
      for (const std::uint32_t visits : result.visits)
        sample.policy.push_back(static_cast<float>(visits) / static_cast<float>(result.playouts));
      bytes += sample.memory();
      movers.push_back(explorer->mover());
      explorer->go(random.below(kRandomMoveOdds) == 0 ? random.below(result.visits.size())
                                                      : draw_move(result, random));
    }
    // The game's result is unbiased but noisy, and the search's score is steady but biased, so the
    // target is their mean.
    const detail::Rewards rewards = explorer->rewards();
    for (std::size_t at = 0; at < samples.size(); ++at)
      samples[at].value = (samples[at].value + rewards[movers[at]]) / 2;
    return samples;
  }

 private:
  const AnyGame& game_;
  NetworkEvaluator evaluator_;
  search::MctsSettings settings_;
  std::size_t max_sample_bytes_;
};

// The network plays the move with the best afterstate, and learns values by TD(lambda), as in
// Tesauro, "Temporal difference learning and TD-Gammon" (1995).
class AfterstateGenerator final : public SampleGenerator {
 public:
  AfterstateGenerator(const AnyGame& game, std::shared_ptr<const Network> network,
                      GeneratorMemory memory)
      : game_(game), network_(std::move(network)), max_sample_bytes_(memory.samples) {}

  std::vector<Sample> generate(const AnyPosition& start, Random& random,
                               const Limits& limits) override {
    const auto explorer = game_.explore(start);
    detail::LimitMonitor monitor(limits);
    std::vector<Sample> samples;
    std::vector<Turn> turns;
    std::vector<float> shares;
    for (std::size_t bytes = 0;
         !explorer->has_ended() && samples.size() < kMaxMoves && bytes < max_sample_bytes_;) {
      monitor.check();
      shares.resize(explorer->look().steps);
      rate_afterstates(*network_, *explorer, shares);
      // The noise breaks ties, which are many, because the features describe few of a move's
      // effects.
      for (float& share : shares) share += static_cast<float>(kTieNoise * (random.unit() - 1));
      const auto best = std::ranges::max_element(shares);
      bytes +=
          samples.emplace_back(Sample{Input::without_moves(*explorer), std::max(*best, 0.0F), {}})
              .memory();
      turns.push_back({explorer->mover(), random.below(kRandomMoveOdds) == 0});
      explorer->go(turns.back().is_random ? random.below(shares.size()) : best - shares.begin());
    }
    detail::Rewards later = explorer->rewards();
    for (std::size_t at = samples.size(); at-- > 0;) {
      float& value = samples[at].value;
      if (!turns[at].is_random) value += kLambda * (later[turns[at].mover] - value);
      later = detail::rewards_for(turns[at].mover, value, explorer->seats());
    }
    return samples;
  }

 private:
  static constexpr float kLambda = 0.7F;
  static constexpr double kTieNoise = 1e-3;

  struct Turn {
    int mover;
    bool is_random;  // What follows a random move says nothing about the position before it.
  };

  const AnyGame& game_;
  std::shared_ptr<const Network> network_;
  std::size_t max_sample_bytes_;
};

class SolverGenerator final : public SampleGenerator {
 public:
  SolverGenerator(const AnyGame& game, bool plays_random_game, GeneratorMemory memory)
      : game_(game),
        max_positions_(plays_random_game ? kMaxMoves : 1),
        max_sample_bytes_(memory.samples),
        solver_(game.solver({1, memory.search})) {}

  std::vector<Sample> generate(const AnyPosition& start, Random& random,
                               const Limits& limits) override {
    const detail::LimitMonitor clock;
    std::vector<AnyPosition> positions = random_game(start, random);
    std::vector<Sample> samples;
    for (std::size_t bytes = 0; !positions.empty() && bytes < max_sample_bytes_;
         positions.pop_back()) {
      const double seconds = limits.seconds
                                 ? std::min(*limits.seconds - clock.seconds(), kSecondsPerProof)
                                 : kSecondsPerProof;
      if (seconds <= 0) break;
      auto sample = label(positions.back(), {seconds, limits.cancellation});
      if (!sample) break;
      bytes += sample->memory();
      samples.push_back(std::move(*sample));
    }
    return samples;
  }

 private:
  // The positions in which a player is to move.
  [[nodiscard]] std::vector<AnyPosition> random_game(AnyPosition position, Random& random) const {
    std::vector<AnyPosition> positions;
    while (game_.standing(position).phase != Phase::over && positions.size() < max_positions_) {
      if (game_.standing(position).phase == Phase::chance) {
        position = game_.roll(position, random).position;
        continue;
      }
      positions.push_back(position);
      const auto explorer = game_.explore(position);
      position = game_.apply(position, explorer->name(random.below(explorer->look().steps)));
    }
    return positions;
  }

  // The mover's share of the point.
  [[nodiscard]] float value_of(const Verdict& verdict) const {
    if (verdict.outcome == Outcome::draw) return 1 / static_cast<float>(game_.seats());
    return static_cast<float>(
        verdict.win_probability.value_or(verdict.outcome == Outcome::win ? 1 : 0));
  }

  // The policy target is uniform over the best moves. Returns nothing if a limit stops the solver.
  std::optional<Sample> label(const AnyPosition& position, const Limits& limits) {
    const Analysis analysis = solver_->analyze(position, {.limits = limits});
    if (analysis.stop || analysis.outcome == Outcome::unknown) return std::nullopt;
    Sample sample{Input(*game_.explore(position)), value_of(analysis), {}, game_.print(position)};
    sample.policy.reserve(analysis.moves.size());
    for (const AnalysedMove& move : analysis.moves)
      sample.policy.push_back(value_of(move.verdict) > sample.value - 1e-6 ? 1 : 0);
    const float best_moves = std::accumulate(sample.policy.begin(), sample.policy.end(), 0.0F);
    for (float& probability : sample.policy) probability /= best_moves;
    return sample;
  }

  const AnyGame& game_;
  std::size_t max_positions_;
  std::size_t max_sample_bytes_;
  std::unique_ptr<AnySolver> solver_;
};

}  // namespace

std::unique_ptr<SampleGenerator> make_self_play_generator(const AnyGame& game,
                                                          std::shared_ptr<const Network> network,
                                                          std::uint64_t playouts,
                                                          GeneratorMemory memory) {
  return std::make_unique<SelfPlayGenerator>(game, std::move(network), playouts, memory);
}

std::unique_ptr<SampleGenerator> make_afterstate_generator(const AnyGame& game,
                                                           std::shared_ptr<const Network> network,
                                                           GeneratorMemory memory) {
  return std::make_unique<AfterstateGenerator>(game, std::move(network), memory);
}

std::unique_ptr<SampleGenerator> make_solver_generator(const AnyGame& game, bool plays_random_game,
                                                       GeneratorMemory memory) {
  return std::make_unique<SolverGenerator>(game, plays_random_game, memory);
}

}  // namespace pencil::learn
