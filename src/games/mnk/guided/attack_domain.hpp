// An attack on a rectangle, as a domain for ProofCostSearch. The winner is always X here, whatever
// its colour in the game, and tries only the moves that a network scores best. Omitting its other
// moves can only miss a win. Every reply of the loser's is refuted, most of them by the relevance
// zone of another reply's proof (see analysis/zone.hpp).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "games/mnk/analysis/threat_search.hpp"
#include "games/mnk/dfpn/task.hpp"
#include "games/mnk/guided/attack_setting.hpp"
#include "games/mnk/guided/proof_cost_search.hpp"
#include "games/mnk/guided/second_opinion.hpp"
#include "games/mnk/net/attack_encoder.hpp"

namespace pencil::mnk {

enum class AttackMode : std::uint8_t {
  solving,     // Stored proofs are trusted.
  certifying,  // Only the moves of stored proofs are used.
  // No proof is reused in another position, and all of the winner's moves are listed.
  training
};

// proof_cost_search.hpp describes the public members.
template <int Words>
class AttackDomain {
 public:
  using Set = Bitboard<Words>;
  using Zone = AttackZone<Words>;
  // Threats can postpone a failure for a long time. Without this factor they would look as good as
  // a win.
  static constexpr float kMoveFactor = 1.4F;

  // A proof that refutes some of the loser's replies.
  struct Refutation {
    Set replies;
    Zone zone;
    float size;
    ProofEdge edge;
  };

  // The winning move of a similar position, and the size of its proof.
  struct Hint {
    Cell move = kNoCell;
    float size = 0;
  };

  struct Frame : SearchFrame {
    Cell reply = kNoCell;  // The loser's last move.
    // The loser's null moves so far. In an open range, each stands for a stone on the border.
    int passes = 0;
    Hint hint;
    // Whether the winner's last move was quiet, which means that it threatens no threat sequence.
    bool is_quiet = false;
    bool has_passed = false;  // Whether a null move has been tried here.
    Set all_replies;          // The replies that do not lose to a line at once.
    Set open;                 // The replies that are not yet refuted.
    std::vector<Refutation> refutations;
    // A proved frame has a zone. Its proof is `edge` if the winner is to move, and otherwise
    // `refutations`.
    Zone zone;
    ProofEdge edge;
  };

  AttackDomain(const AttackSetting<Words>& setting, const Board& board, Side winner,
               const CostNets& nets, ZoneProofTable<Words>& proofs, CostTable& table,
               AttackMode mode);

  // From now on it asks for second opinions, whose searches are held to these limits.
  void use_engine(detail::LimitMonitor& monitor) { engine_monitor_ = &monitor; }

  [[nodiscard]] const Shape& shape() const { return board_.lines().shape(); }
  [[nodiscard]] int empty_cells() const { return board_.empty().count(); }
  [[nodiscard]] std::string question() const { return question_of({winner_, true, false, false}); }

  [[nodiscard]] Frame root() const;
  // The proof of a root that has been proved.
  ProofEdge edge_to(const Frame& root);

  [[nodiscard]] std::uint64_t key(const Frame& frame) const {
    return board_.key().low + (frame.winner_to_move ? 0 : kLosersTurn) + frame.passes * kPassed;
  }
  [[nodiscard]] std::uint64_t key_after(const Frame& frame, Cell move) const {
    if (move == kNoCell) return board_.key().low + (frame.passes + 1) * kPassed;
    return (board_.key().low ^ board_.tables().stone_keys[mover(frame)][move].low) +
           (frame.winner_to_move ? kLosersTurn : 0) + frame.passes * kPassed;
  }
  void make_move(const Frame& frame, Cell move, Frame& next);
  void undo_move(const Frame& frame, Cell move);
  void look_up(Frame& frame, const CostEntry& entry);
  void expand(Frame& frame, bool is_new);
  void add_child_proof(Frame& frame, Cell move, const Frame& next);
  [[nodiscard]] bool is_open(const Frame& frame, Cell move) const {
    return move == kNoCell ? frame.open.meets(setting_.border) : frame.open.has(move);
  }
  bool wants_pass(Frame& frame) const;
  void list_options(Frame& frame);

  static bool suits_training(const Frame& frame) { return frame.passes == 0; }
  // The frame must have options, and not be forced.
  const AttackEncoder<Words>& encode(const Frame& frame);

 private:
  using Id = typename ZoneProofTable<Words>::Id;

  static constexpr std::size_t kCachedScores = 4096;
  static constexpr std::uint64_t kLosersTurn = 0x9e3779b97f4a7c15;
  static constexpr std::uint64_t kPassed = 0x5851f42d4c957f2d;

  // A proof that applies to a position, and what remains of its zone there.
  struct Match {
    Id id;
    Zone zone;
  };

  // The position under a symmetry.
  struct Image {
    std::size_t symmetry;
    Set own;
    Set theirs;
    std::uint64_t hash;  // Of `own`.
  };

  // The network's scores for one position.
  struct CachedScores {
    std::uint64_t key = 0;
    Set replies;
    std::vector<Option> options;
  };

  static Side mover(const Frame& frame) { return frame.winner_to_move ? kX : kO; }

  [[nodiscard]] bool needs_threats(const Frame& frame) const {
    return frame.passes >= setting_.quiet_passes;
  }

  Set winning_cells(Side side) { return find_winning_cells(board_, side, threat_lines_[side]); }
  [[nodiscard]] Zone threat_zone(const Set& cells) const;
  std::optional<Refutation> find_threat_win(Cell block, int passes);
  void expand_winner(Frame& frame, bool is_new);
  void expand_loser(Frame& frame, bool is_new);
  void list_replies(Frame& frame, bool is_new);
  void score_options(Frame& frame);
  void consult_engine(Frame& frame);
  void mark_symmetric_options(Frame& frame) const;
  void add_refutation(Frame& frame, Cell reply, Refutation found) const;
  void finish_proof(Frame& frame) const;
  Id add_proof(const Frame& replies, Cell move, Cell reply);

  [[nodiscard]] int required_slack(const Frame& frame) const;
  [[nodiscard]] std::span<const Permutation> symmetries() const;
  void list_images();
  std::optional<Match> find_match(const Frame& frame, Cell reply, Hint& hint);
  std::optional<Match> find_stored();
  void refute_by_known_proofs(Frame& frame, Set& hinted);
  Id image_of(Id id, std::size_t symmetry);

  const AttackSetting<Words>& setting_;
  SearchBoard<Words> board_;
  Side winner_;
  bool winner_starts_;
  int root_stones_;  // The number of the winner's stones at the root.
  ThreatSearch<Words> threats_;
  AttackEncoder<Words> encoder_;
  const CostNets& nets_;
  ZoneProofTable<Words>& proofs_;
  CostTable& table_;
  AttackMode mode_;
  std::array<std::vector<LineIndex>, 2> threat_lines_;
  Set scored_moves_;  // The moves that the last encoding gives scores for.
  std::vector<ProofEdge> edges_;
  std::vector<Image> images_;
  std::vector<CachedScores> score_cache_{kCachedScores};
  CostEvaluator evaluator_;
  detail::LimitMonitor* engine_monitor_ = nullptr;
  std::optional<SecondOpinion> engine_;  // It is made on first use.
};

}  // namespace pencil::mnk
