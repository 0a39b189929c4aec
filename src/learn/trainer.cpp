// The training loop, with its replay buffer, its held-out set and its memory budget.
#include "learn/trainer.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>
#include <map>

#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "learn/sample_generator.hpp"

namespace pencil::learn {

namespace {

constexpr std::uint64_t kMaxGamesPerRound = 32;
constexpr std::size_t kStepsPerSample = 3;
constexpr std::size_t kMaxReplaySamples = 60'000;
constexpr std::size_t kMaxHeldOutSamples = 50'000;
constexpr std::uint64_t kHeldOutOdds = 5;
// After a limit, the samples of the last round are still learnt for up to this long.
constexpr double kGraceSeconds = 0.25;

constexpr std::size_t kNetworkBytes = Network::kRows * sizeof(Network::Weights);
constexpr std::size_t kMinSearchBytesPerThread = std::size_t{4} << 20U;
// What the network leaves of the memory is cut into equal shares: one each for the replay buffer,
// the held-out set, the round's finished games, the games in play, and move lists and gradients;
// and two for the threads' searches.
constexpr std::size_t kMemoryShares = 7;

class Trainer {
 public:
  Trainer(const AnyGame& game, const TrainingOptions& options, Model& model)
      : options_(options),
        model_(model),
        monitor_(options.limits),
        resumed_from_(model.curve.empty() ? CurvePoint{} : model.curve.back()),
        games_(resumed_from_.games),
        random_(options.resources.seed, ~games_) {
    const Resources resources = fit_to_machine(options.resources);
    if (resources.memory < 3 * kNetworkBytes)
      throw LimitError("training needs --memory of 64M or more");
    share_bytes_ = (memory_for_tables(resources.memory) - kNetworkBytes) / kMemoryShares;
    const std::size_t threads =
        std::clamp<std::size_t>(2 * share_bytes_ / kMinSearchBytesPerThread, 1,
                                std::min<std::size_t>(resources.threads, kMaxGamesPerRound));
    const GeneratorMemory memory{2 * share_bytes_ / threads, share_bytes_ / threads};
    while (generators_.size() < threads) generators_.push_back(make_generator(game, memory));
    monitor_.add_nodes(games_);
  }

  HeldOutAccuracy run() {
    const std::uint64_t last =
        options_.games ? games_ + *options_.games : std::numeric_limits<std::uint64_t>::max();
    while (games_ < last && !has_stopped()) {
      // The first rounds are short, because the network changes fastest at the start.
      learn(play_round(std::min({last - games_, 2 + games_ / 4, kMaxGamesPerRound})));
      if (options_.after_round) options_.after_round();
    }
    add_curve_point();
    return measure_accuracy();
  }

 private:
  using GameSamples = std::vector<Sample>;

  [[nodiscard]] std::unique_ptr<SampleGenerator> make_generator(const AnyGame& game,
                                                                GeneratorMemory memory) const {
    if (options_.source != SampleSource::self_play)
      return make_solver_generator(game, options_.source == SampleSource::solved_games, memory);
    if (game.explore(options_.starts.at(0))->learns_afterstates())
      return make_afterstate_generator(game, model_.network, memory);
    return make_self_play_generator(game, model_.network, options_.playouts, memory);
  }

  bool has_stopped() {
    try {
      if (!stopped_at_) monitor_.check();
    } catch (const detail::Stopped&) {
      stopped_at_ = monitor_.seconds();
    }
    return stopped_at_.has_value();
  }

  bool may_learn() {
    return !has_stopped() || monitor_.seconds() < stopped_at_.value_or(0) + kGraceSeconds;
  }

  // Plays `count` games, or fewer if a limit is reached or their samples fill a share of memory.
  std::vector<GameSamples> play_round(std::uint64_t count) {
    std::vector<GameSamples> games(count);
    std::atomic<std::uint64_t> next{0};
    std::atomic<std::uint64_t> played{0};
    std::atomic<std::size_t> bytes{0};
    run_threads(generators_.size(), [&](unsigned thread, const std::atomic<bool>& failed) {
      try {
        while (!failed && bytes < share_bytes_) {
          const std::uint64_t at = next++;
          if (at >= count) return;
          games[at] = play_game(*generators_[thread], games_ + at);
          for (const Sample& sample : games[at]) bytes += sample.memory();
          monitor_.check();  // A game that a limit cut short is not counted.
          ++played;
          monitor_.add_nodes(1);
        }
      } catch (const detail::Stopped&) {
        next = count;
      }
    });
    games_ += played;
    return games;
  }

