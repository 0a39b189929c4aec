// Counts the paths through a game exactly. The counter walks the game through an interface, so its
// big integers and its table stay out of every game's templates.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "pencil/detail/watch.hpp"
#include "pencil/game.hpp"

namespace pencil::detail {

// A place in a game, and the way back to where it started.
class Walker {
 public:
  Walker() = default;
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  virtual ~Walker() = default;

  // Equal keys have the same game tree.
  [[nodiscard]] virtual std::string key() const = 0;
  // Returns how many moves there are.
  virtual std::size_t list_moves() = 0;
  [[nodiscard]] virtual Outcome final_outcome() const = 0;
  virtual void play(std::size_t move) = 0;
  virtual void take_back() = 0;
};

// Both throw Stopped at a limit.
Figures count_games(Walker& walker, std::size_t memory, Watch& watch);
Figures count_sequences(Walker& walker, unsigned depth, std::size_t memory, Watch& watch);

Figures position_figures(const PositionCount& count);

template <Game G>
class GameWalker final : public Walker {
 public:
  GameWalker(const G& game, const typename G::Position& start) : game_(game), path_{{start, {}}} {}

  [[nodiscard]] std::string key() const override {
    const auto& position = path_.back().position;
    if constexpr (requires { game_.tree_key(position); }) {
      return game_.tree_key(position);
    } else {
      return game_.print(position);
    }
  }
  std::size_t list_moves() override {
    game_.moves(path_.back().position, path_.back().moves);
    return path_.back().moves.size();
  }
  [[nodiscard]] Outcome final_outcome() const override {
    return game_.final_outcome(path_.back().position);
  }
  void play(std::size_t move) override {
    path_.push_back({game_.apply(path_.back().position, path_.back().moves[move]), {}});
  }
  void take_back() override { path_.pop_back(); }

 private:
  struct Place {
    typename G::Position position;
    std::vector<typename G::Move> moves;
  };

  const G& game_;
  std::vector<Place> path_;
};

}  // namespace pencil::detail
