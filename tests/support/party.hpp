// A room for tests, in which every seat for a person has been taken.
#pragma once

#include <string>
#include <vector>

#include "support/client.hpp"

namespace pencil::test {

constexpr const char* kNoughts = R"({"game":"mnk","start":"3,3,3","seats":[{},{}]})";

struct Party {
  Party(Client& server, const std::string& setup);

  Answered move(int seat, int turn, const std::string& name);
  // Sends no action, so it agrees if a request is open, and otherwise asks.
  Answered undo(int seat, int turn);
  Answered undo(int seat, int turn, const std::string& action, const std::string& request);
  nlohmann::json room() { return client.get(path).json; }
  std::string position() { return room()["table"]["position"]; }

  Client& client;
  std::string path;
  std::vector<std::string> tokens;
};

// Returns what a token may do in the room at this path.
nlohmann::json access_of(Client& client, const std::string& path, const std::string& token);

}  // namespace pencil::test
