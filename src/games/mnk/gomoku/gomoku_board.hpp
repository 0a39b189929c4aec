// The board of the engine for five in a row. For each empty cell it keeps the four windows, and the
// threat that a stone of either side would make there. It is updated incrementally.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "games/mnk/gomoku/windows.hpp"
#include "pencil/detail/hash.hpp"

namespace pencil::mnk {

// What a stone on a cell would make in all directions together. A cell has at most one of these
// bits, so that several kinds can be sought at once.
namespace makes {
constexpr unsigned kMinor = 1;  // A two or a three.
constexpr unsigned kOverline = 2;
constexpr unsigned kTwoThrees = 4;
constexpr unsigned kFour = 8;
constexpr unsigned kFourAndMore = 16;  // A four, and an open two or a closed three.
constexpr unsigned kFourAndThree = 32;
constexpr unsigned kUnstoppable = 64;  // An open four, or two fours.
constexpr unsigned kFive = 128;
constexpr unsigned kAnyFour = kFour | kFourAndMore | kFourAndThree | kUnstoppable;
}  // namespace makes

class GomokuBoard {
 public:
  // The network's rows for a cell's four windows. A taken cell has row 0 in each.
  using Rows = std::array<std::uint16_t, 4>;

  static bool supports(const Shape& shape, const Ruleset& rules) {
    return shape.kind == Shape::Kind::rectangle && shape.k == 5 && !rules.weak;
  }

  GomokuBoard(const Board& board, const Ruleset& rules);

  void play(Cell cell);
  void undo();
  // A second pass takes the first one back.
  void pass() {
    mover_ = other(mover_);
    key_ ^= kOsTurn;
  }

  [[nodiscard]] const Ruleset& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] int stones() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] Cell last_stone() const { return moves_.empty() ? 0 : moves_.back().cell; }
  [[nodiscard]] bool is_full() const { return moves_.size() == rows_.size(); }
  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] std::uint64_t key_after(Cell cell) const {
    return key_ ^ stone_key(mover_, cell) ^ kOsTurn;
  }
  [[nodiscard]] std::span<const Rows> rows() const { return rows_; }

  [[nodiscard]] unsigned threat(Side side, Cell cell) const { return threats_[side][cell]; }
  // Whether any cell has one of these threats. It knows those from kTwoThrees up.
  [[nodiscard]] bool has(Side side, unsigned threats) const {
    return (counts_[side] & kCountMasks[threats]) != 0;
  }
  [[nodiscard]] bool has_two_fives(Side side) const { return counts_[side] >> kFivesAt > 1; }

  // Visits the cells where X would make one of `for_x`, or O one of `for_o`, until `visit` returns
  // true. It may play moves if it takes them back.
  template <class Visit>
  bool any_of(unsigned for_x, unsigned for_o, Visit visit) const {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    for (std::size_t first = 0; first < rows_.size(); first += 8) {
      std::uint64_t found =
          (eight(kX, first) & for_x * kEachByte) | (eight(kO, first) & for_o * kEachByte);
      while (found != 0) {
        const int byte = std::countr_zero(found) / 8;
        found &= ~(std::uint64_t{0xff} << 8 * byte);
        if (visit(static_cast<Cell>(first) + byte)) return true;
      }
    }
    return false;
  }
  // Returns the first cell with one of these threats that the side may play, or kNoCell.
  [[nodiscard]] Cell find(Side side, unsigned threats) const;

  [[nodiscard]] bool is_forbidden(Side side, Cell cell) const {
    constexpr unsigned kSuspect =
        makes::kOverline | makes::kTwoThrees | makes::kFourAndThree | makes::kUnstoppable;
    return rules_.renju && side == kX && (threats_[kX][cell] & kSuspect) != 0 && is_foul(cell);
  }
  // The direction in which two cells lie within a line of five, or -1.
  [[nodiscard]] int direction_between(Cell one, Cell another) const;
  [[nodiscard]] Pattern pattern(Side side, Cell cell, int direction) const {
    return static_cast<Pattern>(patterns_[cell] >> (16 * side + 4 * direction) & 15U);
  }

  // Lists the moves that may be worth playing. Against a five or an unstoppable threat, only a
  // block or a four helps. The mover must have no five.
  void list_moves(std::vector<Cell>& moves) const;

 private:
  // A whole row, column or diagonal with two bits for each cell, and kMargin cells off each end.
  __extension__ using Track = unsigned __int128;
  static constexpr unsigned kMargin = 10;
  static constexpr std::uint64_t kOsTurn = 0x9e3779b97f4a7c15;
  // Each counted threat has a field of `counts_`, with the fives in the highest.
  static constexpr unsigned kCountBits = 10;
  static constexpr unsigned kFivesAt = 5 * kCountBits;
  static constexpr auto kCountMasks = [] {
    std::array<std::uint64_t, 256> masks{};
    for (unsigned threats = 0; threats < masks.size(); ++threats) {
      for (unsigned field = 0; field < 6; ++field) {
        if ((threats & makes::kTwoThrees << field) != 0)
          masks[threats] |= ((std::uint64_t{1} << kCountBits) - 1) << field * kCountBits;
      }
    }
    return masks;
  }();

  struct Place {
    std::uint8_t track;
    std::uint8_t at;
  };
  struct Change {
    Rows rows;
    std::uint32_t patterns;
    std::array<std::uint8_t, 2> threats;
    std::int16_t cell;
  };
  struct Move {
    Side side;
    Cell cell;
    std::size_t changes;
    std::array<std::uint64_t, 2> counts;
  };

  static std::uint64_t stone_key(Side side, Cell cell) {
    return detail::mix(detail::mix(2 * cell + side + 1));
  }
  [[nodiscard]] std::uint64_t eight(Side side, std::size_t first) const {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &threats_[side][first], sizeof bytes);
    return bytes;
  }
  [[nodiscard]] bool is_foul(Cell cell) const;
  void build_tracks();
  void toggle(Side side, Cell cell);
  void place(Side side, Cell cell);

  Shape shape_;
  Ruleset rules_;
  const WindowTable& windows_;
  std::span<const std::uint8_t> threat_table_;
  std::array<int, 4> steps_;  // The difference between neighbouring cells in each direction.
  std::vector<std::array<Place, 4>> places_;
  std::vector<Track> tracks_;
  std::array<Cells, 2> stones_{};
  Side mover_;
  std::uint64_t key_ = 0;
  std::vector<Rows> rows_;
  // Four bits for each direction, with X's in the lower half.
  std::array<std::uint32_t, kMaxCells> patterns_{};
  std::array<std::array<std::uint8_t, kMaxCells>, 2> threats_{};
  std::array<std::uint64_t, 2> counts_{};
  std::vector<Move> moves_;
  std::vector<Change> changes_;
  std::size_t change_count_ = 0;
};

}  // namespace pencil::mnk
