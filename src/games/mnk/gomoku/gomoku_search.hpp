// The alpha-beta search of the engine for five in a row, on one thread. It is principal variation
// search in which the network's policy orders, reduces and prunes the moves, with a search for
// continuous fours at each new node. It prunes heuristically, so its values prove nothing.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "games/mnk/gomoku/move_history.hpp"
#include "games/mnk/gomoku/nnue.hpp"
#include "games/mnk/gomoku/score_table.hpp"
#include "games/mnk/gomoku/tactics.hpp"

namespace pencil::mnk {

constexpr int kMaxGomokuDepth = 100;
// A value is the logit of the mover's expected score, times this.
constexpr float kValuePerLogit = 200;

struct RootMove {
  std::vector<Cell> line;  // The move, and the replies that the search expects.
  int value = -kWinValue;
  int depth = 0;  // The depth of its last exact value, or 0 if it has had none.
};

class GomokuSearch {
 public:
  // `must_stop` is asked every few hundred nodes.
  GomokuSearch(GomokuBoard& board, NnueEvaluator& net, ScoreTable& table,
               std::function<bool(std::uint64_t nodes)> must_stop);

  // Orders the moves by the policy. The game must not be over.
  std::vector<RootMove> root_moves(const std::vector<Cell>& cells);
  // Searches to one depth, and puts the best `lines` moves first, with exact values. It returns
  // false if it was stopped, and the best moves so far are then first.
  bool search_root(std::vector<RootMove>& moves, std::size_t lines, int depth);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  static constexpr int kMaxPlies = 120;

  struct Candidate {
    float priority;
    float surprise;  // The negated logarithm of the policy's probability.
    Cell cell;
  };
  struct Ply {
    std::vector<Candidate> moves;
    std::vector<Cell> line;
    Cell killer = kNoCell;
    bool expects_cutoff = false;
    bool follows_pass = false;
  };
  struct Bounds {
    int alpha;
    int beta;

    [[nodiscard]] bool is_null() const { return beta - alpha == 1; }
  };

  // What the moves of a node are searched with.
  struct Node {
    float depth;
    int ply;
    Bounds bounds;
    bool is_threatened;
    Cell excluded = kNoCell;
    float extension = 0;  // The first move gets this much more depth.
  };

  int evaluate();
  void list_candidates(const std::vector<Cell>& cells, int ply, Cell first);
  int search(float depth, int ply, Bounds bounds);
  int search_pass(const Node& node);
  std::optional<int> test_singular(Node& node, const ScoreEntry& known);
  int expand(Node node, const std::optional<ScoreEntry>& known, int evaluation, Cell& best);
  int search_moves(const Node& node, Cell& best);
  int search_move(Cell cell, float depth, float reduction, int ply, Bounds bounds, bool is_first);
  void reward(int ply, std::size_t best, float depth);
  int search_in_window(const RootMove& move, float depth);
  void search_line(std::vector<RootMove>& moves, std::size_t first, int depth);

  GomokuBoard& board_;
  NnueEvaluator& net_;
  ScoreTable& table_;
  std::function<bool(std::uint64_t)> must_stop_;
  bool is_stopped_ = false;
  std::uint64_t nodes_ = 0;
  std::vector<Cell> cells_;
  std::vector<float> logits_;
  MoveHistory history_;
  std::array<Ply, kMaxPlies + 2> plies_;
};

}  // namespace pencil::mnk
