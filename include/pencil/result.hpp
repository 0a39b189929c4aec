// What solvers answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/limits.hpp"

namespace pencil {

using Nimber = std::uint32_t;

// For the player to move. With three or more players, a win is forced against all the others.
enum class Outcome : std::uint8_t { win, loss, draw, unknown, chance };

// What an outcome rests on.
enum class Basis : std::uint8_t { search, table, store, theorem, cited };

// The same outcome, for the other of two players.
constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::win) return Outcome::loss;
  return outcome == Outcome::loss ? Outcome::win : outcome;
}

// The spellings in JSON.
std::string_view name_of(Outcome outcome);
std::string_view name_of(Basis basis);
std::string_view name_of(Stop stop);

struct Verdict {
  Outcome outcome = Outcome::unknown;
  std::optional<double> win_probability{};  // With Outcome::chance.
  Basis basis = Basis::search;
  std::string reason{};  // With Basis::theorem and Basis::cited.
};

// From a game's own solver.
template <class Move>
struct Answer {
  Verdict verdict;
  std::optional<Move> best_move{};  // Proved to keep the outcome. None in a lost position.
};

// From a type-erased solver. A limit may leave the outcome unknown, or only the nimber.
struct Result : Verdict {
  std::vector<Outcome> possible_outcomes;  // With Outcome::unknown.
  std::optional<std::string> best_move;
  std::optional<Nimber> nimber;
  std::optional<Stop> stop;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

struct ListedMove {
  std::string move;
  std::string position;  // That the move leads to.
};

struct AnalysedMove : ListedMove {
  Verdict verdict;               // For the player who makes the move.
  std::optional<Nimber> nimber;  // Of the position that it leads to.
};

struct Analysis : Result {
  std::vector<AnalysedMove> moves;
};

}  // namespace pencil
