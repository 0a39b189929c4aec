// Keeps the text of a certificate's steps in memory, compressed in small blocks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/common/game_checker.hpp"

namespace pencil::check {

class StepStore {
 public:
  // Stores the next step, and counts its memory.
  void add(std::string_view text, Budget& budget);
  // Any number of threads may call this.
  [[nodiscard]] std::string at(Step step) const;

 private:
  static constexpr Step kBlockSteps = 64;

  std::vector<std::string> blocks_;
  std::string last_block_;  // It is not compressed yet.
  Step steps_ = 0;
};

}  // namespace pencil::check
