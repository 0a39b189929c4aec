// The network's forward pass, backpropagation and optimiser.
#include "learn/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pencil::learn {

namespace {

constexpr Row kValueRow = kWidth;
constexpr Row kPolicyRow = kWidth + 1;
constexpr float kLearningRate = 0.06;
// Old squared gradients decay, because self-play keeps changing the targets.
constexpr float kSquaresDecay = 0.99995;

float dot(const Vector& left, const Vector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0F);
}

void add(Vector& sum, const Vector& added, float factor = 1) {
  for (std::size_t at = 0; at < kWidth; ++at) sum[at] += factor * added[at];
}

Vector softsign(Vector sums) {
  for (float& sum : sums) sum /= 1 + std::abs(sum);
  return sums;
}

// Backpropagates a gradient through `softsign`, given its outputs.
Vector softsign_gradient(Vector gradient, const Vector& outputs) {
  for (std::size_t at = 0; at < kWidth; ++at)
    gradient[at] *= (1 - std::abs(outputs[at])) * (1 - std::abs(outputs[at]));
  return gradient;
}

double cross_entropy_term(double target, double predicted) {
  return -target * std::log(std::max(predicted, 1e-12));
}

// Sums the terms of a gradient by row. Many rows share one term, so each term is stored once.
class GradientSum {
 public:
  void add_term(std::span<const Row> rows, const Vector& term) {
    for (const Row row : rows) uses_.emplace_back(row, terms_.size());
    terms_.push_back(term);
  }
  void add_term(Row row, const Vector& term) { add_term({&row, 1}, term); }

  void write(Network::Gradient& gradient) {
    std::ranges::sort(uses_);
    gradient.clear();
    for (const auto& [row, term] : uses_) {
      if (gradient.empty() || gradient.back().first != row) gradient.emplace_back(row, Vector{});
      add(gradient.back().second, terms_[term]);
    }
  }

 private:
  std::vector<std::pair<Row, std::uint32_t>> uses_;  // A row, and the index of a term.
  std::vector<Vector> terms_;
};

}  // namespace

Input::Input(const detail::Explorer& explorer, std::size_t moves) {
  Features features{0};  // Every position has this one, which serves as a bias.
  explorer.features(features);
  starts.reserve(moves + 1);
  for (std::size_t move = 0; move < moves; ++move) {
    starts.push_back(features.size());
    explorer.features(move, features);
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

Vector Network::activation(Vector sum, std::span<const Row> features) const {
  for (const Row row : features) add(sum, rows[row].values);
  return softsign(sum);
}

float Network::value_head(const Vector& hidden) const {
  return 1 / (1 + std::exp(-dot(hidden, rows[kValueRow].values)));
}

float Network::value(const Input& input) const {
  return value_head(activation({}, input.position_rows()));
}

Network::Pass Network::forward(const Input& input) const {
  Pass pass{activation({}, input.position_rows()), 0, {}, {}};
  pass.value = value_head(pass.hidden);
  if (input.moves() == 0) return pass;
  Vector context{};
  for (Row row = 0; row < kWidth; ++row) add(context, rows[row].values, pass.hidden[row]);
  pass.moves.reserve(input.moves());
  pass.policy.reserve(input.moves());
  for (std::size_t move = 0; move < input.moves(); ++move) {
    pass.moves.push_back(activation(context, input.move_rows(move)));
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

Loss Network::loss(const Sample& sample, Gradient* gradient) const {
  const Pass pass = forward(sample.input);
  Loss loss{cross_entropy_term(sample.value, pass.value) +
            cross_entropy_term(1 - sample.value, 1 - pass.value)};
  for (std::size_t move = 0; move < pass.policy.size(); ++move)
    loss.policy += cross_entropy_term(sample.policy[move], pass.policy[move]);
  if (gradient != nullptr) backward(sample, pass, *gradient);
  return loss;
}

void Network::backward(const Sample& sample, const Pass& pass, Gradient& gradient) const {
  const Input& input = sample.input;
  const auto scaled = [](const Vector& vector, float factor) {
    Vector product{};
    add(product, vector, factor);
    return product;
  };
  // A name that starts with `by_` is the derivative of the loss with respect to that quantity.
  GradientSum sum;
  Vector by_context{};
  Vector by_policy_row{};
  for (std::size_t move = 0; move < input.moves(); ++move) {
    const float error = pass.policy[move] - sample.policy[move];
    add(by_policy_row, pass.moves[move], error);
    const Vector by_sum =
        softsign_gradient(scaled(rows[kPolicyRow].values, error), pass.moves[move]);
    add(by_context, by_sum);
    sum.add_term(input.move_rows(move), by_sum);
  }
  const float error = pass.value - sample.value;
  sum.add_term(kPolicyRow, by_policy_row);
  sum.add_term(kValueRow, scaled(pass.hidden, error));
  Vector by_hidden = scaled(rows[kValueRow].values, error);
  for (Row row = 0; row < kWidth; ++row) {
    by_hidden[row] += dot(by_context, rows[row].values);
    sum.add_term(row, scaled(by_context, pass.hidden[row]));
  }
  const Vector by_sum = softsign_gradient(by_hidden, pass.hidden);
  sum.add_term(input.position_rows(), by_sum);
  sum.write(gradient);
}

void Network::apply_gradient(const Gradient& gradient) {
  for (const auto& [row, row_gradient] : gradient) {
    Weights& weights = rows[row];
    weights.squares =
        std::max(weights.squares * kSquaresDecay, 0.01F) + dot(row_gradient, row_gradient) / kWidth;
    add(weights.values, row_gradient, -kLearningRate / std::sqrt(weights.squares));
  }
}

}  // namespace pencil::learn
