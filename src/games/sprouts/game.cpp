// Reads, describes and lists the moves of reduced Sprouts positions.
#include "games/sprouts/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "games/sprouts/fringes/land_simplifier.hpp"
#include "games/sprouts/moves/land_key.hpp"
#include "games/sprouts/net/shipped_guide.hpp"
#include "games/sprouts/notation/notation.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();
// A player cannot be interrupted while it lists moves. This many take a fraction of a second, and
// fit in the memory of any listing.
constexpr std::size_t kMaxMovesConsidered = 4096;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

// Players list moves at every node and set no budget, so the position is not printed for them.
void list_without_budget(const Position& position, std::vector<LandMove>& moves,
                         std::size_t count) {
  detail::LimitMonitor monitor;
  list_land_moves(position, moves, count, {0, kUnlimited, monitor});
}

}  // namespace

Position Sprouts::parse(std::string_view text, Play play) {
  return is_numbered_game(text) ? parse_numbered(text, play).map.reduced() : sprouts::parse(text);
}

std::string Sprouts::print(const Position& position) { return sprouts::print(position); }

std::string Sprouts::describe(const Position& position) {
  if (position.lands.empty()) return "no moves left";
  std::size_t regions = 0;
  std::size_t boundaries = 0;
  std::size_t untouched = 0;
  std::size_t lives = 0;
  std::size_t slots = 0;
  for (const Land& land : position.lands) {
    for_each_region(land.key, [&](const Region& region, LabelCounts counts, const Label*) {
      ++regions;
      boundaries += region.untouched + std::ranges::count(region.all_symbols(), kEnd);
      untouched += region.untouched;
      lives += count_lives(region, counts);
      slots += counts.slots;
    });
  }
  if (regions == 1 && boundaries == untouched) {
    return "the start with " + counted(untouched, "spot", "spots");
  }
  return fmt::format("{}, {}, {}, {}", counted(position.lands.size(), "land", "lands"),
                     counted(regions, "region", "regions"),
                     counted(boundaries, "boundary", "boundaries"),
                     counted(lives - slots / 2, "life", "lives"));
}

void Sprouts::moves(const Position& position, std::vector<Move>& moves) {
  list_without_budget(position, moves, kUnlimited);
}

void Sprouts::moves(const Position& position, std::vector<Move>& moves, std::size_t memory,
                    detail::LimitMonitor& monitor) {
  list_land_moves(position, moves, kUnlimited, {print(position).size(), memory, monitor});
}

void Sprouts::some_moves(const Position& position, std::vector<Move>& moves, std::size_t count) {
  list_without_budget(position, moves, std::min(count, kMaxMovesConsidered));
}

Position Sprouts::apply(const Position& position, const Move& move) {
  return apply_move(position, move);
}

std::string Sprouts::print_move(const Position& position, const Move& move) {
  return print(apply(position, move));
}

Sprouts::Move Sprouts::parse_move(const Position& position, std::string_view text) {
  const Position wanted =
      is_numbered_game(text) ? parse_numbered(text).map.reduced() : sprouts::parse(text);
  if (auto move = find_move_to(position, wanted)) return *std::move(move);
  throw InputError(fmt::format("no move leads from {} to {}", quote(print(position)), quote(text)));
}

void Sprouts::split(const Position& position, Sums& sums) {
  for (const Land& land : position.lands) {
    std::ranges::copy(land.key, sums.start_part(land.key.size()));
    sums.add_part(land.key.size(), land.effort);
  }
  sums.end_sum();
}

std::string Sprouts::print_part(Key land) { return print_land(land); }

std::unique_ptr<Expander> Sprouts::make_expander(std::size_t memory) {
  return std::make_unique<GuidedLandSimplifier>(shipped_guide(), memory);
}

}  // namespace pencil::sprouts
