// Writes results as JSON, one object a line. Users' scripts rely on these fields. This header does
// not include the JSON library, so that the command line compiles without it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pencil/any_game.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

struct Contents;

// Fields that a front end adds, such as where the position came from.
using Fields = std::vector<
    std::pair<std::string_view, std::variant<std::string, std::uint64_t, double, std::nullptr_t>>>;

std::string result_json(const AnyGame& game, const AnyPosition& position, const SolveQuery& query,
                        const Result& result, const Fields& more = {});
std::string analysis_json(const AnyGame& game, const AnyPosition& position, const SolveQuery& query,
                          const Analysis& analysis, const Picture* picture = nullptr);
// `numbered` is empty, or has an entry for each move.
std::string moves_json(const AnyGame& game, const AnyPosition& position,
                       const std::vector<ListedMove>& moves,
                       const std::vector<std::optional<std::string>>& numbered = {});
std::string count_json(const AnyGame& game, const AnyPosition& position, const CountQuery& query,
                       const Count& count);
std::string picture_json(const AnyGame& game, const AnyPosition& position, const Picture& picture);
// The counts include those of earlier runs.
std::string progress_json(const AnyGame& game, const AnyPosition& position,
                          const Progress& progress);
std::string contents_json(const std::string& path, const Contents& contents);
std::string error_json(const std::exception& error, const Fields& more = {});
std::string fields_json(const Fields& fields);

}  // namespace pencil::api
