// One game in which a player follows a strategy. The exports see every game through this.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pencil::check {

// A picture of a position, as SVG elements whose top left corner is at the origin.
struct Drawing {
  double width;
  double height;
  std::string elements;
};

struct StrategyMove {
  std::string name;
  bool is_searched = false;  // The certificate names no move here, so the solver found this one.
};

class StrategyWalk {
 public:
  StrategyWalk() = default;
  StrategyWalk(const StrategyWalk&) = default;
  StrategyWalk& operator=(const StrategyWalk&) = delete;
  virtual ~StrategyWalk() = default;

  [[nodiscard]] virtual std::unique_ptr<StrategyWalk> copy() const = 0;
  [[nodiscard]] virtual bool is_over() const = 0;
  // It is false once the game is over.
  [[nodiscard]] virtual bool is_players_turn() const = 0;

  // The moves of an opponent, or the results of a chance event.
  [[nodiscard]] virtual std::vector<std::string> replies() const = 0;
  virtual void reply(const std::string& name) = 0;
  // Plays the strategy's move.
  virtual StrategyMove answer() = 0;

  // Whether replies with the same answer may share one picture, which marks them all.
  [[nodiscard]] virtual bool marks_replies() const = 0;
  [[nodiscard]] virtual Drawing draw(const std::vector<std::string>& replies,
                                     const std::string& answer) const = 0;
};

}  // namespace pencil::check
