// Chooses and writes one certificate step for each position of the proof. Each `by_` function
// writes the step for one kind of reason.
#include "games/mnk/proof/certifier.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <shared_mutex>
#include <vector>

#include "core/text/bytes.hpp"
#include "games/mnk/analysis/threat_search.hpp"
#include "games/mnk/dfpn/node.hpp"
#include "games/mnk/proof/step_writer.hpp"

namespace pencil::mnk {

namespace {

struct StoneKeyHash {
  std::size_t operator()(const Key& key) const { return key.low; }
};

// What the threads of one certificate share.
template <int Words>
struct WrittenSteps {
  using Index = StepIndex<Key, Lemma<Words>, StoneKeyHash>;

  // An entry of one of the indexes, as it is posted to the other processes.
  struct Entry {
    bool is_reduced;
    Key key;
    Lemma<Words> lemma;
  };

  Lemma<Words> add(const Entry& entry, SharedCertificate& certificate) {
    return (entry.is_reduced ? by_reduced_key : by_stones).find_or_make(entry.key, [&] {
      certificate.take_memory(sizeof entry.lemma + 64);
      return entry.lemma;
    });
  }

  Index by_stones;
  Index by_reduced_key;
  std::shared_mutex tables_mutex;  // A search may move the tables, so it holds this alone.
};

// One thread's walk.
template <int Words>
class Certifier {
 public:
  using Set = Bitboard<Words>;

  Certifier(const TableProofRoot<Words>& root, WrittenSteps<Words>& written,
            SharedCertificate& certificate, detail::LimitMonitor& monitor)
      : board_(root.board_tables, root.board, root.result.goal),
        table_(board_, root.shared),
        threats_(board_),
        weights_(root.weights),
        task_board_(root.board),
        root_stones_(root.board.taken().count()),
        root_move_(root.result.move),
        attacks_(root.result.attacker_wins),
        winner_(attacks_ ? board_.goal().attacker : other(board_.goal().attacker)),
        blocks_(!attacks_ && !board_.goal().strong && !board_.goal().exact),
        reprove_(root.reprove),
        writer_(board_, winner_, attacks_ ? "wins" : (blocks_ ? "blocks" : "holds"), certificate),
        certificate_(certificate),
        monitor_(monitor),
        written_(written) {}

  Step run() { return prove(task_board_.mover()).step; }

 private:
  using Proved = Lemma<Words>;
  using Known = std::optional<Proof<Words>>;

  // A move of the loser's that the table has a refutation for.
  struct Refuted {
    Cell move;
    Set left_open;  // The moves that the refutation leaves open.
    bool prunes;
    bool is_written;
    bool is_known = true;  // This is false for the fallback of `take_best`.
  };

  [[nodiscard]] int ply() const {
    return board_.lines().cells() - board_.empty().count() - root_stones_;
  }
  [[nodiscard]] bool is_exact() const { return board_.goal().exact; }

  Proved remember(const typename WrittenSteps<Words>::Entry& entry) {
    if (remembered_++ % 64 == 0) monitor_.check();
    if (certificate_.has_peers()) {
      std::string fact;
      put_record(entry, fact);
      certificate_.post(fact);
    }
    return written_.add(entry, certificate_);
  }

  [[nodiscard]] std::string cite(Step step) const { return certificate_.cite(step); }

  Known find_proof(Side mover) {
    table_.update_keys(ply() <= kSymmetricPlies);
    return look_up(mover, table_.key(mover));
  }
  // Keeps only the winner's proofs, as a search by threats also records where it failed.
  [[nodiscard]] Known look_up(Side mover, const TableKey& key) const {
    const std::shared_lock lock(written_.tables_mutex);
    const Known proof = table_.find_proof(key);
    return proof && proof->mover_wins == (mover == winner_) ? proof : std::nullopt;
  }

  Proved prove(Side mover) {
    const Key key = board_.key();
    if (const auto known = written_.by_stones.find(key)) return *known;
    const Goal goal = board_.goal();  // A search may change it for the positions below.
    const std::optional<Proved> image = ply() <= kSymmetricPlies ? by_image(mover) : std::nullopt;
    const Proved proved = image ? *image : by_rules(mover);
    board_.set_goal(goal);
    return remember({false, key, proved});
  }

