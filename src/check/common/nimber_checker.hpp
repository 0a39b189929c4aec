// Verifies the steps of an impartial game in normal play, where a position is a sum of independent
// parts:
//
//   PART is N              every smaller nimber is ruled out, and no move leaves nimber N
//   PART not N by STEP...  a move leaves the parts of those steps, whose nimbers add up to N
//   PART not N by move M   that move leaves nimber N. A game must allow this form
//
// Trusted: the Sprague-Grundy theorem. The nimber of a sum is the exclusive or of its parts'
// nimbers, so two equal parts cancel.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/common/game_checker.hpp"

namespace pencil::check {

// One independent part of a position, in an encoding that its game chooses.
using Part = std::string;
using Sum = std::vector<Part>;

// The rules of an impartial game, as the nimber steps need them.
class ImpartialGame {
 public:
  // A visitor returns true to end the listing.
  using Visit = std::function<bool(const Sum&)>;
  using VisitEquivalent = std::function<bool(const Sum&, Nimber heap)>;

  ImpartialGame() = default;
  ImpartialGame(const ImpartialGame&) = delete;
  ImpartialGame& operator=(const ImpartialGame&) = delete;
  virtual ~ImpartialGame() = default;

  [[nodiscard]] virtual Sum read(std::string_view position) const = 0;
  [[nodiscard]] virtual std::string print(const Part& part) const = 0;
  // Visits the sum that each move leaves, and says whether a visit returned true.
  virtual bool any_option(const Part& part, StepContext& context, const Visit& visit) const = 0;
  // Returns the sum that a move leaves. The move need not be legal if `is_legal` would refuse it.
  [[nodiscard]] virtual Sum after(const std::string& position, const std::string& move) const = 0;
  virtual bool is_legal(const std::string& /*position*/, const std::string& /*move*/,
                        StepContext& /*context*/) const {
    return true;
  }

  // Returns the nimber of a part that needs no step.
  [[nodiscard]] virtual std::optional<Nimber> evident_nimber(const Part& /*part*/) const {
    return std::nullopt;
  }

  // Visits `sum`, and each other sum that is known to have the same nimber once a Nim heap is added
  // to it. Says whether a visit returned true.
  virtual bool any_equivalent(const Sum& sum, StepContext& /*context*/,
                              const VisitEquivalent& visit) const {
    return visit(sum, 0);
  }
  // Like `any_option`, except that it may leave out options that cannot be equivalent to `target`,
  // and may visit the likeliest first.
  virtual bool any_option_like(const Part& part, const Sum& /*target*/, StepContext& context,
                               const Visit& visit) const {
    return any_option(part, context, visit);
  }
  // If the step is of a kind that only this game has, verifies and stores it, and returns true.
  // Otherwise it takes no word from `step`.
  virtual bool record_lemma(WordReader& /*step*/, StepContext& /*context*/) { return false; }

  // Decides exactly whether two parts are equal up to the game's symmetries. Equal parts have equal
  // fingerprints, which only narrow down the search for a match. The defaults are for a game whose
  // encoding is canonical.
  virtual bool same(const Part& left, const Part& right, StepContext& /*context*/) const {
    return left == right;
  }
  [[nodiscard]] virtual std::uint64_t fingerprint(const Part& part) const {
    return std::hash<Part>()(part);
  }
};

// A game derives from this class to add `interpret`, and any steps about the whole position.
class NimberChecker : public GameChecker {
 public:
  NimberChecker(std::unique_ptr<ImpartialGame> game, const Claim& claim, Budget& budget);

  void record(WordReader step, StepContext& context) override;
  void verify(WordReader step, StepContext& context) const override;
  void conclude(StepContext& context) const override;
  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& context) const override;
  [[nodiscard]] Caption caption(WordReader step) const override;

  // Leaves an empty statement for a step that is not a nimber step, to keep the numbering.
  void skip_step() { statements_.push_back({}); }

 protected:
  // Changes the rules before any nimber step, and allows `by move`. The new game's `after` must
  // refuse an illegal move, and read positions as `read` does.
  void use_game_with_moves(std::unique_ptr<ImpartialGame> game);

 private:
  struct Entry {
    Part part;
    std::vector<Step> steps{};  // The steps that are about this part.
  };
  struct Statement {
    const Entry* entry = nullptr;
    Nimber nimber = 0;
    bool is = false;
  };

  const Entry* find(const Part& part, StepContext& context) const;
  // These return an earlier step that gives the part's nimber, or that rules out `nimber` for it.
  // They return 0 if there is none.
  Step step_giving_nimber(const Entry* entry, StepContext& context) const;
  Step step_ruling_out(const Entry* entry, Nimber nimber, StepContext& context) const;

  // Lists the parts of both sums, without pairs of equal ones.
  std::vector<const Part*> without_equal_pairs(const Sum& sum, const Sum& more,
                                               StepContext& context) const;
  std::optional<Nimber> nimber_of(const Sum& sum, StepContext& context) const;
  bool differs(const Sum& sum, Nimber nimber, StepContext& context) const;
  void verify_is(const Part& part, const Statement& statement, StepContext& context) const;
  void verify_not(const Part& part, Nimber nimber, WordReader& cited, StepContext& context) const;

  std::unique_ptr<ImpartialGame> game_;
  bool allows_moves_ = false;
  Claim claim_;
  Sum root_;
  Budget& budget_;
  std::unordered_multimap<std::uint64_t, Entry> entries_;  // Keyed by fingerprint.
  std::deque<Statement> statements_{1};                    // Indexed by step.
};

}  // namespace pencil::check
