// Describes Saaguan's board, robots and legal movements to the web app.
#pragma once

#include <memory>

#include "core/draw/presenter.hpp"

namespace pencil::saaguan {

// `house_rules` has a clause for each switch that is on, such as "a player may always pass".
std::unique_ptr<BoardPresenter> make_presenter(std::vector<std::string> house_rules);

}  // namespace pencil::saaguan
