// The df-pn recursion that each thread runs, instantiated for each bitboard width.
#include "games/mnk/dfpn/dfpn_search.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <limits>
#include <memory>
#include <vector>

#include "core/share_done.hpp"
#include "games/mnk/dfpn/expander.hpp"

namespace pencil::mnk {

namespace {

template <int Words>
class DfpnThread {
 public:
  DfpnThread(const DfpnSearch<Words>& search, const Task& task, Round& round)
      : board_(search.board_tables, task.board, task.goal),
        table_(board_, search.shared),
        weights_(search.weights.for_goal(task.goal, board_.lines().cells())),
        expander_(board_, table_, weights_, search.seed),
        round_(round),
        root_mover_(task.board.mover()),
        depth_first_(search.depth_first),
        symmetric_plies_(kSymmetricPlies - task.ply),
        poll_nodes_(std::clamp<std::uint64_t>(kPollLines / (search.board_tables.masks.size() + 1),
                                              1, kPollNodes)) {}

  // Returns nothing if the round ends first.
  std::optional<Proof<Words>> prove(Side mover) {
    table_.update_keys(symmetric_plies_ >= 0);
    const TableKey key = table_.key(mover);
    do {
      unwind_to_ = kNoUnwind;
      visit(0, mover, key, {kInfinite, kInfinite});
    } while (!path_[0].proof && !round_.is_over());
    round_.monitor().add_nodes(nodes_ % poll_nodes_);
    return path_[0].proof;
  }

  // Returns the moves that are still to be refuted. There are none once the position is proved.
  std::vector<Child> open_children(Side mover) {
    Node<Words>& node = expand_root(mover);
    std::vector<Child> children;
    for (const bool duplicates : {false, true}) {
      if (node.proof || !children.empty()) break;
      std::ranges::copy_if(node.children, std::back_inserter(children), [&](const Child& child) {
        return child.is_duplicate == duplicates && node.open.has(child.move);
      });
    }
    return children;
  }

  // Writes the proofs of the position and of its children to the store.
  void store_with_children(Side mover) {
    const Node<Words>& node = expand_root(mover);
    table_.persist(node.key.hash, mover, table_.numbers().work(node.key.hash));
    for (const Child& child : node.children)
      table_.persist(child.key.hash, other(mover), table_.numbers().work(child.key.hash));
  }

  [[nodiscard]] float share(Side mover) const {
    return mover == board_.goal().attacker ? weights_.attacker_share : weights_.defender_share;
  }

 private:
  static constexpr float kInfinite = std::numeric_limits<float>::infinity();
  static constexpr int kNoUnwind = std::numeric_limits<int>::max();
  // Each thread that is in a child adds this many times the child's number to it.
  static constexpr float kVisitorPenalty = 2;
  // At a new node, only the children within this factor of the cheapest are looked up in the table.
  static constexpr float kLookupFactor = 4;
  // Siblings are looked up again after a visit of more nodes than this. A smaller one seldom
  // changes them.
  static constexpr std::uint64_t kRefreshNodes = 8;
  // Limits are checked after this many nodes, or sooner on a board with very many lines.
  static constexpr std::uint64_t kPollNodes = 128;
  static constexpr std::uint64_t kPollLines = 1U << 16U;

  // The most promising child, and what the scan of the children found on the way.
  struct Choice {
    Child* child = nullptr;
    ProofNumbers numbers{kInfinite, 0};  // The proof numbers of the parent.
    float second = kInfinite;            // The number of the second most promising child.
    float penalty = 1;                   // The factor on the chosen child for the threads in it.
  };

  // Expands the root without searching its children.
  Node<Words>& expand_root(Side mover) {
    table_.update_keys(symmetric_plies_ >= 0);
    Node<Words>& node = path_.emplace_back();
    node.key = table_.key(mover);
    node.proof = table_.find_proof(node.key);
    if (node.proof) return node;
    expand(node, mover, true, 0);
    if (node.proof) save_proof(node, mover, 1);
    return node;
  }

