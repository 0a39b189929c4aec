// Implements Party.
#include "support/party.hpp"

namespace pencil::test {

using nlohmann::json;

Party::Party(Client& server, const std::string& setup) : client(server) {
  const json created = client.post("/rooms", setup).json;
  path = "/rooms/" + created["id"].get<std::string>();
  for (std::size_t seat = 0; seat < created["seats"].size(); ++seat)
    tokens.push_back(
        client.post(path + "/seats", json{{"seat", seat}}.dump()).json.value("token", ""));
}

Answered Party::move(int seat, int turn, const std::string& name) {
  return client.post(path + "/moves", json{{"turn", turn}, {"move", name}}.dump(), tokens[seat]);
}

Answered Party::undo(int seat, int turn) {
  return client.post(path + "/undo", json{{"turn", turn}}.dump(), tokens[seat]);
}

Answered Party::undo(int seat, int turn, const std::string& action, const std::string& request) {
  const json body{{"turn", turn}, {"action", action}, {"request", request}};
  return client.post(path + "/undo", body.dump(), tokens[seat]);
}

json access_of(Client& client, const std::string& path, const std::string& token) {
  server::Request request = Client::request("GET", path + "/access");
  request.authorization = "Bearer " + token;
  return client.send(request).json;
}

}  // namespace pencil::test
