// A position on a search's path, with the exact part of its state: the moves that are still to be
// refuted, and the relevance zone of the refutations so far. Df-pn, the guided search for defences
// and the certifier all draw their conclusions through it.
//
// The invariant is that every move outside `open` is refuted, or is no better than one that is in
// `open` or refuted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "games/mnk/dfpn/transposition_table.hpp"

namespace pencil::mnk {

struct Child {
  Cell move;
  ProofNumbers numbers;
  TableKey key{};
  bool has_key = false;       // Keys are computed on demand, as most children are never visited.
  bool is_duplicate = false;  // Whether an earlier child is its symmetric image.
};

// Sets `is_duplicate` on each move that leads to the same key as an earlier one.
template <class Move, class KeyAfter>
void mark_duplicates(std::vector<Move>& moves, KeyAfter key_after) {
  std::vector<Key> seen;
  seen.reserve(moves.size());
  for (Move& move : moves) {
    const Key key = key_after(move);
    move.is_duplicate = std::ranges::find(seen, key) != seen.end();
    seen.push_back(key);
  }
}

template <int Words>
struct Node {
  using Set = Bitboard<Words>;

  TableKey key;
  std::optional<Proof<Words>> proof;
  Set open;    // The moves that matter and are not yet refuted.
  Set wanted;  // The moves to search. Each other move is refuted with one that dominates it.
  std::vector<std::pair<Cell, Cell>> dominated;  // Each dominated move, and a wanted dominator.
  Zone<Words> zone;
  std::vector<Child> children;
  Cell searched = kNoCell;  // The move that df-pn has gone into.
  // If the position is reduced (see StaticAnalysis), its proof is also stored under this key, with
  // the zone restricted to these cells.
  std::optional<Key> reduced_key;
  Set reduced_cells;
  Set paired;  // The paired cells that a proof of the attacker's loss depends on.

  // Resets everything except the key.
  void clear() {
    proof.reset();
    reduced_key.reset();
    open = wanted = paired = {};
    zone = {};
    dominated.clear();
    children.clear();
  }

  // Runs the static analysis, and sets `proof` if that finds a defence or the table has the reduced
  // position. `is_new` is false if the search for a defence has failed here before.
  void analyse(const SearchBoard<Words>& board, StaticAnalysis<Words>& analysis,
               const TranspositionTable<Words>& table, Side mover, bool is_new);

  // Sets `open` and `wanted` under the exact rule. A cell that is neither on a live line nor a
  // flank of one is a pass, so only one such cell is tried.
  void open_exact_moves(const SearchBoard<Words>& board, const StaticAnalysis<Words>& analysis);
  // Sets `open` and `wanted` under the other rules. A dead cell, which is on no live line, is a
  // pass, and a pass is never better than a move. A free threat dominates every move.
  void open_undominated_moves(const StaticAnalysis<Words>& analysis, Cell free_threat = kNoCell);

  // Relevance-zone pruning. The refutation shows that the mover loses even with an extra stone
  // anywhere outside its zone. A move there gives the mover no more than that, so it loses too.
  void refute_outside(const Zone<Words>& refutation);
  // Takes in the proof of the position after `move`. Under the exact rule an extra stone can hurt,
  // so one refutation prunes no other move, and the zone is the whole board.
  void add_child_proof(Cell move, const Proof<Words>& after, bool exact);
  // Sets `proof` to a loss if no wanted move is still open.
  void prove_if_all_refuted(bool exact);

  // Puts `proof` in the table, and in the store if it took enough work.
  void save_proof(TranspositionTable<Words>& table, Side mover, std::uint64_t work) const;
};

}  // namespace pencil::mnk
