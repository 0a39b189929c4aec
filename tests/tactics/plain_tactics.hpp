// Tactics by brute force, and random boards and rules to compare with it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <random>
#include <vector>

#include "games/tactics/rules/board.hpp"
#include "pencil/result.hpp"

namespace pencil::test {

using tactics::Board;
using tactics::Ruleset;
using tactics::square;

// Solves every subset of a board's empty squares by brute force, without parts, symmetry or SIMD.
class BruteForce {
 public:
  BruteForce(const Board& board, const Ruleset& rules) : board_(board) {
    for (int at = 0; at < board.size(); ++at) {
      if ((board.empty & square(at)) != 0) squares_.push_back(at);
    }
    std::vector<std::uint32_t> runs;
    for (const int first : squares_) {
      add_runs(first, 0, 1, rules, runs);
      add_runs(first, 1, 0, rules, runs);
    }
    values.resize(std::size_t{1} << squares_.size());
    for (std::uint32_t empty = 0; empty < values.size(); ++empty) {
      std::uint64_t seen = 0;
      for (const std::uint32_t run : runs)
        seen |= (empty & run) == run ? 1ULL << values[empty ^ run] : 0;
      values[empty] = rules.misere && seen == 0 ? 1 : std::countr_one(seen);
    }
  }

  [[nodiscard]] Board position(std::size_t index) const {
    Board board{0, board_.rows, board_.columns};
    for (std::size_t bit = 0; bit < squares_.size(); ++bit)
      board.empty |= (index >> bit & 1U) != 0 ? square(squares_[bit]) : 0;
    return board;
  }

  std::vector<Nimber> values;  // 0 exactly when lost.

 private:
  void add_runs(int start, int shift_down, int across, const Ruleset& rules,
                std::vector<std::uint32_t>& runs) const {
    std::uint32_t run = 0;
    int row = start / board_.columns;
    int column = start % board_.columns;
    for (int length = 1; length <= rules.longest && column < board_.columns;
         ++length, row += shift_down, column += across) {
      const auto found = std::ranges::find(squares_, row * board_.columns + column);
      if (found == squares_.end()) return;
      run |= 1U << (found - squares_.begin());
      if (length >= rules.shortest) runs.push_back(run);
    }
  }

  Board board_;
  std::vector<int> squares_;
};

inline Ruleset random_rules(std::mt19937& random) {
  const int shortest = random() % 2 == 0 ? 1 : 2 + static_cast<int>(random() % 2);
  return {shortest, shortest + static_cast<int>(random() % 5), random() % 2 == 0};
}

// Clumps of empty squares, on a board of any shape.
inline Board random_board(int squares, std::mt19937& random) {
  Board board{0, 1 + static_cast<int>(random() % 11), 0};
  board.columns = random() % 2 == 0 ? 128 / board.rows : squares / board.rows + 1;
  if (random() % 2 == 0) std::swap(board.rows, board.columns);
  for (int at = 0; tactics::count(board.empty) < squares;) {
    const std::array steps{1, board.size() - 1, board.columns, board.size() - board.columns,
                           static_cast<int>(random() % 128)};
    at = (at + steps.at(random() % 17 / 4)) % board.size();
    board.empty |= square(at);
  }
  return board;
}

}  // namespace pencil::test
