// A cursor in the game tree of any game, which can make moves and take them back. The general
// players, counting and training walk a game through it, so they are compiled once for all games.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "pencil/detail/find_hooks.hpp"
#include "pencil/game.hpp"

namespace pencil::detail {

// Each player's score in a game, from 0 to 1. The scores add up to 1.
using Rewards = std::array<float, kMaxSeats>;

// Gives `share` to `seat`, and divides the rest evenly among the others.
inline Rewards rewards_for(int seat, float share, int seats) {
  Rewards rewards{};
  rewards.fill((1 - share) / static_cast<float>(seats - 1));
  rewards[seat] = share;
  return rewards;
}

class Explorer {
 public:
  struct Successors {
    Phase phase;
    std::size_t steps;  // The number of moves, or of the results of a chance event.
  };

  Explorer() = default;
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  virtual ~Explorer() = default;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual int mover() const = 0;
  // Equal keys have the same game tree.
  [[nodiscard]] virtual std::string key() const = 0;
  // Lists the steps from the current position. Call it before anything that takes their index.
  virtual Successors look() = 0;
  // From now on, `look` may give only this many moves. Only heuristic players use it.
  virtual void limit_moves(std::size_t /*count*/) {}
  [[nodiscard]] virtual double probability(std::size_t step) const = 0;
  [[nodiscard]] virtual std::string name(std::size_t move) const = 0;
  virtual void go(std::size_t step) = 0;
  virtual void back() = 0;

  // This does not list the moves, if the game can tell without them.
  [[nodiscard]] virtual bool has_ended() const = 0;
  // The exact scores if the game is over. Otherwise the game's estimate, or equal scores.
  [[nodiscard]] virtual Rewards rewards() const = 0;
  [[nodiscard]] virtual bool can_guess() const = 0;
  // The scores after one random game from here. The cursor stays where it is.
  virtual Rewards playout(Random& random) = 0;

  // Whether a network should rate the positions that moves lead to, instead of the moves.
  [[nodiscard]] virtual bool learns_afterstates() const = 0;
  // Both append. They throw InputError if the game has no features.
  virtual void features(Features& features) const = 0;
  virtual void features(std::size_t move, Features& features) const = 0;

  // Samples the result of the current chance event.
  std::size_t draw(Random& random) {
    const std::size_t steps = look().steps;
    double left = random.unit();
    std::size_t step = 0;
    while (step + 1 < steps && (left -= probability(step)) >= 0) ++step;
    return step;
  }
};

template <Game G>
bool is_over(const G& game, const typename G::Position& position) {
  if constexpr (game_has<G>(Hook::is_over)) {
    return game.is_over(position);
  } else {
    std::vector<typename G::Move> moves;
    game.moves(position, moves);
    std::vector<Chance<typename G::Position>> chances;
    if constexpr (Stochastic<G>) game.chances(position, chances);
    return moves.empty() && chances.empty();
  }
}

template <Game G>
constexpr int seats_of([[maybe_unused]] const G& game) {
  if constexpr (Multiplayer<G>) {
    return game.seats();
  } else {
    return 2;
  }
}

template <Game G>
class GameExplorer final : public Explorer {
 public:
  GameExplorer(const G& game, const typename G::Position& start) : game_(game) {
    path_.push_back({start, seat_in(start, 0)});
  }

  [[nodiscard]] int seats() const override { return seats_of(game_); }
  [[nodiscard]] int mover() const override { return here().mover; }

  [[nodiscard]] std::string key() const override {
    if constexpr (game_has<G>(Hook::tree_key)) {
      return game_.tree_key(here().position);
    } else {
      return game_.print(here().position);
    }
  }

  Successors look() override {
    Frame& frame = path_[depth_];
    if (!frame.is_listed) {
      frame.moves.clear();
      frame.chances.clear();
      list_moves(frame);
      if constexpr (Stochastic<G>) game_.chances(frame.position, frame.chances);
      frame.is_listed = true;
    }
    if (!frame.moves.empty()) return {Phase::move, frame.moves.size()};
    return {frame.chances.empty() ? Phase::over : Phase::chance, frame.chances.size()};
  }
  void limit_moves(std::size_t count) override { max_moves_ = count; }
  [[nodiscard]] double probability(std::size_t step) const override {
    return here().chances[step].probability;
  }
  [[nodiscard]] std::string name(std::size_t move) const override {
    return game_.print_move(here().position, here().moves[move]);
  }

