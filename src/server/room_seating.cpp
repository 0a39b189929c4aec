// Implements Seating: taking, leaving, freeing and transferring seats.
#include "server/room_seating.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/http.hpp"

namespace pencil::server {

namespace {

constexpr std::size_t kSecretBytes = 24;

// Compares in constant time, so that timing does not reveal how much of a guess is right.
bool is_same_secret(const std::string& kept, const std::string& given) {
  if (kept.empty() || kept.size() != given.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < kept.size(); ++at) difference |= kept[at] ^ given[at];
  return difference == 0;
}

}  // namespace

std::string new_secret() { return random_token(kSecretBytes); }

void require_token_form(const std::string& token) {
  if (token.size() != 2 * kSecretBytes ||
      token.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw InputError(
        fmt::format("token must be {} random hexadecimal digits, in lower case", 2 * kSecretBytes));
}

Credentials Credentials::issue(const std::string& token) {
  return {token, token.empty() ? "" : new_secret()};
}

std::optional<int> Seating::find(const std::string& token) const {
  const auto seat = std::ranges::find_if(
      seats, [&](const Seat& one) { return is_same_secret(one.holder.token, token); });
  if (seat == seats.end()) return std::nullopt;
  return static_cast<int>(seat - seats.begin());
}

int Seating::seat_of(const std::string& token) const {
  if (const std::optional<int> seat = find(token)) return *seat;
  throw Refusal(401, "this needs the token of a seat in the room");
}

bool Seating::is_maker(const std::string& token) const {
  return is_same_secret(maker.token, token);
}

Seat& Seating::at(int seat) {
  if (seat >= std::ssize(seats)) throw InputError("the game has no such seat");
  return seats[seat];
}

void Seating::take(const std::string& token, int seat, const std::string& name,
                   std::optional<int> from) {
  const std::optional<int> held = find(token);
  if (held == seat) return;
  if (!at(seat).is_free()) throw Refusal(409, "that seat is taken");
  if (held != from)
    throw Refusal(409, held ? "you have a seat in this room already" : "your seat has been freed");
  if (held) seats[*held] = {};
  seats[seat] = {"", name, Credentials::issue(token)};
  ++version;
}

void Seating::leave(const std::string& token, int seat) {
  Seat& left = at(seat);
  if (find(token) != seat) return;
  left = {};
  ++version;
}

void Seating::free_seat(const std::string& token, int seat, std::int64_t seen_version) {
  if (!is_maker(token)) throw Refusal(403, "only the room's maker can free a seat");
  if (at(seat).is_free()) return;
  if (!seats[seat].is_held()) throw Refusal(409, "an engine's seat cannot be freed");
  if (seen_version != version) throw Refusal(409, "the seats have changed; look at them again");
  seats[seat] = {};
  ++version;
}

void Seating::transfer(const std::string& code, const std::string& token) {
  std::vector<Credentials*> all{&maker};
  for (Seat& seat : seats) all.push_back(&seat.holder);
  const auto source = std::ranges::find_if(
      all, [&](const Credentials* one) { return is_same_secret(one->transfer_code, code); });
  if (source == all.end()) {
    const auto has_used = [&](const Credentials* one) {
      return is_same_secret(one->used_code, code) && is_same_secret(one->token, token);
    };
    if (std::ranges::any_of(all, has_used)) return;
    throw Refusal(403, "this link has been used already, or its seat has been freed");
  }
  const std::string old_token = (*source)->token;
  if (old_token == token) return;
  if (find(old_token) && find(token))
    throw Refusal(409, "you have a seat in this room already; leave it, and open the link again");
  for (Credentials* one : all) {
    if (one->token == old_token) *one = {token, new_secret(), code};
  }
  ++version;
}

}  // namespace pencil::server
