// The type-erased game and solver that front ends use. Moves are passed as text.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pencil/game_status.hpp"
#include "pencil/game_text.hpp"
#include "pencil/limits.hpp"
#include "pencil/picture.hpp"
#include "pencil/player.hpp"
#include "pencil/result.hpp"
#include "pencil/store.hpp"

namespace pencil {

namespace detail {
class CheckpointReader;
class CheckpointWriter;
class Explorer;
class DistributedSearch;
class LimitMonitor;
}  // namespace detail

class Certificate;

struct SolveQuery {
  bool nimber = false;
  bool explain = false;  // Also find the first level of the winning strategy.
  Limits limits{};
  // The search depth in moves, for a game whose solver is depth-limited.
  std::optional<unsigned> depth{};
  // If this is set, `solve` writes a proof of its answer there. The proof is left incomplete if the
  // outcome is unknown or only cited, or if a limit is reached.
  Certificate* certificate = nullptr;
  // With a store, the search goes on from its checkpoint, and writes one this often and at a limit.
  std::optional<double> checkpoint_seconds{};
};

// A usual value for SolveQuery::checkpoint_seconds.
constexpr double kCheckpointSeconds = 45;

// If neither `depth` nor `positions` is set, the query counts complete games by winner.
struct CountQuery {
  std::optional<unsigned> depth{};  // Count the sequences of this many moves.
  bool positions = false;           // Count the losing positions among all ways to fill the board.
  Limits limits{};
};

using TableOutput = std::function<void(const Tablebase&)>;

// A solver answers one query at a time, and keeps what it learns for later queries. Reaching a
// limit is not an error: the result says what is unknown, and why.
class AnySolver {
 public:
  AnySolver() = default;
  AnySolver(const AnySolver&) = delete;
  AnySolver& operator=(const AnySolver&) = delete;
  virtual ~AnySolver() = default;

  // Both throw InputError if asked for a nimber or a certificate that the game does not have.
  virtual Result solve(const AnyPosition& position, const SolveQuery& query) = 0;
  virtual Analysis analyze(const AnyPosition& position, const SolveQuery& query) = 0;
  // Throws InputError if the game has no such count.
  virtual Count count(const AnyPosition& position, const CountQuery& query) = 0;
  // Computes the tablebase of all positions that can follow from this one. Throws InputError if the
  // game has no tablebases.
  virtual Cost tabulate(const AnyPosition& position, const Limits& limits,
                        const TableOutput& output) = 0;

  // Returns the search for a cluster's worker to run, or null if this solver cannot be distributed.
  virtual detail::DistributedSearch* tasks(std::string_view setting) = 0;
  // Runs a worker's side of JobScheduler::run_as_peers, until it is done or the monitor stops it.
  virtual void join_peers(std::string_view /*task*/, detail::LimitMonitor& /*monitor*/) {}

  // These write the search's state, and read it into a solver that has not searched yet.
  [[nodiscard]] virtual bool has_checkpoints() const { return false; }
  virtual void save_checkpoint(detail::CheckpointWriter& /*writer*/) {}
  virtual void restore_checkpoint(detail::CheckpointReader& /*reader*/) {}
};

class AnyGame {
 public:
  AnyGame() = default;
  AnyGame(const AnyGame&) = delete;
  AnyGame& operator=(const AnyGame&) = delete;
  virtual ~AnyGame() = default;

  [[nodiscard]] virtual const std::string& name() const = 0;
  [[nodiscard]] virtual const Rules& rules() const = 0;

  // Throws InputError.
  [[nodiscard]] virtual AnyPosition parse(std::string_view text) const = 0;
  [[nodiscard]] virtual std::string print(const AnyPosition& position) const = 0;
  // Returns a short description of the position, which may be empty.
  [[nodiscard]] virtual std::string describe(const AnyPosition& position) const = 0;
  // Returns extra columns for the command `table`. Most games have none.
  [[nodiscard]] virtual Details facts(const AnyPosition& position) const = 0;
  // Throws InputError if the game has no such view.
  [[nodiscard]] virtual Picture draw(const AnyPosition& position, const View& view,
                                     const Limits& limits) const = 0;

