// Who holds the seats of a room, and who made it. A client is known by a secret token. The client
// may choose that token itself, so it can repeat a request whose answer it never received.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pencil::server {

// The secrets are empty if nobody holds them.
struct Credentials {
  std::string token{};
  // Another client that presents this code takes over all the token's rights.
  std::string transfer_code{};
  std::string used_code{};  // The code that gave this token its rights. It is not stored.

  // Pairs the token with a new code. An empty token gives empty credentials.
  static Credentials issue(const std::string& token);
};

struct Seat {
  std::string engine;  // Empty for a person.
  std::string name{};
  Credentials holder{};

  [[nodiscard]] bool is_held() const { return !holder.token.empty(); }
  [[nodiscard]] bool is_free() const { return engine.empty() && !is_held(); }
};

// A change that has already been made does nothing. One that is not allowed throws Refusal or
// InputError.
struct Seating {
  std::vector<Seat> seats{};
  Credentials maker{};
  std::int64_t version = 0;  // This increases with every change.

  [[nodiscard]] std::optional<int> find(const std::string& token) const;
  // Throws Refusal if the token holds no seat.
  [[nodiscard]] int seat_of(const std::string& token) const;
  [[nodiscard]] bool is_maker(const std::string& token) const;

  // A token holds one seat at most. To move to another seat, it must name its own as `from`.
  void take(const std::string& token, int seat, const std::string& name, std::optional<int> from);
  void leave(const std::string& token, int seat);
  // Only the maker may do this. `seen_version` keeps a late request from removing a newcomer.
  void free_seat(const std::string& token, int seat, std::int64_t seen_version);
  void transfer(const std::string& code, const std::string& token);

 private:
  Seat& at(int seat);
};

// Returns a new token, or a new transfer code.
std::string new_secret();
// Throws InputError unless a client's token has the form of those that the server makes.
void require_token_form(const std::string& token);

}  // namespace pencil::server
