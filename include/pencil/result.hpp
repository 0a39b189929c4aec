// The types of solvers' results: outcomes, best moves, analyses and counts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pencil/limits.hpp"
#include "pencil/progress.hpp"

namespace pencil {

using Nimber = std::uint32_t;

// The rules in force, by name, as results report them.
using Rules = std::vector<std::pair<std::string, std::variant<std::string, std::int64_t, bool>>>;

// Returns the rules as `NAME=VALUE` pairs, separated by spaces.
std::string rules_text(const Rules& rules);

// An outcome is for the player to move. With three or more players, a win is one that can be forced
// against all the others together.
enum class Outcome : std::uint8_t { win, loss, draw, unknown, chance };

// How an outcome was obtained.
enum class Basis : std::uint8_t { search, table, store, theorem, cited };

// Returns the same outcome from the other player's side, in a game for two.
constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::win) return Outcome::loss;
  return outcome == Outcome::loss ? Outcome::win : outcome;
}

// These return the names that JSON output uses.
std::string_view name_of(Outcome outcome);
std::string_view name_of(Basis basis);
std::string_view name_of(Stop stop);

struct Verdict {
  Outcome outcome = Outcome::unknown;
  std::optional<double> win_probability{};  // This is set with Outcome::chance.
  Basis basis = Basis::search;
  // The theorem or the cited source. A search also sets it if it used a theorem.
  std::string reason{};
  // The verdict may depend on unverified values that were imported into a store.
  bool unchecked = false;
};

// The result of a game's own solver, with the move in the game's own type.
template <class Move>
struct Answer {
  Verdict verdict;
  // A move that is proved to keep the outcome. A lost position has none.
  std::optional<Move> best_move{};
};

// What a certificate says that it proves.
struct Claim {
  std::string game;
  Rules rules;
  std::string position;
  Outcome outcome = Outcome::unknown;
  std::optional<Nimber> nimber{};
  std::optional<double> win_probability{};
  std::optional<std::string> best_move{};  // A move that keeps the outcome.
};

// The work that a query took, and the limit that stopped it, if any.
struct Cost {
  std::optional<Stop> stop;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

// One branch of a strategy: a move of the opponent, and the answer to it.
struct Reply {
  std::string move;
  std::string position;              // The position after the move.
  std::optional<std::string> reply;  // None if the move ends the game, or a limit came first.
  Verdict verdict;                   // For the player who replies.
  std::optional<std::string> numbered_move{};  // See Result::best_numbered_move.
  std::optional<std::string> numbered_reply{};
};

// The result of a type-erased solver. A limit may leave the outcome unknown, or only the extras
// that the query asked for, such as the nimber.
struct Result : Verdict, Cost {
  std::vector<Outcome> possible_outcomes;  // With Outcome::unknown: the outcomes not yet ruled out.
  std::optional<std::string> best_move;
  std::optional<std::string> suggested_move;  // A guess, with Outcome::unknown.
  std::optional<Nimber> nimber;
  // If an explanation was asked for: each move, up to symmetry, that follows `best_move`, or in a
  // lost position, each move of the player to move.
  std::vector<Reply> strategy;
  // The rest is filled in by `annotate` (pencil/catalog.hpp), from the position as it was written.
  std::optional<std::string> best_numbered_move{};  // In a Sprouts game with numbered spots.
  bool drawable = true;
  std::vector<std::string> warnings{};
  // The command line fills in these three: the moves of a win from here, whether they reach the end
  // of the game, and if the quickest win was asked for, whether this is proved to be it.
  std::vector<std::string> line{};
  bool is_line_whole = false;
  std::optional<bool> is_shortest{};
  Resumption resumed{};  // With a store: what the search went on from.
};

struct ListedMove {
  std::string move;
  std::string position;  // The position that the move leads to.
};

struct AnalysedMove : ListedMove {
  Verdict verdict;                             // For the player who makes the move.
  std::optional<Nimber> nimber;                // The nimber of the position after the move.
  std::optional<std::string> numbered_move{};  // See Result::best_numbered_move.
  std::optional<double> score{};    // An engine's guess at an unknown outcome, from 0 to 1.
  std::vector<std::string> line{};  // The move, and those that are expected to follow.
};

struct Analysis : Result {
  std::vector<AnalysedMove> moves;
};

// Counts by their JSON names. Each is in decimal digits, because it can exceed any machine word.
using Figures = std::vector<std::pair<std::string, std::string>>;

struct Count : Cost {
  Figures figures;  // Empty if a limit was reached.
};

// A count from a game's own solver: `losing` out of 2^bits positions are lost. Both numbers are to
// be multiplied by 2^doublings.
struct PositionCount {
  std::uint64_t losing;
  unsigned bits;
  unsigned doublings;
};

}  // namespace pencil
