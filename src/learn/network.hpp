// A small policy and value network over sparse features. A feature's name is hashed to a row of
// weights, so a game needs no fixed shape of input, and one network serves boards of any size.
//
//   hidden = soft(the sum of the position's rows)         value = sigmoid(hidden . a)
//   move   = soft(the sum of the move's rows + U hidden)  policy = softmax(move . b)
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "pencil/detail/explorer.hpp"

namespace pencil::learn {

constexpr std::size_t kWidth = 16;
using Vector = std::array<float, kWidth>;
using Row = std::uint32_t;

// A position as the network sees it.
struct Input {
  Input() = default;
  // It must be a player's turn.
  explicit Input(detail::Explorer& place);

  std::vector<Row> rows;              // The position's, and then each move's.
  std::vector<std::uint32_t> starts;  // Of each move's rows, and then their end.

  [[nodiscard]] std::size_t moves() const { return starts.size() - 1; }
};

struct Example {
  Input input;
  float value = 0;            // The mover's share of the point.
  std::vector<float> policy;  // By move. It adds up to 1.
};

// Cross-entropies.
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
    float squares = 0;  // Of its gradients so far, which slow its steps. 0 if it was never used.
  };

  explicit Network(std::uint64_t seed = 0);

  // Returns the value, and fills in the policy.
  float predict(const Input& input, std::span<float> policy) const;
  // The gradient is of the sum of both losses, with one entry for each row that it touches.
  Loss loss(const Example& example, Gradient* gradient = nullptr) const;
  // One step of AdaGrad.
  void descend(const Gradient& gradient);

  std::vector<Weights> rows;

 private:
  struct Pass {
    Vector hidden;
    float value;
    std::vector<Vector> moves;
    std::vector<float> policy;
  };

  [[nodiscard]] Pass forward(const Input& input) const;
  void backward(const Example& example, const Pass& pass, Gradient& gradient) const;
};

}  // namespace pencil::learn
