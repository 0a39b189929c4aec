// Turns a board into a graph, runs the threads, and maps a proved win back to a move.
#include "games/tactics/bitboard/bitboard_search.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "core/node_counter.hpp"
#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "games/tactics/bitboard/couple_certifier.hpp"
#include "games/tactics/bitboard/misere_play.hpp"
#include "games/tactics/bitboard/normal_play.hpp"
#include "games/tactics/rules/runs.hpp"
#include "games/tactics/rules/symmetry.hpp"
#include "pencil/detail/distributed_search.hpp"
#include "proof/step_relay.hpp"

namespace pencil::tactics {

namespace {

// The first round has one thread, so that a small job starts no others.
constexpr std::uint64_t kFirstRoundNodes = 4096;
// A search runs this long before other processes join it.
constexpr std::uint64_t kNodesBeforePeers = 30'000;
// A fact is posted if it took at least one node for every so many threads in the cluster.
constexpr unsigned kThreadsPerPostedNode = 4;
constexpr std::size_t kBytesPerThread = std::size_t{1} << 20U;
constexpr std::size_t kLargeTreesBytes = std::size_t{128} << 20U;

// What a certificate shows about a board.
struct WantedProof {
  bool needs_nimbers;  // Otherwise it shows only that the board is won.
  Squares move;        // A move that leaves a loss, or 0.
};

// What peers do together: decide whether the board has the nimber, or write a proof. Their keys
// agree only if their trees have one size.
struct PeerTask {
  Board board;
  Nimber nimber;
  int tree_squares;
  std::optional<WantedProof> proof{};
};

template <class Play>
class ParallelCoupleSearch final : public BitboardSearch {
 public:
  ParallelCoupleSearch(const Ruleset& rules, const Resources& resources,
                       const SearchWeights& weights)
      : rules_{rules, 0},
        memory_(memory_for_tables(resources.memory)),
        threads_(std::clamp<std::size_t>(memory_ / 16 / kBytesPerThread, 1, resources.threads)),
        tree_squares_(affordable_tree_squares()),
        scheduler_(resources.farm),
        store_(resources.store),
        shared_(memory_ - memory_ / 16 - (rules.misere ? tree_memory() : 0), weights,
                store_.get()) {}

  Answer<Squares> solve(const Board& board, detail::LimitMonitor& monitor) override {
    std::vector<Squares> moves;
    std::vector<Board> images;
    for_each_run(board, rules_.rules, [&](Squares run) {
      const Board image = least_image(board.without(run));
      if (std::ranges::find(images, image) == images.end()) {
        images.push_back(image);
        moves.push_back(run);
      }
      return false;
    });
    if (moves.empty()) return {{rules_.rules.misere ? Outcome::win : Outcome::loss}};
    if (has_nimber(board, 0, monitor)) return {{Outcome::loss}};
    for (const Squares run : moves) {
      if (is_known_lost(board.without(run))) return {{Outcome::win}, run};
    }
    // The table has lost the winning option, or the win was proved in another way.
    for (const Squares run : moves) {
      if (has_nimber(board.without(run), 0, monitor)) return {{Outcome::win}, run};
    }
    throw std::logic_error("no move wins a position that was proved a win");
  }

  Nimber nimber(const Board& board, detail::LimitMonitor& monitor) override {
    Nimber nimber = 0;
    while (!has_nimber(board, nimber, monitor)) ++nimber;
    return nimber;
  }

  void certify(const Board& board, const Claim& claim, Squares move, Certificate& certificate,
               detail::LimitMonitor& monitor) override {
    const WantedProof proof{claim.nimber || claim.outcome == Outcome::loss, move};
    certificate.add(rules_.rules.misere ? "graphs trees " + std::to_string(tree_squares_)
                                        : "graphs");
    const auto write = [&] { write_proof(board, proof, certificate, monitor); };
    if (!has_had_peers_) return write();
    std::string task;
    put_record(PeerTask{board, 0, tree_squares_, proof}, task);
    scheduler_->run_as_peers(task, monitor, write);
  }

