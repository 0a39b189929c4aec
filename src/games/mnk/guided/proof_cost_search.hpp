// A depth-first search with thresholds, like df-pn, for the smallest proof that one given player,
// the "winner", wins. It has only a proof number, called the cost, and never tries to disprove: it
// leaves a move once its cost has grown past another's. A network supplies the initial costs, as in
// Wu and others, "AlphaZero-based proof cost network to aid game solving" (2022).
//
// With the winner to move, the cost is that of the cheapest move. With the loser to move, it is a
// sum over the replies. The most expensive reply is searched first, because it is the most likely
// to show that the previous move was bad. Costs only order the search, and the domain alone decides
// what is proved. The constants were chosen on positions of four to six stones from 8,8,5 and
// 15,15,5.
//
// A Domain holds the position and knows the game. It provides:
//
//   kMoveFactor                         multiplies the cost at each of the winner's moves
//   Frame                               a position on the path, derived from SearchFrame
//   key(frame), key_after(frame, move)  keys for the CostTable
//   make_move(frame, move, next)        kNoCell is a pass
//   undo_move(frame, move)
//   look_up(frame, entry)               proves the frame from known proofs, if it can
//   expand(frame, is_new)               proves it at once, or lists its options (none if lost)
//   list_options(frame)                 lists them after a guess from `expand` has failed
//   add_child_proof(frame, move, next)  takes in the proof after a move, which may prove the frame
//   is_open(frame, move)                whether a reply still needs a proof
//   wants_pass(frame)                   whether to try a null move now
//   suits_training(frame)               whether a training sample may be made of it
//   shape(), empty_cells(), question()  these describe the search in its status
//   encode(frame)                       its input to the network, for such a sample
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/share_done.hpp"
#include "games/mnk/dfpn/round.hpp"
#include "games/mnk/guided/cost_table.hpp"
#include "games/mnk/guided/peer_costs.hpp"
#include "pencil/detail/hash.hpp"

namespace pencil::mnk {

constexpr float kMaxLog2Cost = 40;      // Caps the network's estimate of a proof's size.
constexpr float kGiveUpCost = 0x1p38F;  // A solver gives up once the root costs this much.
constexpr float kRefuted = 0x1p60F;     // The cost of a position that cannot be proved.

// A move from a frame.
struct Option {
  Cell move;
  float cost;
  float work = 0;  // The nodes spent on it.
  bool is_proved = false;
  // The search chooses among the winner's moves as if its cost were divided by this.
  float preference = 1;
  bool is_duplicate = false;  // Whether an earlier option is its symmetric image.
};

// Drops the winner's duplicate options and, except in training, all but the cheapest few. That can
// only miss a proof.
inline void keep_cheapest(std::vector<Option>& options, bool is_training) {
  constexpr std::size_t kMaxOptions = 8;
  std::erase_if(options, [](const Option& option) { return option.is_duplicate; });
  if (is_training || options.size() <= kMaxOptions) return;
  std::ranges::nth_element(options, options.begin() + kMaxOptions, {}, &Option::cost);
  options.resize(kMaxOptions);
}

struct SearchFrame {
  bool winner_to_move = true;
  std::vector<Option> options;
  bool is_forced = false;     // Whether it has one option, which the network has not scored.
  bool is_known_win = false;  // Whether its one option is known to win.
  // A move to try briefly before any options are listed, with the likely size of its proof.
  std::optional<Option> guess;
  bool is_guessed = false;    // Whether the last move was such a guess.
  float estimate = kRefuted;  // Its cost, as the frame before it saw that.
  // All replies except the most expensive count by only this share, as one proof often refutes
  // many.
  float reply_share = 1;
  float doubt = 1;             // With the winner to move, this multiplies its cost.
  float proof_size = 0;        // The steps in its proof so far.
  std::uint32_t proof_id = 0;  // This is not 0 once the frame is proved.
  // The move that the search has gone into, and the frame's cost when it did.
  Cell searched = kNoCell;
  float cost = 0;
};

template <class Domain>
class ProofCostSearch {
 public:
  using Frame = typename Domain::Frame;

  // A search counts only the work that is left. With `counts_proved`, costs also include the parts
  // that are already proved, which is what a network is trained to predict.
  ProofCostSearch(Domain& domain, CostTable& table, Round& round, bool counts_proved = false)
      : domain_(domain), table_(table), round_(round), counts_proved_(counts_proved) {}
  ProofCostSearch(const ProofCostSearch&) = delete;
  ProofCostSearch& operator=(const ProofCostSearch&) = delete;
  virtual ~ProofCostSearch() {
    if (peers_ != nullptr) peers_->peers().mark(this, {});
  }

