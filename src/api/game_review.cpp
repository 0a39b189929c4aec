// Implements `review_game`, which asks the solver first and the engine second.
#include "api/game_review.hpp"

namespace pencil::api {

std::vector<play::MoveReview> review_game(const play::Referee& referee, play::Adviser& adviser,
                                          const std::function<Result(const AnyPosition&)>& solve,
                                          const Limits& each) {
  const Limits guessing{each.seconds.value_or(kReviewSeconds) * (1 - kReviewSolverShare),
                        each.cancellation};
  return play::review(referee, [&](const std::string& text) {
    const AnyPosition position = adviser.game().parse(text);
    play::Assessment found{solve(position)};
    if (found.result.outcome != Outcome::unknown || found.result.stop == Stop::cancelled ||
        adviser.game().standing(position).phase != Phase::move)
      return found;
    const auto rated = adviser.rate(position, {guessing});
    if (!rated.empty()) found.guess = rated[0];
    return found;
  });
}

}  // namespace pencil::api
