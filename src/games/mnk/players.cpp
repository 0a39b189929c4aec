#include "games/mnk/players.hpp"

#include "core/machine.hpp"
#include "games/mnk/tactician.hpp"

namespace pencil::mnk {

namespace {

constexpr int kMediumDepth = 2;

// Tries for a proof, and spends the rest of the time on the tactician. On a large board a proof is
// seldom there before the tactician sees the win too, so it gets little time.
class Best final : public Strategy<Board, Cell> {
 public:
  Best(const Rules& rules, const Resources& resources)
      : solver_(rules, {resources.threads, resources.memory / 2, resources.seed}, "dfpn"),
        tactician_(make_tactician(rules.ruleset(), memory_for_tables(resources.memory / 2))) {}

  Pick<Cell> choose(const Board& board, Thought& thought) override {
    require_finite(board);
    detail::Watch watch(thought.share(board.geometry->cells() <= 64 ? 0.6 : 0.08));
    Answer<Cell> answer;
    try {
      answer = solver_.solve(board, watch);
    } catch (const detail::Stopped&) {
      answer = {};
    }
    // Of the moves that draw, the solver's may be one that never asks a question.
    Pick<Cell> pick = answer.verdict.outcome == Outcome::win ? Pick<Cell>{*answer.best_move}
                                                             : guess(board, answer, thought);
    pick.verdict = answer.verdict;
    pick.nodes += watch.nodes();
    return pick;
  }

 private:
  Pick<Cell> guess(const Board& board, const Answer<Cell>& answer, Thought& thought) {
    if (!answer.best_move) return tactician_->choose(board, thought);
    Thought brief(thought.share(0.05), thought.random);
    const Cell cell = tactician_->choose(board, brief).move;
    try {
      detail::Watch watch(thought.share(0.8));
      if (solver_.solve(solver_.rules().apply(board, cell), watch).verdict.outcome == Outcome::draw)
        return {cell};
    } catch (const detail::Stopped&) {
      return {*answer.best_move};
    }
    return {*answer.best_move};
  }

  Solver solver_;
  std::unique_ptr<Strategy<Board, Cell>> tactician_;
};

}  // namespace

std::unique_ptr<Strategy<Board, Cell>> Mnk::strategy(std::string_view name,
                                                     const PlayerSettings& settings) const {
  if (name == "best") return std::make_unique<Best>(*this, settings.resources);
  return make_tactician(ruleset(), memory_for_tables(settings.resources.memory),
                        name == "medium" ? kMediumDepth : kDeepestLook);
}

}  // namespace pencil::mnk
