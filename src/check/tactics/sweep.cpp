// Implements the checker's sweep. A position is a number with one bit for each live square that is
// empty, so a move always leads to a smaller number. A position has nimber n if it has no smaller
// nimber and no move leads to nimber n. There is one table for each nimber, with one bit a
// position.
#include "check/tactics/sweep.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "core/os/threads.hpp"

namespace pencil::check::tactics {

namespace {

using Word = std::uint64_t;
using Table = std::vector<Word>;

constexpr int kWordBits = 6;
// A block, the unit of a thread's work, has up to 2^10 words.
constexpr int kMaxBlockBits = 10;
constexpr int kMaxSweptSquares = 46;

// A move's squares are split into `high`, which select a word of the table, and `low`, which select
// a bit in the word.
struct Move {
  Word high;
  int low;
  Word allowed;  // The positions in a word whose `low` squares are empty.
};

class Sweeper {
 public:
  Sweeper(const Board& board, const Ruleset& rules) : misere_(rules.misere) {
    const std::vector<int> live = board.live_squares(rules);
    squares = static_cast<int>(live.size());
    if (squares > kMaxSweptSquares) throw detail::Stopped(Stop::memory);
    words = Word{1} << std::max(squares - kWordBits, 0);
    for (const Run& run : board.moves(rules)) {
      Word bits = 0;
      for (const int square : run)
        bits |= Word{1} << (std::ranges::find(live, square) - live.begin());
      Move move{bits >> kWordBits, static_cast<int>(bits % 64), 0};
      for (int bit = 0; bit < 64; ++bit) {
        if ((bit & move.low) != move.low) continue;
        move.allowed |= Word{1} << bit;
        if (move.high == 0) sources_[bit - move.low] |= Word{1} << bit;
      }
      moves_.push_back(move);
    }
  }

  // Adds the table for the next nimber. No move leads between two blocks whose indices have equally
  // many bits set, so threads can fill those in parallel.
  void add_table(const Budget& budget) {
    tables.emplace_back(words);
    const Word block_words = std::min(words, Word{1} << kMaxBlockBits);
    for (int level = 0; level <= squares; ++level) {
      std::atomic<Word> next = 0;
      run_threads(words > block_words ? budget.threads : 1, [&](unsigned,
                                                                const std::atomic<bool>& stopped) {
        for (Word start = 0; !stopped && (start = next.fetch_add(block_words)) < words;) {
          if (std::popcount(start) != level) continue;
          budget.monitor.check();
          fill_block(start, block_words);
        }
      });
    }
  }

  int squares;
  Word words;
  std::vector<Table> tables;  // One for each nimber.

 private:
  void fill_block(Word start, Word count) {
    std::vector<Move> moves = moves_;
    std::erase_if(moves, [&](const Move& move) { return (move.high & ~start) >= count; });
    Table& table = tables.back();
    for (Word index = start; index < start + count; ++index) {
      Word settled = 0;  // The positions for which this nimber is decided, either way.
      Word can_move = 0;
      for (const Move& move : moves) {
        const Word allowed = (move.high & ~index) == 0 ? move.allowed : 0;
        can_move |= allowed;
        settled |= table[index & ~move.high] << move.low & allowed;
      }
      for (const Table& lower : tables) settled |= lower[index];
      if (misere_) settled |= ~can_move;  // Whoever cannot move has won.
      // This handles moves within the word. The least undecided position has no move to a position
      // in the table, so it belongs to the table itself.
      while (settled != ~Word{0}) {
        const int bit = std::countr_one(settled);
        table[index] |= Word{1} << bit;
        settled |= Word{1} << bit | sources_[bit];
      }
    }
  }

  bool misere_;
  std::vector<Move> moves_;
  std::array<Word, 64> sources_{};  // For each position in a word, those with a move to it.
};

}  // namespace

SweepResult sweep(const Board& board, const Ruleset& rules, Nimber last, Budget& budget) {
  Sweeper sweeper(board, rules);
  if (sweeper.words * sizeof(Word) > budget.memory / (last + 1))
    throw detail::Stopped(Stop::memory);
  const Word whole = (Word{1} << sweeper.squares) - 1;
  SweepResult result{{}, 0, board, board.live_squares(rules), {}};
  for (Nimber nimber = 0; nimber <= last; ++nimber) {
    sweeper.add_table(budget);
    result.has_nimber.push_back((sweeper.tables.back()[whole / 64] >> whole % 64 & 1U) != 0);
  }
  for (const Word word : sweeper.tables[0])
    result.losing += std::popcount(word << (63 - whole % 64));
  budget.take(sweeper.words * sizeof(Word));
  result.lost = std::move(sweeper.tables[0]);
  return result;
}

bool SweepResult::is_lost(const Board& position) const {
  if (position.rows != board.rows || position.columns != board.columns) return false;
  for (std::size_t at = 0; at < board.squares.size(); ++at) {
    if (position.squares[at] == '.' && board.squares[at] != '.') return false;
  }
  Word index = 0;
  for (std::size_t bit = 0; bit < live.size(); ++bit)
    index |= Word{position.squares[live[bit]] == '.' ? 1U : 0U} << bit;
  return (lost[index / 64] >> index % 64 & 1U) != 0;
}

}  // namespace pencil::check::tactics
