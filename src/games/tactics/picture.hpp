#pragma once

#include <string>

#include "games/tactics/board.hpp"

namespace pencil::tactics {

std::string draw_text(const Board& board);
std::string draw_svg(const Board& board);

}  // namespace pencil::tactics
