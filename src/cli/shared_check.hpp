// Checks one certificate on all the ranks of mpirun. Each reads the whole file and verifies the
// reasons of its own share of the steps, and rank 0 collects the verdicts.
#pragma once

#include <optional>
#include <string>

#include "cluster/transport.hpp"
#include "pencil/check.hpp"

namespace pencil::cli {

// Returns the result on rank 0, and nothing on the others. Rank 0 throws SystemError if another
// rank cannot read the file, or reads other bytes.
std::optional<CheckResult> check_on_ranks(cluster::Transport& transport, const std::string& path,
                                          CheckQuery query);

}  // namespace pencil::cli
