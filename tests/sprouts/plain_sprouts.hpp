// Sprouts by its rules alone. Every spot stays, dead or alive, with every corner that it has; no
// region is dropped, nothing is split and nothing is put in order.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace pencil::test {

struct PlainSprouts {
  using Boundary = std::vector<int>;  // The spot at each corner.
  using Region = std::vector<Boundary>;

  std::vector<int> lives;  // By spot.
  std::vector<Region> regions;

  explicit PlainSprouts(int spots);

  [[nodiscard]] std::vector<PlainSprouts> children() const;
  [[nodiscard]] int total_lives() const;

  // One random move, found without listing them all. Returns false if there is none.
  bool play_randomly(std::mt19937& random);

  // The same drawing with spots renamed, boundaries rotated, regions mirrored, and all reordered.
  [[nodiscard]] PlainSprouts disguised(std::mt19937& random) const;

  // In SPOTS's notation, which has no sign for a dead spot, and otherwise not reduced.
  [[nodiscard]] std::string text() const;
};

}  // namespace pencil::test