  // Searches until the node is proved, or one of its numbers reaches its threshold in `limit`.
  ProofNumbers visit(int ply, Side mover, const TableKey& key, ProofNumbers limit) {
    if (std::ssize(path_) == ply) path_.emplace_back();
    Node<Words>& node = path_[ply];
    node.key = key;
    const std::uint64_t first_node = nodes_;
    if (++nodes_ % poll_nodes_ == 0) poll(ply);
    node.proof = table_.find_proof(key);
    if (node.proof) {
      table_.numbers().store(key.hash, numbers_of(*node.proof), 1);
      return numbers_of(*node.proof);
    }

    expand(node, mover, !table_.numbers().find(key.hash), ply);
    while (!node.proof) {
      const Choice choice = choose(node, mover);
      if (choice.numbers.win >= limit.win || choice.numbers.loss >= limit.loss ||
          ply > unwind_to_) {
        table_.numbers().store(key.hash, choice.numbers, nodes_ - first_node);
        return choice.numbers;
      }
      descend(ply, mover, choice, limit);
    }
    save_proof(node, mover, nodes_ - first_node);
    return numbers_of(*node.proof);
  }

  void expand(Node<Words>& node, Side mover, bool is_new, int ply) {
    expander_.expand(node, mover, is_new, ply < symmetric_plies_, ply == 0);
    if (node.proof) return;
    float largest = kInfinite;
    if (is_new && ply > 0 && !has_stored_proofs_) {
      for (const Child& child : node.children)
        largest = std::min(largest, kLookupFactor * child.numbers.loss);
    }
    for (Child& child : node.children) {
      if (child.numbers.loss <= largest) compute_key(mover, child);
    }
    if (is_new && has_stored_proofs_) {
      for (const Child& child : node.children) table_.load(child.key.hash);
    }
    refresh(node, nullptr);
  }

  void compute_key(Side mover, Child& child) {
    if (!child.has_key) child.key = table_.plain_key_after(mover, child.move);
    child.has_key = true;
    table_.numbers().prefetch(child.key.hash);
  }

  // Searches the chosen child with df-pn's thresholds, and takes in the result.
  void descend(int ply, Side mover, const Choice& choice, ProofNumbers limit) {
    Node<Words>& node = path_[ply];
    Child& child = *choice.child;
    compute_key(mover, child);
    ProofNumbers below{kInfinite, kInfinite};
    if (!depth_first_) {
      // Each threshold is a little above the child's number, so that rounding cannot stall the
      // search.
      below.win =
          std::max(limit.loss - choice.numbers.loss + child.numbers.win, child.numbers.win * 1.01F);
      below.loss =
          std::max(std::min(limit.win, choice.second * weights_.threshold_factor) / choice.penalty,
                   child.numbers.loss * 1.01F);
    }
    const std::uint64_t first_node = nodes_;
    if (round_.is_parallel()) ++visitors(child);
    node.searched = child.move;
    board_.place(mover, child.move);
    child.numbers = visit(ply + 1, other(mover), child.key, below);
    board_.remove(mover, child.move);
    if (round_.is_parallel()) --visitors(child);
    if (ply == unwind_to_) {  // Another thread has proved the child.
      unwind_to_ = kNoUnwind;
      path_[ply + 1].proof = table_.find_proof(child.key);
    }
    if (const auto& proof = path_[ply + 1].proof)
      node.add_child_proof(child.move, *proof, board_.goal().exact);
    if (!node.proof && (nodes_ - first_node > kRefreshNodes || ply < symmetric_plies_))
      refresh(node, &child);
  }

  // Updates the children from the table, where transpositions and other threads leave their
  // results.
  void refresh(Node<Words>& node, const Child* current) {
    for (Child& child : node.children) {
      if (&child == current || !child.has_key || !node.open.has(child.move)) continue;
      const auto numbers = table_.numbers().find(child.key.hash);
      if (!numbers) continue;
      if (numbers->win != 0 && numbers->loss != 0) {
        if (!depth_first_) child.numbers = *numbers;
      } else if (const auto proof = table_.find_proof(child.key)) {
        node.add_child_proof(child.move, *proof, board_.goal().exact);
        if (node.proof) return;
      }
    }
  }

  // Computes the node's numbers. A win needs one losing child, so it takes the minimum. A loss
  // needs every child to win, so it takes a discounted sum. Duplicates count only once nothing else
  // is open.
  Choice choose(Node<Words>& node, Side mover) {
    Choice choice;
    float largest = 0;
    for (const bool duplicates : {false, true}) {
      for (Child& child : node.children) {
        if (child.is_duplicate != duplicates || !node.open.has(child.move)) continue;
        const float penalty =
            round_.is_parallel() && child.has_key
                ? 1 + kVisitorPenalty *
                          static_cast<float>(visitors(child).load(std::memory_order_relaxed))
                : 1;
        const float cost = std::min(child.numbers.loss * penalty, kMaxProofNumber);
        choice.numbers.loss += child.numbers.win;
        largest = std::max(largest, child.numbers.win);
        choice.second = std::min(choice.second, std::max(cost, choice.numbers.win));
        if (cost >= choice.numbers.win) continue;
        choice.child = &child;
        choice.numbers.win = cost;
        choice.penalty = penalty;
      }
      if (choice.child != nullptr) break;
    }
    choice.numbers.loss =
        std::min(largest + (choice.numbers.loss - largest) * share(mover), kMaxProofNumber);
    return choice;
  }

