// Stores rooms in an SQLite file. Each change is committed before its function returns.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/game_session.hpp"
#include "server/room_seating.hpp"
#include "store/database.hpp"

namespace pencil::server {

struct RoomMove {
  std::int64_t turn;  // The room's turn when the move was made.
  int seat;
  api::MoveEntry entry;
  std::string requested_move;  // The move as the request spelt it, to recognise a repeated request.
  std::int64_t salt = 0;       // The room's salt when the move was made.
};

struct RoomRecord {
  std::string id;
  api::GameSetup setup;
  bool hints = false;
  // This increases with every move and every undo, so it identifies one state of the room.
  std::int64_t turn = 0;
  // Chance is drawn from the setup's seed combined with this. An undo that takes back a chance
  // event changes it, because the players have seen what the old value gives.
  std::int64_t salt = 0;
  Seating seating{};
  std::vector<RoomMove> moves{};
};

// This class is thread-safe. All its functions throw SystemError.
class RoomStore {
 public:
  explicit RoomStore(const std::string& folder);

  // Returns the room's id, or that of an earlier room with the same maker's token, which is then
  // kept instead. Returns nothing if the store already has `max_rooms` rooms.
  std::optional<std::string> create(const RoomRecord& room, std::size_t max_rooms);
  std::optional<RoomRecord> load(const std::string& id);
  // Deletes the rooms in which nobody has moved for 30 days, and returns their ids.
  std::vector<std::string> expire();

  void set_seating(const std::string& id, const Seating& seating);
  // These also increase the room's turn.
  void add_move(const std::string& id, std::size_t ply, const RoomMove& move);
  void keep_moves(const std::string& id, std::size_t count, std::int64_t salt);

 private:
  void upgrade();
  void write_seating(const std::string& id, const Seating& seating);
  void end_turn(const std::string& id);

  std::mutex mutex_;
  store::Database database_;
};

}  // namespace pencil::server
