// Stores misère games as simplified game trees, each with a number (Lemoine and Viennot, "Analysis
// of misère Sprouts game with reduced canonical trees", 2009).
//
// Trusted: Conway's rule (On Numbers and Games, chapter 12). A game G can be replaced by a game H
// in every misère sum if G has all of H's options, each other option of G has H as an option, and,
// if H has no moves, the player to move wins G alone.
#pragma once

#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "check/common/nimber_checker.hpp"

namespace pencil::check {

// It is not thread-safe.
class CanonicalTrees {
 public:
  using Tree = std::uint32_t;
  static constexpr Tree kNoMoves = 0;
  static constexpr Tree kOneMove = 1;

  explicit CanonicalTrees(Budget& budget);

  Tree with_options(std::vector<Tree> given, StepContext& context);
  Tree sum(Tree left, Tree right, StepContext& context);
  Tree of_part(const Part& part, const ImpartialGame& game, StepContext& context);
  // By Conway's rule, two spare moves, each the game of one move, add up to the game without moves.
  // So a tree that gets shorter when one is added equals the shorter tree plus a spare move. This
  // makes those replacements, drops the trees without moves, and says if a spare move is left over.
  bool take_out_spare_moves(std::vector<Tree>& trees, StepContext& context);

  // Records the rest of a `tree` step. The step's tree then has the name `#` and its number.
  void define(WordReader& cited, StepContext& context);
  [[nodiscard]] Tree named(std::string_view name) const;
  [[nodiscard]] std::string name_of(Tree tree) const;

  [[nodiscard]] const std::vector<Tree>& options(Tree tree) const { return trees_[tree].options; }
  [[nodiscard]] int height(Tree tree) const { return trees_[tree].height; }

 private:
  struct Form {
    std::vector<Tree> options;  // They are sorted.
    int height;
    bool is_lost;
    std::optional<Tree> with_spare_move{};
  };

  [[nodiscard]] Tree defined(Step step) const;
  [[nodiscard]] bool has_option(Tree tree, Tree option) const;

  Budget& budget_;
  std::vector<Form> trees_;
  std::map<std::vector<Tree>, Tree> by_options_;
  std::map<std::pair<Tree, Tree>, Tree> sums_;
  std::unordered_map<Part, Tree> spellings_;
  // Keyed by fingerprint.
  std::unordered_multimap<std::uint64_t, std::pair<Part, Tree>> parts_;
  std::unordered_map<Step, Tree> defined_;
};

}  // namespace pencil::check
