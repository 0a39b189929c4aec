// The two sources of training samples: self-play, and the solver. Each thread has its own
// generator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "learn/network.hpp"
#include "pencil/any_game.hpp"

namespace pencil::learn {

struct GeneratorMemory {
  std::size_t search;   // The bytes for the search tree or the solver.
  std::size_t samples;  // A game is cut short when its samples take this many bytes.
};

class SampleGenerator {
 public:
  SampleGenerator() = default;
  SampleGenerator(const SampleGenerator&) = delete;
  SampleGenerator& operator=(const SampleGenerator&) = delete;
  virtual ~SampleGenerator() = default;

  // Returns the samples of one game. At a limit, it returns those that are complete.
  virtual std::vector<Sample> generate(const AnyPosition& start, Random& random,
                                       const Limits& limits) = 0;
};

// The network plays itself with MCTS, and the search's visit counts and scores are its targets, as
// in AlphaGo Zero (Silver and others, "Mastering the game of Go without human knowledge", 2017).
std::unique_ptr<SampleGenerator> make_self_play_generator(const AnyGame& game,
                                                          std::shared_ptr<const Network> network,
                                                          std::uint64_t playouts,
                                                          GeneratorMemory memory);

// The network plays itself without a search, and learns only values. The game must have no chance.
std::unique_ptr<SampleGenerator> make_afterstate_generator(const AnyGame& game,
                                                           std::shared_ptr<const Network> network,
                                                           GeneratorMemory memory);

// The solver labels the start. With `plays_random_game` it labels the positions of a random game
// from the start instead, from the last backward, until one takes too long.
std::unique_ptr<SampleGenerator> make_solver_generator(const AnyGame& game, bool plays_random_game,
                                                       GeneratorMemory memory);

}  // namespace pencil::learn
