#include "net_trainer.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace pencil::tools {

namespace {

using mnk::CostNet;

constexpr std::size_t kKeptLessons = 60'000;
constexpr std::size_t kBatch = 32;
constexpr std::size_t kReadings = 2;  // Of each lesson, on average.

std::span<float> weights_of(CostNet& net) {
  return {reinterpret_cast<float*>(&net), sizeof net / sizeof(float)};
}

}  // namespace

void randomise(CostNet& net, Random& random) {
  const auto fill = [&](std::span<CostNet::Row> rows, double mean, double spread) {
    for (CostNet::Row& row : rows) {
      for (float& weight : row)
        weight = static_cast<float>(mean + spread * (2 * random.unit() - 1));
    }
  };
  net = {};
  fill(net.rows, 0.01, 0.1);
  for (CostNet::Layer& layer : net.layers) {
    fill(layer.gain, 0.1, 0.5);
    fill(layer.bias, 0, 0.1);
    fill(layer.own, 0, 0.1);
    fill(layer.near, 0, 0.05);
    fill(layer.all, 0, 0.05);
    for (int at = 0; at < CostNet::kWidth; ++at) layer.own[at][at] += 0.7F;
  }
  fill({&net.out, 1}, 0, 0.1);
}

NetTrainer::NetTrainer(CostNet& net) : net_(net) {}

void NetTrainer::add(const mnk::Graph& graph, const std::vector<Lesson::Label>& labels) {
  if (lessons_.size() < kKeptLessons) lessons_.emplace_back();
  Lesson& lesson = lessons_[added_++ % kKeptLessons];
  lesson.graph = graph;
  lesson.labels = labels;
}

void NetTrainer::catch_up(float rate, Random& random) {
  for (; studied_ + kBatch <= added_ * kReadings; studied_ += kBatch) step(rate, random);
}

double NetTrainer::take_error() {
  return std::sqrt(std::exchange(squared_error_, 0) / std::max(std::exchange(weight_, 0), 1.0));
}

void NetTrainer::step(float rate, Random& random) {
  std::vector<float> slopes;
  for (std::size_t taken = 0; taken < kBatch; ++taken) {
    const Lesson& lesson = random.pick(lessons_);
    run_forward(net_, lesson.graph, state_->pass);
    slopes.assign(lesson.graph.asked, 0);
    for (const auto& [vertex, bits, weight] : lesson.labels) {
      const float error =
          1 / (1 + std::exp(-state_->pass.scores[vertex])) - CostNet::chance_of(bits);
      slopes[vertex] += weight * error;
      squared_error_ += weight * error * error;
      weight_ += weight;
    }
    run_backward(net_, lesson.graph, state_->pass, slopes, state_->gradient);
  }
  const auto weights = weights_of(net_);
  const auto gradient = weights_of(state_->gradient);
  const auto mean = weights_of(state_->mean);
  const auto square = weights_of(state_->square);
  for (std::size_t at = 0; at < weights.size(); ++at) {
    const float slope = std::exchange(gradient[at], 0);
    if (slope == 0) continue;
    mean[at] += (slope - mean[at]) * 0.1F;
    square[at] =
        square[at] == 0 ? slope * slope : square[at] + (slope * slope - square[at]) * 0.002F;
    weights[at] -= rate * mean[at] / (std::sqrt(square[at]) + 1e-4F);
  }
}

}  // namespace pencil::tools