  // Each game has its own random stream, so the number of threads does not change it.
  GameSamples play_game(SampleGenerator& generator, std::uint64_t number) {
    monitor_.check();
    Random random(options_.resources.seed, number);
    Limits limits{options_.limits.seconds, options_.limits.cancellation};
    if (limits.seconds) *limits.seconds -= monitor_.seconds();
    return generator.generate(options_.starts[number % options_.starts.size()], random, limits);
  }

  void learn(std::vector<GameSamples> games) {
    std::size_t steps = 0;
    for (GameSamples& samples : games) {
      for (Sample& sample : samples) {
        if (is_held_out(sample)) {
          hold_out(std::move(sample));
        } else if (may_learn()) {
          add_to_replay_buffer(std::move(sample));
          steps += kStepsPerSample;
        }
      }
    }
    Network::Gradient gradient;
    for (; steps > 0 && may_learn(); --steps) {
      model_.network->loss(random_.pick(replay_buffer_), &gradient);
      model_.network->apply_gradient(gradient);
    }
    if (model_.curve.empty() || games_ > model_.curve.back().games * 11 / 10) add_curve_point();
  }

  static bool is_held_out(const Sample& sample) {
    const std::string& text = sample.position;
    return !text.empty() && detail::hash_bytes(text.data(), text.size()) % kHeldOutOdds == 0;
  }

  void hold_out(Sample sample) {
    const bool is_decided = sample.value == 0 || sample.value == 1;
    if (!is_decided || held_out_.size() >= kMaxHeldOutSamples || held_out_bytes_ >= share_bytes_)
      return;
    const std::size_t bytes = sample.memory();
    std::string position = std::move(sample.position);
    if (held_out_.emplace(std::move(position), std::move(sample)).second) held_out_bytes_ += bytes;
  }

  // The sample's loss is measured first, so that the curve shows losses on unseen samples.
  void add_to_replay_buffer(Sample sample) {
    const Loss loss = model_.network->loss(sample);
    loss_sum_ = {loss_sum_.value + loss.value, loss_sum_.policy + loss.policy};
    ++loss_count_;
    replay_bytes_ += sample.memory();
    replay_buffer_.push_back(std::move(sample));
    while (replay_buffer_.size() > kMaxReplaySamples ||
           (replay_bytes_ > share_bytes_ && replay_buffer_.size() > 1)) {
      replay_bytes_ -= replay_buffer_.front().memory();
      replay_buffer_.pop_front();
    }
  }

  void add_curve_point() {
    if (loss_count_ == 0) return;
    model_.curve.push_back({games_,
                            resumed_from_.seconds + monitor_.seconds(),
                            {loss_sum_.value / loss_count_, loss_sum_.policy / loss_count_}});
    loss_sum_ = {};
    loss_count_ = 0;
  }

  [[nodiscard]] HeldOutAccuracy measure_accuracy() const {
    HeldOutAccuracy accuracy{held_out_.size()};
    std::uint64_t wins = 0;
    for (const auto& [position, sample] : held_out_) {
      const bool is_win = sample.value == 1;
      accuracy.right += (model_.network->value(sample.input) > 0.5) == is_win ? 1 : 0;
      wins += is_win ? 1 : 0;
    }
    accuracy.majority = std::max(wins, accuracy.positions - wins);
    return accuracy;
  }

  const TrainingOptions& options_;
  Model& model_;
  detail::LimitMonitor monitor_;
  std::optional<double> stopped_at_;  // When a limit was first noticed, in the monitor's seconds.
  CurvePoint resumed_from_;
  std::uint64_t games_;
  Random random_;
  std::size_t share_bytes_;
  std::vector<std::unique_ptr<SampleGenerator>> generators_;
  std::deque<Sample> replay_buffer_;
  std::size_t replay_bytes_ = 0;
  std::map<std::string, Sample> held_out_;
  std::size_t held_out_bytes_ = 0;
  Loss loss_sum_;  // The sum over the samples since the last point of the curve.
  unsigned loss_count_ = 0;
};

}  // namespace

HeldOutAccuracy train(const AnyGame& game, const TrainingOptions& options, Model& model) {
  return Trainer(game, options, model).run();
}

}  // namespace pencil::learn
