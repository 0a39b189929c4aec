// The default solver for a Decomposable game. NimberSearch sees only parts, so this class splits
// positions into parts and maps a proved win back to a move in the original position.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pencil/detail/find_hooks.hpp"
#include "pencil/detail/nimber_search.hpp"
#include "pencil/error.hpp"
#include "pencil/game.hpp"

namespace pencil::detail {

// A list of moves may take this much, however small the memory budget is.
constexpr std::size_t kMinListMemory = std::size_t{4} << 20U;

template <Decomposable G>
class NimberSolver {
 public:
  using Position = typename G::Position;
  using Move = typename G::Move;

  static std::vector<std::string> algorithms(const G& /*game*/) {
    return NimberSearch::algorithms();
  }

  NimberSolver(const G& game, const Resources& resources, std::string_view algorithm)
      : game_(game),
        list_memory_(std::max(resources.memory / 7, kMinListMemory)),
        search_([&game](std::size_t memory) { return game.make_expander(memory); }, resources,
                algorithm, form_of<G>()) {
    if constexpr (game_has<G>(Hook::print_part))
      search_.name_parts_by([&game](Key key) { return game.print_part(key); });
  }

  Answer<Move> solve(const Position& position, LimitMonitor& monitor) {
    // A book may hold the result of a move without holding this position, for example after a move
    // in one of two equal parts.
    if (search_.has_stored_results() && search_.known_nimber(split(position)) != 0U) {
      if (auto move = known_winning_move(position, listed_moves(position), monitor))
        return {{Outcome::win}, std::move(move)};
    }
    if (search_.is_loss(split(position), monitor)) return {{Outcome::loss}};
    return {{Outcome::win}, winning_move(position, monitor)};
  }

  Verdict solve_move(const Position& position, const Move& move, LimitMonitor& monitor) {
    const bool wins = search_.is_loss(split(game_.apply(position, move)), monitor);
    return {wins ? Outcome::win : Outcome::loss};
  }

  Nimber nimber(const Position& position, LimitMonitor& monitor) {
    return search_.nimber(split(position), monitor);
  }

  void certify(const Position& position, const Claim& claim, Certificate& certificate,
               LimitMonitor& monitor) requires(game_has<G>(Hook::print_part)) {
    const std::function<std::string(Key)> print = printer(certificate);
    split(position);
    if (claim.best_move)
      game_.split(game_.apply(position, named_move(position, *claim.best_move)), sums_);
    search_.certify(sums_, claim, print, certificate, monitor);
  }

  void join_peers(std::string_view task, LimitMonitor& monitor) {
    search_.join_peers(
        task, [&](Certificate& certificate) { return printer(certificate); }, monitor);
  }

  void save_checkpoint(CheckpointWriter& writer) const { search_.save_checkpoint(writer); }
  void restore_checkpoint(CheckpointReader& reader) { search_.restore_checkpoint(reader); }

 private:
  std::function<std::string(Key)> printer([[maybe_unused]] Certificate& certificate) const {
    if constexpr (game_has<G>(Hook::part_printer)) return game_.part_printer(certificate);
    if constexpr (game_has<G>(Hook::print_part))
      return [this](Key key) { return game_.print_part(key); };
    return nullptr;
  }

  const Sums& split(const Position& position) {
    sums_.clear();
    game_.split(position, sums_);
    return sums_;
  }

  [[nodiscard]] Move named_move(const Position& position, const std::string& name) const {
    if constexpr (game_has<G>(Hook::parse_move)) return game_.parse_move(position, name);
    for (const Move& move : listed_moves(position)) {
      if (game_.print_move(position, move) == name) return move;
    }
    throw std::logic_error("a claim names a move that is not legal");
  }

  // Returns no moves if there are too many to list.
  [[nodiscard]] std::vector<Move> listed_moves(const Position& position) const {
    std::vector<Move> moves;
    try {
      LimitMonitor unlimited;  // The list is short work, and a proved win should keep its move.
      if constexpr (game_has<G>(Hook::bounded_moves)) {
        game_.moves(position, moves, list_memory_, unlimited);
      } else {
        game_.moves(position, moves);
      }
    } catch (const LimitError&) {
      moves.clear();
    } catch (const Stopped&) {
      moves.clear();
    }
    return moves;
  }

  std::optional<Move> known_winning_move(const Position& position, const std::vector<Move>& moves,
                                         LimitMonitor& monitor) {
    for (std::size_t index = 0; index < moves.size(); ++index) {
      if (index % 1024 == 1023) monitor.check();
      if (search_.known_nimber(split(game_.apply(position, moves[index]))) == 0U) {
        return moves[index];
      }
    }
    return std::nullopt;
  }

  std::optional<Move> winning_move(const Position& position, LimitMonitor& monitor) {
    const std::vector<Move> moves = listed_moves(position);
    if (moves.empty()) return std::nullopt;
    if (auto move = known_winning_move(position, moves, monitor)) return move;
    // The winning option was dropped from a full table, so it has to be found again.
    for (const Move& move : moves) {
      if (solve_move(position, move, monitor).outcome == Outcome::win) return move;
    }
    throw std::logic_error("no move wins a position that was proved a win");
  }

  const G& game_;
  std::size_t list_memory_;  // SolverAdapter leaves an eighth of its memory out of `resources`.
  NimberSearch search_;
  Sums sums_;
};

}  // namespace pencil::detail
