// Chooses a game's solver, and gives the defaults for what most games do not override.
#include "pencil/any_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/os/machine.hpp"
#include "core/store/stored_solver.hpp"
#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil {

std::unique_ptr<AnySolver> AnyGame::solver(const Resources& resources,
                                           std::string_view algorithm) const {
  const std::vector<std::string> names = algorithms();
  const std::string chosen = algorithm.empty() ? names.front() : lower_case(algorithm);
  if (std::ranges::find(names, chosen) == names.end()) {
    throw InputError(fmt::format("{} has no algorithm {}; choose from {}", name(), quote(algorithm),
                                 fmt::join(names, ", ")));
  }
  if (!resources.store) return make_solver(fit_to_machine(resources), chosen);
  return with_store(copy(), fit_to_machine(resources), std::string(chosen),
                    [chosen](const AnyGame& game, const Resources& own) {
                      return game.make_solver(own, chosen);
                    });
}

std::vector<ListedMove> AnyGame::moves_within(const AnyPosition& position, std::size_t /*memory*/,
                                              const Limits& /*limits*/) const {
  return moves(position);
}

std::unique_ptr<AnyGame> AnyGame::in_notation(Notation /*notation*/) const { return copy(); }

GameText AnyGame::upgrade(const GameText& old) const { return old; }

std::vector<std::string> AnyGame::parts(const AnyPosition& position) const {
  return {print(position)};
}

}  // namespace pencil
