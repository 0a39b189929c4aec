// A worker of a distributed search, which runs on every rank except 0. It runs jobs with a threaded
// solver whose table persists from one job to the next.
#pragma once

#include <functional>
#include <memory>

#include "cluster/transport.hpp"
#include "pencil/any_game.hpp"

namespace pencil::cluster {

// Runs jobs until the coordinator says to exit. The solver is created at the first job. Failures
// are sent to the coordinator, which reports them. If the transport loses the coordinator, this
// throws its error. `coordinator_lost` then ends the running job too.
void run_worker(Transport& transport, Resources resources,
                const std::function<std::unique_ptr<AnySolver>(const Resources&)>& make_solver,
                const Cancellation* coordinator_lost = nullptr);

}  // namespace pencil::cluster
