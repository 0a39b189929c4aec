// Implements RoomRegistry: creating a room, and loading one from the store.
#include "server/room_registry.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pencil::server {

std::shared_ptr<Room> RoomRegistry::create(api::GameSetup setup,
                                           const std::vector<std::string>& engines, bool hints,
                                           const std::string& maker_token) {
  // A secret seed keeps chance unpredictable.
  setup.seed = std::stoull(random_token(8), nullptr, 16);
  RoomRecord record{random_token(10), std::move(setup), hints};
  record.seating.maker = Credentials::issue(maker_token);
  for (const std::string& engine : engines) {
    if (!engine.empty()) api::require_offered_player(record.setup.game, engine);
    record.seating.seats.push_back({engine});
  }
  auto room = std::make_shared<Room>(record, settings_, store_, jobs_);
  record.setup = room->session()->setup();
  if (const int seats = room->session()->referee().game().seats(); std::ssize(engines) != seats)
    throw InputError(fmt::format("the game has {} seats", seats));
  if (std::ranges::count(engines, "") == 0) throw InputError("a room needs a seat for a person");

  const std::vector<std::string> expired = store_.expire();
  const std::optional<std::string> kept = store_.create(record, settings_.max_rooms);
  std::unique_lock lock(mutex_);
  for (const std::string& id : expired) open_.erase(id);
  if (!kept)
    throw Refusal(503, fmt::format("the server has its {} rooms already", settings_.max_rooms));
  // A copy of this request may have loaded the room from the store in the meantime.
  if (kept == record.id) return open_.try_emplace(record.id, room).first->second;
  lock.unlock();
  room = find(*kept);
  if (!room->is_set_up_as(record)) throw Refusal(409, "this token has made a different room");
  return room;
}

std::shared_ptr<Room> RoomRegistry::find(const std::string& id) {
  std::unique_lock lock(mutex_);
  if (const auto found = open_.find(id); found != open_.end()) return found->second;
  lock.unlock();  // Replaying the game can be slow, so it is done without the lock.
  std::optional<RoomRecord> record = store_.load(id);
  if (!record)
    throw Refusal(404, "there is no such room; a room is kept for 30 days after its last move");
  const auto room = std::make_shared<Room>(std::move(*record), settings_, store_, jobs_);
  lock.lock();
  return open_.try_emplace(id, room).first->second;
}

}  // namespace pencil::server
