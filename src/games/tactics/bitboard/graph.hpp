// A Tactics position as a graph of moves on a grid. Adjacent squares are joined by an edge, and a
// square with a loop can be filled alone.
//
// In Cram, a square whose only move is with one neighbour just lets that neighbour be filled at any
// time. So it is dropped, and the neighbour gets a loop. Many shapes then have one graph.
#pragma once

#include <cstdint>
#include <string>

#include "games/tactics/rules/board.hpp"

namespace pencil::tactics {

struct Graph {
  Squares squares = 0;
  Squares loops = 0;
};

// The hash of a graph, which is the same for its translations and reflections.
struct GraphKey {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const GraphKey&) const = default;
  // The key of a misère position is the sum of those of its terms.
  GraphKey operator+(const GraphKey& other) const { return {low + other.low, high + other.high}; }
  GraphKey operator-(const GraphKey& other) const { return {low - other.low, high - other.high}; }
};

// The rules, and the number of squares in a row. A board is turned so that its rows are short.
struct GraphRules {
  Ruleset rules;
  int columns;

  // Whether adjacent squares always share a move, which the graphs assume.
  static bool supports(const Ruleset& rules) { return rules.shortest <= 2 && rules.longest >= 2; }
  [[nodiscard]] bool is_cram() const { return rules.shortest == 2 && rules.longest == 2; }
};

// Prints the smallest rectangle around a graph, as a certificate writes it, and names moves in it.
class GraphPrinter {
 public:
  GraphPrinter(const Graph& graph, const GraphRules& rules);

  [[nodiscard]] std::string board() const;
  [[nodiscard]] std::string move(Squares run) const;

 private:
  [[nodiscard]] std::string name(int square) const;

  Graph graph_;
  int columns_;
  int top_;
  int bottom_;
  int left_;
  int right_;
};

}  // namespace pencil::tactics
