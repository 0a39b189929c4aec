// The objective of the weights of Tactics' bitboard search. The work is the number of nodes, on
// boards of 18 to 56 squares after a few random moves.
#include <array>

#include "fields.hpp"
#include "games/tactics/bitboard/bitboard_search.hpp"
#include "games/tactics/rules/notation.hpp"
#include "games/tactics/rules/rules.hpp"
#include "objective.hpp"

namespace pencil::tools {

namespace {

using tactics::SearchWeights;

// The weight of a square sets the scale, so it is not tuned.
std::vector<Field> tactics_fields(SearchWeights& weights) {
  return {{&weights.loop, 0, {8, -100, 100}},        {&weights.edge, 0, {8, -100, 100}},
          {&weights.block, 0, {10, -100, 100}},      {&weights.inner, 0, {10, -100, 100}},
          {&weights.turns, 0, {3, -50, 50}},         {&weights.reflects, 0, {3, -50, 50}},
          {&weights.side_part, 0, {8, 0, 100}},      {&weights.heap, 0, {15, -200, 200}},
          {&weights.odd_heap, 0, {20, -200, 200}},   {&weights.ruled_out, 0, {30, -400, 400}},
          {&weights.settled_option, 0, {8, 0, 200}}, {&weights.easiest_choices, 0, {20, 0, 200}},
          {&weights.tree, 0, {10, -100, 200}},       {&weights.mirrored, 0, {80, -4000, 400}}};
}

class TacticsObjective final : public WithFields<SolverObjective, SearchWeights> {
 public:
  TacticsObjective(const tactics::Ruleset& rules, std::string constant, std::uint64_t limit)
      : WithFields(tactics::weights_for(rules), tactics_fields, limit),
        rules_(rules),
        constant_(std::move(constant)) {}

  [[nodiscard]] std::string_view loss_name() const override { return "log2 of nodes"; }

  [[nodiscard]] std::string print(const Point& point) const override {
    const SearchWeights weights = weights_at(point);
    return "// src/games/tactics/bitboard/search_weights.hpp\n" +
           print_constant("SearchWeights " + constant_,
                          {{"square", std::to_string(weights.square)},
                           {"loop", std::to_string(weights.loop)},
                           {"edge", std::to_string(weights.edge)},
                           {"block", std::to_string(weights.block)},
                           {"inner", std::to_string(weights.inner)},
                           {"turns", std::to_string(weights.turns)},
                           {"reflects", std::to_string(weights.reflects)},
                           {"side_part", std::to_string(weights.side_part)},
                           {"heap", std::to_string(weights.heap)},
                           {"odd_heap", std::to_string(weights.odd_heap)},
                           {"ruled_out", std::to_string(weights.ruled_out)},
                           {"settled_option", std::to_string(weights.settled_option)},
                           {"easiest_choices", std::to_string(weights.easiest_choices)},
                           {"tree", std::to_string(weights.tree)},
                           {"mirrored", std::to_string(weights.mirrored)}});
  }

 private:
  [[nodiscard]] Solve random_position(Trial& trial) const override {
    const tactics::Rules game(rules_);
    const int rows = 3 + static_cast<int>(trial.random.below(5));
    const int squares = static_cast<int>(rules_.shortest == 1 ? 18 + trial.random.below(20)
                                                              : 24 + trial.random.below(33));
    tactics::Board board{tactics::first_squares(squares / rows * rows), rows, squares / rows};
    for (std::uint64_t left = 1 + trial.random.below(5); left > 0; --left) {
      std::vector<tactics::Squares> moves;
      game.moves(board, moves);
      if (moves.empty()) return {};
      board = board.without(trial.random.pick(moves));
    }
    if (!trial.admits(tactics::print_board(board))) return {};
    return [this, board](const Point& point, std::uint64_t limit) {
      constexpr std::size_t kMemory = std::size_t{1} << 30U;
      const auto search = make_bitboard_search(rules_, {1, kMemory}, weights_at(point));
      detail::LimitMonitor monitor;
      try {
        const detail::LimitMonitor::Allowance allowance(monitor, limit);
        rules_.misere ? void(search->solve(board, monitor)) : void(search->nimber(board, monitor));
      } catch (const detail::LimitMonitor::Allowance::Spent&) {
        return limit;
      }
      return monitor.nodes();
    };
  }

  tactics::Ruleset rules_;
  std::string constant_;
};

}  // namespace

std::unique_ptr<Objective> make_tactics_objective(TacticsSet set, std::uint64_t limit) {
  constexpr std::array kConstants{"kCramWeights", "kMisereCramWeights", "kTacticsWeights",
                                  "kMisereTacticsWeights"};
  const bool is_cram = set == TacticsSet::cram || set == TacticsSet::misere_cram;
  const bool is_misere = set == TacticsSet::misere_cram || set == TacticsSet::misere_tactics;
  return std::make_unique<TacticsObjective>(
      tactics::Ruleset{is_cram ? 2 : 1, is_cram ? 2 : 4, is_misere},
      kConstants[static_cast<int>(set)], limit);
}

}  // namespace pencil::tools
