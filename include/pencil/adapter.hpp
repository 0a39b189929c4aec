// Makes an AnyGame of any type that meets the Game concept, with the best solver that it allows:
// its own, the nimber search, or alpha-beta.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pencil/any_game.hpp"
#include "pencil/detail/play_adapter.hpp"
#include "pencil/detail/solver_adapter.hpp"
#include "pencil/error.hpp"
#include "pencil/game.hpp"

namespace pencil {

namespace detail {

template <Game G>
class GameAdapter final : public AnyGame {
 public:
  GameAdapter(std::string name, G game, Rules rules)
      : name_(std::move(name)), game_(std::move(game)), rules_(std::move(rules)) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] const Rules& rules() const override { return rules_; }

  [[nodiscard]] AnyPosition parse(std::string_view text) const override {
    return game_.parse(text);
  }
  [[nodiscard]] std::string print(const AnyPosition& position) const override {
    return game_.print(position_in<G>(position));
  }
  [[nodiscard]] std::string describe([[maybe_unused]] const AnyPosition& position) const override {
    if constexpr (game_has<G>(Hook::describe)) {
      return game_.describe(position_in<G>(position));
    } else {
      return {};
    }
  }

  [[nodiscard]] Details facts([[maybe_unused]] const AnyPosition& position) const override {
    if constexpr (game_has<G>(Hook::facts)) {
      return game_.facts(position_in<G>(position));
    } else {
      return {};
    }
  }

  [[nodiscard]] Picture draw(const AnyPosition& any, const View& view,
                             const Limits& limits) const override {
    const auto& position = position_in<G>(any);
    if (view.name.empty()) return plain_picture(position, view);
    LimitMonitor monitor(limits);
    if constexpr (game_has<G>(Hook::view)) {
      try {
        return game_.view(position, view, monitor);
      } catch (const Stopped& stopped) {
        Picture picture = plain_picture(position, view);
        picture.stop = stopped.why();
        return picture;
      }
    } else {
      throw InputError(name_ + " has no view named " + quote(view.name));
    }
  }

  [[nodiscard]] std::string key(const AnyPosition& any) const override {
    const auto& position = position_in<G>(any);
    if constexpr (game_has<G>(Hook::key)) {
      return game_.key(position);
    } else if constexpr (game_has<G>(Hook::least_image)) {
      return game_.print(game_.least_image(position));
    } else {
      return game_.print(position);
    }
  }
  [[nodiscard]] int form() const override { return form_of<G>(); }
  [[nodiscard]] bool has_nimbers() const override { return detail::has_nimbers(game_); }
  [[nodiscard]] std::optional<std::string> part_key(
      [[maybe_unused]] const AnyPosition& position) const override {
    if constexpr (Decomposable<G>) {
      Sums sums;
      game_.split(position_in<G>(position), sums);
      if (sums[0].size() == 1) return std::string(bytes_of(sums.key(sums[0][0])));
    }
    return std::nullopt;
  }
  [[nodiscard]] std::string print_part([[maybe_unused]] std::string_view key) const override {
    if constexpr (game_has<G>(Hook::print_part)) return game_.print_part(key_of(key));
    return {};
  }

  [[nodiscard]] std::vector<ListedMove> moves(const AnyPosition& any) const override {
    const auto& position = position_in<G>(any);
    std::vector<ListedMove> listed;
    for (const auto& move : legal_moves(game_, position)) {
      listed.push_back(list_move(game_, position, move));
    }
    return listed;
  }

  [[nodiscard]] AnyPosition apply(const AnyPosition& any, std::string_view text) const override {
    const auto& position = position_in<G>(any);
    return game_.apply(position, read_move(position, text));
  }

  [[nodiscard]] int seats() const override { return seats_of(game_); }
  [[nodiscard]] GameStatus standing(const AnyPosition& position) const override {
    return status_of(game_, position_in<G>(position));
  }
  [[nodiscard]] std::vector<Chance<AnyPosition>> chances(
      const AnyPosition& position) const override {
    return chances_of(game_, position_in<G>(position));
  }
  [[nodiscard]] Roll<AnyPosition> roll(const AnyPosition& position, Random& random) const override {
    return roll_of(game_, position_in<G>(position), random);
  }
  [[nodiscard]] std::string spell(const AnyPosition& any, std::string_view text) const override {
    const auto& position = position_in<G>(any);
    return game_.print_move(position, read_move(position, text));
  }
  [[nodiscard]] std::string narrate([[maybe_unused]] const AnyPosition& any,
                                    [[maybe_unused]] std::string_view text) const override {
    if constexpr (game_has<G>(Hook::narrate)) {
      return game_.narrate(position_in<G>(any), read_move(position_in<G>(any), text));
    }
    return {};
  }

