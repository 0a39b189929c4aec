// The interface between a game and a graphical front end. A presenter lists the things to draw,
// turns a gesture into a move, and states the rules in force, so that the front end needs no rules
// of its own.
#pragma once

#include <any>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/picture.hpp"
#include "pencil/player.hpp"

namespace pencil {

// The geometry of a drawing, for a game such as Sprouts whose position does not determine it. Other
// games leave it empty.
using AnyGeometry = std::any;

// The move that a gesture makes, with what to draw for it before it is played.
struct MovePreview {
  std::string move;
  Details details;
};

// Positions are those of the game for play. A presenter may be used on many threads at once.
class BoardPresenter {
 public:
  BoardPresenter() = default;
  BoardPresenter(const BoardPresenter&) = delete;
  BoardPresenter& operator=(const BoardPresenter&) = delete;
  virtual ~BoardPresenter() = default;

  // Returns the geometry for a starting position. Throws InputError or LimitError if the position
  // cannot be shown.
  [[nodiscard]] virtual AnyGeometry lay_out(const AnyPosition& /*position*/) const { return {}; }
  // Throws InputError if the move is spelt in a way that is too expensive for a public server to
  // parse.
  virtual void require_cheap_to_parse(const AnyPosition& /*position*/,
                                      std::string_view /*move*/) const {}
  // Returns the geometry after a legal move. The gesture is used only if it makes that move.
  [[nodiscard]] virtual AnyGeometry geometry_after(const AnyPosition& /*position*/,
                                                   const AnyGeometry& /*geometry*/,
                                                   std::string_view /*move*/,
                                                   std::string_view /*gesture*/) const {
    return {};
  }

  [[nodiscard]] virtual Details scene(const AnyPosition& position,
                                      const AnyGeometry& geometry) const = 0;
  // Interprets a gesture without playing it. The text of a move is also a gesture. Throws
  // InputError, with the reason, if it makes no legal move.
  [[nodiscard]] virtual MovePreview preview(const AnyPosition& position,
                                            const AnyGeometry& geometry,
                                            std::string_view gesture) const = 0;
  // Returns what to draw for a move that has been played.
  [[nodiscard]] virtual Details last_move_details(const AnyPosition& before,
                                                  std::string_view move) const {
    return preview(before, {}, move).details;
  }
  // Returns what to draw for the chance events after a move, if only their outcome is known, as it
  // is in a link.
  [[nodiscard]] virtual Details chance_details(const AnyPosition& /*before*/,
                                               std::string_view /*move*/,
                                               const AnyPosition& /*after*/) const {
    return {};
  }

  // Returns the seats' names, beginning with the player to move in `start`. The list is empty if
  // the seats are only numbered.
  [[nodiscard]] virtual std::vector<std::string> seat_names(const AnyPosition& /*start*/) const {
    return {};
  }
  // Returns the name that this start and these rules are known by, such as Cram. It may be empty.
  [[nodiscard]] virtual std::string variant_name(const AnyPosition& /*start*/) const { return {}; }
  // These tell a player the rules in force, as short phrases and as sentences. They leave out the
  // choice of normal or misère play, which reads the same in every game.
  [[nodiscard]] virtual std::vector<std::string> rule_names(const AnyPosition& /*start*/) const {
    return {};
  }
  [[nodiscard]] virtual std::vector<std::string> rule_summary(const AnyPosition& /*start*/) const {
    return {};
  }
  // Returns a sentence that says why a finished position has its result. It is empty if the game
  // ended only because no move is left.
  [[nodiscard]] virtual std::string ending_reason(const AnyPosition& /*position*/) const {
    return {};
  }
  // Whether a player has left a game that goes on without them. Seat 0 is to move in `start`.
  [[nodiscard]] virtual bool has_resigned(const AnyPosition& /*start*/,
                                          const AnyPosition& /*position*/, int /*seat*/) const {
    return false;
  }
  // Returns a legal move of an unfinished position, to show how moves are written.
  [[nodiscard]] virtual std::string example_move(const AnyPosition& /*position*/) const {
    return {};
  }
  // For a game whose solver is depth-limited, returns a depth that it finishes within seconds.
  // Other games return 0.
  [[nodiscard]] virtual unsigned quick_depth() const { return 0; }
};

// Returns the text with a capital first letter.
inline std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
    result[0] = static_cast<char>(result[0] - 'a' + 'A');
  return result;
}

inline Value integer_value(std::int64_t number) { return {number}; }

// Returns a list with the Value that `convert` makes of each item.
template <class List, class Convert>
Value list_of(const List& items, Convert convert) {
  Values values;
  for (const auto& item : items) values.push_back(convert(item));
  return {std::move(values)};
}

}  // namespace pencil