  Proved prove_after(Side mover, Cell move) {
    board_.place(mover, move);
    const Proved proved = prove(other(mover));
    board_.remove(mover, move);
    return proved;
  }

  // The table has the deeper positions only in the orientation that was searched. If that was
  // another image of this position, this proves that image and cites it.
  std::optional<Proved> by_image(Side mover) {
    const Known proof = find_proof(mover);
    const std::size_t own = table_.key(mover).symmetry;
    if (!proof || proof->symmetry == own || ply() == 0) return std::nullopt;
    Permutation there = board_.tables().geometry->symmetries()[own];
    for (std::int16_t& cell : there) cell = board_.tables().inverses[proof->symmetry][cell];
    const Permutation back = inverse(there);
    const Key before = board_.key();
    board_.permute(there);
    if (board_.key() == before) return std::nullopt;
    const Proved image = prove(mover);
    board_.permute(back);
    return writer_.write(
        mover, image.zone.permuted(back, board_.tables().cells),
        fmt::format("image {} {}", cite(writer_.symmetry(there)), cite(image.step)));
  }

  Set winning_cells(Side side) { return find_winning_cells(board_, side, threat_lines_); }

  [[nodiscard]] Zone<Words> threat_zone(const Set& cells) const {
    return Zone<Words>::guarded(cells, board_, other(winner_));
  }

  Known find_threat_win(Cell block) {
    return threats_.find(winner_, threat_lines_, block,
                         weights_.for_goal(board_.goal(), board_.lines().cells()).threat_moves);
  }

  // Chooses the reason for the position: a threat, a defence, a winning move, or every reply.
  Proved by_rules(Side mover) {
    const Cell block = winning_cells(other(winner_)).first();
    const Set wins = winning_cells(winner_);
    // At the root, the reason must start with the move that the claim names.
    const Cell claimed = ply() == 0 && mover == winner_ ? root_move_ : kNoCell;
    if (wins.any() && mover == winner_ && (claimed == kNoCell || wins.has(claimed)))
      return writer_.write(mover, threat_zone(Set::of(wins.first())), "threats");
    if (wins.any()) return mover == winner_ ? by_move(claimed, {}) : by_threat(mover, wins);
    if (!attacks_ && block == kNoCell) {
      analysis_.read(board_);
      if (const Known proof = analysis_.find_defence(board_, mover);
          proof && (claimed == kNoCell || !analysis_.defends_by_potential())) {
        return writer_.write(mover, proof->zone,
                             "pairs" + writer_.pairs(analysis_.defending_pairs()) +
                                 (analysis_.defends_by_potential() ? " potential" : ""));
      }
      if (blocks_) return by_reducing(mover);
    }
    if (mover != winner_) return by_replies(mover, {});
    if (const Known proof = find_threat_win(block);
        proof && (claimed == kNoCell || threats_.moves().front() == claimed))
      return writer_.write(mover, proof->zone, "threats" + writer_.cells(threats_.moves()));
    return by_move(block != kNoCell ? block : winning_move(find_proof(mover)), {});
  }

  // The winner threatens to complete a line, so the loser must block, and cannot block two threats.
  Proved by_threat(Side mover, const Set& wins) {
    Zone<Words> zone = threat_zone(wins);
    if (wins.several()) return writer_.write(mover, zone, "replies");
    const Proved blocked = prove_after(mover, wins.first());
    zone.add(blocked.zone);
    return writer_.write(mover, is_exact() ? Zone<Words>::everything() : zone,
                         fmt::format("replies {}", cite(blocked.step)));
  }

  Cell winning_move(const Known& proof) {
    if (ply() == 0 && root_move_ != kNoCell) return root_move_;
    if (proof) return proof->move;
    for (const Side side : {kX, kO}) {
      task_board_.stones[side] = {};
      board_.stones(side).for_each([&](Cell cell) { task_board_.stones[side].add(cell); });
    }
    const std::scoped_lock lock(written_.tables_mutex);
    const GoalResult result = reprove_({task_board_, board_.goal(), ply()});
    board_.set_goal(result.goal);
    return result.move;
  }

  // A reduced position, which is what remains once the paired lines are removed.
  struct Reduced {
    Set cells = Set::all();
    Set paired{};
    std::optional<Key> key{};
  };

