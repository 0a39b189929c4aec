// GameSession is a game in progress as a graphical front end sees it: a referee together with the
// game's presenter. A session is determined by its setup and its moves, so it can be rebuilt from
// those. The API calls a session a table.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "api/json_fwd.hpp"
#include "core/draw/presenter.hpp"
#include "pencil/catalog.hpp"
#include "pencil/referee.hpp"
#include "play/record.hpp"

namespace pencil::api {

struct GameSetup {
  std::string game;
  RuleChoices rules{};
  std::string start{};  // Empty for the game's default start.
  std::uint64_t seed = 0;
  // The version in which the start and the moves are read and written.
  Notation notation = Notation::current;
};

// A move as a client gave it.
struct MoveEntry {
  std::string move;       // Empty if the gesture determines the move.
  std::string gesture{};  // How the move was drawn, if it was.
  // The chance outcomes that followed. If this is empty, they are drawn from the seed.
  std::vector<std::string> chance{};
};

// Both throw InputError if a field is missing or has the wrong type. A setup that names no notation
// is read as version 1, unless its start has a sign.
GameSetup read_setup(const Json& object);
MoveEntry read_entry(const Json& object);

Json to_json(const GameSetup& setup);
Json to_json(const MoveEntry& entry);

class GameSession {
 public:
  static constexpr std::size_t kMaxMoves = 2000;

  // This and `play` throw InputError or LimitError.
  explicit GameSession(GameSetup setup);
  // Returns the entry with its move and its chance filled in.
  MoveEntry play(MoveEntry entry);
  // Makes the player to move lose. Throws InputError unless the game is for two and is unfinished.
  void forfeit(std::string cause);

  [[nodiscard]] const GameSetup& setup() const { return setup_; }
  [[nodiscard]] const play::Referee& referee() const { return referee_; }
  // Whether a player has left a game that goes on without them.
  [[nodiscard]] bool has_resigned(int seat) const {
    return presenter_->has_resigned(referee_.positions().front(), referee_.position(), seat);
  }

  // Returns the same game in the current notation, without its drawing. The session must outlive
  // the result.
  [[nodiscard]] play::Record in_current_notation() const;

  // The depth of a first, quick analysis, or 0 for the solver's default.
  [[nodiscard]] unsigned quick_depth() const { return presenter_->quick_depth(); }

  // Returns the state of the game, as the schema Table in openapi.json describes it.
  [[nodiscard]] Json view() const;
  // Returns the move that a gesture would make, with the presenter's preview of it.
  [[nodiscard]] Json preview_json(std::string_view gesture) const;
  // Returns the text of the game's record. Without the seed, it does not reveal future chance
  // outcomes.
  [[nodiscard]] std::string record(const std::vector<std::string>& players, bool with_seed) const;

 private:
  void require_unfinished() const;

  GameSetup setup_;
  std::shared_ptr<const AnyGame> game_;
  std::shared_ptr<const BoardPresenter> presenter_;
  play::Referee referee_;
  AnyGeometry geometry_;
  // For each move, how it was drawn. Only a game with a geometry keeps them.
  std::vector<std::string> gestures_;
};

// Returns the session itself, or a copy that has ended if the JSON of its game has a `forfeit`.
std::shared_ptr<const GameSession> with_forfeit(std::shared_ptr<const GameSession> session,
                                                const Json& game);

// Returns a record's game as a JSON setup with `moves`, and with `forfeit` if it ends in one.
Json game_json(const play::Record& record);
// Parses a record, and returns its `game_json` with `players` added. Unless `upgrade` is set, the
// game stays in the record's own notation. `rules` apply to an SGF or .psq file that names none.
// Throws InputError.
Json record_json(const std::string& text, bool upgrade, const RuleChoices& rules = {});

}  // namespace pencil::api
