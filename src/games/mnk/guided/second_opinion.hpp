// Asks the playing engine about the positions on which the guided search for attacks has spent much
// work. The networks sometimes rank the one quick win far down, or keep faith in an attack that has
// run out, and the engine looks far enough ahead to see both. Its opinion only orders the search.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>

#include "games/mnk/gomoku/gomoku_search.hpp"
#include "games/mnk/guided/cost_table.hpp"

namespace pencil::mnk {

struct Opinion {
  Cell move;
  float preference;  // These are values for Option::preference and SearchFrame::doubt.
  float doubt;
};

class SecondOpinion {
 public:
  // A position is asked about once it has taken this many nodes.
  static constexpr float kMinWork = 500;
  // The most that one of these takes, with the network that all of them share.
  static constexpr std::size_t kBytes = std::size_t{4} << 20U;

  // Opinions are kept in `table`.
  SecondOpinion(const Ruleset& rules, CostTable& table, detail::LimitMonitor& monitor)
      : rules_(rules), opinions_(table), monitor_(monitor) {}

  // The opinion on a position in which X is to move and has no win at once. `key` is its key in the
  // table, and `work` the nodes that it has taken.
  std::optional<Opinion> on(Board board, std::uint64_t key, float work);

 private:
  // At a limit, it sets `stop` and returns what it has found so far.
  RootMove search(const Board& board, float nodes, std::exception_ptr& stop);

  Ruleset rules_;
  CostTable& opinions_;
  detail::LimitMonitor& monitor_;
  NnueEvaluator net_{shipped_nnue()};
  ScoreTable scores_{kBytes / 2};
};

}  // namespace pencil::mnk
