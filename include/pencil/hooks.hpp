// Hooks are the optional members of a game or of its solver. A type lists those that it has:
//
//   static constexpr pencil::Hooks kHooks{Hook::describe, Hook::least_image};
//
// `adapt` compares the list with the members. A listed hook that is misspelt or takes the wrong
// arguments is a compile error, and so is a hook that is missing from the list. A type with no list
// still compiles, and its hooks are used if they are found.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace pencil {

enum class Hook : std::uint8_t {
  // Notation and pictures.
  parse_move,    // Move parse_move(position, text), if moves have more than one spelling.
  describe,      // string describe(position): a few words that show users what was read.
  pictures,      // string draw_text(position) and string draw_svg(position).
  view,          // Picture view(position, view, monitor), for the views in the game's entry.
  facts,         // Details facts(position): extra columns for `pencil table`.
  use_notation,  // void use_notation(notation), if an earlier release read its moves differently.
  upgrade,       // GameText upgrade(old): such a game in today's notation.

  // Solving and stores.
  can_draw,      // bool can_draw(). Without it, a game can be drawn unless it is Decomposable.
  has_nimbers,   // bool has_nimbers(), for an impartial Flat game, or if only some rules have them.
  least_image,   // Position least_image(position): the same for all symmetric positions.
  key,           // string key(position): the text of an equivalent position, for a store.
  form,          // int kForm: the version of the canonical form. See form_of in pencil/game.hpp.
  tree_key,      // string tree_key(position): equal only for equal game trees, for counting.
  print_part,    // string print_part(key): a part, as a certificate writes it.
  part_printer,  // part_printer(certificate): a print_part that may first write steps of its own.
  bounded_moves,  // void moves(position, moves, memory, monitor), which throws Stopped at a limit.

  // Playing.
  is_over,        // bool is_over(position), if that is quicker than listing the moves.
  some_moves,     // void some_moves(position, moves, count): no more than `count` of the moves.
  random_move,    // Move random_move(position, random), for playouts. It need not be uniform.
  playout_moves,  // size_t kPlayoutMoves: the length at which a playout is cut off and estimated.
  estimate,       // float estimate(position): the mover's expected score, from 0 to 1.
  features,       // The two functions of the concept Learnable.
  roll,           // Roll<Position> roll(position, random): a chance event with its description.
  narrate,        // string narrate(position, move): the move's effects, in words.
  repetition,     // Repetition repetition(position), if repeated positions are a draw.
  players,        // vector<string> players(), and strategy(name, settings), which makes one. They
                  // replace the general players of the same names.

  // Members of a game's own solver.
  nimber,             // Nimber nimber(position, monitor).
  solve_move,         // Verdict solve_move(position, move, monitor). Multiplayer games need it.
  set_depth,          // void set_depth(depth), which is called before each query.
  possible_outcomes,  // vector<Outcome> possible_outcomes(position), after a failed solve.
  suggest,            // Move suggest(position): a quick guess, after a failed solve.
  certify,            // void certify(position, claim, certificate, monitor), after a solve.
  count_positions,    // PositionCount count_positions(position, monitor).
  tabulate,           // void tabulate(position, monitor, output), which outputs a Tablebase.
  tasks,              // detail::DistributedSearch* tasks(setting), for a cluster.

  // Training.
  many_moves,  // bool kManyMoves: true if there are too many moves for a network to learn a policy.

  // More members of a solver, which are last so that the others keep their numbers.
  nimber_basis,  // Basis nimber_basis(): how the last nimber was found.
  checkpoint,    // void save_checkpoint(writer) and void restore_checkpoint(reader).
  join_peers,    // void join_peers(task, monitor), for a cluster.
};

// A set of hooks.
class Hooks {
 public:
  constexpr Hooks(std::initializer_list<Hook> hooks) {
    for (const Hook hook : hooks) bits_ |= std::uint64_t{1} << static_cast<unsigned>(hook);
  }

  [[nodiscard]] constexpr bool contains(Hook hook) const {
    return (bits_ >> static_cast<unsigned>(hook) & 1U) != 0;
  }
  // The union, for a type that adds hooks to those of its base.
  constexpr Hooks operator|(Hooks other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace pencil
