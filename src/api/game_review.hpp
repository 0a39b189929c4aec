// Reviews a game within a time for each position, for the command line and for the web app.
#pragma once

#include <functional>
#include <vector>

#include "play/adviser.hpp"
#include "play/review.hpp"

namespace pencil::api {

// The time for each position, unless another is asked for.
constexpr double kReviewSeconds = 1;
// The solver gets this share of a position's time, and the engine the rest.
constexpr double kReviewSolverShare = 0.75;

// `solve` gets positions of the adviser's game, and keeps to the solver's share of `each`. Where it
// fails, the adviser guesses.
std::vector<play::MoveReview> review_game(const play::Referee& referee, play::Adviser& adviser,
                                          const std::function<Result(const AnyPosition&)>& solve,
                                          const Limits& each);

}  // namespace pencil::api
