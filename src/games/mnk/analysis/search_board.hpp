// The board that a search makes and unmakes moves on. It keeps a Zobrist key (Zobrist, 1970) and,
// for each line and side, the line's "need": the number of stones that the side still lacks on it.
// A line's empty cells are its "gaps".
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "games/mnk/board/board.hpp"

namespace pencil::mnk {

// A Zobrist key of 128 bits. Among 10^12 proved positions, the chance that any two share a key is
// below 10^-14.
struct Key {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  Key& operator^=(const Key& key) { return *this = {high ^ key.high, low ^ key.low}; }
  friend Key operator^(Key left, const Key& right) { return left ^= right; }
  auto operator<=>(const Key&) const = default;
};

// The yes-or-no question that a search answers: can the attacker force a line? If not, the defender
// wins the goal.
struct Goal {
  Side attacker;
  bool strong;  // Whether a defender's line ends the game. If not, this is Maker-Breaker.
  bool exact;
  // Whether the attacker may only make threats. Such a search can prove a win for the attacker, but
  // its failure proves nothing.
  bool threats_only;
  // With `threats_only`, a quiet (non-forcing) move is still allowed if it leaves fewer than this
  // many stones on the board.
  int quiet_below = 0;
  // With `exact`, this lets the defender's longer lines count. That can only miss a win for the
  // attacker, and an extra stone then never hurts the defender, as relevance zones require.
  // `index` leaves it out.
  bool counts_defenders_overlines = false;

  [[nodiscard]] bool is_exact_for(Side side) const {
    return exact && (side == attacker || !counts_defenders_overlines);
  }
  [[nodiscard]] bool scores(Side side) const { return side == attacker || strong; }
  [[nodiscard]] int index() const {
    return 8 * attacker + (strong ? 4 : 0) + (exact ? 2 : 0) + (threats_only ? 1 : 0);
  }
  static constexpr int kKinds = 16;
};

// The constant tables for one board, which all threads share: line masks, Zobrist keys and inverse
// symmetries. Stores hold keys, so the order in which they are drawn must never change.
template <int Words>
struct BoardTables {
  explicit BoardTables(std::shared_ptr<const Geometry> shared);

  std::shared_ptr<const Geometry> geometry;
  Bitboard<Words> cells;
  std::vector<Bitboard<Words>> masks;  // The cells of each line.
  std::array<std::vector<Key>, 2> stone_keys;
  std::vector<Key> goal_keys;
  std::vector<Key> mover_keys;
  std::vector<Key> quiet_keys;
  std::vector<Permutation> inverses;  // The inverse of each symmetry.
};

template <int Words>
class SearchBoard {
 public:
  using Set = Bitboard<Words>;
  // A line's need is at least this once it can no longer be completed.
  static constexpr std::uint32_t kDead = 1U << 16U;

  SearchBoard(const BoardTables<Words>& board_tables, const Board& board, const Goal& goal);

  void place(Side side, Cell cell) {
    empty_.remove(cell);
    stones_[side].add(cell);
    update(side, cell, 1);
  }
  void remove(Side side, Cell cell) {
    empty_.add(cell);
    stones_[side].remove(cell);
    update(side, cell, -1);
  }

  // Makes a line never count for `side`.
  void drop_line(Side side, LineIndex line) { needs_[side][line] += kDead; }
  // Moves every stone to its image.
  void permute(const Permutation& images);
  // The new goal must agree with the old one on the exact rule, which the needs depend on.
  void set_goal(const Goal& goal) { goal_ = goal; }

  [[nodiscard]] const BoardTables<Words>& tables() const { return board_tables_; }
  [[nodiscard]] const Lines& lines() const { return lines_; }
  [[nodiscard]] const Goal& goal() const { return goal_; }
  [[nodiscard]] const Set& empty() const { return empty_; }
  [[nodiscard]] const Set& stones(Side side) const { return stones_[side]; }
  // The key of the stones, without the goal or the side to move.
  [[nodiscard]] const Key& key() const { return key_; }
  [[nodiscard]] std::uint32_t need(Side side, LineIndex line) const { return needs_[side][line]; }
  [[nodiscard]] Set gaps(LineIndex line) const { return board_tables_.masks[line] & empty_; }

  // Calls `visit(line, need)` for each line that counts for `side` and needs at most `max_need`
  // stones.
  template <class Visit>
  void for_each_line(Side side, std::uint32_t max_need, Visit visit) const {
    if (!goal_.scores(side)) return;
    const std::uint32_t* const needs = needs_[side].data();
    for (LineIndex first = 0, end = lines_.size(); first < end; first += kBlock) {
      for (std::uint64_t rest = at_most(needs + first, max_need); rest != 0; rest &= rest - 1) {
        const LineIndex line = first + std::countr_zero(rest);
        visit(line, needs[line]);
      }
    }
  }

 private:
  static constexpr LineIndex kBlock = 64;

  // Compares a block of needs with `max_need`, and returns one bit for each. This avoids a branch
  // for each line, which would often be mispredicted.
  static std::uint64_t at_most(const std::uint32_t* needs, std::uint32_t max_need) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
    const __m128i bound = _mm_set1_epi32(static_cast<int>(max_need + 1));
    const auto four = [&](unsigned at) {
      return _mm_cmplt_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(needs + at)), bound);
    };
    for (unsigned at = 0; at < kBlock; at += 16) {
      const __m128i sixteen = _mm_packs_epi16(_mm_packs_epi32(four(at), four(at + 4)),
                                              _mm_packs_epi32(four(at + 8), four(at + 12)));
      bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(sixteen)) << at;
    }
#else
    for (unsigned at = 0; at < kBlock; ++at) bits |= std::uint64_t{needs[at] <= max_need} << at;
#endif
    return bits;
  }

  // Updates the key and the needs. `stones` is 1 for a stone placed, and -1 for a stone removed.
  // It is inlined so that `stones` is a constant in the loops.
  [[gnu::always_inline]] void update(Side side, Cell cell, std::uint32_t stones) {
    key_ ^= board_tables_.stone_keys[side][cell];
    std::uint32_t* const own = needs_[side].data();
    std::uint32_t* const theirs = needs_[other(side)].data();
    for (const LineIndex line : lines_.through(cell)) {
      own[line] -= stones;
      theirs[line] += stones * kDead;
    }
    if (!goal_.is_exact_for(side)) return;
    for (const LineIndex line : lines_.flanked_by(cell)) own[line] += stones * kDead;
  }

  const BoardTables<Words>& board_tables_;
  const Lines& lines_;
  Goal goal_;
  Set empty_;
  std::array<Set, 2> stones_{};
  Key key_;
  std::array<std::vector<std::uint32_t>, 2> needs_;
};

extern template class SearchBoard<kSmallWords>;
extern template class SearchBoard<kMediumWords>;
extern template class SearchBoard<kWideWords>;
extern template class SearchBoard<kLargeWords>;

}  // namespace pencil::mnk
