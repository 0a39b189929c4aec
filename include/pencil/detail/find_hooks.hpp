// Finds the hooks that a game or a solver has, and checks them against its list. This is the only
// file that probes for optional members.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "pencil/any_game.hpp"
#include "pencil/game.hpp"

namespace pencil::detail {

constexpr Hooks hook_if(Hook hook, bool is_found) { return is_found ? Hooks{hook} : Hooks{}; }

// Whether the expression compiles, where `self` is the game or the solver.
#define PENCIL_FIND_HOOK(hook, ...)                                                          \
  hook_if(                                                                                   \
      Hook::hook,                                                                            \
      requires(T & self, const typename G::Position& position, const typename G::Move& move, \
               std::vector<typename G::Move>& moves, LimitMonitor& monitor, Random& random,  \
               Certificate& certificate) { __VA_ARGS__; })

template <class G, class T = const G>
constexpr Hooks kGameHooks =
    PENCIL_FIND_HOOK(parse_move, self.parse_move(position, std::string_view())) |
    PENCIL_FIND_HOOK(describe, self.describe(position)) |
    PENCIL_FIND_HOOK(pictures, self.draw_text(position)) |
    PENCIL_FIND_HOOK(view, self.view(position, View(), monitor)) |
    PENCIL_FIND_HOOK(facts, self.facts(position)) |
    PENCIL_FIND_HOOK(use_notation, std::declval<G&>().use_notation(Notation::current)) |
    PENCIL_FIND_HOOK(upgrade, self.upgrade(GameText())) |
    PENCIL_FIND_HOOK(can_draw, self.can_draw()) |
    PENCIL_FIND_HOOK(has_nimbers, self.has_nimbers()) |
    PENCIL_FIND_HOOK(least_image, self.least_image(position)) |
    PENCIL_FIND_HOOK(key, self.key(position)) | PENCIL_FIND_HOOK(form, G::kForm) |
    PENCIL_FIND_HOOK(tree_key, self.tree_key(position)) |
    PENCIL_FIND_HOOK(print_part, self.print_part(Key())) |
    PENCIL_FIND_HOOK(part_printer, self.part_printer(certificate)) |
    PENCIL_FIND_HOOK(bounded_moves, self.moves(position, moves, std::size_t(), monitor)) |
    PENCIL_FIND_HOOK(is_over, self.is_over(position)) |
    PENCIL_FIND_HOOK(some_moves, self.some_moves(position, moves, std::size_t())) |
    PENCIL_FIND_HOOK(random_move, self.random_move(position, random)) |
    PENCIL_FIND_HOOK(playout_moves, G::kPlayoutMoves) |
    PENCIL_FIND_HOOK(estimate, self.estimate(position)) | hook_if(Hook::features, Learnable<G>) |
    PENCIL_FIND_HOOK(roll, self.roll(position, random)) |
    PENCIL_FIND_HOOK(narrate, self.narrate(position, move)) |
    PENCIL_FIND_HOOK(repetition, self.repetition(position)) |
    PENCIL_FIND_HOOK(players, self.players()) | PENCIL_FIND_HOOK(many_moves, G::kManyMoves);

template <class T, class G>
constexpr Hooks kSolverHooks =
    PENCIL_FIND_HOOK(nimber, self.nimber(position, monitor)) |
    PENCIL_FIND_HOOK(nimber_basis, self.nimber_basis()) |
    PENCIL_FIND_HOOK(solve_move, self.solve_move(position, move, monitor)) |
    PENCIL_FIND_HOOK(set_depth, self.set_depth(std::optional<unsigned>())) |
    PENCIL_FIND_HOOK(possible_outcomes, self.possible_outcomes(position)) |
    PENCIL_FIND_HOOK(suggest, self.suggest(position)) |
    PENCIL_FIND_HOOK(certify, self.certify(position, Claim(), certificate, monitor)) |
    PENCIL_FIND_HOOK(count_positions, self.count_positions(position, monitor)) |
    PENCIL_FIND_HOOK(tabulate, self.tabulate(position, monitor, TableOutput())) |
    PENCIL_FIND_HOOK(checkpoint, self.save_checkpoint(std::declval<CheckpointWriter&>())) |
    PENCIL_FIND_HOOK(join_peers, self.join_peers(std::string_view(), monitor)) |
    PENCIL_FIND_HOOK(tasks, self.tasks(std::string_view()));

#undef PENCIL_FIND_HOOK

template <class G>
constexpr bool game_has(Hook hook) {
  return kGameHooks<G>.contains(hook);
}

template <class T>
concept ListsHooks = std::same_as<decltype(T::kHooks), const Hooks>;

// The compiler names the hook and the type when it reports one of these errors.
template <Hook hook, class T, bool is_found>
constexpr void check_hook() {
  static_assert(is_found || !T::kHooks.contains(hook),
                "this hook is in kHooks, but no member has its name and arguments");
  static_assert(!is_found || T::kHooks.contains(hook), "this hook is missing from kHooks");
}

// `kFound` is kGameHooks or kSolverHooks of `T`.
template <class T, const Hooks& kFound>
constexpr void check_hooks() {
#ifdef PENCIL_NO_OLD_NAMES
  static_assert(ListsHooks<T>, "Pencil's own games and solvers list their hooks");
#endif
  if constexpr (ListsHooks<T>) {
    []<std::size_t... hooks>(std::index_sequence<hooks...>) {
      (check_hook<static_cast<Hook>(hooks), T, kFound.contains(static_cast<Hook>(hooks))>(), ...);
    }
    (std::make_index_sequence<static_cast<std::size_t>(Hook::join_peers) + 1>());
  }
}

}  // namespace pencil::detail