  [[nodiscard]] std::vector<std::string> own_players() const override {
    if constexpr (game_has<G>(Hook::players)) return game_.players();
    return {};
  }
  [[nodiscard]] std::unique_ptr<Player> own_player(
      std::string_view name, [[maybe_unused]] const PlayerSettings& settings) const override {
    if constexpr (game_has<G>(Hook::players)) {
      const std::vector<std::string> names = game_.players();
      if (std::ranges::find(names, name) != names.end()) {
        return std::make_unique<PlayerAdapter<G>>(
            game_, name, PlayerSettings{settings.resources, settings.playouts, this});
      }
    }
    throw InputError(name_ + " has no player of its own named " + quote(name));
  }
  [[nodiscard]] std::unique_ptr<Explorer> explore(const AnyPosition& position) const override {
    return std::make_unique<GameExplorer<G>>(game_, position_in<G>(position));
  }

  [[nodiscard]] std::vector<std::string> algorithms() const override {
    return SolverFor<G>::algorithms(game_);
  }

  [[nodiscard]] std::vector<ListedMove> moves_within(const AnyPosition& any, std::size_t memory,
                                                     const Limits& limits) const override {
    const auto& position = position_in<G>(any);
    LimitMonitor monitor(limits);
    try {
      return list_moves<ListedMove>(game_, position, legal_moves(game_, position, memory, monitor),
                                    monitor);
    } catch (const Stopped& stopped) {
      throw LimitError(stopped.why() == Stop::memory
                           ? "listing the moves of this position needs more --memory"
                           : "the work was stopped before the moves of this position were listed");
    }
  }

  [[nodiscard]] std::unique_ptr<AnyGame> in_notation(
      [[maybe_unused]] Notation notation) const override {
    G game = game_;
    if constexpr (game_has<G>(Hook::use_notation)) game.use_notation(notation);
    return std::make_unique<GameAdapter>(name_, std::move(game), rules_);
  }
  [[nodiscard]] GameText upgrade(const GameText& old) const override {
    if constexpr (game_has<G>(Hook::upgrade)) return game_.upgrade(old);
    return old;
  }
  [[nodiscard]] std::vector<std::string> parts(const AnyPosition& position) const override {
    if constexpr (Decomposable<G> && !Solving<G> && game_has<G>(Hook::print_part)) {
      Sums sums;
      game_.split(position_in<G>(position), sums);
      std::vector<std::string> printed;
      for (const Sums::Part& part : sums[0]) printed.push_back(game_.print_part(sums.key(part)));
      return printed;
    }
    return AnyGame::parts(position);
  }

 private:
  [[nodiscard]] typename G::Move read_move(const typename G::Position& position,
                                           std::string_view text) const {
    if constexpr (game_has<G>(Hook::parse_move)) {
      return game_.parse_move(position, text);
    } else {
      for (const auto& move : legal_moves(game_, position)) {
        if (game_.print_move(position, move) == text) return move;
      }
      throw InputError(quote(text) + " is not a legal move in " + quote(game_.print(position)));
    }
  }

  [[nodiscard]] Picture plain_picture(const typename G::Position& position,
                                      [[maybe_unused]] const View& view) const {
    if constexpr (game_has<G>(Hook::pictures)) {
      return {game_.draw_text(position), view.with_svg ? game_.draw_svg(position) : ""};
    } else {
      return {game_.print(position)};
    }
  }

  [[nodiscard]] std::unique_ptr<AnyGame> copy() const override {
    return std::make_unique<GameAdapter>(name_, game_, rules_);
  }

  [[nodiscard]] std::unique_ptr<AnySolver> make_solver(const Resources& resources,
                                                       std::string_view algorithm) const override {
    return std::make_unique<SolverAdapter<G>>(name_, game_, rules_, resources, algorithm);
  }

  std::string name_;
  G game_;
  Rules rules_;
};

}  // namespace detail

template <Game G>
std::unique_ptr<AnyGame> adapt(std::string name, G game, Rules rules = {}) {
  detail::check_hooks<G, detail::kGameHooks<G>>();
  if constexpr (Solving<G>)
    detail::check_hooks<typename G::Solver, detail::kSolverHooks<typename G::Solver, G>>();
  return std::make_unique<detail::GameAdapter<G>>(std::move(name), std::move(game),
                                                  std::move(rules));
}

}  // namespace pencil
