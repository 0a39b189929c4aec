// The Maker-Breaker game, as a domain for ProofCostSearch. The winner is the
// defender (Breaker), who must block every line. It prunes through Node, as df-pn does, and puts
// its proofs in df-pn's table, so the same certifier writes them out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/mnk/analysis/threat_search.hpp"
#include "games/mnk/dfpn/node.hpp"
#include "games/mnk/guided/proof_cost_search.hpp"
#include "games/mnk/net/breaker_encoder.hpp"

namespace pencil::mnk {

// proof_cost_search.hpp describes the public members.
template <int Words>
class BreakerDomain {
 public:
  using Set = Bitboard<Words>;
  static constexpr float kMoveFactor = 1.05F;

  struct Frame : SearchFrame {
    Node<Words> node;
    int ply = 0;
  };

  // With `is_training`, it lists all of the defender's moves and not only the cheapest few.
  BreakerDomain(const BoardTables<Words>& board_tables, SharedTables<Words>& shared,
                const Board& board, Side attacker, const CostNets& nets, bool is_training);

  [[nodiscard]] const Goal& goal() const { return board_.goal(); }
  [[nodiscard]] const Shape& shape() const { return board_.lines().shape(); }
  [[nodiscard]] int empty_cells() const { return board_.empty().count(); }
  [[nodiscard]] std::string question() const {
    return attacker_ == kX ? "whether O blocks every line" : "whether X blocks every line";
  }
  [[nodiscard]] Frame root() const;

  [[nodiscard]] std::uint64_t key(const Frame& /*frame*/) const {
    return board_.key().low + attacker_;
  }
  [[nodiscard]] std::uint64_t key_after(const Frame& frame, Cell move) const {
    return (board_.key().low ^ board_.tables().stone_keys[mover(frame)][move].low) + attacker_;
  }
  void make_move(const Frame& frame, Cell move, Frame& next);
  void undo_move(const Frame& frame, Cell move) { board_.remove(mover(frame), move); }
  void look_up(Frame& frame, const CostEntry& entry);
  void expand(Frame& frame, bool is_new);
  void list_options(Frame& frame);
  void add_child_proof(Frame& frame, Cell move, const Frame& next);
  static bool is_open(const Frame& frame, Cell move) { return frame.node.open.has(move); }
  static bool wants_pass(Frame& /*frame*/) { return false; }

  static bool suits_training(const Frame& /*frame*/) { return true; }
  const BreakerEncoder<Words>& encode(const Frame& frame);

 private:
  static constexpr int kThreatMoves = 30;  // The most moves that a threat-space search may try.
  static constexpr float kReplyShare = 0.6F;

  [[nodiscard]] Side mover(const Frame& frame) const {
    return frame.winner_to_move ? other(attacker_) : attacker_;
  }
  [[nodiscard]] static bool defender_wins(const Frame& frame) {
    return frame.node.proof && frame.node.proof->mover_wins == frame.winner_to_move;
  }
  bool decide_statically(Frame& frame, bool is_new);
  void finish_proof(Frame& frame);

  Side attacker_;
  bool defender_starts_;
  SearchBoard<Words> board_;
  TranspositionTable<Words> table_;
  ThreatSearch<Words> threats_;
  StaticAnalysis<Words> analysis_;
  const CostNets& nets_;
  bool is_training_;
  std::vector<LineIndex> threat_lines_;
  BreakerEncoder<Words> encoder_;
  CostEvaluator evaluator_;
};

}  // namespace pencil::mnk
