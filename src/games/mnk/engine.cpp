#include "games/mnk/engine.hpp"

#include <mutex>

#include "core/machine.hpp"
#include "core/threads.hpp"
#include "games/mnk/prover.hpp"

namespace pencil::mnk {

namespace {

// A shorter round is not worth another thread.
constexpr std::uint64_t kNodesPerThread = 1000;

template <int Words>
class SizedEngine final : public Engine {
 public:
  SizedEngine(const Board& board, const Resources& resources, bool depth_first)
      : resources_(fitted(*board.geometry, resources)),
        depth_first_(depth_first),
        layout_(board.geometry) {}

  std::optional<Finding> search(const Board& board, const Goal& goal, std::uint64_t nodes,
                                detail::Watch& watch) override {
    // Each table may take a third, which leaves room for the old one while it grows.
    tables_.numbers.reserve((searched_ + nodes) / 2, resources_.memory / 3, watch);
    tables_.proofs.reserve((searched_ + nodes) / 2, resources_.memory / 3, watch);
    watch.set_memory(tables_.numbers.memory() + tables_.proofs.memory());

    const auto threads = static_cast<unsigned>(
        std::clamp<std::uint64_t>(nodes / kNodesPerThread, 1, resources_.threads));
    const std::uint64_t first_node = watch.nodes();
    Round round{watch, first_node + nodes, depth_first_, threads > 1, resources_.seed};
    std::optional<Finding> finding;
    std::mutex mutex;
    run_threads(threads, [&](unsigned /*index*/, const std::atomic<bool>& /*failed*/) {
      try {
        const auto proof = std::make_unique<Prover<Words>>(layout_, tables_, board, goal, round)
                               ->prove(board.mover());
        if (!proof) return;
        round.is_over = true;
        const std::scoped_lock lock(mutex);
        finding = {proof->mover_wins == (board.mover() == goal.attacker), proof->move};
      } catch (...) {
        round.is_over = true;
        throw;
      }
    });
    searched_ += watch.nodes() - first_node;
    return finding;
  }

 private:
  // With the threads that fit, and the memory that they leave for the tables.
  static Resources fitted(const Lines& lines, Resources resources) {
    const std::size_t budget = memory_for_tables(resources.memory);
    const std::size_t shared = lines.size() * (sizeof(Bits<Words>) + sizeof(Line));
    const std::size_t each = sizeof(Prover<Words>) + lines.size() * (4 * sizeof(Bits<Words>) + 32) +
                             sizeof(Child) * lines.cells() * std::min(lines.cells(), 64);
    if (shared + each > budget) throw detail::Stopped(Stop::memory);
    resources.threads = std::clamp<std::size_t>((budget - shared) / 4 / each, 1, resources.threads);
    resources.memory = budget - shared - resources.threads * each;
    return resources;
  }

  Resources resources_;
  bool depth_first_;
  Layout<Words> layout_;
  Tables<Words> tables_;
  std::uint64_t searched_ = 0;
};

template <int Words, int... Wider>
std::unique_ptr<Engine> make_sized(const Board& board, const Resources& resources,
                                   bool depth_first) {
  if constexpr (sizeof...(Wider) > 0) {
    if (board.geometry->cells() > 64 * Words)
      return make_sized<Wider...>(board, resources, depth_first);
  }
  return std::make_unique<SizedEngine<Words>>(board, resources, depth_first);
}

}  // namespace

std::unique_ptr<Engine> make_engine(const Board& board, const Resources& resources,
                                    bool depth_first) {
  return make_sized<1, 4, kMaxCells / 64>(board, resources, depth_first);
}

}  // namespace pencil::mnk
