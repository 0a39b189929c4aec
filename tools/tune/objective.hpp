// The interface between the tuner and one set of weights: what the weights are, how good they are
// on a random position, and how they are written in the source.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/random.hpp"
#include "spsa.hpp"

namespace pencil::tools {

// The source of one random position. A hash assigns every position either to training or to the
// held-out set, so no position is in both.
struct Trial {
  Random random;
  bool is_held_out;

  // Whether the position that has this text belongs to the trial's set.
  [[nodiscard]] bool admits(std::string_view position) const;
};

// All functions give the same result for the same arguments, and several threads may call them.
class Objective {
 public:
  Objective() = default;
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  [[nodiscard]] virtual std::vector<Parameter> parameters() const = 0;
  [[nodiscard]] virtual Point shipped() const = 0;
  // Weights that hold as little knowledge of the game as possible.
  [[nodiscard]] virtual Point neutral() const = 0;
  // C++ that replaces the shipped weights in the source.
  [[nodiscard]] virtual std::string print(const Point& point) const = 0;

  // Says what a loss is, for the report.
  [[nodiscard]] virtual std::string_view loss_name() const = 0;
  // The loss of each point on the trial's position. Lower is better.
  [[nodiscard]] virtual std::vector<double> losses(std::span<const Point> points,
                                                   Trial trial) const = 0;
  // How much worse `plus` is than `minus` on the trial's position.
  [[nodiscard]] virtual double difference(const Point& plus, const Point& minus,
                                          Trial trial) const = 0;
};

// The objective of a solver's weights. The loss is the logarithm of the work to solve a position,
// so that the few hardest positions do not outweigh the rest.
class SolverObjective : public Objective {
 public:
  // It uses only positions that the shipped weights solve with between `limit` / 50 and `limit`
  // work. Other weights are stopped at four times `limit`. Throws InputError for a tiny limit.
  explicit SolverObjective(std::uint64_t limit);

  // These throw InputError if they find no position for the limit.
  [[nodiscard]] std::vector<double> losses(std::span<const Point> points, Trial trial) const final;
  [[nodiscard]] double difference(const Point& plus, const Point& minus, Trial trial) const final;

 protected:
  // Solves one position from empty tables, and returns the work. If that passes `limit`, it may
  // stop early.
  using Solve = std::function<std::uint64_t(const Point& point, std::uint64_t limit)>;

  // Returns an empty function if the position is unsuitable, or if the trial does not admit it.
  [[nodiscard]] virtual Solve random_position(Trial& trial) const = 0;

 private:
  std::uint64_t limit_;
};

// A player may take this long for a move, so that no game depends on the clock.
constexpr double kUnlimitedSeconds = 1e6;

// The objective of a player's weights. A trial is two games from one opening, with each player
// moving first in one. Training plays the two perturbed players against each other.
class PlayerObjective : public Objective {
 public:
  [[nodiscard]] std::string_view loss_name() const final {
    return "share of points lost to the shipped weights";
  }
  [[nodiscard]] std::vector<double> losses(std::span<const Point> points, Trial trial) const final;
  [[nodiscard]] double difference(const Point& plus, const Point& minus, Trial trial) const final;

 protected:
  // Plays one game from the trial's opening, and returns the score of `first`, from 0 to 1.
  [[nodiscard]] virtual double play(const Point& first, const Point& second, Trial trial) const = 0;
};

// The objectives of the shipped sets. `limit` is the size of one search.
std::unique_ptr<Objective> make_sprouts_objective(std::uint64_t limit);
std::unique_ptr<Objective> make_guided_sprouts_objective(std::uint64_t limit);
enum class DfpnSet : std::uint8_t { small_threats, large_threats, weak, full };
std::unique_ptr<Objective> make_dfpn_objective(DfpnSet set, std::uint64_t limit);
enum class TacticsSet : std::uint8_t { cram, misere_cram, tactics, misere_tactics };
std::unique_ptr<Objective> make_tactics_objective(TacticsSet set, std::uint64_t limit);
std::unique_ptr<Objective> make_pvs_objective(std::uint64_t limit);
std::unique_ptr<Objective> make_saaguan_objective(std::uint64_t limit);

}  // namespace pencil::tools
