// Implements AttackProver for each bitboard width.
#include "games/mnk/solve/attack_prover.hpp"

#include "games/mnk/guided/attack_solver.hpp"
#include "games/mnk/proof/packed_proof.hpp"
#include "games/mnk/proof/zone_proof_writer.hpp"

namespace pencil::mnk {

namespace {

template <int Words>
class SizedKeptWin final : public KeptWin {
 public:
  SizedKeptWin(AttackSolver<Words>& solver, Board board, unsigned threads,
               detail::LimitMonitor& monitor)
      : setting_(solver.setting()), board_(std::move(board)), threads_(threads) {
    const ProofEdge root = solver.complete_proof(board_, kX, monitor);
    packed_ = pack(solver.proofs(), root, monitor);
    // A threat sequence has no stored zone, so all cells count as needed.
    const auto needed =
        root.proof == 0 ? setting_->tables.cells : solver.proofs()[root.proof].zone.orders[0];
    needed.for_each([&](Cell cell) { needed_.add(cell); });
    needed_ -= board_.taken();
  }

  SizedKeptWin(const AttackSolver<Words>& solver, unsigned threads,
               detail::CheckpointReader& reader)
      : setting_(solver.setting()),
        board_(setting_->tables.geometry),
        threads_(threads),
        packed_(PackedProof::restore(reader)),
        needed_(reader.record<Cells>()) {
    reader.read(std::span<Cells>(board_.stones));
  }

  void save(detail::CheckpointWriter& writer) const override {
    packed_.save(writer);
    writer.record(needed_);
    writer.record(board_.stones);
  }

  [[nodiscard]] Cells needed_cells() const override { return needed_; }

  Certificate::Step write(Certificate& certificate, detail::LimitMonitor& monitor) const override {
    ZoneProofTable<Words> table(ZoneProofTable<Words>::bytes_for(packed_.proofs, packed_.edges),
                                board_.geometry->cells(), nullptr);
    unpack(packed_, table);
    return write_zone_proof<Words>({*setting_, table, board_, kX, packed_.root}, threads_,
                                   certificate, monitor);
  }

  [[nodiscard]] std::size_t memory() const override { return packed_.memory(); }

 private:
  std::shared_ptr<const AttackSetting<Words>> setting_;
  Board board_;
  unsigned threads_;
  PackedProof packed_;
  Cells needed_;
};

template <int Words>
class SizedAttackProver final : public AttackProver {
 public:
  SizedAttackProver(const std::shared_ptr<const Geometry>& geometry, const Ruleset& rules,
                    const std::optional<BoardRange>& range, const Resources& resources, bool learns)
      : solver_(geometry, rules, range, resources, learns), threads_(resources.threads) {}

  GuidedResult search(const Board& board, Side winner, std::uint64_t nodes,
                      detail::LimitMonitor& monitor) override {
    return solver_.search(board, winner, nodes, monitor);
  }

  Certificate::Step certify(const Board& board, Side winner, Certificate& certificate,
                            detail::LimitMonitor& monitor) override {
    const ProofEdge root = solver_.complete_proof(board, winner, monitor);
    return write_zone_proof<Words>({*solver_.setting(), solver_.proofs(), board, winner, root},
                                   threads_, certificate, monitor);
  }

  std::unique_ptr<KeptWin> keep(const Board& board, detail::LimitMonitor& monitor) override {
    return std::make_unique<SizedKeptWin<Words>>(solver_, board, threads_, monitor);
  }

  std::unique_ptr<KeptWin> restore_win(detail::CheckpointReader& reader) override {
    return std::make_unique<SizedKeptWin<Words>>(solver_, threads_, reader);
  }

  [[nodiscard]] std::size_t memory() const override { return solver_.memory(); }

  void save(detail::CheckpointWriter& writer) const override { solver_.save(writer); }
  void restore(detail::CheckpointReader& reader) override { solver_.restore(reader); }

 private:
  AttackSolver<Words> solver_;
  unsigned threads_;
};

}  // namespace

// A store holds zones word by word, so the width for each size of board must not change.
std::unique_ptr<AttackProver> make_attack_prover(const std::shared_ptr<const Geometry>& geometry,
                                                 const Ruleset& rules,
                                                 const std::optional<BoardRange>& range,
                                                 const Resources& resources, bool learns) {
  if (geometry->cells() <= 64 * kMediumWords)
    return std::make_unique<SizedAttackProver<kMediumWords>>(geometry, rules, range, resources,
                                                             learns);
  if (geometry->cells() <= 64 * kWideWords)
    return std::make_unique<SizedAttackProver<kWideWords>>(geometry, rules, range, resources,
                                                           learns);
  return std::make_unique<SizedAttackProver<kLargeWords>>(geometry, rules, range, resources,
                                                          learns);
}

}  // namespace pencil::mnk
