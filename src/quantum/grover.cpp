#include "quantum/grover.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pencil/error.hpp"

namespace pencil::quantum {

namespace {
// Once the range has grown, a try succeeds at least one time in four.
constexpr std::size_t kMostTries = 200;
}  // namespace

Grover::Grover(Circuit oracle, int width) : oracle_(std::move(oracle)), width_(width) {
  for (int bit = 0; bit < width; ++bit) spread_.gates.push_back({Op::h, bit});
  diffusion_ = spread_;
  diffusion_.gates.push_back({Op::x, 0});
  diffusion_.add_where(Op::z, 0, qubit(width) - 2, 0);
  // With the X that undoes the one above, this is a global factor of -1, which keeps the signs of
  // the amplitudes as textbooks draw them.
  for (const Op op : {Op::z, Op::x, Op::z}) diffusion_.gates.push_back({op, 0});
  diffusion_.append(spread_);
}

State Grover::start() const {
  State state(oracle_.qubits);
  state.run(spread_);
  return state;
}

void Grover::iterate(State& state) const {
  state.run(oracle_);
  state.run(diffusion_);
}

bool Grover::is_marked(Qubits basis) const {
  State state(oracle_.qubits, basis);
  state.run(oracle_);
  return state.amplitude(basis).real() < 0;
}

std::vector<Grover::Try> Grover::search(Random& random) const {
  std::vector<Try> tries;
  const double widest = std::sqrt(static_cast<double>(qubit(width_)));
  for (double range = 2; tries.size() < kMostTries; range = std::min(range * 4 / 3, widest)) {
    const auto iterations =
        static_cast<int>(random.below(static_cast<std::size_t>(std::ceil(range))));
    State state = start();
    for (int done = 0; done < iterations; ++done) iterate(state);
    const Qubits measured = state.sample(random);
    tries.push_back({iterations, measured, is_marked(measured)});
    if (tries.back().is_marked) return tries;
  }
  throw Error("Grover's search found no marked state");
}

}  // namespace pencil::quantum