  void use_peers(const PeerCosts& peers) { peers_ = &peers; }

  // Searches for about `nodes`, or until the root is proved or its cost reaches `limit`. Returns
  // the root's cost.
  float run(Frame& root, float limit, float nodes) {
    root_ = &root;
    const float cost = visit(root, 0, limit, nodes);
    round_.monitor().add_nodes(nodes_ - std::exchange(reported_, nodes_));
    return cost;
  }

 protected:
  // Called when the search is about to leave a frame after a visit of `nodes`. Training uses it.
  virtual void on_leave(Frame& /*frame*/, int /*ply*/, float /*nodes*/) {}

  // Searches the position after a move, and returns its frame.
  Frame& try_option(Frame& frame, int ply, Option& option, float limit, float nodes) {
    if (std::ssize(path_) == ply) path_.emplace_back();
    Frame& next = path_[ply];
    const std::uint64_t first_node = nodes_;
    auto& busy = visitors(frame, option);
    if (round_.is_parallel()) ++busy;
    frame.searched = option.move;
    const bool is_marked = peers_ != nullptr && !frame.winner_to_move;
    if (is_marked) marks_.push_back(domain_.key_after(frame, option.move));
    domain_.make_move(frame, option.move, next);
    next.is_guessed = frame.guess.has_value();
    next.estimate = frame.is_forced ? frame.estimate : option.cost;
    option.cost = visit(next, ply + 1, limit, nodes);
    domain_.undo_move(frame, option.move);
    if (round_.is_parallel()) --busy;
    if (is_marked) marks_.pop_back();
    option.work += static_cast<float>(nodes_ - first_node);
    option.is_proved = next.proof_id != 0;
    return next;
  }

 private:
  static constexpr std::uint64_t kPollNodes = 64;
  // Siblings are looked up again after a visit of more nodes than this. A smaller one seldom
  // changes them.
  static constexpr float kRefreshNodes = 16;
  // This share of the work spent on a move is added to its cost, because a move that has taken much
  // work is usually more expensive than its estimates say.
  static constexpr float kWorkShare = 0.3F;
  // The search stays with its last move until another is better by this factor. A factor of 4 for
  // the winner's moves doubles the nodes.
  static constexpr float kSwitchFactor = 1.3F;
  static constexpr float kReplySwitchFactor = 2;
  // A visit to an option may double its work, or take this many nodes, before the search chooses
  // again.
  static constexpr float kMinVisitNodes = 150;
  // Divides the priority of a reply that another thread is in.
  static constexpr float kBusyDiscount = 64;
  // Each peer multiplies a reply's priority by up to 1 plus this, in its own way.
  static constexpr float kPeerNoise = 3;
  // The limits for a guess, as multiples of the likely size of its proof.
  static constexpr float kGuessCostFactor = 4;
  static constexpr float kGuessNodesFactor = 3;
  // The limits of a null-move search.
  static constexpr float kPassNodes = 600;
  static constexpr float kPassCost = 4096;

  struct Choice {
    Option* option = nullptr;
    float cost = kRefuted;  // The cost of the frame.
    float limit = 0;        // The cost threshold and the node budget for the visit to the option.
    float nodes = 0;
  };

