// Message passing among the processes of one run. Rank 0 is the coordinator, and the others are
// workers. mpi/module.cpp implements it with MPI.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace pencil::cluster {

// One thread at a time may use a transport.
class Transport {
 public:
  struct Message {
    int from;
    std::string bytes;
  };

  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  // The number of ranks on this process's machine.
  [[nodiscard]] virtual int local_ranks() const = 0;
  [[nodiscard]] virtual std::string host_name(int rank) const = 0;

  // Never waits. A long message may leave only during later calls of `poll`.
  virtual void send(int to, std::string bytes) = 0;
  // Returns the next message if one has arrived, and never waits. The messages from one rank arrive
  // in the order in which they were sent.
  virtual std::optional<Message> poll() = 0;
  // Ends the connection in good order, on the thread that made it. It waits until every rank has
  // called it, so it never returns if one is lost.
  virtual void disconnect() = 0;
};

// Connects to the ranks that mpirun or srun started, or returns null if there is no other rank.
// Throws SystemError if Pencil was built without MPI.
std::unique_ptr<Transport> connect_transport();

}  // namespace pencil::cluster
