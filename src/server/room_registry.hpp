// Creates rooms, and finds them by id. A stored room is loaded when it is first requested.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/room.hpp"

namespace pencil::server {

class RoomRegistry {
 public:
  RoomRegistry(const Settings& settings, JobQueue& jobs)
      : settings_(settings), jobs_(jobs), store_(settings.data) {}

  // `engines` has one name for each seat, which is empty for a person. `maker_token` may be empty.
  // If it has made a room already, that room is returned. Both functions throw Refusal.
  std::shared_ptr<Room> create(api::GameSetup setup, const std::vector<std::string>& engines,
                               bool hints, const std::string& maker_token);
  std::shared_ptr<Room> find(const std::string& id);

 private:
  const Settings& settings_;
  JobQueue& jobs_;
  RoomStore store_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Room>> open_;
};

}  // namespace pencil::server