  Proved by_move(Cell move, const Reduced& reduced) {
    const Proved after = prove_after(winner_, move);
    Zone<Words> zone = is_exact() ? Zone<Words>::everything() : after.zone;
    zone.add(Set::of(move));
    zone.restrict_to(reduced.cells);
    return writer_.write(winner_, zone,
                         fmt::format("move{} {}", writer_.cells({move}), cite(after.step)),
                         reduced.paired);
  }

  // Positions that reduce to the same lines share one proof.
  Proved by_reducing(Side mover) {
    std::vector<std::pair<Cell, Cell>> pairs = analysis_.attack().pairs;
    const Reduced reduced{analysis_.attack().cells, analysis_.paired(),
                          table_.with_goal(analysis_.reduced_key(), mover)};
    const auto known = written_.by_reduced_key.find(*reduced.key);
    Proved proved = known ? *known : remember({true, *reduced.key, prove_reduced(mover, reduced)});
    if (pairs.empty()) return proved;
    proved.zone.add(reduced.paired);
    return writer_.write(mover, proved.zone,
                         fmt::format("pairs{} and {}", writer_.pairs(pairs), cite(proved.step)));
  }

  Proved prove_reduced(Side mover, const Reduced& reduced) {
    if (mover == winner_)
      return by_move(winning_move(find_plain_or_reduced(mover, reduced)), reduced);
    const auto [threat, block] = analysis_.free_threat();
    if (threat == kNoCell) return by_replies(mover, reduced);
    // A free threat and its block make a pair, and the rest of the proof holds even if the attacker
    // has one of them.
    board_.place(mover, threat);
    Proved rest = prove_after(winner_, block);
    board_.remove(mover, threat);
    rest.zone.add(Set::of(threat) | Set::of(block));
    rest.zone.restrict_to(reduced.cells);
    return writer_.write(
        mover, rest.zone,
        fmt::format("pairs{} and {}", writer_.pairs({{threat, block}}), cite(rest.step)),
        reduced.paired);
  }

  Known find_plain_or_reduced(Side mover, const Reduced& reduced) {
    const Known proof = find_proof(mover);
    return proof || !reduced.key ? proof : look_up(mover, {*reduced.key});
  }

  // The loser is to move. This writes refutations until their zones leave no move open.
  Proved by_replies(Side mover, const Reduced& reduced) {
    Node<Words> node;
    list_moves(node);
    std::string reason = "replies";
    if (const Known pass = find_threat_win(kNoCell);
        pass && !(node.open & node.wanted).within(pass->zone.orders[0])) {
      reason +=
          ' ' +
          cite(
              writer_.write(winner_, pass->zone, "threats" + writer_.cells(threats_.moves())).step);
      node.refute_outside(pass->zone);
    }
    const Known target = find_plain_or_reduced(mover, reduced);
    std::vector<Refuted> refuted = list_refuted(mover, node, target, reduced.cells);
    if (!certificate_.is_first()) prove_ahead(refuted, node.open & node.wanted, mover);
    while (node.open.meets(node.wanted)) {
      const Refuted next = take_best(refuted, node.open & node.wanted, mover);
      const Proved after = prove_after(mover, next.move);
      reason += ' ' + cite(after.step);
      node.open.remove(next.move);
      next.prunes ? node.refute_outside(after.zone) : node.zone.add(after.zone);
    }
    node.prove_if_all_refuted(is_exact());
    node.proof->zone.restrict_to(reduced.cells);
    return writer_.write(mover, node.proof->zone, reason, reduced.paired);
  }

  // Writes the refutations that `by_replies` is likely to take, in this thread's own order.
  void prove_ahead(std::vector<Refuted> refuted, Set open, Side mover) {
    std::vector<Cell> moves;
    while (open.any()) {
      const Refuted next = take_best(refuted, open, mover);
      if (!next.is_known) break;
      moves.push_back(next.move);
      open &= next.left_open;
    }
    for (std::size_t turn = 0; turn < moves.size(); ++turn)
      prove_after(mover, moves[certificate_.move_for_turn(turn, moves.size())]);
  }

  // Lists the moves as the search does, except that a proof of an attack may not use the reduction.
  void list_moves(Node<Words>& node) {
    node.open = node.wanted = board_.empty();
    if (board_.goal().threats_only) return;
    if (attacks_) analysis_.read(board_, false);
    is_exact() ? node.open_exact_moves(board_, analysis_) : node.open_undominated_moves(analysis_);
  }

