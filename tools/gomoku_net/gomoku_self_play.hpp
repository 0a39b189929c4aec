// Trains the Gomoku network on the engine's own games of freestyle Gomoku, and writes its file.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "nnue_trainer.hpp"

namespace pencil::tools {

// The nodes that were searched to train the shipped network.
constexpr std::uint64_t kGomokuTrainingNodes = 2'600'000'000;

struct GomokuProgress {
  int percent;
  double seconds;
  std::uint64_t positions;
  GomokuLoss loss;  // On positions that had not been trained on yet.
};

// Plays whole games until it has searched `nodes` in total. It reports up to 20 times.
std::unique_ptr<mnk::NnueWeights> train_gomoku_net(
    std::uint64_t nodes, const std::function<void(const GomokuProgress&)>& report);

// The bytes of data/mnk-play.bin.
std::string gomoku_net_file(const mnk::NnueWeights& weights);

}  // namespace pencil::tools
