// Remembers which moves have caused cutoffs in the engine's search: for each player (the history
// heuristic), and in reply to each stone (continuation history).
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/mnk/gomoku/gomoku_board.hpp"

namespace pencil::mnk {

class MoveHistory {
 public:
  // The scores of each cell in one position. They run from -1 to 1.
  struct Scores {
    float* anywhere;
    float* in_reply;

    [[nodiscard]] float logit(Cell cell) const {
      return 1.45F * anywhere[cell] + 1.75F * in_reply[cell];
    }
    void update(Cell cell, bool is_cutoff, float depth) const {
      const float target = is_cutoff ? 1.0F : -1.0F;
      const float rate = std::clamp(depth, 1.0F, 10.0F) / 50;
      anywhere[cell] += (target - anywhere[cell]) * rate;
      in_reply[cell] += (target - in_reply[cell]) * 3 * rate;
    }
  };

  // On a board of over 256 cells, some stones share their replies.
  explicit MoveHistory(std::size_t cells)
      : cells_(cells),
        stones_(std::min(cells, (std::size_t{1} << 16U) / cells)),
        scores_(2 * (stones_ + 1) * cells) {}

  Scores scores(const GomokuBoard& board) {
    float* const own = &scores_[board.mover() * (stones_ + 1) * cells_];
    return {own, own + (board.last_stone() % stones_ + 1) * cells_};
  }

 private:
  std::size_t cells_;
  std::size_t stones_;
  std::vector<float> scores_;
};

}  // namespace pencil::mnk