  // Lists the table's refutations of the open moves. One is used to prune only if the zone then
  // stays within the one that the search found, because the steps above depend on that.
  std::vector<Refuted> list_refuted(Side mover, const Node<Words>& node, const Known& target,
                                    const Set& cells) {
    std::vector<Refuted> found;
    table_.update_keys(ply() < kSymmetricPlies);
    (node.open & node.wanted).for_each([&](Cell move) {
      Known proof = look_up(winner_, table_.key_after(mover, move));
      if (!proof && blocks_) proof = find_reduced_after(mover, move);
      if (!proof) return;
      const auto written =
          written_.by_stones.find(board_.key() ^ board_.tables().stone_keys[mover][move]);
      const Zone<Words>& zone = written ? written->zone : proof->zone;
      const bool prunes =
          !is_exact() &&
          (!target || zone.shifted().within(target->zone, (board_.empty() & cells).without(move)));
      found.push_back({move, (prunes ? zone.orders[0] : Set::all()).without(move), prunes,
                       written.has_value()});
    });
    return found;
  }

  // The search may have met the position only as another one that reduces to the same lines.
  Known find_reduced_after(Side mover, Cell move) {
    board_.place(mover, move);
    Known proof;
    if (winning_cells(mover).none()) {
      analysis_.read(board_);
      proof = look_up(winner_, {table_.with_goal(analysis_.reduced_key(), winner_)});
      if (proof) proof->zone.add(analysis_.paired());
    }
    board_.remove(mover, move);
    return proof;
  }

  // Takes the refutation that refutes the most open moves. If there is none, it returns the open
  // move with the most potential.
  Refuted take_best(std::vector<Refuted>& refuted, const Set& open, Side mover) const {
    const auto gain = [&](const Refuted& one) {
      return (open - one.left_open).count() * (one.is_written ? 4 : 1);
    };
    const auto best = std::ranges::max_element(refuted, {}, gain);
    if (best != refuted.end() && gain(*best) > 0) {
      const Refuted taken = *best;
      refuted.erase(best);
      return taken;
    }
    std::pair<Potential, Cell> heaviest{0, kNoCell};
    open.for_each([&](Cell cell) {
      Potential weight = 0;
      for (const LineIndex line : board_.lines().through(cell))
        weight += line_potential(board_.need(mover, line));
      heaviest = std::max(heaviest, {weight, cell});
    });
    return {heaviest.second, {}, !is_exact(), false, false};
  }

  SearchBoard<Words> board_;
  TranspositionTable<Words> table_;
  ThreatSearch<Words> threats_;
  const DfpnWeights& weights_;
  StaticAnalysis<Words> analysis_;
  std::vector<LineIndex> threat_lines_;
  Board task_board_;  // Its stones are set whenever a position has to be searched again.
  int root_stones_;
  Cell root_move_;
  bool attacks_;  // Whether the winner is the attacker.
  Side winner_;
  // Whether it proves a Maker-Breaker defence, where only the attacker's live lines matter.
  bool blocks_;
  const Reprove& reprove_;
  StepWriter<Words> writer_;
  SharedCertificate& certificate_;
  detail::LimitMonitor& monitor_;
  WrittenSteps<Words>& written_;
  std::uint64_t remembered_ = 0;
};

}  // namespace

template <int Words>
Step write_table_proof(const TableProofRoot<Words>& root, unsigned threads,
                       Certificate& certificate, detail::LimitMonitor& monitor) {
  WrittenSteps<Words> written;
  const auto walk = [&](SharedCertificate& shared) {
    return std::make_unique<Certifier<Words>>(root, written, shared, monitor)->run();
  };
  const auto learn = [&](std::string_view fact, SharedCertificate& shared) {
    written.add(ByteReader(fact).record<typename WrittenSteps<Words>::Entry>(), shared);
  };
  return SharedCertificate::write(certificate, threads, walk, learn, monitor);
}

template Step write_table_proof(const TableProofRoot<kSmallWords>&, unsigned, Certificate&,
                                detail::LimitMonitor&);
template Step write_table_proof(const TableProofRoot<kMediumWords>&, unsigned, Certificate&,
                                detail::LimitMonitor&);
template Step write_table_proof(const TableProofRoot<kLargeWords>&, unsigned, Certificate&,
                                detail::LimitMonitor&);

}  // namespace pencil::mnk
