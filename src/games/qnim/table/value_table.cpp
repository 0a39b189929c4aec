// Builds the layers of the value table in order, and iterates each to its fixed point.
#include "games/qnim/table/value_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pencil::qnim {

namespace {

constexpr double kTolerance = 1e-14;
constexpr std::size_t kStatesBetweenChecks = 16384;

}  // namespace

// If no stick comes back, the player who took the last has lost.
ValueTable::ValueTable(std::size_t memory)
    : memory_(memory), closed_ranks_{{0}}, layers_{{1}}, mid_turn_{{0, 0}} {
  for (int grouped = 0; grouped <= kMaxSticks; ++grouped)
    starts_.push_back(starts_.back() + partitions_.below(grouped + 1));
}

double ValueTable::value(const Sticks& sticks, detail::LimitMonitor& monitor) {
  const Groups groups = sticks.groups();
  const int grouped = groups.sticks();
  const int layer = grouped + sticks.standing();
  if (layer >= std::ssize(layers_) && bytes_for(layer) > memory_)
    throw detail::Stopped(Stop::memory);
  while (std::ssize(layers_) <= layer) add_layer(monitor);
  return layers_[layer]
                [starts_[grouped] + partitions_.rank(groups.closed, 0, grouped - groups.open)];
}

// The largest layers take more bytes than a 32-bit size can count.
std::uint64_t ValueTable::bytes_for(int layer) const {
  const auto states = [&](int below) -> std::uint64_t { return starts_[below]; };
  const std::uint64_t measurements = partitions_.below(layer + 1) - partitions_.below(layer);
  std::uint64_t bytes = states(layer + 1) * (sizeof(std::uint32_t) + sizeof(MidTurnValues)) +
                        states(layer) * sizeof(MidTurnValues) +
                        measurements * sizeof(MeasurementValue);
  for (int at = 0; at <= layer; ++at) bytes += states(at + 1) * sizeof(double);
  return bytes;
}

void ValueTable::add_layer(detail::LimitMonitor& monitor) {
  const auto layer = static_cast<int>(layers_.size());
  monitor.set_memory(bytes_for(layer));
  if (std::ssize(closed_ranks_) == layer) add_closed_ranks(layer, monitor);
  const std::vector<MeasurementValue> measurements = measurement_values(layer, monitor);
  std::vector<double> values(starts_[layer + 1]);
  monitor.check();
  std::vector<MidTurnValues> mid_turn(values.size());
  values[0] = 0.5;
  for (double fresh = -1; std::abs(values[0] - fresh) > kTolerance;) {
    fresh = values[0];
    for (std::size_t rank = 0; rank < closed_ranks_[layer].size(); ++rank) {
      const MeasurementValue& measurement =
          measurements[closed_ranks_[layer][rank] - partitions_.below(layer)];
      const double value = values[starts_[layer] + rank] =
          measurement.known + measurement.all * fresh;
      mid_turn[starts_[layer] + rank] = {1 - value, 1 - value};
    }
    for (int grouped = layer - 1; grouped >= 0; --grouped) {
      monitor.check();
      fill(layer, grouped, values, mid_turn);
    }
  }
  monitor.add_nodes(values.size());
  layers_.push_back(std::move(values));
  mid_turn_ = std::move(mid_turn);
}

void ValueTable::add_closed_ranks(int layer, detail::LimitMonitor& monitor) {
  std::vector<std::uint32_t> ranks;
  ranks.reserve(partitions_.below(layer + 1));
  for (int sum = 0; sum <= layer; ++sum) {
    Partitions::for_each(sum, [&](const std::vector<int>& parts) {
      if (ranks.size() % kStatesBetweenChecks == 0) monitor.check();
      ranks.push_back(partitions_.rank(parts, layer - sum, layer));
    });
  }
  closed_ranks_.push_back(std::move(ranks));
}

std::vector<ValueTable::MeasurementValue> ValueTable::measurement_values(
    int layer, detail::LimitMonitor& monitor) const {
  std::vector<MeasurementValue> measurements;
  measurements.reserve(partitions_.below(layer + 1) - partitions_.below(layer));
  Partitions::for_each(layer, [&](const std::vector<int>& parts) {
    if (measurements.size() % kStatesBetweenChecks == 0) monitor.check();
    const std::vector<double> chances = Groups{parts}.return_distribution();
    double known = 0;
    for (int count = 0; count < layer; ++count) known += chances[count] * layers_[count][0];
    measurements.push_back({known, chances[layer]});
  });
  return measurements;
}

void ValueTable::fill(int layer, int grouped, std::vector<double>& values,
                      std::vector<MidTurnValues>& mid_turn) const {
  const std::vector<double>& below = layers_[layer - 1];
  const std::vector<std::uint32_t>& closed_ranks = closed_ranks_[grouped];
  const std::size_t here = starts_[grouped];
  const std::size_t next = starts_[grouped + 1];
  for (std::size_t rank = 0; rank < closed_ranks.size(); ++rank) {
    // The best value of taking one more stick, as the first, second or third stick of a turn.
    double first = 0;
    double second = 0;
    double third = 0;
    const auto offer = [&](double value, const MidTurnValues& partial) {
      first = std::max(first, partial.after_one);
      second = std::max(second, partial.after_two);
      third = std::max(third, 1 - value);
    };
    const std::size_t closed = closed_ranks[rank];
    offer(below[here + closed], mid_turn_[here + closed]);                           // x
    if (layer - grouped > 1) offer(values[next + closed], mid_turn[next + closed]);  // h
    if (closed != rank)
      offer(values[next + rank], mid_turn[next + rank]);  // cx, into an open group
    values[here + rank] = first;
    mid_turn[here + rank] = {std::max(1 - first, second), std::max(1 - first, third)};
  }
}

}  // namespace pencil::qnim
