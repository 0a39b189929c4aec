// `analyze --record`.
#pragma once

#include "cli/command.hpp"

namespace pencil::cli {

Status review_record(const Arguments& given);

}  // namespace pencil::cli
