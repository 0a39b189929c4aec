// Formats results, numbers and durations as English text for the terminal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/any_game.hpp"

namespace pencil::cli {

// These format 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
std::string with_commas(std::string digits);
// Returns a count with its noun, as in "1 move" or "3 moves".
std::string count_with_noun(std::uint64_t count, std::string_view noun);
std::string duration_text(double seconds);
std::string cost_text(const Cost& cost);
std::string_view stop_text(Stop stop);

// Returns a position as people write it, after any `moves`. `written` is the text that it was read
// from, if that is known.
std::string position_text(const AnyGame& game, const AnyPosition& position,
                          std::string_view written = {},
                          const std::vector<std::string>& moves = {});
// Returns a line with the game, the position as it was read, and the rules.
std::string position_heading(const AnyGame& game, const AnyPosition& position,
                             std::string_view written = {});

// Returns the outcome as one word or, in a game of chance, as the probability of winning.
std::string outcome_text(const Verdict& verdict);
// Returns `outcome_text`, or the engine's score if nothing is proved and there is one.
std::string outcome_or_guess(const Verdict& verdict, std::optional<double> score);
// Returns `outcome_text` in colour, padded to `width`.
std::string painted_outcome(const Verdict& verdict, std::size_t width = 0);

// Returns a line each for the winner and the best move, the nimber if it was asked for, and the
// cost. The strategy follows, if there is one.
std::string answer_text(const SolveQuery& query, const Result& result);
// Returns the content of `answer_text` on one line.
std::string answer_line(const SolveQuery& query, const Result& result);

// Returns what an engine has proved about its move, in brackets after a space, or an empty string.
std::string decision_text(const Decision& decision);

}  // namespace pencil::cli