  void join_peers(std::string_view bytes, detail::LimitMonitor& monitor) override {
    const auto task = ByteReader(bytes).record<PeerTask>();
    if (std::exchange(tree_squares_, task.tree_squares) != task.tree_squares) searches_.clear();
    if (!task.proof) return void(has_nimber(task.board, task.nimber, monitor));
    make_room(monitor);
    Certificate certificate = certificate_of_worker();
    write_proof(task.board, *task.proof, certificate, monitor);
  }

  void save_checkpoint(detail::CheckpointWriter& writer) const override {
    writer.number(searched_);
    writer.number(room_);
    shared_.table.save(writer);
  }

  void restore_checkpoint(detail::CheckpointReader& reader) override {
    searched_ = reader.number();
    room_ = reader.number();
    shared_.table.restore(reader);
  }

 private:
  using Search = CoupleSearch<Play>;

  [[nodiscard]] std::size_t tree_memory() const {
    return std::min(memory_ / 4, threads_ * kLargeTreesBytes);
  }
  // Larger trees save nodes, but their number grows about threefold with each square.
  [[nodiscard]] int affordable_tree_squares() const {
    const bool has_room = tree_memory() == threads_ * kLargeTreesBytes;
    if (rules_.rules.shortest == 1) return has_room ? 8 : 5;
    return rules_.is_cram() && has_room ? 12 : 7;
  }

  // Returns the board's graph, and makes the first thread's search ready for it.
  Graph prepare(Board board) {
    if (board.columns > board.rows) board = transposed(board);
    if (std::exchange(rules_.columns, board.columns) != board.columns) searches_.clear();
    if (searches_.empty()) add_search();
    return {board.empty, rules_.rules.shortest == 1 ? board.empty : 0};
  }

  void add_search() {
    if constexpr (std::is_same_v<Play, MiserePlay>) {
      searches_.emplace_back(
          Play(rules_, shared_.weights, trees_, tree_squares_, tree_memory() / threads_), shared_);
    } else {
      searches_.emplace_back(Play(rules_, shared_.weights), shared_);
    }
  }

  void start_round(detail::LimitMonitor& monitor, std::uint64_t last_node, unsigned threads) {
    while (searches_.size() < threads) add_search();
    shared_.monitor = &monitor;
    shared_.last_node = last_node;
    shared_.peers = monitor.peers();
    shared_.has_helpers = threads > 1 || shared_.peers != nullptr;
    if (shared_.peers != nullptr) {
      shared_.peer_threads = static_cast<int>(shared_.peers->ranks() * threads_);
      // One thread of each process reads the facts of all the others' threads.
      shared_.min_posted_nodes = shared_.peer_threads / kThreadsPerPostedNode;
      shared_.peers->set_reader([this](std::string_view records) {
        read_peer_facts(records, shared_.table, shared_.stored);
      });
    }
    monitor.set_memory(shared_.table.memory());
  }

  void make_room(detail::LimitMonitor& monitor) {
    while (searched_ + kFirstRoundNodes > room_) room_ = std::max(3 * room_, 2 * kFirstRoundNodes);
    shared_.table.reserve(room_, monitor);
  }

  void write_proof(const Board& board, const WantedProof& proof, Certificate& certificate,
                   detail::LimitMonitor& monitor) {
    const Graph graph = prepare(board);
    const Graph after = prepare(board.without(proof.move));
    start_round(monitor, std::numeric_limits<std::uint64_t>::max(), threads_);
    shared_.has_helpers = false;
    shared_.peers = nullptr;
    WrittenFacts written(certificate);
    const auto walk = [&](SharedCertificate& shared) {
      Search& search = searches_[shared.thread()];
      CoupleCertifier<Play> certifier(search, written, shared, monitor);
      typename Play::Options root;
      // The move comes first, so that the claim's own steps can use it.
      if (proof.move != 0) {
        search.play().split(after, root);
        certifier.solve_option(root, 0);
      }
      search.play().split(graph, root);
      proof.needs_nimbers ? certifier.solve_option(root, 0) : certifier.rule_out_option(root, 0, 0);
      return Certificate::Step{0};  // The claim cites no step.
    };
    const auto learn = [&](std::string_view fact, SharedCertificate& shared) {
      written.learn(fact, shared);
    };
    SharedCertificate::write(certificate, threads_, walk, learn, monitor);
  }

