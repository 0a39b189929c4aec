// Writes a certificate for a game whose solver writes none: a plain strategy over whole positions,
// or nimber steps if the game has nimbers. It asks the solver for each move, and writes each
// statement once.
#pragma once

#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "pencil/detail/find_hooks.hpp"
#include "pencil/detail/words.hpp"

namespace pencil::detail {

template <Game G, class Solver>
class PlainCertifier {
 public:
  using Position = typename G::Position;
  using Move = typename G::Move;

  PlainCertifier(const G& game, Solver& solver, Certificate& certificate, LimitMonitor& monitor)
      : game_(game), solver_(solver), certificate_(certificate), monitor_(monitor) {}

  void write(const Position& position, const Claim& claim, bool has_nimbers) {
    const bool is_draw = claim.outcome == Outcome::draw;
    for (const Move& move : moves(position)) {
      if (game_.print_move(position, move) != claim.best_move) continue;
      const Position after = game_.apply(position, move);
      has_nimbers ? void(write_is(after, 0)) : write_all_moves(after, is_draw);
    }
    if (has_nimbers && (claim.nimber || claim.outcome == Outcome::loss)) {
      write_is(position, claim.nimber.value_or(0));
    } else if (has_nimbers) {
      write_not(position, 0);
    } else {
      if (claim.outcome != Outcome::loss) write_one_move(position, is_draw);
      if (claim.outcome != Outcome::win) write_all_moves(position, is_draw);
    }
  }

 private:
  using Step = Certificate::Step;

  [[nodiscard]] std::vector<Move> moves(const Position& position) const {
    std::vector<Move> list;
    game_.moves(position, list);
    return list;
  }

  // Returns the step with this statement. If there is none, `prove` writes the steps that it needs,
  // and returns its reason.
  template <class Prove>
  Step step(const Position& position, const std::string& says, Prove prove) {
    std::string statement = as_word(game_.print(position)) + ' ' + says;
    if (const auto known = steps_.find(statement); known != steps_.end()) return known->second;
    monitor_.check();
    const Step added = certificate_.add(statement + prove());
    certificate_.take_memory(statement.size() + 96);
    return steps_[std::move(statement)] = added;
  }

  void write_one_move(const Position& position, bool may_draw) {
    if (moves(position).empty()) return;
    step(position, may_draw ? "holds" : "wins", [&] {
      const Move move = solver_.solve(position, monitor_).best_move.value();
      write_all_moves(game_.apply(position, move), may_draw);
      return ' ' + as_word(game_.print_move(position, move));
    });
  }

  void write_all_moves(const Position& position, bool may_draw) {
    const std::vector<Move> all = moves(position);
    if (all.empty()) return;
    step(position, may_draw ? "cannot-win" : "loses", [&] {
      for (const Move& move : all) write_one_move(game_.apply(position, move), may_draw);
      return "";
    });
  }

  // An outcome is far cheaper than a nimber, and is all that the question about 0 needs.
  bool has_nimber(const Position& position, Nimber nimber) {
    if constexpr (kSolverHooks<Solver, G>.contains(Hook::nimber)) {
      if (nimber != 0) return solver_.nimber(position, monitor_) == nimber;
    }
    return solver_.solve(position, monitor_).verdict.outcome == Outcome::loss;
  }

  Step write_is(const Position& position, Nimber nimber) {
    return step(position, "is " + std::to_string(nimber), [&] {
      for (Nimber smaller = 0; smaller < nimber; ++smaller) write_not(position, smaller);
      for (const Move& move : moves(position)) write_not(game_.apply(position, move), nimber);
      return "";
    });
  }

  // Either the position's nimber is smaller, or some move leaves this one.
  void write_not(const Position& position, Nimber nimber) {
    for (Nimber smaller = 0; smaller < nimber; ++smaller) {
      if (has_nimber(position, smaller)) return void(write_is(position, smaller));
    }
    step(position, "not " + std::to_string(nimber), [&] {
      for (const Move& move : moves(position)) {
        const Position after = game_.apply(position, move);
        if (has_nimber(after, nimber)) return " by " + std::to_string(write_is(after, nimber));
      }
      throw std::logic_error("a certificate needs a false step");
    });
  }

  const G& game_;
  Solver& solver_;
  Certificate& certificate_;
  LimitMonitor& monitor_;
  std::unordered_map<std::string, Step> steps_;
};

}  // namespace pencil::detail
