// The wins and losses that the engine sees without its network: those that the threats on the board
// decide, and wins by continuous fours (VCF). They are nearly always right, but prove nothing.
#pragma once

#include "games/mnk/gomoku/gomoku_board.hpp"

namespace pencil::mnk {

// A win's value is this, less the number of stones on the board when it is complete.
constexpr int kWinValue = 30'000;
constexpr int kLeastWinValue = kWinValue - 2 * kMaxCells;

constexpr bool is_decided(int value) { return value >= kLeastWinValue || value <= -kLeastWinValue; }

// Each returns the value for the mover, or 0 if it sees no result.
int value_by_threats(const GomokuBoard& board);
// It tries at most `fours` moves, and sets `first` to the first move of a win.
int value_by_fours(GomokuBoard& board, int fours, Cell& first);

}  // namespace pencil::mnk
