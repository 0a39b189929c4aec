// Sprouts in misère play, where the player who cannot move wins. It has the positions and moves of
// normal play, and gives the solver the move generator of misere/.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "games/sprouts/game.hpp"
#include "games/sprouts/misere/misere_expander.hpp"
#include "games/sprouts/numbered_game.hpp"

namespace pencil::sprouts {

// The reduced canonical trees that all copies of one game share.
class SharedTrees {
 public:
  SharedTrees();

  void combine(const Sums& lands, Sums& sums);
  std::unique_ptr<Expander> make_expander(std::size_t memory);
  // Returns a printer of parts for a certificate. It adds a step for each tree before its first
  // use.
  std::function<std::string(Key)> printer(Certificate& certificate);

 private:
  ReducedTreeStore store_;
  std::mutex mutex_;
  MisereExpander combiner_;
};

// Turns `Normal`, a Sprouts game in normal play, into the same game in misère play.
template <class Normal>
class WithMiserePlay : public Normal {
 public:
  using Position = typename Normal::Position;
  static constexpr Hooks kHooks =
      Normal::kHooks | Hooks{Hook::has_nimbers, Hook::print_part, Hook::part_printer};

  [[nodiscard]] Position parse(std::string_view text) const {
    return Normal::parse(text, Play::misere);
  }
  static Outcome final_outcome(const Position& /*position*/) { return Outcome::win; }
  // The estimate follows the parity of the remaining moves, which here favours the other player.
  static float estimate(const Position& position) { return 1 - Normal::estimate(position); }
  static bool has_nimbers() { return false; }

  void split(const Position& position, Sums& sums) const {
    Sums lands;
    Normal::split(position, lands);
    trees_->combine(lands, sums);
  }
  [[nodiscard]] std::unique_ptr<Expander> make_expander(std::size_t memory) const {
    return trees_->make_expander(memory);
  }
  // A tree has no text outside a certificate, so a part that has one prints as an empty string.
  static std::string print_part(Key key) {
    return print_misere_key(key, [](const detail::WideHash&) { return std::string(); });
  }
  [[nodiscard]] std::function<std::string(Key)> part_printer(Certificate& certificate) const {
    return trees_->printer(certificate);
  }

 private:
  std::shared_ptr<SharedTrees> trees_ = std::make_shared<SharedTrees>();
};

using MisereSprouts = WithMiserePlay<Sprouts>;

static_assert(Decomposable<MisereSprouts> && Decomposable<WithMiserePlay<NumberedSprouts>>);

}  // namespace pencil::sprouts
