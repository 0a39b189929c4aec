#include "games/qnim/entry.hpp"

#include "games/qnim/game.hpp"
#include "pencil/adapter.hpp"

namespace pencil::qnim {

GameEntry entry() {
  return {
      .name = "qnim",
      .summary = "Quantum Nim: the number of sticks, then any gates so far (11, 11:x,h,cx)",
      .make = [](const RuleChoices& /*choices*/) { return adapt("qnim", Qnim()); },
      .benchmarks = {{"11"}, {"40"}},
      .start = "11",
      .views = {{"show", "qasm", "", "Quantum Nim: print the circuit as OpenQASM 2.0"},
                {"analyze", "quantum", "", "Quantum Nim: show how the quantum player chooses"}},
  };
}

}  // namespace pencil::qnim
