#include "pencil/any_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/machine.hpp"
#include "core/text.hpp"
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
  return make_solver(fit_to_machine(resources), chosen);
}

}  // namespace pencil
