// Lists the sets of weights, and runs their trials on several threads.
#include "tuner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>

#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "pencil/error.hpp"

namespace pencil::tools {

namespace {

struct WeightSet {
  std::string_view name;
  std::uint64_t default_limit;
  std::unique_ptr<Objective> (*make)(std::uint64_t limit);
};

template <DfpnSet Set>
std::unique_ptr<Objective> make_dfpn(std::uint64_t limit) {
  return make_dfpn_objective(Set, limit);
}

template <TacticsSet Set>
std::unique_ptr<Objective> make_tactics(std::uint64_t limit) {
  return make_tactics_objective(Set, limit);
}

constexpr std::array kWeightSets{
    WeightSet{"sprouts", 500'000, make_sprouts_objective},
    WeightSet{"sprouts-guided", 1'000'000, make_guided_sprouts_objective},
    WeightSet{"mnk-small-threats", 10'000, make_dfpn<DfpnSet::small_threats>},
    WeightSet{"mnk-large-threats", 10'000, make_dfpn<DfpnSet::large_threats>},
    WeightSet{"mnk-weak", 10'000, make_dfpn<DfpnSet::weak>},
    WeightSet{"mnk-full", 10'000, make_dfpn<DfpnSet::full>},
    WeightSet{"mnk-play", 2000, make_pvs_objective},
    WeightSet{"cram", 300'000, make_tactics<TacticsSet::cram>},
    WeightSet{"misere-cram", 300'000, make_tactics<TacticsSet::misere_cram>},
    WeightSet{"tactics", 300'000, make_tactics<TacticsSet::tactics>},
    WeightSet{"misere-tactics", 300'000, make_tactics<TacticsSet::misere_tactics>},
    WeightSet{"saaguan", 2, make_saaguan_objective}};

// Calls `work` with each index below `count`.
void for_each_index(int count, unsigned threads, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  run_threads(std::min<unsigned>(threads, count),
              [&](unsigned /*thread*/, const std::atomic<bool>& failed) {
                for (int index = next++; index < count && !failed; index = next++) work(index);
              });
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Estimate estimate_mean(const std::vector<double>& values) {
  const double mean = mean_of(values);
  const auto count = static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (count - 1) / count)};
}

// Stream 0 of the seed is left for the perturbations.
Trial make_trial(std::uint64_t seed, std::uint64_t index, bool is_held_out) {
  return {Random(seed, 2 * index + (is_held_out ? 2 : 1)), is_held_out};
}

}  // namespace

std::string weight_set_names() {
  std::string names;
  for (const WeightSet& set : kWeightSets) names.append(names.empty() ? "" : ", ").append(set.name);
  return names;
}

std::unique_ptr<Objective> make_objective(std::string_view set, std::uint64_t limit) {
  for (const WeightSet& known : kWeightSets) {
    if (known.name == set) return known.make(limit == 0 ? known.default_limit : limit);
  }
  throw InputError(
      fmt::format("there is no set of weights {}; choose from {}", quote(set), weight_set_names()));
}

TuningResult tune(const Objective& objective, const TuningOptions& options,
                  const std::function<void(int)>& report) {
  const unsigned threads = fit_to_machine({options.threads}).threads;
  const auto batch_difference = [&](const Point& plus, const Point& minus, int iteration) {
    std::vector<double> differences(options.batch);
    const std::uint64_t first = differences.size() * iteration;
    for_each_index(options.batch, threads, [&](int index) {
      differences[index] =
          objective.difference(plus, minus, make_trial(options.seed, first + index, false));
    });
    const int twentieths = 20 * (iteration + 1) / options.iterations;
    if (report && twentieths > 20 * iteration / options.iterations) report(5 * twentieths);
    return mean_of(differences);
  };
  const Point start = options.starts_neutral ? objective.neutral() : objective.shipped();
  Random random(options.seed);
  const Point tuned =
      minimise_by_spsa(start, objective.parameters(), options.iterations, random, batch_difference);

  const std::array points{start, tuned, objective.shipped()};
  std::array<std::vector<double>, 4> columns;
  columns.fill(std::vector<double>(options.held_out));
  for_each_index(options.held_out, threads, [&](int index) {
    std::vector<double> row = objective.losses(points, make_trial(options.seed, index, true));
    row.push_back(row[0] - row[1]);
    for (std::size_t at = 0; at < columns.size(); ++at) columns[at][index] = row[at];
  });
  return {tuned, estimate_mean(columns[0]), estimate_mean(columns[1]), estimate_mean(columns[2]),
          estimate_mean(columns[3])};
}

std::string print_result(const Objective& objective, const TuningResult& result) {
  const auto line = [](std::string_view name, const Estimate& estimate) {
    return fmt::format("//   {:8}{:7.3f} +- {:.3f}\n", name, estimate.mean,
                       estimate.standard_error);
  };
  return fmt::format("// Mean {}, on held-out positions:\n", objective.loss_name()) +
         line("start", result.start_loss) + line("tuned", result.tuned_loss) +
         line("shipped", result.shipped_loss) + line("gain", result.gain) + "\n" +
         objective.print(result.tuned);
}

}  // namespace pencil::tools
