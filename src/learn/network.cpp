#include "learn/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pencil::learn {

namespace {

constexpr Row kValueRow = kWidth;
constexpr Row kPolicyRow = kWidth + 1;
constexpr float kRate = 0.06;
// Old gradients fade, because self-play keeps changing what there is to learn.
constexpr float kMemory = 0.99995;

float dot(const Vector& left, const Vector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0F);
}

void add(Vector& sum, const Vector& added, float factor = 1) {
  for (std::size_t at = 0; at < kWidth; ++at) sum[at] += factor * added[at];
}

Vector soft(Vector sums) {
  for (float& sum : sums) sum /= 1 + std::abs(sum);
  return sums;
}

// Carries a gradient back through `soft`, given what came out of it.
Vector unsoft(Vector gradient, const Vector& outputs) {
  for (std::size_t at = 0; at < kWidth; ++at)
    gradient[at] *= (1 - std::abs(outputs[at])) * (1 - std::abs(outputs[at]));
  return gradient;
}

double surprise(double target, double predicted) {
  return -target * std::log(std::max(predicted, 1e-12));
}

void merge(Network::Gradient& gradient) {
  std::vector<std::pair<Row, std::uint32_t>> order;
  order.reserve(gradient.size());
  for (const auto& entry : gradient) order.emplace_back(entry.first, order.size());
  std::ranges::sort(order);
  Network::Gradient merged;
  for (const auto& [row, at] : order) {
    if (merged.empty() || merged.back().first != row) merged.emplace_back(row, Vector{});
    add(merged.back().second, gradient[at].second);
  }
  gradient = std::move(merged);
}

}  // namespace

Input::Input(detail::Explorer& place) {
  const std::size_t moves = place.look().steps;
  Features features{0};  // Every position has this one, which serves as a bias.
  place.features(features);
  for (std::size_t move = 0; move < moves; ++move) {
    starts.push_back(features.size());
    place.features(move, features);
  }
  starts.push_back(features.size());
  rows.reserve(features.size());
  for (const std::uint64_t name : features) {
    rows.push_back(Network::kFirstFeatureRow +
                   detail::mix(name) % (Network::kRows - Network::kFirstFeatureRow));
  }
}

Network::Network(std::uint64_t seed) : rows(kRows) {
  Random random(seed);
  for (Row row = 0; row < kFirstFeatureRow; ++row) {
    for (float& value : rows[row].values)
      value = static_cast<float>(random.unit() - 0.5) * (row < kWidth ? 0.5F : 2);
    rows[row].squares = 1;
  }
}

Network::Pass Network::forward(const Input& input) const {
  const auto summed = [&](Vector sum, std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) add(sum, rows[input.rows[at]].values);
    return soft(sum);
  };
  Pass pass{summed({}, 0, input.starts[0]), 0, {}, {}};
  pass.value = 1 / (1 + std::exp(-dot(pass.hidden, rows[kValueRow].values)));
  Vector context{};
  for (Row row = 0; row < kWidth; ++row) add(context, rows[row].values, pass.hidden[row]);
  pass.moves.reserve(input.moves());
  pass.policy.reserve(input.moves());
  for (std::size_t move = 0; move < input.moves(); ++move) {
    pass.moves.push_back(summed(context, input.starts[move], input.starts[move + 1]));
    pass.policy.push_back(dot(pass.moves.back(), rows[kPolicyRow].values));
  }
  const float highest = std::ranges::max(pass.policy);
  float total = 0;
  for (float& share : pass.policy) total += share = std::exp(share - highest);
  for (float& share : pass.policy) share /= total;
  return pass;
}

float Network::predict(const Input& input, std::span<float> policy) const {
  const Pass pass = forward(input);
  std::copy_n(pass.policy.begin(), policy.size(), policy.begin());
  return pass.value;
}

Loss Network::loss(const Example& example, Gradient* gradient) const {
  const Pass pass = forward(example.input);
  Loss loss{surprise(example.value, pass.value) + surprise(1 - example.value, 1 - pass.value)};
  for (std::size_t move = 0; move < pass.policy.size(); ++move)
    loss.policy += surprise(example.policy[move], pass.policy[move]);
  if (gradient != nullptr) backward(example, pass, *gradient);
  return loss;
}

void Network::backward(const Example& example, const Pass& pass, Gradient& gradient) const {
  const Input& input = example.input;
  const auto scaled = [](const Vector& vector, float factor) {
    Vector product{};
    add(product, vector, factor);
    return product;
  };
  gradient.clear();
  Vector by_context{};
  Vector by_policy_row{};
  for (std::size_t move = 0; move < input.moves(); ++move) {
    const float error = pass.policy[move] - example.policy[move];
    add(by_policy_row, pass.moves[move], error);
    const Vector by_sum = unsoft(scaled(rows[kPolicyRow].values, error), pass.moves[move]);
    add(by_context, by_sum);
    for (std::size_t at = input.starts[move]; at < input.starts[move + 1]; ++at)
      gradient.emplace_back(input.rows[at], by_sum);
  }
  const float error = pass.value - example.value;
  gradient.emplace_back(kPolicyRow, by_policy_row);
  gradient.emplace_back(kValueRow, scaled(pass.hidden, error));
  Vector by_hidden = scaled(rows[kValueRow].values, error);
  for (Row row = 0; row < kWidth; ++row) {
    by_hidden[row] += dot(by_context, rows[row].values);
    gradient.emplace_back(row, scaled(by_context, pass.hidden[row]));
  }
  const Vector by_sum = unsoft(by_hidden, pass.hidden);
  for (std::size_t at = 0; at < input.starts[0]; ++at)
    gradient.emplace_back(input.rows[at], by_sum);
  merge(gradient);
}

void Network::descend(const Gradient& gradient) {
  for (const auto& [row, slope] : gradient) {
    Weights& weights = rows[row];
    weights.squares = std::max(weights.squares * kMemory, 0.01F) + dot(slope, slope) / kWidth;
    add(weights.values, slope, -kRate / std::sqrt(weights.squares));
  }
}

}  // namespace pencil::learn
