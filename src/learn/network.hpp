// A small policy and value network over sparse features. Each feature is hashed to a row of weights
// (Weinberger and others, "Feature hashing for large scale multitask learning", 2009), so a game
// needs no fixed input shape, and one network serves boards of any size.
//
//   hidden = softsign(the sum of the position's rows)         value = sigmoid(hidden . a)
//   move   = softsign(the sum of the move's rows + U hidden)  policy = softmax(move . b)
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pencil/detail/explorer.hpp"

namespace pencil::learn {

constexpr std::size_t kWidth = 16;
using Vector = std::array<float, kWidth>;
using Row = std::uint32_t;

// The features of a position and of its moves, as rows of the network.
struct Input {
  Input() = default;
  // A player must be to move.
  explicit Input(detail::Explorer& explorer) : Input(explorer, explorer.look().steps) {}
  static Input without_moves(const detail::Explorer& explorer) { return {explorer, 0}; }

  std::vector<Row> rows;              // The position's rows, followed by each move's.
  std::vector<std::uint32_t> starts;  // Where each move's rows start, followed by their end.

  [[nodiscard]] std::size_t moves() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const Row> position_rows() const { return {rows.data(), starts[0]}; }
  [[nodiscard]] std::span<const Row> move_rows(std::size_t move) const {
    return {rows.data() + starts[move], rows.data() + starts[move + 1]};
  }

 private:
  Input(const detail::Explorer& explorer, std::size_t moves);
};

// A training sample: an input and its targets.
struct Sample {
  Input input;
  float value = 0;            // The mover's share of the point.
  std::vector<float> policy;  // A probability for each move.
  std::string position{};     // The position as text if its value is proved, and otherwise empty.

  [[nodiscard]] std::size_t memory() const {
    return sizeof(Sample) + position.size() +
           sizeof(Row) * (input.rows.size() + input.starts.size()) + sizeof(float) * policy.size();
  }
};

// The cross-entropies of the two outputs.
struct Loss {
  double value = 0;
  double policy = 0;
};

class Network {
 public:
  static constexpr Row kRows = 1U << 18U;
  // The rows before this hold U, a and b.
  static constexpr Row kFirstFeatureRow = kWidth + 2;
  using Gradient = std::vector<std::pair<Row, Vector>>;

  struct Weights {
    Vector values{};
    // The decayed sum of the row's squared gradients. It is 0 if the row was never trained.
    float squares = 0;
  };

  explicit Network(std::uint64_t seed = 0);

  // Returns the value, and fills in the policy.
  float predict(const Input& input, std::span<float> policy) const;
  // The value alone, which takes no time for the moves.
  [[nodiscard]] float value(const Input& input) const;
  // The gradient is of the sum of both losses, with one entry for each row that it touches.
  Loss loss(const Sample& sample, Gradient* gradient = nullptr) const;
  // Takes one step of AdaGrad (Duchi, Hazan and Singer, 2011), with one step size for each row.
  void apply_gradient(const Gradient& gradient);

  std::vector<Weights> rows;

 private:
  struct Pass {
    Vector hidden;
    float value;
    std::vector<Vector> moves;
    std::vector<float> policy;
  };

  [[nodiscard]] Vector activation(Vector sum, std::span<const Row> features) const;
  [[nodiscard]] float value_head(const Vector& hidden) const;
  [[nodiscard]] Pass forward(const Input& input) const;
  void backward(const Sample& sample, const Pass& pass, Gradient& gradient) const;
};

}  // namespace pencil::learn
