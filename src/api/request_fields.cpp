// Reads the fields of a request, and converts a game's setup and moves to and from JSON.
#include "api/request_fields.hpp"

#include <fmt/format.h>

#include <charconv>

#include "api/game_session.hpp"

namespace pencil::api {

namespace {

constexpr std::size_t kMaxTextBytes = 32768;

// Returns JSON null if the field is missing.
const Json& field_of(const Json& object, const char* name) {
  static const Json none;
  if (!object.is_object())
    throw InputError(fmt::format("expected an object with the field {}", name));
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

std::string short_text(const Json& value, const char* name) {
  if (!value.is_string() || value.get_ref<const std::string&>().size() > kMaxTextBytes)
    throw InputError(fmt::format("{} must be a text of up to {} bytes", name, kMaxTextBytes));
  return value;
}

}  // namespace

Json parse_request(std::string_view body) {
  constexpr int kMaxDepth = 8;
  if (body.empty()) return Json::object();
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxDepth) throw InputError("the request is nested too deeply");
    return true;
  };
  try {
    return Json::parse(body, limit_depth);
  } catch (const Json::parse_error& error) {
    throw InputError("the request is not JSON, from byte " + std::to_string(error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("the request has a number that is too large");
  }
}

std::string text_field(const Json& object, const char* name, const char* fallback) {
  const Json& value = field_of(object, name);
  return value.is_null() && fallback != nullptr ? fallback : short_text(value, name);
}

std::uint64_t number_field(const Json& object, const char* name, std::uint64_t max,
                           std::optional<std::uint64_t> fallback) {
  const Json& value = field_of(object, name);
  if (value.is_null() && fallback) return *fallback;
  if (!value.is_number_integer() || value < 0 || value.get<std::uint64_t>() > max)
    throw InputError(fmt::format("{} must be a whole number from 0 to {}", name, max));
  return value;
}

bool flag_field(const Json& object, const char* name) {
  const Json& value = field_of(object, name);
  if (!value.is_null() && !value.is_boolean())
    throw InputError(fmt::format("{} must be true or false", name));
  return value == true;
}

const Json& list_field(const Json& object, const char* name) {
  const Json& value = field_of(object, name);
  if (!value.is_null() && !value.is_array())
    throw InputError(fmt::format("{} must be a list", name));
  return value;
}

RuleChoices flags_field(const Json& object) {
  const Json& flags = field_of(object, "flags");
  if (!flags.is_null() && !flags.is_object()) throw InputError("flags must be an object");
  RuleChoices rules;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag)
    rules[flag.key()] = short_text(*flag, "a flag's value");
  return rules;
}

std::optional<Notation> notation_field(const Json& object) {
  const Json& value = field_of(object, "notation");
  if (value.is_null()) return std::nullopt;
  constexpr int kLatest = static_cast<int>(Notation::current);
  if (!value.is_number_integer() || value < 1 || value > kLatest)
    throw InputError(fmt::format("notation must be a version from 1 to {}", kLatest));
  return static_cast<Notation>(value.get<int>());
}

GameSetup read_setup(const Json& object) {
  GameSetup setup{text_field(object, "game"), flags_field(object), text_field(object, "start", "")};
  // A seed is sent as text, because JavaScript's numbers cannot hold 64 bits.
  const std::string seed = text_field(object, "seed", "0");
  const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), setup.seed);
  if (error != std::errc{} || end != seed.data() + seed.size())
    throw InputError("seed must be a whole number below 2^64, as text");
  const bool has_sign = !rules_for(setup.game, setup.start).empty();
  setup.notation = notation_field(object).value_or(has_sign ? Notation::current : Notation::v1);
  return setup;
}

MoveEntry read_entry(const Json& object) {
  MoveEntry entry{text_field(object, "move", ""), text_field(object, "gesture", "")};
  if (entry.move.empty() && entry.gesture.empty())
    throw InputError("a move or a gesture is missing");
  for (const Json& roll : list_field(object, "chance"))
    entry.chance.push_back(short_text(roll, "chance"));
  return entry;
}

Json to_json(const GameSetup& setup) {
  return {{"game", setup.game},
          {"flags", setup.rules},
          {"start", setup.start},
          {"seed", std::to_string(setup.seed)},
          {"notation", static_cast<int>(setup.notation)}};
}

Json to_json(const MoveEntry& entry) {
  Json json{{"move", entry.move}};
  if (!entry.gesture.empty()) json["gesture"] = entry.gesture;
  if (!entry.chance.empty()) json["chance"] = entry.chance;
  return json;
}

}  // namespace pencil::api
