// The steps of an m,n,k certificate, kept so that its strategy can be played. No verdict of the
// checker's depends on this folder.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/common/certificate_source.hpp"
#include "check/mnk/stand_in.hpp"
#include "check/mnk/statement.hpp"
#include "check/strategy/step_store.hpp"

namespace pencil::check::mnk {

class CertifiedStrategy {
 public:
  // A player's strategy from the claim's position.
  struct Start {
    Goal goal;
    Step step;
  };

  // The certificate must be a valid one of an m,n,k-game. Throws InputError if it holds no strategy
  // that can be played, and LimitError if its steps do not fit in the memory.
  CertifiedStrategy(const CertificateSource& source, std::size_t memory,
                    const Cancellation* cancellation);

  [[nodiscard]] const Claim& claim() const { return claim_; }
  [[nodiscard]] const Position& root() const { return *root_; }
  // There are two if the certificate gives each player a strategy that draws.
  [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }

  // The board that the statements are about, which may stand in for the claim's.
  [[nodiscard]] const LineSets<kMaxCells>& lines() const { return *lines_; }
  // For each cell of that board, the cell of the claim's board, or -1.
  [[nodiscard]] const std::vector<int>& real_cells() const { return real_cells_; }
  [[nodiscard]] std::string step(Step step) const { return steps_.at(step); }

 private:
  void read(const CertificateSource& source, Budget& budget, const Cancellation* cancellation);
  void read_stand_in(StandIn::Kind kind, WordReader step, Budget& budget);

  Claim claim_;
  std::unique_ptr<const Position> root_;
  std::optional<StandIn> stand_in_;
  std::optional<LineSets<kMaxCells>> lines_;
  std::vector<int> real_cells_;
  StepStore steps_;
  std::vector<Start> starts_;
};

// Reads the three words that start a statement.
Goal read_goal(WordReader& step);

}  // namespace pencil::check::mnk
