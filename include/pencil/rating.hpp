// Confidence intervals and Elo differences for the score of a match.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace pencil::play {

// A share of the points, and its 95% confidence interval.
struct Score {
  double share;
  double low;
  double high;
};

// Uses Wilson's score interval, which remains valid at 0% and 100%. Draws reduce the variance below
// what it assumes, so with draws the interval is too wide.
Score score_of(double points, std::uint64_t games);

// Returns the Elo difference between two players that a share of the points implies. It is
// unbounded at 0 and 1, where there is no result.
std::optional<double> elo_of(double share);

// A sequential probability ratio test of whether the first player's lead is `elo0` or `elo1`. Each
// kind of error has a chance of 5%.
struct Sprt {
  double elo0;
  double elo1;

  // The test accepts `elo1` once the ratio reaches this, and `elo0` once it falls to minus this.
  static constexpr double kBound = 2.944439;
  static constexpr bool is_decided(double llr) { return llr >= kBound || llr <= -kBound; }

  // Returns the log-likelihood ratio. `pairs[n]` counts the pairs of games, one from each seat, in
  // which the first player scored n half-points.
  [[nodiscard]] double llr(const std::array<std::uint64_t, 5>& pairs) const;
};

}  // namespace pencil::play