  void post_store(detail::LimitMonitor& monitor) const {
    const auto post = [&](const GraphKey& key, Facts facts, std::uint64_t nodes) {
      std::string record;
      put_peer_fact(key, facts, nodes, record);
      monitor.peers()->post(record);
    };
    shared_.stored.for_each(post, monitor);
  }

  bool is_known_lost(const Board& board) {
    const Graph graph = prepare(board);
    typename Play::Options root;
    searches_[0].play().split(graph, root);
    Nimber sum = root.heaps[0];
    bool is_known = true;
    const auto add = [&](const typename Play::Part& part) {
      const Facts facts = searches_[0].known(part);
      is_known = is_known && facts.is_solved();
      sum ^= facts.nimber();
    };
    if (const auto* hardest = Search::for_each_side_part(root, 0, add)) add(*hardest);
    return is_known && sum == 0;
  }

  bool has_nimber(const Board& board, Nimber nimber, detail::LimitMonitor& monitor) {
    const Graph graph = prepare(board);
    std::optional<bool> answer;
    std::mutex mutex;
    const auto work = [&](unsigned thread, const std::atomic<bool>& /*failed*/) {
      Search& search = searches_[thread];
      try {
        typename Play::Options root;
        search.play().split(graph, root);
        const bool found = search.option_has_nimber(root, 0, nimber);
        const std::scoped_lock lock(mutex);
        answer = found;
      } catch (const SharedSearch::RoundEnded&) {
        // The next round goes on from the table.
      } catch (...) {
        shared_.last_node = 0;
        throw;
      }
      shared_.last_node = 0;
      search.report();
    };
    bool is_first = true;
    const auto run_round = [&](std::uint64_t most_nodes) {
      make_room(monitor);
      if (!is_first) shared_.stored.load(shared_.table, monitor);
      monitor.checkpoint_if_due();
      const std::uint64_t before = monitor.nodes();
      const unsigned threads = is_first ? 1 : threads_;
      start_round(monitor,
                  before + (is_first ? kFirstRoundNodes : std::min(room_ - searched_, most_nodes)),
                  threads);
      const NodeCounter counter(monitor, searched_);
      is_first = false;
      run_threads(threads, work);
    };
    const auto finish = [&] {
      while (!answer) run_round(std::numeric_limits<std::uint64_t>::max());
    };
    if (scheduler_ != nullptr) {
      const std::uint64_t last_node = monitor.nodes() + kNodesBeforePeers;
      while (!answer && monitor.nodes() < last_node) run_round(kNodesBeforePeers);
      std::string task;
      put_record(PeerTask{board, nimber, tree_squares_}, task);
      if (!answer) {
        scheduler_->run_as_peers(task, monitor, [&] {
          if (!std::exchange(has_had_peers_, true)) post_store(monitor);
          finish();
        });
      }
    }
    finish();
    return *answer;
  }

  GraphRules rules_;
  std::size_t memory_;
  unsigned threads_;
  int tree_squares_;
  detail::JobScheduler* scheduler_;
  bool has_had_peers_ = false;
  std::shared_ptr<ResultStore> store_;
  SharedSearch shared_;
  search::ReducedTreeStore trees_;
  std::deque<Search> searches_;
  std::uint64_t searched_ = 0;
  std::uint64_t room_ = 0;  // The table grows when this many nodes have been searched.
};

}  // namespace

std::unique_ptr<BitboardSearch> make_bitboard_search(const Ruleset& rules,
                                                     const Resources& resources,
                                                     const SearchWeights& weights) {
  if (rules.misere)
    return std::make_unique<ParallelCoupleSearch<MiserePlay>>(rules, resources, weights);
  return std::make_unique<ParallelCoupleSearch<NormalPlay>>(rules, resources, weights);
}

}  // namespace pencil::tactics
