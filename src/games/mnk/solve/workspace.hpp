// Holds the tables of the last search, so that the next one on the same board can use them. It
// keeps one set at a time, because each may take all the memory.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "games/mnk/solve/attack_prover.hpp"
#include "games/mnk/solve/backend.hpp"
#include "games/mnk/theorems/tiling.hpp"

namespace pencil::mnk {

class Workspace {
 public:
  Workspace(const Ruleset& rules, Resources resources, std::string_view algorithm)
      : rules_(rules), resources_(std::move(resources)), algorithm_(algorithm) {}

  [[nodiscard]] SearchPlan plan_for(const Shape& shape) const {
    return plan_search(shape, rules_, algorithm_);
  }

  // A reference is valid until one of these is called for another board.
  SolverBackend& backend_for(const Board& board);
  SolverBackend& backend_for(const Tiling& tiling);  // It plays the weak game.
  AttackProver& prover_for(const BoardRange& range);
  void drop_tables();

  // Copies the proof of a position that the range's prover has won. Later tables leave room for it
  // while it lives, and it must not outlive the workspace.
  std::shared_ptr<const KeptWin> keep_win(const BoardRange& range, const Board& board,
                                          detail::LimitMonitor& monitor);
  // Reads such a copy from a checkpoint. It drops the tables.
  std::shared_ptr<const KeptWin> restore_win(const BoardRange& range,
                                             detail::CheckpointReader& reader);

  // Runs `attempt` unless the one with this name has failed before. A resumed solve therefore goes
  // straight to the search whose tables it has.
  template <class Attempt>
  auto unless_failed(const std::string& name, Attempt attempt) -> decltype(attempt()) {
    if (failed_attempts_.contains(name)) return {};
    auto found = attempt();
    if (!found) failed_attempts_.insert(name);
    return found;
  }

  void save(detail::CheckpointWriter& writer) const;
  void restore(detail::CheckpointReader& reader);

 private:
  enum class Tables : std::uint8_t { none, board, tile, range };

  std::shared_ptr<const KeptWin> count_memory_of(std::unique_ptr<KeptWin> win);
  // Drops the tables unless they have this name, and says whether it did.
  bool switch_to(const std::string& name);

  Ruleset rules_;
  Resources resources_;
  std::string algorithm_;
  std::string name_;
  std::unique_ptr<SolverBackend> backend_;
  std::unique_ptr<AttackProver> prover_;
  std::optional<Board> board_;    // The one that `backend_` was made for, unless that is a tile.
  std::optional<Tiling> tiling_;  // That of the last backend for a tile.
  BoardRange range_{};            // That of `prover_`.
  std::size_t kept_bytes_ = 0;
  std::set<std::string> failed_attempts_;
};

}  // namespace pencil::mnk
