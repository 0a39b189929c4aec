// One online game: its seats, its moves and undos, its engines, and the watchers that are sent each
// change.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/http.hpp"
#include "server/job_queue.hpp"
#include "server/room_store.hpp"
#include "server/room_undo.hpp"
#include "server/settings.hpp"

namespace pencil::server {

// This class is thread-safe. A request that is not allowed throws Refusal, and an illegal move
// throws InputError.
class Room : public std::enable_shared_from_this<Room> {
 public:
  // The whole state of the room, as JSON.
  using Message = std::shared_ptr<const std::string>;

  Room(RoomRecord record, const Settings& settings, RoomStore& store, JobQueue& jobs);

  // Returns the room's state. It also starts an engine that is to move and is not running yet.
  Message message();
  void add_watcher(const std::shared_ptr<Watcher>& watcher);
  std::shared_ptr<const api::GameSession> session();
  std::string record();
  // Whether `other` has the same game, engines and choice of hints. Its seed does not matter.
  bool is_set_up_as(const RoomRecord& other);

  // Returns what a token may do, as the schema Access in openapi.json describes it.
  api::Json access(const std::string& token);
  // Applies `change` to the seats, unless it throws.
  Message change_seating(const std::function<void(Seating&)>& change);

  // `turn` is the turn that the sender last saw. Repeating a request that succeeded changes
  // nothing.
  Message move(const std::string& token, std::int64_t turn, const api::MoveEntry& entry);
  // Asks for an undo, or answers the request that has this id. Once every seated person who has not
  // resigned agrees, the game goes back to before the asker's last move. Repeating a request, or
  // answering one that has ended, changes nothing.
  Message undo(const std::string& token, std::int64_t turn, UndoAction action,
               const std::string& id);
  // Returns the game if the room allows hints and the token's seat is to move.
  std::shared_ptr<const api::GameSession> session_for_hint(const std::string& token);

 private:
  void require_turn(int seat) const;
  void play(const api::MoveEntry& entry, api::Json decision = {});
  // Returns the seats whose agreement an undo needs.
  [[nodiscard]] std::vector<int> voters() const;
  void ask_for_undo(int seat, const std::string& id);
  void answer_undo(int seat, UndoAction action);
  void take_back(std::size_t moves);
  void begin_turn(std::shared_ptr<const api::GameSession> session, api::Json decision);
  void publish();
  void start_engine_if_due();
  void run_engine(const api::GameSession& session, std::int64_t turn, const std::string& player,
                  const api::TaskBudget& budget);

  const Settings& settings_;
  RoomStore& store_;
  JobQueue& jobs_;
  std::mutex mutex_;
  RoomRecord record_;
  std::shared_ptr<const api::GameSession> session_;
  api::Json last_decision_;  // How an engine chose the last move, or null.
  UndoVote undo_;
  bool is_engine_running_ = false;
  std::string engine_error_;  // Why the engine could not move.
  Message message_;
  std::vector<std::weak_ptr<Watcher>> watchers_;
};

}  // namespace pencil::server
