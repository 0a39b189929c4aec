// Divides each machine among its MPI ranks, and starts the coordinator or a worker.
#include "cli/ranks.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "cli/console.hpp"
#include "cluster/coordinator.hpp"
#include "cluster/heartbeat_transport.hpp"
#include "cluster/worker.hpp"
#include "core/os/machine.hpp"
#include "core/text/quantities.hpp"
#include "pencil/error.hpp"

namespace pencil::cli {

namespace {

// Unless the flags say otherwise, the ranks on a machine share its cores and memory. A rank that is
// bound to some cores uses all of those.
Resources share_of_machine(const cluster::Transport& transport, Resources resources) {
  const Resources whole = fit_to_machine({});
  if (resources.memory == 0) resources.memory = whole.memory / transport.local_ranks();
  if (resources.threads == 0) {
    resources.threads = std::clamp(std::thread::hardware_concurrency() / transport.local_ranks(),
                                   1U, whole.threads);
  }
  return fit_to_machine(resources);
}

double rank_timeout_seconds() {
  constexpr const char* kVariable = "PENCIL_RANK_TIMEOUT";
  constexpr double kDefaultSeconds = 60;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): Pencil sets no variable.
  const char* const text = std::getenv(kVariable);
  try {
    return text == nullptr ? kDefaultSeconds : parse_duration(kVariable, text);
  } catch (const InputError&) {
    throw InputError(std::string(kVariable) +
                     " must be a duration above zero, such as 30s or 10m, not " + quote(text));
  }
}

// The work is saved by now, and MPI cannot be interrupted.
void exit_without_disconnecting() {
  print_error(SystemError("the run is over, but a rank was lost while the ranks disconnected"));
  std::_Exit(static_cast<int>(Status::failure));
}

Status run_as_coordinator(const Command& command, Arguments arguments,
                          cluster::Transport& transport, const Resources& resources) {
  cluster::Coordinator coordinator(transport, resources.memory / 4);
  arguments.coordinator = &coordinator;
  arguments.share = resources.with(resources.threads, resources.memory - resources.memory / 4);
  return command.run(arguments);
}

}  // namespace

Status run_on_ranks(const Command& command, Arguments arguments) {
  const auto connection = cluster::connect_transport();
  if (!connection) return command.run(arguments);
  cluster::HeartbeatTransport transport(*connection, rank_timeout_seconds(),
                                        exit_without_disconnecting);
  const Resources resources = share_of_machine(transport, arguments.resources());
  Status status = Status::answered;
  if (command.runs_on_each_rank) {
    arguments.transport = &transport;
    arguments.share = resources;
    status = command.run(arguments);
  } else if (transport.rank() == 0) {
    status = run_as_coordinator(command, arguments, transport, resources);
  }
  // These errors go to stderr alone, because stdout has only the command's own results.
  try {
    if (transport.rank() != 0 && !command.runs_on_each_rank) {
      const auto make_solver = [&](const Resources& own) {
        return arguments.game()->solver(own, arguments.get("algorithm"));
      };
      cluster::run_worker(transport, resources, make_solver, &transport.loss());
    }
    transport.disconnect();
  } catch (const SystemError& error) {
    print_error(error);
    return graver(status, Status::failure);
  }
  return status;
}

api::Fields rank_fields(const Arguments& arguments) {
  if (arguments.coordinator == nullptr) return {};
  const cluster::Coordinator::Load load = arguments.coordinator->load();
  return {
      {"workers", load.workers}, {"jobs", load.jobs}, {"coordinator_seconds", load.busy_seconds}};
}

}  // namespace pencil::cli