  float visit(Frame& frame, int ply, float limit, float nodes) {
    const std::uint64_t first_node = nodes_++;
    if (nodes_ % kPollNodes == 0) {
      round_.monitor().add_nodes(nodes_ - std::exchange(reported_, nodes_));
      round_.monitor().check();
      if (ply > 0 && round_.monitor().wants_status()) round_.monitor().set_status(status(ply));
      if (peers_ != nullptr) {
        peers_->peers().mark(this, marks_);
        peers_->peers().read();
      }
    }
    const std::uint64_t key = domain_.key(frame);
    const std::optional<CostEntry> known = table_.find(key);
    CostEntry entry = known.value_or(CostEntry{});
    frame.options.clear();
    frame.guess.reset();
    frame.is_forced = frame.is_known_win = false;
    frame.proof_size = 0;
    frame.doubt = 1;
    frame.proof_id = 0;
    domain_.look_up(frame, entry);
    if (frame.is_known_win) limit = kRefuted;
    if (frame.proof_id == 0) {
      if (entry.proof_id == 0 && entry.cost >= limit) return entry.cost;
      domain_.expand(frame, !known || entry.proof_id != 0);
    }
    if (frame.guess) try_guess(frame, ply, *frame.guess);
    if (frame.proof_id == 0) {
      if (known) refresh(frame);
      try {
        search(frame, ply, limit, nodes, known.has_value(), entry);
      } catch (...) {  // A later search returns to the same move.
        entry.work += static_cast<float>(nodes_ - first_node);
        entry.proof_id = 0;
        table_.store(key, entry);
        throw;
      }
    }
    const auto spent = static_cast<float>(nodes_ - first_node);
    if (frame.proof_id != 0) entry.cost = frame.proof_size;
    entry.work += spent;
    entry.proof_id = frame.proof_id;
    table_.store(key, entry, detail::mix(nodes_));
    if (peers_ != nullptr) peers_->post(key, entry);
    on_leave(frame, ply, spent);
    return entry.cost;
  }

  // Visits options until the frame is proved or reaches a limit. With `must_step`, which is set for
  // a position that was visited before, it visits at least one, so that every visit makes progress.
  void search(Frame& frame, int ply, float limit, float nodes, bool must_step, CostEntry& entry) {
    const std::uint64_t first_node = nodes_;
    while (frame.proof_id == 0) {
      if (domain_.wants_pass(frame)) {
        try_pass(frame, ply);
        continue;
      }
      const Choice choice = frame.winner_to_move ? choose_move(frame, limit, entry.move)
                                                 : choose_reply(frame, limit, entry.move);
      entry.cost = frame.cost = choice.cost;
      if (choice.option == nullptr) return;
      Option& option = *choice.option;
      const float left = nodes - 1 - static_cast<float>(nodes_ - first_node);
      const bool is_free = option.is_proved || (frame.is_forced && option.work == 0);
      if (!is_free) {
        if (choice.cost >= limit || (left <= 0 && !must_step)) return;
        must_step = false;
        entry.move = option.move;
      }
      const float work = option.work;
      const Frame& next =
          try_option(frame, ply, option, choice.limit, std::min(choice.nodes, left));
      if (next.proof_id != 0) domain_.add_child_proof(frame, option.move, next);
      if (frame.proof_id == 0 && option.work - work > kRefreshNodes) refresh(frame, &option);
    }
  }

  // A similar position's proof often works again, and then the network is not needed. This is
  // Kawano's simulation ("Using similar positions to search game trees", 1996).
  void try_guess(Frame& frame, int ply, Option guess) {
    const float size = guess.cost + 4;
    const Frame& next =
        try_option(frame, ply, guess, kGuessCostFactor * size, kGuessNodesFactor * size);
    frame.guess.reset();
    if (next.proof_id != 0) return domain_.add_child_proof(frame, guess.move, next);
    domain_.list_options(frame);
    refresh(frame);
  }

  // Tries a null move for the loser. A proof after it refutes every reply outside its zone.
  void try_pass(Frame& frame, int ply) {
    const auto known = table_.find(domain_.key_after(frame, kNoCell));
    if (known && known->proof_id == 0 && known->work >= kPassNodes) return;
    Option option{kNoCell, 0};
    const Frame& next = try_option(frame, ply, option, kPassCost, kPassNodes);
    if (next.proof_id != 0) domain_.add_child_proof(frame, kNoCell, next);
  }

  // Updates the options from the table, where transpositions and other threads leave their results.
  void refresh(Frame& frame, const Option* just_visited = nullptr) {
    for (const Option& option : frame.options)
      table_.prefetch(domain_.key_after(frame, option.move));
    for (Option& option : frame.options) {
      if (&option == just_visited || option.is_proved) continue;
      const auto known = table_.find(domain_.key_after(frame, option.move));
      if (!known) continue;
      option.cost = known->cost;
      option.work = known->work;
      option.is_proved = known->proof_id != 0;
    }
  }

