// What peers do together: a guided search, or the writing of a proof from their tables.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "games/mnk/board/board.hpp"
#include "games/mnk/board/board_range.hpp"
#include "games/mnk/dfpn/task.hpp"

namespace pencil::mnk {

// It is sent as its bytes.
struct PeerTask {
  Shape shape;
  std::array<Cells, 2> stones;
  bool is_turned;
  Side attacker;
  bool is_attack = false;
  std::optional<BoardRange> range{};
  // For an attack, this changes when rank 0 starts a new table of proofs. The workers then do too.
  std::uint64_t table_serial = 0;
  std::optional<GoalResult> to_certify{};

  static PeerTask of(const Board& board, Side attacker) {
    return {board.shape(), board.stones, board.is_turned, attacker};
  }
  [[nodiscard]] Board board() const {
    Board board(shape);
    board.stones = stones;
    board.is_turned = is_turned;
    return board;
  }
};

}  // namespace pencil::mnk