  // Returns the text of a canonical position with the same game tree. Symmetric positions have the
  // same key.
  [[nodiscard]] virtual std::string key(const AnyPosition& position) const = 0;
  // Returns the version of the canonical form that `key` and the solver's own keys use.
  [[nodiscard]] virtual int form() const = 0;
  [[nodiscard]] virtual bool has_nimbers() const = 0;
  // These convert between a position that is a single part and the nimber search's key for it.
  // `print_part` returns an empty string if the notation cannot express the part.
  [[nodiscard]] virtual std::optional<std::string> part_key(const AnyPosition& position) const = 0;
  [[nodiscard]] virtual std::string print_part(std::string_view key) const = 0;

  // Lists the legal moves. Throws LimitError if there are too many to list.
  [[nodiscard]] virtual std::vector<ListedMove> moves(const AnyPosition& position) const = 0;
  // Throws InputError if the move is not legal.
  [[nodiscard]] virtual AnyPosition apply(const AnyPosition& position,
                                          std::string_view move) const = 0;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual GameStatus standing(const AnyPosition& position) const = 0;
  // `chances` lists the outcomes of a chance event, and `roll` draws one of them. `roll` throws
  // InputError if the position is not a chance event.
  [[nodiscard]] virtual std::vector<Chance<AnyPosition>> chances(
      const AnyPosition& position) const = 0;
  [[nodiscard]] virtual Roll<AnyPosition> roll(const AnyPosition& position,
                                               Random& random) const = 0;
  // `spell` returns the standard spelling of a legal move. `narrate` describes its effects in
  // words, and is empty in most games.
  [[nodiscard]] virtual std::string spell(const AnyPosition& position,
                                          std::string_view move) const = 0;
  [[nodiscard]] virtual std::string narrate(const AnyPosition& position,
                                            std::string_view move) const = 0;

  // These list and create the players that are specific to this game.
  [[nodiscard]] virtual std::vector<std::string> own_players() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Player> own_player(
      std::string_view name, const PlayerSettings& settings) const = 0;
  [[nodiscard]] virtual std::unique_ptr<detail::Explorer> explore(
      const AnyPosition& position) const = 0;

  // Lists the solver's algorithms, with the default first.
  [[nodiscard]] virtual std::vector<std::string> algorithms() const = 0;
  // An empty `algorithm` is the default; an unknown one throws InputError. The solver may outlive
  // the game.
  [[nodiscard]] std::unique_ptr<AnySolver> solver(const Resources& resources = {},
                                                  std::string_view algorithm = {}) const;

  // Lists the moves as `moves` does, but also throws LimitError at a limit, or if the list would
  // take more than `memory` bytes.
  [[nodiscard]] virtual std::vector<ListedMove> moves_within(const AnyPosition& position,
                                                             std::size_t memory,
                                                             const Limits& limits) const;
  // Returns a copy of the game that reads and prints the given version of the notation.
  [[nodiscard]] virtual std::unique_ptr<AnyGame> in_notation(Notation notation) const;
  // Rewrites a game from version 1 of the notation in the current one. Throws InputError.
  [[nodiscard]] virtual GameText upgrade(const GameText& old) const;
  // Returns the independent parts of a position, as a certificate writes them. A game that cannot
  // print its parts has the whole position as its one part.
  [[nodiscard]] virtual std::vector<std::string> parts(const AnyPosition& position) const;

 private:
  [[nodiscard]] virtual std::unique_ptr<AnyGame> copy() const = 0;
  // Every field of `resources` has been filled in, and `algorithm` is one of `algorithms()`.
  [[nodiscard]] virtual std::unique_ptr<AnySolver> make_solver(
      const Resources& resources, std::string_view algorithm) const = 0;
};

}  // namespace pencil