  Choice choose_move(Frame& frame, float limit, Cell last) {
    Choice choice;
    float best = kRefuted;
    float second = kRefuted;
    const float factor = Domain::kMoveFactor * frame.doubt;
    for (Option& option : frame.options) {
      if (option.is_proved) return {&option, option.cost, kRefuted, kRefuted};
      const float cost = option.cost + kWorkShare * option.work;
      choice.cost =
          std::min(choice.cost, cost < kRefuted ? cost / option.preference * factor + 1 : kRefuted);
      const float score =
          cost >= kRefuted ? cost
                           : cost / option.preference / (option.move == last ? kSwitchFactor : 1);
      second = std::min(second, std::max(score, best));
      if (score >= best) continue;
      best = score;
      choice.option = &option;
    }
    if (choice.option == nullptr) return choice;
    const Option& option = *choice.option;
    choice.limit =
        threshold(option, std::min(second * kSwitchFactor, limit / factor) * option.preference -
                              kWorkShare * option.work);
    choice.nodes = frame.options.size() == 1 ? kRefuted : std::max(option.work, kMinVisitNodes);
    return choice;
  }

  // A threshold is kept a little above the option's cost, so that rounding cannot stall the search.
  static float threshold(const Option& option, float limit) {
    return std::min(std::max(limit, option.cost * 1.05F + 1), kRefuted);
  }

  Choice choose_reply(Frame& frame, float limit, Cell last) {
    Choice choice;
    float best = -1;
    float largest = 0;
    float sum = 0;
    int open = 0;
    for (Option& option : frame.options) {
      if (!domain_.is_open(frame, option.move)) continue;
      if (option.is_proved) return {&option, option.cost, kRefuted, 1};
      ++open;
      float score = 0;
      if (!option.is_duplicate) {
        largest = std::max(largest, option.cost);
        sum += option.cost;
        score = option.cost * (option.move == last ? kReplySwitchFactor : 1);
        if (is_busy(frame, option)) score /= kBusyDiscount;
        if (peers_ != nullptr)
          score *= 1 + kPeerNoise * peers_->peers().noise(domain_.key_after(frame, option.move));
      }
      if (score <= best) continue;
      best = score;
      choice.option = &option;
    }
    if (choice.option == nullptr) return choice;
    const Option& option = *choice.option;
    choice.cost =
        std::min(1 + std::max(largest, option.cost) + (sum - largest) * frame.reply_share +
                     (counts_proved_ ? frame.proof_size : 0),
                 kRefuted);
    choice.limit = threshold(option, limit - choice.cost + option.cost);
    choice.nodes = open == 1 ? kRefuted : std::max(option.work, kMinVisitNodes);
    return choice;
  }

  SearchStatus status(int ply) {
    SearchStatus status{domain_.question()};
    for (int at = 0; at < std::min<int>(ply, kMaxLineSteps); ++at) {
      Frame& frame = at == 0 ? *root_ : path_[at - 1];
      LineStep& step = status.line.emplace_back();
      for (const Option& option : frame.options) {
        if (option.is_duplicate || option.move == frame.searched) continue;
        const bool is_open =
            frame.winner_to_move ? option.cost < kRefuted : domain_.is_open(frame, option.move);
        ++(is_open ? step.open : step.settled);
      }
      ++step.open;
      // A zone refutes some replies before they are listed. They are counted up to symmetry too.
      if (const int listed = std::ssize(frame.options); !frame.winner_to_move && listed > 1) {
        const int unlisted = std::max(domain_.empty_cells() + ply - at - listed, 0);
        step.settled += unlisted * (step.settled + step.open) / listed;
      }
      step.move = frame.searched == kNoCell ? "pass" : domain_.shape().name(frame.searched);
    }
    if (root_->cost > 0) status.cost = root_->cost;
    status.share_done = share_of_line(status.line, !root_->winner_to_move);
    return status;
  }

  // Whether another thread or process is in the position after the option.
  bool is_busy(const Frame& frame, const Option& option) {
    return (round_.is_parallel() && visitors(frame, option).load(std::memory_order_relaxed) > 0) ||
           (peers_ != nullptr && peers_->peers().is_marked(domain_.key_after(frame, option.move)));
  }

  std::atomic<std::uint16_t>& visitors(const Frame& frame, const Option& option) {
    return round_.visitors(domain_.key_after(frame, option.move));
  }

  Domain& domain_;
  CostTable& table_;
  Round& round_;
  bool counts_proved_;
  const PeerCosts* peers_ = nullptr;
  std::vector<std::uint64_t> marks_;  // The keys after the loser's moves on the path.
  Frame* root_ = nullptr;
  std::deque<Frame> path_;  // The frames below the root.
  std::uint64_t nodes_ = 0;
  std::uint64_t reported_ = 0;
};

}  // namespace pencil::mnk
