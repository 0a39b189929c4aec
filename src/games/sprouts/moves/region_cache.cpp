// Implements the region cache, an open-addressing hash table, and computes each region's
// symmetries, moves and remainders.
#include "games/sprouts/moves/region_cache.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "games/sprouts/moves/move_ordering.hpp"
#include "games/sprouts/moves/region_moves.hpp"
#include "pencil/detail/hash.hpp"

namespace pencil::sprouts {

namespace {

constexpr std::size_t kFirstEntries = 256;

using SlotContents = std::array<RankedLabel, kMaxLetters>;

// Returns the lowest slot that a symmetry can take `slot` to.
int least_image(const RegionInfo& info, int slot) {
  SlotContents contents;
  std::fill_n(contents.begin(), info.slot_count, ranked(1, 0));
  contents[slot] = ranked(0, 0);
  minimize_by_symmetry(info, contents.data());
  return static_cast<int>(std::ranges::find(contents, ranked(0, 0)) - contents.begin());
}

bool are_twins(const RegionInfo& info, int first, int second) {
  SlotContents contents;
  for (int slot = 0; slot < info.slot_count; ++slot) contents[slot] = ranked(slot, 0);
  std::swap(contents[first], contents[second]);
  minimize_by_symmetry(info, contents.data());
  return std::is_sorted(contents.begin(), contents.begin() + info.slot_count);
}

void describe_slots(const RegionInfo& info, Slot* slots) {
  for (int slot = 0; slot < info.slot_count; ++slot) {
    const int image = info.symmetric ? least_image(info, slot) : slot;
    slots[slot].orbit = static_cast<std::uint32_t>(detail::mix(info.hash + image * (1ULL << 32U)));
    slots[slot].twin = static_cast<Label>(slot);
    // Twins are adjacent, except for the two ends of a mirrored boundary such as `ABC`.
    for (int other = slot - 1; other >= std::max(image, slot - 2); --other) {
      if (!are_twins(info, other, slot)) continue;
      slots[slot].twin = static_cast<Label>(other);
      break;
    }
  }
}

// Labels the slots of a move's sides so that equal moves get equal labels. Old slots keep their
// numbers, and new shared spots are numbered in order of appearance. Returns how many are new.
int label_sides(const std::array<const RegionInfo*, 2>& infos,
                const std::array<const CanonicalRegion*, 2>& sides, int old_slots, int old_labels,
                std::vector<Label>& labels) {
  constexpr Label kUnnamed = 255;
  std::array<Label, 256> names;
  std::iota(names.begin(), names.begin() + old_slots, 0);
  std::fill(names.begin() + old_slots, names.begin() + old_labels + 3, kUnnamed);
  int next = old_slots;
  for (int side = 0; side < 2 && infos[side] != nullptr; ++side) {
    SlotContents contents;
    for (int slot = 0; slot < sides[side]->slots; ++slot) {
      const Label label = sides[side]->labels[slot];
      contents[slot] = ranked(names[label], label);
    }
    minimize_by_symmetry(*infos[side], contents.data());
    for (int slot = 0; slot < sides[side]->slots; ++slot) {
      Label& name = names[label_in(contents[slot])];
      if (name == kUnnamed) name = static_cast<Label>(next++);
      labels.push_back(name);
    }
  }
  return next - old_slots;
}

// A move before the region's list is sorted and its duplicates are removed.
struct MoveCandidate {
  std::array<const RegionInfo*, 2> infos{};
  float size = 0;
  std::uint64_t hash = 0;
  std::uint32_t labels = 0;
  std::uint32_t label_count = 0;
  RegionMove move;
};

}  // namespace

RegionCache::RegionCache(std::size_t capacity)
    : capacity_(capacity), arena_(capacity), entries_(kFirstEntries) {}

void RegionCache::clear() {
  arena_.release();
  entries_ = std::vector<Entry>(kFirstEntries);
  count_ = 0;
}

std::size_t RegionCache::memory() const {
  return arena_.used() + canonical_forms_.memory() + entries_.size() * sizeof(Entry);
}

void RegionCache::require_memory(std::size_t bytes) const {
  if (memory() + bytes > capacity_) throw detail::Stopped(Stop::memory);
}

const RegionInfo& RegionCache::info(const std::uint8_t* code) {
  if (2 * count_ >= entries_.size()) grow();
  const std::size_t size = code_size(code);
  const auto hash = static_cast<std::uint32_t>(detail::hash_bytes(code, size));
  for (std::size_t at = hash;; ++at) {
    Entry& entry = entries_[at & (entries_.size() - 1)];
    if (entry.info == nullptr) {
      const RegionInfo* made = make_info(code, hash);
      entry = {hash, made};
      ++count_;
      return *made;
    }
    if (entry.hash == hash && entry.info->code[0] == code[0] &&
        std::memcmp(entry.info->code, code, size) == 0) {
      return *entry.info;
    }
  }
}

void RegionCache::grow() {
  require_memory(2 * entries_.size() * sizeof(Entry));
  std::vector<Entry> larger(2 * entries_.size());
  for (const Entry& entry : entries_) {
    if (entry.info == nullptr) continue;
    std::size_t at = entry.hash;
    while (larger[at & (larger.size() - 1)].info != nullptr) ++at;
    larger[at & (larger.size() - 1)] = entry;
  }
  entries_ = std::move(larger);
}

const RegionInfo* RegionCache::make_info(const std::uint8_t* code, std::uint32_t hash) {
  Region region;
  const LabelCounts labels = decode_region(code, region);
  RegionInfo& info = *allocate<RegionInfo>(1);
  auto* kept = allocate<std::uint8_t>(std::max(code_size(code), kCodePadding));
  std::copy_n(code, code_size(code), kept);
  info.code = kept;
  info.hash = hash;
  info.lives = static_cast<std::uint16_t>(count_lives(region, labels));
  info.slot_count = static_cast<std::uint8_t>(labels.slots);
  info.mobility = estimate_move_count(region);
  info.effort = region_effort(region, labels, info.mobility);
  if (info.slot_count > 1) find_symmetries(region, info);
  Slot* slots = allocate<Slot>(info.slot_count);
  describe_slots(info, slots);
  info.slots = slots;
  return &info;
}

void RegionCache::find_symmetries(const Region& region, RegionInfo& info) {
  std::array<SlotRun, kMaxLetters> runs;
  std::size_t run_count = 0;
  int start = 0;
  Walk previous;
  for_each_boundary(region, [&](Walk walk) {
    const auto count = static_cast<int>(std::ranges::count_if(walk, [&](Symbol symbol) {
      return is_letter(symbol) && label_of(symbol) < info.slot_count;
    }));
    if (count == 0) return;
    const int period = count * boundary_period(walk) / static_cast<int>(walk.size());
    const bool repeats = equal_up_to_labels(previous, walk, info.slot_count);
    runs[run_count++] = {static_cast<std::uint8_t>(start), static_cast<std::uint8_t>(count),
                         static_cast<std::uint8_t>(period), repeats};
    info.symmetric |= period < count || repeats;
    start += count;
    previous = walk;
  });
  if (info.symmetric) info.runs = {store(runs.data(), run_count), run_count};

  std::array<std::uint8_t, kMaxLetters> mirror;
  if (!mirror_slots(region, mirror.data())) return;
  // A mirroring that rotations and exchanges can undo adds no symmetry.
  SlotContents contents;
  for (int slot = 0; slot < info.slot_count; ++slot) contents[slot] = ranked(mirror[slot], 0);
  minimize_by_symmetry(info, contents.data());
  if (std::is_sorted(contents.begin(), contents.begin() + info.slot_count)) return;
  info.mirror = store(mirror.data(), info.slot_count);
  info.symmetric = true;
}

void RegionCache::list_moves(const RegionInfo& info, detail::LimitMonitor& monitor) {
  Region region;
  const int label_count = decode_region(info.code, region).all;
  std::vector<MoveCandidate> candidates;
  std::vector<Label> labels;
  candidates.reserve(64);
  labels.reserve(512);
  std::array<CanonicalRegion, 2> canonical{};

  const auto add_candidate = [&](const UnreducedMove& unreduced) {
    if (candidates.size() % 256 == 255) {
      monitor.check();
      require_memory(2 * (candidates.size() * sizeof(MoveCandidate) + labels.size()));
    }
    MoveCandidate candidate;
    std::array<const CanonicalRegion*, 2> sides{};
    int alive = 0;
    for (int side = 0; side < 2; ++side) {
      if (unreduced.sides[side].size == 0) continue;
      canonical_forms_.canonicalize(unreduced.sides[side], canonical[side]);
      if (canonical[side].dead()) continue;
      sides[alive] = &canonical[side];
      candidate.infos[alive++] = &this->info(canonical[side].code.data());
    }
    if (alive == 2 && candidate.infos[1]->hash < candidate.infos[0]->hash) {
      std::swap(candidate.infos[0], candidate.infos[1]);
      std::swap(sides[0], sides[1]);
    }
    candidate.labels = static_cast<std::uint32_t>(labels.size());
    candidate.move.fresh_count = static_cast<std::uint8_t>(
        label_sides(candidate.infos, sides, info.slot_count, label_count, labels));
    candidate.label_count = static_cast<std::uint32_t>(labels.size()) - candidate.labels;
    candidate.move.spent = unreduced.spent;
    candidate.move.spent_count = static_cast<std::uint8_t>(unreduced.spent_count);
    candidate.hash = detail::hash_bytes(labels.data() + candidate.labels, candidate.label_count);
    for (int side = 0; side < alive; ++side) {
      candidate.hash = detail::mix(candidate.hash + candidate.infos[side]->hash);
    }
    candidate.size = move_size(candidate.infos, candidate.move);
    candidates.push_back(candidate);
  };
  for_each_region_move(region, info.slot_count, label_count, max_moves_, add_candidate);

  // The old slots that are missing from the labels are the spent ones, so those need no comparing.
  const auto same = [&](const MoveCandidate& left, const MoveCandidate& right) {
    return left.infos == right.infos &&
           std::equal(labels.begin() + left.labels, labels.begin() + left.labels + left.label_count,
                      labels.begin() + right.labels);
  };
  std::ranges::sort(candidates, {}, [](const MoveCandidate& candidate) {
    return std::pair(candidate.size, candidate.hash);
  });
  candidates.erase(std::unique(candidates.begin(), candidates.end(), same), candidates.end());

  auto* moves = allocate<RegionMove>(candidates.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const MoveCandidate& candidate = candidates[index];
    const Label* kept = store(labels.data() + candidate.labels, candidate.label_count);
    moves[index] = candidate.move;
    for (int side = 0; side < 2 && candidate.infos[side] != nullptr; ++side) {
      moves[index].sides[side] = {candidate.infos[side], kept};
      kept += candidate.infos[side]->slot_count;
    }
  }
  info.moves = {moves, candidates.size()};
}

const Remainder* RegionCache::make_remainder(const RegionInfo& info, int slot, SpotChange change) {
  Region region;
  decode_region(info.code, region);
  Symbol* const end = region.symbols.data() + region.size;
  Symbol* const place = std::find(region.symbols.data(), end, letter(slot));
  if (change == SpotChange::isolated) {
    *place = kTwo;
  } else {
    std::copy(place + 1, end, place);
    --region.size;
  }
  CanonicalRegion canonical;
  canonicalize(region, canonical);
  Remainder& remainder = *allocate<Remainder>(1);
  remainder.region.info = canonical.dead() ? nullptr : &this->info(canonical.code.data());
  remainder.region.labels = store(canonical.labels.data(), canonical.slots);
  remainder.slots = canonical.slots;
  return &remainder;
}

}  // namespace pencil::sprouts
