// Reads the fields of a JSON request. Each function throws InputError, which names the field, if
// the field has the wrong type or is out of range. A field that has no fallback is required.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "api/json_helpers.hpp"
#include "pencil/catalog.hpp"
#include "pencil/game_text.hpp"

namespace pencil::api {

// An empty body is an empty object.
Json parse_request(std::string_view body);

std::string text_field(const Json& object, const char* name, const char* fallback = nullptr);
std::uint64_t number_field(const Json& object, const char* name, std::uint64_t max,
                           std::optional<std::uint64_t> fallback = {});
// A missing flag is false, and a missing list has no elements.
bool flag_field(const Json& object, const char* name);
const Json& list_field(const Json& object, const char* name);
RuleChoices flags_field(const Json& object);
std::optional<Notation> notation_field(const Json& object);

}  // namespace pencil::api
