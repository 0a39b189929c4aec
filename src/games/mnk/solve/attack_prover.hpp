// The guided search for attacks together with the writer of its proofs, behind an interface that
// hides the width of their bitboards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/store/checkpoint_file.hpp"
#include "games/mnk/board/board_range.hpp"
#include "games/mnk/guided/guided_result.hpp"
#include "pencil/certificate.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::mnk {

// A proof that X wins, which outlives the prover that found it.
class KeptWin {
 public:
  KeptWin() = default;
  KeptWin(const KeptWin&) = delete;
  KeptWin& operator=(const KeptWin&) = delete;
  virtual ~KeptWin() = default;

  // The empty cells on which the proof allows O no extra stone.
  [[nodiscard]] virtual Cells needed_cells() const = 0;
  // Returns its last step.
  virtual Certificate::Step write(Certificate& certificate,
                                  detail::LimitMonitor& monitor) const = 0;
  [[nodiscard]] virtual std::size_t memory() const = 0;
  virtual void save(detail::CheckpointWriter& writer) const = 0;
};

class AttackProver {
 public:
  AttackProver() = default;
  AttackProver(const AttackProver&) = delete;
  AttackProver& operator=(const AttackProver&) = delete;
  virtual ~AttackProver() = default;

  // Searches about `nodes` more nodes for a proof that `winner` forces a line.
  virtual GuidedResult search(const Board& board, Side winner, std::uint64_t nodes,
                              detail::LimitMonitor& monitor) = 0;
  // Writes the proof of a win that such a search has found, and returns its last step. It searches
  // again for what its tables lack.
  virtual Certificate::Step certify(const Board& board, Side winner, Certificate& certificate,
                                    detail::LimitMonitor& monitor) = 0;
  // Copies such a proof for X, to be written later.
  virtual std::unique_ptr<KeptWin> keep(const Board& board, detail::LimitMonitor& monitor) = 0;
  // Reads a proof that was kept by a prover for the same range.
  virtual std::unique_ptr<KeptWin> restore_win(detail::CheckpointReader& reader) = 0;
  [[nodiscard]] virtual std::size_t memory() const = 0;

  virtual void save(detail::CheckpointWriter& writer) const = 0;
  virtual void restore(detail::CheckpointReader& reader) = 0;
};

// It uses all of `resources.memory`. With a range, the geometry must be that of its outer board.
std::unique_ptr<AttackProver> make_attack_prover(const std::shared_ptr<const Geometry>& geometry,
                                                 const Ruleset& rules,
                                                 const std::optional<BoardRange>& range,
                                                 const Resources& resources, bool learns = false);

}  // namespace pencil::mnk
