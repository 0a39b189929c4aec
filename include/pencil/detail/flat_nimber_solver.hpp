// The solver for a Flat game that has the hook `has_nimbers`. Outcomes come from alpha-beta. A
// position has the nimber n if it has no smaller one and no move leaves n, so the search tries each
// n in turn, and stops at the first move that rules it out.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "pencil/detail/alpha_beta.hpp"
#include "pencil/error.hpp"

namespace pencil::detail {

template <Flat G>
class FlatNimberSolver : public AlphaBeta<G> {
 public:
  using Position = typename G::Position;
  using Move = typename G::Move;

  // Alpha-beta leaves half of the memory.
  FlatNimberSolver(const G& game, const Resources& resources, std::string_view algorithm)
      : AlphaBeta<G>(game, resources, algorithm),
        rules_(game),
        max_positions_(resources.memory / 2 / (sizeof(Position) + kEntryBytes)) {}

  Nimber nimber(const Position& position, LimitMonitor& monitor) {
    Nimber nimber = 0;
    while (!has_nimber(position, nimber, monitor)) ++nimber;
    return nimber;
  }

 private:
  static constexpr std::size_t kEntryBytes = 64;

  struct Bound {
    Nimber at_least = 0;
    bool is_exact = false;
  };
  struct Hash {
    std::size_t operator()(const Position& position) const {
      return hash_bytes(&position, sizeof position);
    }
  };

  bool has_nimber(const Position& position, Nimber nimber, LimitMonitor& monitor) {
    if (bounds_.size() >= max_positions_) {
      bounds_.clear();
      throw Stopped(Stop::memory);
    }
    Bound& bound = bounds_[position];
    while (!bound.is_exact && bound.at_least <= nimber) {
      monitor.add_nodes(1);
      if (monitor.nodes() % 1024 == 0) monitor.check();
      std::vector<Move> moves;
      rules_.moves(position, moves);
      if (moves.empty() && rules_.final_outcome(position) != Outcome::loss)
        throw InputError("nimbers need a game that is lost by the player who cannot move");
      bound.is_exact = std::ranges::none_of(moves, [&](const Move& move) {
        return has_nimber(rules_.apply(position, move), bound.at_least, monitor);
      });
      if (!bound.is_exact) ++bound.at_least;
    }
    return bound.is_exact && bound.at_least == nimber;
  }

  const G& rules_;
  std::size_t max_positions_;
  std::unordered_map<Position, Bound, Hash> bounds_;
};

}  // namespace pencil::detail
