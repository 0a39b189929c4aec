// A small integer quadratic program, and the same problem without constraints over bits: a QUBO
// (Glover, Kochenberger and Du, "A tutorial on formulating and using QUBO models", 2019).
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "quantum/circuit.hpp"

namespace pencil::quantum {

// Maximises its objective.
struct Program {
  struct Variable {
    std::string name;
    int most;  // It runs from 0.
    double gain;
    auto operator<=>(const Variable&) const = default;
  };
  struct Product {
    int first;
    int second;
    double gain;
    auto operator<=>(const Product&) const = default;
  };
  // On the sum of some variables.
  struct Constraint {
    std::vector<int> variables;
    int least;
    int most;
    auto operator<=>(const Constraint&) const = default;
  };

  std::vector<Variable> variables;
  std::vector<Product> products;
  std::vector<Constraint> constraints;

  [[nodiscard]] double objective(const std::vector<int>& values) const;
  [[nodiscard]] bool allows(const std::vector<int>& values) const;
  // The objective, then each limit, a line each.
  [[nodiscard]] std::vector<std::string> lines() const;
  auto operator<=>(const Program&) const = default;
};

// Minimises its energy. Each integer is a weighted sum of bits that cannot pass its bound, and each
// constraint is an equation with a slack integer, whose squared error is penalised.
class Qubo {
 public:
  explicit Qubo(const Program& program);

  [[nodiscard]] int bits() const { return static_cast<int>(terms_.size()); }
  [[nodiscard]] int slack_bits() const { return slack_bits_; }
  [[nodiscard]] double penalty() const { return penalty_; }
  // Of the product of two bits, where `low` <= `high`. A bit times itself is that bit.
  [[nodiscard]] double term(int high, int low) const { return terms_[high][low]; }
  // Where no constraint is broken, this is minus the objective.
  [[nodiscard]] double energy(Qubits bits) const;
  [[nodiscard]] std::vector<int> values(Qubits bits) const;

 private:
  struct Digit {
    int bit;
    int weight;
  };
  using Sum = std::vector<Digit>;

  Sum add_integer(int most);
  void add_product(const Sum& left, const Sum& right, double factor);
  void add_sum(const Sum& sum, double factor);

  std::vector<Sum> variables_;
  std::vector<std::vector<double>> terms_;
  double constant_ = 0;
  double penalty_ = 0;
  int slack_bits_ = 0;
};

}  // namespace pencil::quantum
