// The MPI implementation of Transport, built as pencil-mpi.so. An MPI error ends every rank, which
// is MPI's default. MPI's blocking calls spin, and never return if a machine is cut off, so
// they are used only to connect and to disconnect.
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <list>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "../transport.hpp"

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know that MPI_Test ends a request.
namespace {

class MpiTransport final : public pencil::cluster::Transport {
 public:
  MpiTransport() {
    // With more ranks than cores, Open MPI would give up the core at every poll. Pencil never
    // spins, and a poll would then wait for every searching rank's turn.
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", 0);  // NOLINT(concurrency-mt-unsafe)
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &local_ranks_);
    MPI_Comm_free(&machine);
    std::string own_name(MPI_MAX_PROCESSOR_NAME, '\0');
    int length = 0;
    MPI_Get_processor_name(own_name.data(), &length);
    host_names_.resize(own_name.size() * size_);
    MPI_Allgather(own_name.data(), MPI_MAX_PROCESSOR_NAME, MPI_CHAR, host_names_.data(),
                  MPI_MAX_PROCESSOR_NAME, MPI_CHAR, MPI_COMM_WORLD);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int local_ranks() const override { return local_ranks_; }
  [[nodiscard]] std::string host_name(int rank) const override {
    return &host_names_[static_cast<std::size_t>(rank) * MPI_MAX_PROCESSOR_NAME];
  }

  void send(int to, std::string bytes) override {
    Transfer& sent = sends_[to].emplace_back(Transfer{to, std::move(bytes)});
    MPI_Isend(sent.bytes.data(), static_cast<int>(sent.bytes.size()), MPI_BYTE, to, 0,
              MPI_COMM_WORLD, &sent.request);
  }

  std::optional<Message> poll() override {
    drop_finished_sends();
    start_receives();
    std::vector<int> unfinished;  // Later messages from these ranks must wait.
    for (auto next = receives_.begin(); next != receives_.end(); ++next) {
      if (std::ranges::count(unfinished, next->peer) > 0) continue;
      if (is_complete(*next)) {
        Message message{next->peer, std::move(next->bytes)};
        receives_.erase(next);
        return message;
      }
      unfinished.push_back(next->peer);
    }
    return std::nullopt;
  }

  void disconnect() override {
    while (drop_finished_sends(), !sends_.empty())
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    MPI_Finalize();
  }

 private:
  // A message on its way. MPI holds the address of its bytes, so it must not move.
  struct Transfer {
    int peer;
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  static bool is_complete(Transfer& transfer) {
    int has_ended = 0;
    MPI_Test(&transfer.request, &has_ended, MPI_STATUS_IGNORE);
    return has_ended != 0;
  }

  // Thousands of messages may wait for a rank that is cut off, so only the oldest is tested.
  void drop_finished_sends() {
    for (auto& [rank, sends] : sends_) {
      while (!sends.empty() && is_complete(sends.front())) sends.pop_front();
    }
    std::erase_if(sends_, [](const auto& to_rank) { return to_rank.second.empty(); });
  }

  // A probe sees the start of a message, whose rest never comes if its sender is cut off.
  void start_receives() {
    // A probe that finds nothing may make progress on a message, which the next then sees.
    for (int misses = 0; misses < 2;) {
      int has_arrived = 0;
      MPI_Status status;
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_arrived, &status);
      if (has_arrived == 0) {
        ++misses;
        continue;
      }
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      Transfer& received =
          receives_.emplace_back(Transfer{status.MPI_SOURCE, std::string(size, '\0')});
      MPI_Irecv(received.bytes.data(), size, MPI_BYTE, received.peer, 0, MPI_COMM_WORLD,
                &received.request);
    }
  }

  int rank_ = 0;
  int size_ = 1;
  int local_ranks_ = 1;
  std::vector<char> host_names_;
  std::map<int, std::list<Transfer>> sends_;  // By the rank that they go to.
  std::list<Transfer> receives_;
};

}  // namespace
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

extern "C" pencil::cluster::Transport* pencil_join_mpi() { return new MpiTransport(); }
