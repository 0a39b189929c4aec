// Books that also hold certified strategies. The players that use books ask these first.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "pencil/any_game.hpp"
#include "pencil/store.hpp"

namespace pencil {

class StrategyBook : public ResultStore {
 public:
  // The books that are not certificates.
  [[nodiscard]] virtual std::shared_ptr<ResultStore> others() const = 0;
  // Whether some certificate has this game and its rules.
  [[nodiscard]] virtual bool is_for(const AnyGame& game) const = 0;
  // Returns nothing if no strategy leads to the position. Any number of threads may call it.
  [[nodiscard]] virtual std::optional<Decision> certified_move(
      const AnyGame& game, const AnyPosition& position,
      std::span<const AnyPosition> history) const = 0;
};

}  // namespace pencil
