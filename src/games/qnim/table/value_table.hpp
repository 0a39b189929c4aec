// The probability of winning each state of Quantum Nim under best play, by value iteration
// (Shapley, "Stochastic games", 1953).
//
// Only the standing sticks and the sizes of the groups matter, so a state consists of a partition
// (the closed groups), the open group, and the number of standing sticks. Layer m holds the states
// in which those add up to m. An `x` leads to the layer below, `h` and `cx` stay in the layer, and
// a measurement leads to a fresh circuit of at most m sticks. So a layer depends only on the layers
// below it and on the value of its own fresh circuit, which is a fixed point. All m sticks come
// back at most half the time, so each pass over the layer at least halves the error in that value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/qnim/table/partitions.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::qnim {

class ValueTable {
 public:
  explicit ValueTable(std::size_t memory);

  // The probability that the player to move wins. Throws detail::Stopped at a limit, and keeps the
  // layers that are complete.
  double value(const Sticks& sticks, detail::LimitMonitor& monitor);

 private:
  // The mover's values after one or two sticks of a turn, when they may stop or take another.
  struct MidTurnValues {
    double after_one;
    double after_two;
  };
  // The value of a measurement is `known` plus `all` times the value of the layer's fresh circuit,
  // where `all` is the probability that every stick comes back.
  struct MeasurementValue {
    double known;
    double all;
  };

  [[nodiscard]] std::uint64_t bytes_for(int layer) const;
  void add_layer(detail::LimitMonitor& monitor);
  void add_closed_ranks(int layer, detail::LimitMonitor& monitor);
  [[nodiscard]] std::vector<MeasurementValue> measurement_values(
      int layer, detail::LimitMonitor& monitor) const;
  void fill(int layer, int grouped, std::vector<double>& values,
            std::vector<MidTurnValues>& mid_turn) const;

  std::size_t memory_;
  Partitions partitions_;
  // Within any layer, the states with g sticks in groups start at `starts_[g]`, in order of the
  // rank of their closed groups.
  std::vector<std::size_t> starts_{0};
  // `closed_ranks_[g][rank]` is the rank of the partition after the open group has been closed.
  std::vector<std::vector<std::uint32_t>> closed_ranks_;
  std::vector<std::vector<double>> layers_;
  std::vector<MidTurnValues> mid_turn_;  // These are kept for the last layer only.
};

}  // namespace pencil::qnim
