// Looks up the windows that a stone changes, and restores them from an undo log.
#include "games/mnk/gomoku/gomoku_board.hpp"

#include <algorithm>
#include <cstdlib>

#include "games/mnk/board/renju.hpp"

namespace pencil::mnk {

namespace {

constexpr std::size_t kMaxChangesPerMove = 41;

std::uint8_t threat_of(unsigned patterns) {
  std::array<int, 16> counts{};
  for (int direction = 0; direction < 4; ++direction) ++counts[patterns >> 4 * direction & 15U];
  const auto count = [&](Pattern pattern) { return counts[static_cast<std::size_t>(pattern)]; };
  if (count(Pattern::five) > 0) return makes::kFive;
  if (counts[kOverlinePattern] > 0) return makes::kOverline;
  if (count(Pattern::open_four) > 0 || count(Pattern::four) > 1) return makes::kUnstoppable;
  const int threes = count(Pattern::open_three);
  const int minors = count(Pattern::three) + count(Pattern::open_two);
  if (count(Pattern::four) > 0 && threes > 0) return makes::kFourAndThree;
  if (count(Pattern::four) > 0) return minors > 0 ? makes::kFourAndMore : makes::kFour;
  if (threes > 1) return makes::kTwoThrees;
  return threes + minors + count(Pattern::two) > 0 ? makes::kMinor : 0;
}

std::span<const std::uint8_t> threat_table() {
  static const std::vector<std::uint8_t> table = [] {
    std::vector<std::uint8_t> threats(kOverlinePattern * 0x1111 + 1);
    for (unsigned patterns = 0; patterns < threats.size(); ++patterns)
      threats[patterns] = threat_of(patterns);
    return threats;
  }();
  return table;
}

}  // namespace

GomokuBoard::GomokuBoard(const Board& board, const Ruleset& rules)
    : shape_(board.shape()),
      rules_(rules),
      windows_(WindowTable::of(rules)),
      threat_table_(threat_table()),
      steps_{1, shape_.columns, shape_.columns + 1, shape_.columns - 1},
      places_(shape_.cells()),
      mover_(board.mover()),
      rows_(places_.size()) {
  build_tracks();
  for (Cell cell = 0; cell < shape_.cells(); ++cell) {
    for (int direction = 0; direction < 4; ++direction) {
      const Place place = places_[cell][direction];
      const auto window =
          static_cast<std::uint64_t>(tracks_[place.track] >> 2 * (place.at - windows_.reach()));
      rows_[cell][direction] = windows_.at(window).row;
    }
  }
  for (const Side side : {kX, kO})
    board.stones[side].for_each([&](Cell cell) { place(side, cell); });
  key_ = detail::mix(shape_.rows * kMaxSide + shape_.columns) ^ key_ ^ (mover_ * kOsTurn);
}

void GomokuBoard::build_tracks() {
  constexpr std::array<std::pair<int, int>, 4> kMoves{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  for (int direction = 0; direction < 4; ++direction) {
    for (Cell cell = 0; cell < shape_.cells(); ++cell) {
      const int row = cell / shape_.columns - kMoves[direction].first;
      const int column = cell % shape_.columns - kMoves[direction].second;
      Place& place = places_[cell][direction];
      if (row >= 0 && column >= 0 && column < shape_.columns) {
        place = places_[cell - steps_[direction]][direction];
        ++place.at;
      } else {
        place = {static_cast<std::uint8_t>(tracks_.size()), kMargin};
        tracks_.push_back(~Track{0});
      }
      tracks_[place.track] ^= Track{kOffBoard} << 2U * place.at;
    }
  }
}

void GomokuBoard::toggle(Side side, Cell cell) {
  key_ ^= stone_key(side, cell);
  stones_[side].words()[cell / 64] ^= std::uint64_t{1} << cell % 64;
  for (const Place place : places_[cell])
    tracks_[place.track] ^= static_cast<Track>(side + 1) << 2U * place.at;
}

void GomokuBoard::place(Side side, Cell cell) {
  // One for each field of `counts_`.
  constexpr std::uint64_t kUnits = 0x0004010040100401;
  moves_.push_back({side, cell, change_count_, counts_});
  if (changes_.size() < change_count_ + kMaxChangesPerMove)
    changes_.resize(2 * change_count_ + kMaxChangesPerMove);
  // Writing a byte might change any member, so the loop works on copies that stay in registers.
  Change* change = &changes_[change_count_];
  Rows* const rows = rows_.data();
  const std::uint8_t* const threat_table = threat_table_.data();
  std::array counts = counts_;
  const auto set = [&](Cell changed, std::uint32_t patterns) {
    const std::array before{threats_[kX][changed], threats_[kO][changed]};
    *change++ = {rows[changed], patterns_[changed], before, static_cast<std::int16_t>(changed)};
    patterns_[changed] = patterns;
    for (const Side owner : {kX, kO}) {
      const std::uint8_t threat = threat_table[patterns >> 16 * owner & 0xffffU];
      counts[owner] += (kCountMasks[threat] & kUnits) - (kCountMasks[before[owner]] & kUnits);
      threats_[owner][changed] = threat;
    }
  };
  set(cell, 0);
  rows[cell] = {};
  toggle(side, cell);
  const unsigned reach = windows_.reach();
  const std::uint64_t near_cells = 0x5555555555555555U >> (62 - 4 * reach);
  for (int direction = 0; direction < 4; ++direction) {
    const Place place = places_[cell][direction];
    const auto cells =
        static_cast<std::uint64_t>(tracks_[place.track] >> 2 * (place.at - 2 * reach));
    const int step = steps_[direction];
    const Cell first = cell - static_cast<int>(reach) * step;
    for (std::uint64_t empty = ~(cells | cells >> 1U) >> 2 * reach & near_cells; empty != 0;
         empty &= empty - 1) {
      const int bit = std::countr_zero(empty);
      const Cell near = first + bit / 2 * step;
      const WindowTable::Entry window = windows_.at(cells >> bit);
      const std::uint32_t both = window.patterns[kX] | window.patterns[kO] << 16U;
      set(near, (patterns_[near] & ~(0x000f000fU << 4 * direction)) | both << 4 * direction);
      rows[near][direction] = window.row;
    }
  }
  counts_ = counts;
  change_count_ = change - changes_.data();
}

void GomokuBoard::play(Cell cell) {
  place(mover_, cell);
  pass();
}

void GomokuBoard::undo() {
  const Move move = moves_.back();
  moves_.pop_back();
  Rows* const rows = rows_.data();
  // A move changes each cell at most once, so the order does not matter.
  for (const Change& change :
       std::span(changes_).subspan(move.changes, change_count_ - move.changes)) {
    const Change old = change;
    rows[old.cell] = old.rows;
    patterns_[old.cell] = old.patterns;
    threats_[kX][old.cell] = old.threats[kX];
    threats_[kO][old.cell] = old.threats[kO];
  }
  change_count_ = move.changes;
  counts_ = move.counts;
  toggle(move.side, move.cell);
  mover_ = move.side;
  key_ ^= kOsTurn;
}

bool GomokuBoard::is_foul(Cell cell) const { return foul_at(shape_, stones_, cell) != Foul::none; }

Cell GomokuBoard::find(Side side, unsigned threats) const {
  Cell found = kNoCell;
  if (!has(side, threats)) return found;
  any_of(side == kX ? threats : 0, side == kO ? threats : 0, [&](Cell cell) {
    if (!is_forbidden(side, cell)) found = cell;
    return found != kNoCell;
  });
  return found;
}

int GomokuBoard::direction_between(Cell one, Cell another) const {
  for (int direction = 0; direction < 4; ++direction) {
    const Place from = places_[one][direction];
    const Place to = places_[another][direction];
    if (from.track == to.track) return std::abs(from.at - to.at) < 5 ? direction : -1;
  }
  return -1;
}

void GomokuBoard::list_moves(std::vector<Cell>& moves) const {
  const Side enemy = other(mover_);
  moves.clear();
  const auto add = [&](Cell cell) {
    if (!is_forbidden(mover_, cell)) moves.push_back(cell);
    return false;
  };
  if (has(enemy, makes::kFive)) return void(add(find(enemy, makes::kFive)));
  std::array<Cell, 4> threats{};
  std::size_t count = 0;
  if (has(enemy, makes::kUnstoppable)) {
    any_of(enemy == kX ? makes::kUnstoppable : 0, enemy == kO ? makes::kUnstoppable : 0,
           [&](Cell cell) {
             if (!is_forbidden(enemy, cell)) threats[count++] = cell;
             return count == threats.size();
           });
  }
  if (count == 0) return void(any_of(0xff, 0xff, add));
  any_of(makes::kAnyFour | makes::kOverline, makes::kAnyFour, [&](Cell cell) {
    const auto is_met = [&](Cell threat) {
      const int direction = direction_between(cell, threat);
      return cell == threat ||
             (direction >= 0 && pattern(enemy, cell, direction) >= Pattern::four &&
              pattern(enemy, threat, direction) >= Pattern::four);
    };
    const bool helps = (threat(mover_, cell) & makes::kAnyFour) != 0 ||
                       std::all_of(threats.begin(), threats.begin() + count, is_met);
    return helps && add(cell);
  });
}

}  // namespace pencil::mnk
