#pragma once

#include "pencil/catalog.hpp"

namespace pencil::saaguan {

GameEntry entry();

}  // namespace pencil::saaguan
