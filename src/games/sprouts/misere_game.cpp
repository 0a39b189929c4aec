// Implements the trees that a misère game shares, and writes them into certificates.
#include "games/sprouts/misere_game.hpp"

#include <fmt/format.h>

#include "search/misere/tree_steps.hpp"

namespace pencil::sprouts {

namespace {

constexpr std::size_t kCombinerMemory = std::size_t{8} << 20U;

}  // namespace

SharedTrees::SharedTrees() : combiner_(store_, kCombinerMemory) {}

void SharedTrees::combine(const Sums& lands, Sums& sums) {
  const std::scoped_lock lock(mutex_);
  combiner_.combine(lands, sums);
}

std::unique_ptr<Expander> SharedTrees::make_expander(std::size_t memory) {
  return std::make_unique<MisereExpander>(store_, memory);
}

std::function<std::string(Key)> SharedTrees::printer(Certificate& certificate) {
  certificate.add(fmt::format("trees {}", kMaxTreeLives));
  return [this, steps = search::TreeSteps(certificate)](Key key) mutable {
    return print_misere_key(
        key, [&](const detail::WideHash& hash) { return steps.name_of(store_.find(hash)); });
  };
}

}  // namespace pencil::sprouts
