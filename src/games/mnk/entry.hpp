#pragma once

#include "pencil/catalog.hpp"

namespace pencil::mnk {

GameEntry entry();

}  // namespace pencil::mnk
