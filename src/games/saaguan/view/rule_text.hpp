// Tells a player Saaguan's rules in force, and why a game has ended.
#pragma once

#include <string>
#include <vector>

#include "games/saaguan/rules/state.hpp"

namespace pencil::saaguan {

// Returns a seat's colour with a capital letter.
std::string seat_name(int seat);

// `house_rules` has a clause for each switch that is on.
std::vector<std::string> rule_phrases(const Ruleset& rules,
                                      const std::vector<std::string>& house_rules);
std::vector<std::string> rule_sentences(const Ruleset& rules,
                                        const std::vector<std::string>& house_rules);

// The game must be over.
std::string ending_sentence(const State& state);
// Returns the warning for a turn that would be this seat's last idle turn.
std::string resignation_warning(int seat);

}  // namespace pencil::saaguan
