// Converts results to Python dictionaries, with the fields of the classes in pencil/results.py.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "pencil/pencil.hpp"

namespace pencil::python {

namespace py = pybind11;
using py::literals::operator""_a;

inline py::dict fields_of(const Rules& rules) {
  py::dict fields;
  for (const auto& [name, value] : rules) fields[name.c_str()] = value;
  return fields;
}

inline py::object limit_of(std::optional<Stop> stop) {
  return stop ? py::cast(name_of(*stop)) : py::none();
}

inline py::dict fields_of(const Result& result) {
  py::list strategy;
  for (const Reply& reply : result.strategy)
    strategy.append(py::dict("move"_a = reply.move, "position"_a = reply.position,
                             "reply"_a = reply.reply, "outcome"_a = name_of(reply.verdict.outcome),
                             "numbered_move"_a = reply.numbered_move,
                             "numbered_reply"_a = reply.numbered_reply));
  py::list possible;
  for (const Outcome outcome : result.possible_outcomes) possible.append(name_of(outcome));
  return py::dict("outcome"_a = name_of(result.outcome), "best_move"_a = result.best_move,
                  "nimber"_a = result.nimber, "win_probability"_a = result.win_probability,
                  "possible_outcomes"_a = possible, "suggested_move"_a = result.suggested_move,
                  "strategy"_a = strategy, "basis"_a = name_of(result.basis),
                  "reason"_a = result.reason, "unchecked"_a = result.unchecked,
                  "limit"_a = limit_of(result.stop), "nodes"_a = result.nodes,
                  "seconds"_a = result.seconds, "best_numbered_move"_a = result.best_numbered_move,
                  "drawable"_a = result.drawable, "warnings"_a = result.warnings);
}

inline py::dict fields_of(const Analysis& analysis) {
  py::list moves;
  for (const AnalysedMove& move : analysis.moves)
    moves.append(py::dict("move"_a = move.move, "position"_a = move.position,
                          "outcome"_a = name_of(move.verdict.outcome), "nimber"_a = move.nimber,
                          "win_probability"_a = move.verdict.win_probability,
                          "numbered_move"_a = move.numbered_move));
  return py::dict(**fields_of(static_cast<const Result&>(analysis)), "moves"_a = moves);
}

inline py::dict fields_of(const CheckResult& result) {
  const Claim& claim = result.claim;
  return py::dict("valid"_a = result.valid, "game"_a = printable(claim.game),
                  "position"_a = printable(claim.position),
                  "rules"_a = fields_of(result.valid ? claim.rules : Rules{}),
                  "outcome"_a = name_of(result.valid ? claim.outcome : Outcome::unknown),
                  "nimber"_a = result.valid ? claim.nimber : std::nullopt,
                  "win_probability"_a = result.valid ? claim.win_probability : std::nullopt,
                  "error"_a = printable(result.error), "step"_a = result.step,
                  "line"_a = result.line, "limit"_a = limit_of(result.stop),
                  "steps"_a = result.steps, "seconds"_a = result.seconds, "svg"_a = result.svg,
                  "description"_a = result.description, "warnings"_a = result.warnings,
                  "drawable"_a = result.drawable, "reachable"_a = result.reachable,
                  "best_move"_a = result.valid ? claim.best_move : std::nullopt);
}

inline py::dict fields_of(const play::Tally& tally) {
  std::vector<double> scores;
  std::vector<std::pair<double, double>> intervals;
  for (std::size_t entrant = 0; entrant < tally.wins.size(); ++entrant) {
    const play::Score score = tally.score(entrant);
    scores.push_back(score.share);
    intervals.emplace_back(score.low, score.high);
  }
  return py::dict("games"_a = tally.games, "wins"_a = tally.wins, "draws"_a = tally.draws,
                  "forfeits"_a = tally.forfeits, "first_seat_wins"_a = tally.first_seat_wins,
                  "scores"_a = scores, "score_intervals"_a = intervals,
                  "longest_move_seconds"_a = tally.longest_move, "limit"_a = limit_of(tally.stop),
                  "seconds"_a = tally.seconds);
}

}  // namespace pencil::python
