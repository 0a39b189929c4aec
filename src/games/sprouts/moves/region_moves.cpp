// Implements one-boundary and two-boundary moves on the symbols of a region.
#include "games/sprouts/moves/region_moves.hpp"

#include <algorithm>
#include <vector>

#include "games/sprouts/moves/canonical_region.hpp"

namespace pencil::sprouts {

namespace {

// A boundary and its equal copies. One with a shared spot has no copies. The untouched spots are a
// group whose walk is empty.
struct BoundaryGroup {
  Walk walk;
  int copies = 1;
  int corners = 1;  // How many corners to start from. The others are rotations of these.
  int inside = 0;   // How many of the copies the current loop encloses.
};

class MoveEnumerator {
 public:
  MoveEnumerator(const Region& region, int slots, int labels, std::size_t max_moves,
                 const std::function<void(const UnreducedMove&)>& visit)
      : slots_(slots), labels_(labels), moves_left_(max_moves), visit_(visit) {
    if (region.untouched > 0) groups_.push_back({{}, region.untouched});
    for_each_boundary(region, [&](Walk walk) {
      const bool shared = std::ranges::any_of(walk, [&](Symbol symbol) { return is_slot(symbol); });
      if (!shared && !groups_.empty() && equal_up_to_labels(groups_.back().walk, walk, slots)) {
        ++groups_.back().copies;
      } else {
        groups_.push_back(
            {walk, 1, shared ? static_cast<int>(walk.size()) : boundary_period(walk)});
      }
    });
  }

  void visit_all() {
    for (auto from = groups_.begin(); from != groups_.end(); ++from) {
      --from->copies;
      visit_one_boundary_moves(*from);
      for (auto to = from; to != groups_.end(); ++to) {
        if (to->copies == 0) continue;
        --to->copies;
        for (int start = 0; start < from->corners; ++start) {
          for (int end = to == from ? start : 0; end < to->corners; ++end) {
            visit_two_boundary_move(from->walk, start, to->walk, end);
          }
        }
        ++to->copies;
      }
      ++from->copies;
    }
  }

 private:
  [[nodiscard]] bool is_slot(Symbol symbol) const {
    return is_letter(symbol) && symbol < letter(slots_);
  }
  [[nodiscard]] Symbol new_spot() const { return letter(labels_); }
  // Returns the letter that an end of the curve gets if it is left with one life.
  [[nodiscard]] Symbol end_name(int end) const { return letter(labels_ + 1 + end); }

  void begin_move(Symbol start, Symbol end) {
    move_.sides[0].clear();
    move_.sides[1].clear();
    move_.spent_count = 0;
    for (const Symbol symbol : {std::min(start, end), std::max(start, end)}) {
      if (is_slot(symbol)) move_.spent[move_.spent_count++] = label_of(symbol);
    }
  }

  // Copies a stretch of boundary, without the other corners of letters that the curve uses up.
  static void copy(Walk stretch, Symbol start, Symbol end, Region& side) {
    for (const Symbol symbol : stretch) {
      if (!is_letter(symbol) || (symbol != start && symbol != end)) side.push(symbol);
    }
  }

  // Copies of a boundary share their inner letters, which is safe: those are local to a boundary.
  static void add_copies(const BoundaryGroup& group, int copies, Region& side) {
    if (group.walk.empty()) {
      side.untouched += copies;
      return;
    }
    for (; copies > 0; --copies) {
      side.append(group.walk);
      side.push(kEnd);
    }
  }

  // Appends a full walk around a boundary, from the corner where a two-boundary move ends.
  static void append_walk_from(Walk walk, int corner, Symbol name, Region& side) {
    if (walk.empty()) return side.push(kOne);
    const Symbol symbol = walk[corner];
    if (symbol == kOne) side.push(name);
    copy(walk.subspan(corner + 1), symbol, symbol, side);
    copy(walk.first(corner), symbol, symbol, side);
    if (symbol == kOne) side.push(name);
  }

  // A curve between two boundaries merges them. The new walk follows both sides of the curve.
  void visit_two_boundary_move(Walk from, int start, Walk to, int end) {
    begin_move(from.empty() ? kEnd : from[start], to.empty() ? kEnd : to[end]);
    Region& side = move_.sides[0];
    append_walk_from(from, start, end_name(0), side);
    side.push(new_spot());
    const int second = side.size;
    append_walk_from(to, end, end_name(1), side);
    if (from.data() == to.data()) rename_second_copy(from, second, side);
    side.push(new_spot());
    side.push(kEnd);
    for (const BoundaryGroup& group : groups_) add_copies(group, group.copies, side);
    visit_move();
  }

