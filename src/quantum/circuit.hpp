// Quantum circuits as lists of one-qubit gates, each with any number of controls.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <string>
#include <vector>

namespace pencil::quantum {

using Amplitude = std::complex<double>;
// One bit for each qubit, with qubit 0 lowest: a set of qubits, or a basis state.
using Qubits = std::uint64_t;
// Row by row.
using Matrix = std::array<Amplitude, 4>;

constexpr Qubits qubit(int index) { return Qubits{1} << static_cast<unsigned>(index); }

enum class Op : std::uint8_t { x, y, z, h, s, t, phase, rx, ry, rz };

struct Gate {
  Op op;
  int target;
  Qubits controls = 0;  // It acts where all of these are 1.
  double angle = 0;     // Of `phase` and the rotations.

  [[nodiscard]] Matrix matrix() const;
  [[nodiscard]] Gate inverse() const;
};

struct Circuit {
  int qubits = 0;
  std::vector<Gate> gates{};

  void append(const Circuit& circuit);
  // Adds a gate that acts where the qubits in `controls` read as they do in `pattern`.
  void add_where(Op op, int target, Qubits controls, Qubits pattern);
  [[nodiscard]] Circuit inverse() const;
};

// OpenQASM 2.0, which ends by measuring every qubit. Throws Error for a gate that its standard
// library lacks.
std::string to_qasm(const Circuit& circuit);

}  // namespace pencil::quantum