  void go(std::size_t step) override {
    if (here().moves.empty()) return enter(here().chances[step].position, mover());
    enter(game_.apply(here().position, here().moves[step]), 1 - mover());
  }
  void back() override { --depth_; }

  [[nodiscard]] bool has_ended() const override {
    return here().is_listed ? here().moves.empty() && here().chances.empty()
                            : is_over(game_, here().position);
  }
  [[nodiscard]] Rewards rewards() const override {
    const Position& position = here().position;
    const float even = 1.0F / static_cast<float>(seats());
    if (!has_ended()) {
      if constexpr (kCanGuess) return rewards_for(mover(), game_.estimate(position), seats());
      return rewards_for(0, even, seats());
    }
    if constexpr (Multiplayer<G>) {
      const std::optional<int> winner = game_.winner(position);
      return rewards_for(winner.value_or(0), winner ? 1 : even, seats());
    } else {
      const Outcome outcome = game_.final_outcome(position);
      return rewards_for(
          mover(), outcome == Outcome::draw ? even : static_cast<float>(outcome == Outcome::win),
          2);
    }
  }
  [[nodiscard]] bool can_guess() const override { return kCanGuess; }

  Rewards playout(Random& random) override {
    const std::size_t start = depth_;
    while (depth_ - start < playout_moves() && step_at_random(random)) {
    }
    const Rewards found = rewards();
    depth_ = start;
    return found;
  }

  [[nodiscard]] bool learns_afterstates() const override {
    // The network has no value for a position in which chance is to move.
    if constexpr (game_has<G>(Hook::many_moves) && !Stochastic<G>) return G::kManyMoves;
    return false;
  }
  void features([[maybe_unused]] Features& features) const override {
    if constexpr (Learnable<G>) return game_.features(here().position, features);
    throw InputError("this game has no features to learn from");
  }
  void features([[maybe_unused]] std::size_t move,
                [[maybe_unused]] Features& features) const override {
    if constexpr (Learnable<G>)
      return game_.features(here().position, here().moves[move], features);
    throw InputError("this game has no features to learn from");
  }

 private:
  using Position = typename G::Position;

  static constexpr bool kCanGuess = game_has<G>(Hook::estimate);

  struct Frame {
    Position position;
    int mover;
    bool is_listed = false;
    std::vector<typename G::Move> moves{};
    std::vector<Chance<Position>> chances{};
  };

  [[nodiscard]] const Frame& here() const { return path_[depth_]; }

  void list_moves(Frame& frame) const {
    if constexpr (game_has<G>(Hook::some_moves)) {
      if (max_moves_) return game_.some_moves(frame.position, frame.moves, *max_moves_);
    }
    game_.moves(frame.position, frame.moves);
  }

  static constexpr std::size_t playout_moves() {
    if constexpr (game_has<G>(Hook::playout_moves)) return G::kPlayoutMoves;
    return 10'000;
  }

  [[nodiscard]] int seat_in([[maybe_unused]] const Position& position, int alternating_seat) const {
    if constexpr (Multiplayer<G>) return game_.mover(position);
    return alternating_seat;
  }

  // Frames are reused, so that their lists keep their capacity.
  void enter(Position position, int alternating_seat) {
    const int seat = seat_in(position, alternating_seat);
    if (++depth_ == path_.size()) return path_.push_back({std::move(position), seat});
    path_[depth_].position = std::move(position);
    path_[depth_].mover = seat;
    path_[depth_].is_listed = false;
  }

  bool step_at_random(Random& random) {
    if constexpr (game_has<G>(Hook::random_move)) {
      if (is_over(game_, here().position)) return false;
      enter(game_.apply(here().position, game_.random_move(here().position, random)), 1 - mover());
    } else {
      const Successors successors = look();
      if (successors.phase == Phase::over) return false;
      go(successors.phase == Phase::chance ? draw(random) : random.below(successors.steps));
    }
    return true;
  }

  G game_;
  std::deque<Frame> path_;
  std::size_t depth_ = 0;
  std::optional<std::size_t> max_moves_;
};

}  // namespace pencil::detail