  // When two copies of a boundary are merged, their inner letters must differ. This gives the
  // second copy the letters of the copy that follows `walk` in the region.
  void rename_second_copy(Walk walk, int from, Region& side) const {
    const auto letters = static_cast<Symbol>(std::ranges::count_if(walk, is_letter) / 2);
    for (int at = from; at < side.size; ++at) {
      if (is_letter(side.symbols[at]) && side.symbols[at] < new_spot()) side.symbols[at] += letters;
    }
  }

  // A curve within one boundary closes a loop, and cuts the region in two.
  void visit_one_boundary_moves(const BoundaryGroup& group) {
    const Walk walk = group.walk;
    auto& [inside, outside] = move_.sides;
    if (walk.empty()) {
      begin_move(kEnd, kEnd);
      inside.push(end_name(0));
      outside.push(end_name(0));
      return visit_partitions();
    }
    for (int start = 0; start < group.corners; ++start) {
      for (int end = start; end < static_cast<int>(walk.size()); ++end) {
        const Symbol first = walk[start];
        const Symbol last = walk[end];
        const bool one_spot = start == end || (is_letter(first) && first == last);
        if (one_spot && first != kOne) continue;  // Both ends need a life.
        begin_move(first, last);
        if (!one_spot) {
          if (first == kOne) inside.push(end_name(0));
          copy(walk.subspan(start + 1, end - start - 1), first, last, inside);
          if (last == kOne) inside.push(end_name(1));
          if (last == kOne) outside.push(end_name(1));
        }
        copy(walk.subspan(end + 1), first, last, outside);
        copy(walk.first(start), first, last, outside);
        if (!one_spot && first == kOne) outside.push(end_name(0));
        visit_partitions();
      }
    }
  }

  // Finishes the loop with each way to put the other boundaries inside or outside it.
  void visit_partitions() {
    auto& [inside, outside] = move_.sides;
    const int inside_size = inside.size;
    const int outside_size = outside.size;
    do {
      inside.untouched = outside.untouched = 0;
      inside.size = inside_size + 2;
      outside.size = outside_size + 2;
      inside.symbols[inside_size + 1] = outside.symbols[outside_size + 1] = kEnd;
      for (const BoundaryGroup& group : groups_) {
        add_copies(group, group.inside, inside);
        add_copies(group, group.copies - group.inside, outside);
      }
      // A side with nothing but the new spot is dead, which leaves that spot in one region.
      const auto dead = [](const Region& side) { return side.size == 2 && side.untouched == 0; };
      inside.symbols[inside_size] = outside.symbols[outside_size] =
          dead(inside) || dead(outside) ? kTwo : new_spot();
      visit_move();
    } while (moves_left_ > 0 && next_partition());
  }

  void visit_move() {
    if (moves_left_ == 0) return;
    --moves_left_;
    visit_(move_);
  }

  bool next_partition() {
    for (BoundaryGroup& group : groups_) {
      if (++group.inside <= group.copies) return true;
      group.inside = 0;
    }
    return false;
  }

  int slots_;
  int labels_;
  std::size_t moves_left_;
  const std::function<void(const UnreducedMove&)>& visit_;
  std::vector<BoundaryGroup> groups_;
  UnreducedMove move_;
};

}  // namespace

void for_each_region_move(const Region& region, int slots, int labels, std::size_t max_moves,
                          const std::function<void(const UnreducedMove&)>& visit) {
  MoveEnumerator(region, slots, labels, max_moves, visit).visit_all();
}

float estimate_move_count(const Region& region) {
  const auto untouched = static_cast<float>(region.untouched);
  float corners = std::min(untouched, 1.0F);
  float two_boundary_moves = untouched > 1 ? 1.0F : 0.0F;
  float corner_pairs = 0;
  float partitions = 1;  // Counts the subsets of the touched boundaries, capped to stay finite.
  for_each_boundary(region, [&](Walk walk) {
    const auto length = static_cast<float>(walk.size());
    two_boundary_moves += corners * length;
    corners += length;
    corner_pairs += length * (length - 1) / 2 + static_cast<float>(std::ranges::count(walk, kOne));
    partitions = std::min(2 * partitions, 1e9F);
  });
  return two_boundary_moves + (corner_pairs * (untouched + 1) + untouched) * partitions / 2;
}

}  // namespace pencil::sprouts
