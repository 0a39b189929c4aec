// Keeps rooms, their seats and their moves in SQLite.
#include "server/room_store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "api/json_helpers.hpp"
#include "core/os/files.hpp"

namespace pencil::server {

namespace {

using Row = store::Database::Row;

constexpr store::Database::Format kRoomsFormat{"Pencil's rooms", 0x50656e52, 3, R"(
  CREATE TABLE rooms (id TEXT PRIMARY KEY, setup TEXT NOT NULL, hints INTEGER NOT NULL,
                      turn INTEGER NOT NULL, touched INTEGER NOT NULL,
                      salt INTEGER NOT NULL DEFAULT 0, seating INTEGER NOT NULL DEFAULT 0,
                      maker_token TEXT NOT NULL DEFAULT '', maker_code TEXT NOT NULL DEFAULT '');
  CREATE INDEX rooms_by_maker ON rooms (maker_token);
  CREATE TABLE seats (room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, seat INTEGER NOT NULL,
                      engine TEXT NOT NULL, name TEXT NOT NULL, token TEXT NOT NULL,
                      code TEXT NOT NULL DEFAULT '', PRIMARY KEY (room, seat)) WITHOUT ROWID;
  CREATE TABLE moves (room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, ply INTEGER NOT NULL,
                      turn INTEGER NOT NULL, seat INTEGER NOT NULL, entry TEXT NOT NULL,
                      asked TEXT NOT NULL, salt INTEGER NOT NULL DEFAULT 0,
                      PRIMARY KEY (room, ply)) WITHOUT ROWID)"};

// Versions 1 and 2 have the same tables. In version 2, a room's setup may name the notation of its
// moves.
constexpr std::array kUpgradeToVersion3{
    "ALTER TABLE rooms ADD salt INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE rooms ADD seating INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE rooms ADD maker_token TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE rooms ADD maker_code TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX rooms_by_maker ON rooms (maker_token)",
    "ALTER TABLE seats ADD code TEXT NOT NULL DEFAULT ''",
    "UPDATE seats SET code = lower(hex(randomblob(24))) WHERE token != ''",
    "ALTER TABLE moves ADD salt INTEGER NOT NULL DEFAULT 0",
    "PRAGMA user_version = 3"};

// Creates the file if it is missing. It holds the seats' tokens, so only its owner may read it. If
// this fails, SQLite reports the failure when it opens the file.
std::string private_file(const std::string& folder) {
  make_folder(folder);
  std::string path = folder + "/rooms.sqlite";
  if (const int file = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600); file >= 0)
    close(file);
  return path;
}

api::Json stored_json(const std::string& text) {
  api::Json json = api::Json::parse(text, nullptr, false);
  if (!json.is_object()) throw SystemError("a stored room is damaged");
  return json;
}

}  // namespace

RoomStore::RoomStore(const std::string& folder) : database_(private_file(folder), kRoomsFormat) {
  if (database_.number("PRAGMA user_version") < kRoomsFormat.version) upgrade();
}

void RoomStore::upgrade() {
  database_.transact([&] {
    for (const char* statement : kUpgradeToVersion3) database_.run(statement);
  });
}

std::optional<std::string> RoomStore::create(const RoomRecord& room, std::size_t max_rooms) {
  const std::scoped_lock lock(mutex_);
  std::optional<std::string> earlier;
  if (const std::string& token = room.seating.maker.token; !token.empty()) {
    database_.run("SELECT id FROM rooms WHERE maker_token = ?", {token},
                  [&](const Row& row) { earlier = row.text(0); });
  }
  if (earlier) return earlier;
  if (static_cast<std::size_t>(database_.number("SELECT count(*) FROM rooms")) >= max_rooms)
    return std::nullopt;
  database_.transact([&] {
    database_.run(
        "INSERT INTO rooms (id, setup, hints, turn, touched) VALUES (?, ?, ?, 0, strftime('%s'))",
        {room.id, api::json_line(api::to_json(room.setup)), room.hints ? 1 : 0});
    write_seating(room.id, room.seating);
  });
  return room.id;
}

std::optional<RoomRecord> RoomStore::load(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  std::optional<RoomRecord> room;
  database_.run(
      "SELECT setup, hints, turn, salt, seating, maker_token, maker_code FROM rooms WHERE id = ?",
      {id}, [&](const Row& row) {
        api::Json setup = stored_json(row.text(0));
        // `emplace` keeps a version that the room already has.
        setup.emplace("notation", static_cast<int>(Notation::v1));
        room = {id, api::read_setup(setup), row.number(1) != 0, row.number(2), row.number(3)};
        room->seating = {.maker = {row.text(5), row.text(6)}, .version = row.number(4)};
      });
  if (!room) return room;
  database_.run(
      "SELECT engine, name, token, code FROM seats WHERE room = ? ORDER BY seat", {id},
      [&](const Row& row) {
        room->seating.seats.push_back({row.text(0), row.text(1), {row.text(2), row.text(3)}});
      });
  database_.run("SELECT turn, seat, entry, asked, salt FROM moves WHERE room = ? ORDER BY ply",
                {id}, [&](const Row& row) {
                  room->moves.push_back({row.number(0), static_cast<int>(row.number(1)),
                                         api::read_entry(stored_json(row.text(2))), row.text(3),
                                         row.number(4)});
                });
  return room;
}

std::vector<std::string> RoomStore::expire() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> ids;
  database_.run(
      "DELETE FROM rooms WHERE touched < strftime('%s', 'now', '-30 days') + 0 RETURNING id", {},
      [&](const Row& row) { ids.push_back(row.text(0)); });
  return ids;
}

void RoomStore::set_seating(const std::string& id, const Seating& seating) {
  const std::scoped_lock lock(mutex_);
  database_.transact([&] { write_seating(id, seating); });
}

void RoomStore::add_move(const std::string& id, std::size_t ply, const RoomMove& move) {
  const std::scoped_lock lock(mutex_);
  database_.transact([&] {
    database_.run("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
                  {id, static_cast<std::int64_t>(ply), move.turn, move.seat,
                   api::json_line(api::to_json(move.entry)), move.requested_move, move.salt});
    end_turn(id);
  });
}

void RoomStore::keep_moves(const std::string& id, std::size_t count, std::int64_t salt) {
  const std::scoped_lock lock(mutex_);
  database_.transact([&] {
    database_.run("DELETE FROM moves WHERE room = ? AND ply >= ?",
                  {id, static_cast<std::int64_t>(count)});
    database_.run("UPDATE rooms SET salt = ? WHERE id = ?", {salt, id});
    end_turn(id);
  });
}

void RoomStore::write_seating(const std::string& id, const Seating& seating) {
  database_.run("UPDATE rooms SET seating = ?, maker_token = ?, maker_code = ? WHERE id = ?",
                {seating.version, seating.maker.token, seating.maker.transfer_code, id});
  for (int index = 0; index < std::ssize(seating.seats); ++index) {
    const Seat& seat = seating.seats[index];
    database_.run(
        "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)",
        {id, index, seat.engine, seat.name, seat.holder.token, seat.holder.transfer_code});
  }
}

void RoomStore::end_turn(const std::string& id) {
  database_.run("UPDATE rooms SET turn = turn + 1, touched = strftime('%s') WHERE id = ?", {id});
}

}  // namespace pencil::server
