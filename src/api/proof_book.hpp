// One certificate, checked and kept, so that its strategy can be played and exported.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "check/checked_certificate.hpp"
#include "check/strategy/strategy_export.hpp"
#include "pencil/catalog.hpp"

namespace pencil::check::mnk {
class CertifiedStrategy;
}

namespace pencil::api {

// Lets a check make the games that were registered, with these flags.
CheckQuery with_outside_games(CheckQuery query, const RuleChoices& rules);

// Returns the flags that give one of Pencil's own games these rules.
RuleChoices flags_for(const Rules& rules);

class ProofBook {
 public:
  // The remark on each of the certificate's moves ends with these words.
  static constexpr std::string_view kRemarkEnd = ", by the certificate";

  // Checks the certificate. If it is valid, this keeps its steps, and throws LimitError if they do
  // not fit in `memory`, or InputError if they hold no strategy. `rules` are for an outside game.
  ProofBook(const check::CertificateSource& source, const CheckQuery& query, RuleChoices rules,
            std::size_t memory);

  // The other methods need a valid certificate.
  [[nodiscard]] const CheckResult& result() const { return result_; }

  [[nodiscard]] bool is_for(const AnyGame& game) const {
    return game.name() == result_.claim.game && game.rules() == result_.claim.rules;
  }
  // Returns nothing if the certificate has no move here. Any number of threads may call it.
  [[nodiscard]] std::optional<Decision> move(const AnyGame& game, const AnyPosition& position,
                                             std::span<const AnyPosition> history) const;
  // The resources and limits are for a search wherever the certificate has no move.
  [[nodiscard]] std::string strategy(check::StrategyFormat format, int depth,
                                     const Resources& resources, const Limits& limits) const;

 private:
  CheckResult result_;
  RuleChoices rules_;
  // An m,n,k certificate has a strategy, and any other has its statements.
  std::shared_ptr<const check::mnk::CertifiedStrategy> strategy_;
  std::shared_ptr<const check::CheckedCertificate> statements_;
};

}  // namespace pencil::api
