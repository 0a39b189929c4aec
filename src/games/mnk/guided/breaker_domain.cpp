// Expands and proves the positions of the guided search for defences.
#include "games/mnk/guided/breaker_domain.hpp"

#include <algorithm>

#include "core/fast_math.hpp"

namespace pencil::mnk {

template <int Words>
BreakerDomain<Words>::BreakerDomain(const BoardTables<Words>& board_tables,
                                    SharedTables<Words>& shared, const Board& board, Side attacker,
                                    const CostNets& nets, bool is_training)
    : attacker_(attacker),
      defender_starts_(board.mover() != attacker),
      board_(board_tables, board, {attacker, false, false, false}),
      table_(board_, shared),
      threats_(board_),
      nets_(nets),
      is_training_(is_training) {}

template <int Words>
typename BreakerDomain<Words>::Frame BreakerDomain<Words>::root() const {
  Frame frame;
  frame.winner_to_move = defender_starts_;
  return frame;
}

template <int Words>
void BreakerDomain<Words>::make_move(const Frame& frame, Cell move, Frame& next) {
  board_.place(mover(frame), move);
  next.winner_to_move = !frame.winner_to_move;
  next.ply = frame.ply + 1;
}

template <int Words>
void BreakerDomain<Words>::look_up(Frame& frame, const CostEntry& entry) {
  frame.node.clear();
  table_.update_keys(frame.ply <= kSymmetricPlies);
  frame.node.key = table_.key(mover(frame));
  // The cost table says whether a lookup is worthwhile, but it does not know symmetry, the store or
  // the peers.
  if (entry.proof_id == 0 && frame.ply > kSymmetricPlies && table_.store() == nullptr &&
      !table_.has_peers())
    return;
  frame.node.proof = table_.find_proof(frame.node.key);
  if (!defender_wins(frame)) return;
  frame.proof_id = 1;
  frame.proof_size = entry.proof_id == 0 ? 1 : entry.cost;
}

template <int Words>
void BreakerDomain<Words>::expand(Frame& frame, bool is_new) {
  Node<Words>& node = frame.node;
  if (node.proof) return;
  if (const Set wins = find_winning_cells(board_, attacker_, threat_lines_); wins.any()) {
    // The defender has lost unless it is to move and one stone blocks the threat.
    if (!frame.winner_to_move || wins.several()) return;
    node.wanted = wins;
  } else {
    if (decide_statically(frame, is_new)) return;
    node.open_undominated_moves(analysis_,
                                frame.winner_to_move ? kNoCell : analysis_.free_threat().first);
  }
  frame.is_forced = !node.wanted.several();
  frame.reply_share = kReplyShare;
  frame.is_forced ? frame.options.push_back({node.wanted.first(), 1}) : list_options(frame);
}

// Returns whether static analysis, the table or a threat sequence decides the position.
template <int Words>
bool BreakerDomain<Words>::decide_statically(Frame& frame, bool is_new) {
  frame.node.analyse(board_, analysis_, table_, mover(frame), is_new);
  if (defender_wins(frame)) finish_proof(frame);
  return frame.node.proof || (!frame.winner_to_move && is_new &&
                              threats_.wins(attacker_, threat_lines_, kNoCell, kThreatMoves));
}

template <int Words>
const BreakerEncoder<Words>& BreakerDomain<Words>::encode(const Frame& frame) {
  analysis_.read(board_);
  encoder_.encode(analysis_.attack(), frame.node.wanted);
  return encoder_;
}

// Lists the wanted moves, with the network's estimates as their costs.
template <int Words>
void BreakerDomain<Words>::list_options(Frame& frame) {
  encoder_.encode(analysis_.attack(), frame.node.wanted);
  const auto scores = evaluator_.scores(nets_[frame.winner_to_move ? 0 : 1], encoder_.graph());
  frame.node.wanted.for_each([&](Cell cell) {
    frame.options.push_back({cell, scores[encoder_.vertex(cell)]});
  });
  if (frame.ply < kSymmetricPlies) {
    mark_duplicates(frame.options, [&](const Option& option) {
      return table_.key_after(mover(frame), option.move).hash;
    });
  }
  if (frame.winner_to_move) keep_cheapest(frame.options, is_training_);
  for (Option& option : frame.options)
    option.cost = fast_exp2(std::min(CostNet::log2_cost_of(option.cost), kMaxLog2Cost));
}

template <int Words>
void BreakerDomain<Words>::add_child_proof(Frame& frame, Cell move, const Frame& next) {
  frame.node.add_child_proof(move, *next.node.proof, false);
  frame.proof_size += next.proof_size;
  if (frame.node.proof) finish_proof(frame);
}

// Most proofs are a pairing or one move away from one, and would crowd the table. They get no entry
// under the reduced key. A pairing with the attacker to move gets no entry at all, as the certifier
// finds it again; it needs entries only to know which of the attacker's moves are refuted.
template <int Words>
void BreakerDomain<Words>::finish_proof(Frame& frame) {
  frame.proof_id = 1;
  frame.proof_size += 1;
  if (!frame.winner_to_move && frame.proof_size == 1) return;
  const auto work = static_cast<std::uint64_t>(frame.proof_size);
  if (work <= 2) frame.node.reduced_key.reset();
  frame.node.save_proof(table_, mover(frame), work);
}

template class BreakerDomain<kSmallWords>;
template class BreakerDomain<kMediumWords>;
template class BreakerDomain<kLargeWords>;

}  // namespace pencil::mnk