  void save_proof(Node<Words>& node, Side mover, std::uint64_t work) {
    table_.numbers().store(node.key.hash, numbers_of(*node.proof), work);
    node.save_proof(table_, mover, work);
  }

  // Checks the limits. It starts to unwind if the round is over, or if another thread has proved a
  // position on the path.
  void poll(int ply) {
    round_.monitor().add_nodes(poll_nodes_);
    round_.monitor().check();
    if (ply > 0 && round_.monitor().wants_status()) round_.monitor().set_status(status(ply));
    if (round_.is_over()) unwind_to_ = -1;
    for (int at = 0; at < std::min(ply, unwind_to_) && round_.is_parallel(); ++at) {
      if (table_.find_proof(path_[at].key)) unwind_to_ = at - 1;
    }
  }

  SearchStatus status(int ply) {
    SearchStatus status{question_of(board_.goal())};
    for (int at = 0; at < std::min<int>(ply, kMaxLineSteps); ++at) {
      LineStep& step = status.line.emplace_back();
      for (const Child& child : path_[at].children) {
        if (!child.is_duplicate || child.move == path_[at].searched)
          ++(path_[at].open.has(child.move) ? step.open : step.settled);
      }
      step.move = board_.lines().shape().name(path_[at].searched);
    }
    const ProofNumbers root = choose(path_[0], root_mover_).numbers;
    status.proof_number = root.win;
    status.disproof_number = root.loss;
    status.share_done = share_of_line(status.line, root.loss < root.win);
    return status;
  }

  std::atomic<std::uint16_t>& visitors(const Child& child) {
    return round_.visitors(child.key.hash.low);
  }

  SearchBoard<Words> board_;
  TranspositionTable<Words> table_;
  const ProofNumberWeights& weights_;
  Expander<Words> expander_;
  bool has_stored_proofs_ = table_.store() != nullptr && !table_.store()->is_empty();
  Round& round_;
  Side root_mover_;
  bool depth_first_;
  int symmetric_plies_;  // Keys use symmetry down to this ply.
  std::uint64_t poll_nodes_;
  std::deque<Node<Words>> path_;
  std::uint64_t nodes_ = 0;
  int unwind_to_ = kNoUnwind;  // Nodes deeper than this return at once.
};

}  // namespace

template <int Words>
std::optional<GoalResult> DfpnSearch<Words>::prove(const Task& task, Round& round) const {
  const Side mover = task.board.mover();
  const auto proof = std::make_unique<DfpnThread<Words>>(*this, task, round)->prove(mover);
  if (!proof) return std::nullopt;
  return {{proof->mover_wins == (mover == task.goal.attacker), proof->move, task.goal}};
}

template <int Words>
detail::Expansion DfpnSearch<Words>::expand_task(const Task& task,
                                                 detail::LimitMonitor& monitor) const {
  Round round(monitor, 0);
  const auto thread = std::make_unique<DfpnThread<Words>>(*this, task, round);
  const Side mover = task.board.mover();
  detail::Expansion expansion{{}, thread->share(mover)};
  for (const Child& child : thread->open_children(mover)) {
    Task after{task.board, task.goal, task.ply + 1};
    after.board.stones[mover].add(child.move);
    expansion.branches.push_back({after.bytes(), child.numbers});
  }
  return expansion;
}

template <int Words>
void DfpnSearch<Words>::store_with_children(const Task& task, detail::LimitMonitor& monitor) const {
  Round round(monitor, 0);
  std::make_unique<DfpnThread<Words>>(*this, task, round)->store_with_children(task.board.mover());
}

template <int Words>
std::size_t DfpnSearch<Words>::bytes_per_thread(const Lines& lines) {
  return sizeof(DfpnThread<Words>) + lines.size() * (4 * sizeof(Bitboard<Words>) + 32) +
         sizeof(Child) * lines.cells() * std::min(lines.cells(), 64);
}

template struct DfpnSearch<kSmallWords>;
template struct DfpnSearch<kMediumWords>;
template struct DfpnSearch<kLargeWords>;

}  // namespace pencil::mnk
