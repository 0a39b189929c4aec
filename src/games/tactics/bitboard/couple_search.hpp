// A depth-first search for nimbers, on one of several threads. It asks only whether a node has a
// given nimber, which is whether the couple of the node and a Nim heap is lost (Lemoine and
// Viennot, "Nimbers are inevitable", 2012). `Play` is NormalPlay or MiserePlay.
//
// All of a node's options are looked up before any is searched, and the rest are searched in order
// of their estimated effort. Threads share the table, and leave for last an option that another is
// searching (Weill, "The ABDADA distributed minimax search algorithm", 1996). Peers are many, so
// they spread out only where every option probably has to be searched.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/peer_exchange.hpp"
#include "core/share_done.hpp"
#include "games/tactics/bitboard/fact_table.hpp"
#include "games/tactics/bitboard/peer_facts.hpp"
#include "games/tactics/bitboard/search_weights.hpp"

namespace pencil::tactics {

// What the threads of a search share.
struct SharedSearch {
  // Ends a thread's work for now. Its results stay in the table.
  struct RoundEnded {};

  SharedSearch(std::size_t memory, const SearchWeights& given, ResultStore* store)
      : table(memory), stored(store), weights(given) {}

  FactTable table;
  StoredFacts stored;
  SearchWeights weights;
  detail::LimitMonitor* monitor = nullptr;
  std::atomic<std::uint64_t> last_node =
      0;                     // The round ends when the monitor has counted this many.
  bool has_helpers = false;  // Whether other threads or processes search too.
  detail::PeerExchange* peers = nullptr;
  int peer_threads = 1;                // Those of all the peers, with this one's.
  std::uint64_t min_posted_nodes = 0;  // A fact that took fewer is not posted to the peers.
  std::array<std::atomic<std::uint64_t>, 4096>
      busy{};  // The large couples that are being searched.
};

template <class Play>
class CoupleSearch {
 public:
  using Node = typename Play::Node;
  using Options = typename Play::Options;
  using Part = typename Play::Part;

  CoupleSearch(Play play, SharedSearch& shared) : play_(std::move(play)), shared_(shared) {}

  Play& play() { return play_; }
  [[nodiscard, gnu::always_inline]] Facts known(const Part& part) const {
    return Play::is_lost(part) ? Facts::exactly(0) : shared_.table.find(part.key);
  }

  void prefetch(const Options& options) const {
    for (const Part& part : options.parts) shared_.table.prefetch(part.key);
  }

  bool has_nimber(const Node& node, Nimber nimber) {
    Facts facts = known(node);
    if (!facts.decides(nimber)) facts = decide(node, nimber, facts);
    return facts.is_solved() && facts.nimber() == nimber;
  }

  Nimber nimber_of(const Node& node) {
    Facts facts = known(node);
    for (Nimber nimber = 0; !facts.is_solved(); ++nimber) {
      if (!facts.rules_out(nimber)) facts = facts.with(decide(node, nimber, facts));
    }
    return facts.nimber();
  }

  // Calls `visit` with each part of an option except the hardest, and returns the hardest, if any.
  // Two equal parts cancel.
  template <class Visit>
  static const Part* for_each_side_part(const Options& options, std::size_t option, Visit visit) {
    std::array<const Part*, kMaxSquares / 2> parts;
    auto end = parts.begin();
    for (const Part& part : options.parts) {
      if (part.option != option) continue;
      const auto twin = std::find_if(parts.begin(), end,
                                     [&](const Part* other) { return other->key == part.key; });
      twin == end ? * end++ = &part : * twin = *--end;
    }
    if (end == parts.begin()) return nullptr;
    std::iter_swap(parts.begin(), std::ranges::max_element(parts.begin(), end, {}, &Part::effort));
    std::for_each(parts.begin() + 1, end, [&](const Part* part) { visit(*part); });
    return parts[0];
  }

  bool option_has_nimber(const Options& options, std::size_t option, Nimber nimber) {
    nimber ^= options.heaps[option];
    const Part* const hardest = for_each_side_part(options, option, [&](const Part& part) {
      nimber ^= nimber_of(play_.node_of(part, options));
    });
    return hardest == nullptr ? nimber == 0 : has_nimber(play_.node_of(*hardest, options), nimber);
  }

  // Returns an option with this nimber, if there is one. It adds to `facts` the nimbers that the
  // options show the node not to have.
  std::optional<std::size_t> find_option(const Options& options, Nimber nimber, Facts& facts) {
    const Level level(*this);
    std::vector<Choice>& choices = level.frame.choices;
    if (const auto found = look_up(options, nimber, level.frame, facts)) return found;
    list_choices(options, nimber, level.frame);
    probe_choices(options, choices);
    const bool is_expected = shared_.peers != nullptr && expects_option(nimber);
    for (int failed = 0; !choices.empty();) {
      auto best = std::ranges::min_element(choices, {}, &Choice::effort);
      if (shared_.peers != nullptr) {
        level.frame.expects_option = is_expected && failed++ < kTrustedChoices;
        if (best->effort > kMinSharedEffort) best = choose_among_peers(level.frame);
      } else if (best->effort < kDeferred && best->is_single && is_busy(best->couple())) {
        best->effort += 2 * kDeferred;
        continue;
      }
      const std::size_t option = best->option;
      *best = choices.back();
      choices.pop_back();
      level.frame.step = {&options, option, nimber};
      if (option_has_nimber(options, option, nimber)) return option;
    }
    return std::nullopt;
  }

  // Adds the nodes that have not been counted yet to the monitor, and tells the peers what is new.
  void report() {
    shared_.monitor->add_nodes(nodes_ - std::exchange(counted_, nodes_));
    if (shared_.peers == nullptr) return;
    shared_.peers->post(unposted_);
    unposted_.clear();
    std::vector<std::uint64_t> couples;
    for (std::size_t at = 0; at < depth_; ++at) {
      const Frame& frame = *frames_[at];
      if (frame.busy != nullptr) couples.push_back(frame.key.low + frame.asked.value());
    }
    shared_.peers->mark(this, couples);
  }

 private:
  static constexpr std::uint64_t kNodesBetweenChecks = 512;
  // A node seldom has a nimber this large, so the smaller ones are tried before it.
  static constexpr Nimber kRareNimber = 4;
  static constexpr Nimber kOpen = 1U << 16U;
  static constexpr int kMinSharedEffort = 1200;
  static constexpr int kMinProbedEffort = 1200;
  static constexpr int kProbeMargin = 450;  // Choices within this of the best are probed.
  static constexpr int kDeferred = 1'000'000;
  // After this many choices have failed, peers no longer expect one to succeed.
  static constexpr int kTrustedChoices = 2;
  // A choice looks this much harder for each thread that is in it. Where a choice is expected to
  // succeed, it takes all the threads to add as much.
  static constexpr int kVisitedEffort = 1000;
  static constexpr float kNoiseEffort = 100;

  // What the table knows about an option.
  struct Summary {
    const Part* hardest = nullptr;  // Among the parts whose nimbers are open.
    Facts facts{};                  // About that part.
    int side_effort = 0;            // That of the other open parts.
    bool has_side_part = false;
  };
  struct Choice {
    int effort;
    std::uint32_t option;
    const Part* hardest;
    Nimber wanted;  // The nimber that the hardest part must have, if no other is open.
    bool is_single;

    [[nodiscard]] std::uint64_t couple() const { return hardest->key.low + wanted; }
  };
  // The option that `find_option` has gone into, and the nimber that it looks for.
  struct Step {
    const Options* options = nullptr;
    std::size_t option = 0;
    Nimber nimber = 0;
  };
  struct Frame {
    Step step;
    bool expects_option = false;  // Whether `find_option` is expected to find one.
    Options options;
    std::vector<Facts> facts;  // One for each part.
    // For each option, the sum of the nimbers that are known, plus kOpen for each that is not.
    std::vector<Nimber> sums;
    std::vector<Summary> summaries;
    std::vector<Choice> choices;
    GraphKey key;
    std::optional<Nimber> asked;  // It is set while `decide` works in this frame.
    std::atomic<std::uint64_t>* busy = nullptr;
  };
  // Holds the next frame while it lives.
  struct Level {
    explicit Level(CoupleSearch& owner) : search(owner), frame(owner.next_frame()) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() {
      --search.depth_;
      frame.asked.reset();
      frame.step.options = nullptr;
      if (frame.busy != nullptr)
        std::exchange(frame.busy, nullptr)->store(0, std::memory_order_relaxed);
    }

    CoupleSearch& search;
    Frame& frame;
  };
  // Another thread has answered the question of a frame on this thread's path.
  struct Answered {
    const Frame* frame;
    Facts facts;
  };

  Frame& next_frame() {
    if (depth_ == frames_.size()) frames_.push_back(std::make_unique<Frame>());
    return *frames_[depth_++];
  }

  [[nodiscard]] bool is_busy(std::uint64_t couple) const {
    return shared_.has_helpers &&
           shared_.busy[couple % shared_.busy.size()].load(std::memory_order_relaxed) == couple;
  }

  // A node is expected to have the nimber that it is asked about if its parent expects to find an
  // option. It then has an option for each smaller nimber, and none for that one.
  [[nodiscard]] bool expects_option(Nimber nimber) const {
    if (depth_ < 3) return true;
    const bool has_asked_nimber = frames_[depth_ - 3]->expects_option;
    return frames_[depth_ - 2]->asked != nimber || !has_asked_nimber;
  }

  // Where an option is expected, a search of any but the best is probably wasted, so peers mostly
  // stay together. Elsewhere every choice must be searched, and they spread out.
  auto choose_among_peers(Frame& frame) const {
    return std::ranges::min_element(frame.choices, {}, [&](const Choice& choice) {
      if (choice.hardest == nullptr) return 0;
      const std::uint64_t couple = choice.couple();
      const int visitors =
          static_cast<int>(shared_.peers->visitors(couple)) + (is_busy(couple) ? 1 : 0);
      const int crowding = kVisitedEffort * visitors;
      if (frame.expects_option) return choice.effort + crowding / shared_.peer_threads;
      return choice.effort + crowding +
             static_cast<int>(kNoiseEffort * shared_.peers->noise(couple));
    });
  }

  void add_facts(const GraphKey& key, Facts facts, std::uint64_t nodes) {
    shared_.table.add(key, facts, nodes);
    shared_.stored.keep(key, facts, nodes);
    if (shared_.peers != nullptr && nodes >= shared_.min_posted_nodes)
      put_peer_fact(key, facts, nodes, unposted_);
  }

  void check_limits() {
    report();
    if (shared_.peers != nullptr) shared_.peers->read();
    shared_.monitor->check();
    if (shared_.monitor->wants_status()) shared_.monitor->set_status(status());
    if (shared_.monitor->nodes() >= shared_.last_node || shared_.monitor->is_checkpoint_due())
      throw SharedSearch::RoundEnded{};
    for (std::size_t at = 0; shared_.has_helpers && at < depth_; ++at) {
      const Frame& frame = *frames_[at];
      if (!frame.asked) continue;
      if (const Facts facts = shared_.table.find(frame.key); facts.decides(*frame.asked))
        throw Answered{&frame, facts};
    }
  }

  SearchStatus status() {
    SearchStatus status;
    for (std::size_t at = 0; at < depth_ && status.line.size() < kMaxLineSteps; ++at) {
      const auto [options, option, nimber] = frames_[at]->step;
      if (options == nullptr) continue;
      if (status.line.empty())
        status.question = std::string("whether a move leaves the ") + Play::kNimberName + ' ' +
                          std::to_string(nimber);
      const auto open = static_cast<std::uint32_t>(frames_[at]->choices.size() + 1);
      const Part* const hardest = for_each_side_part(*options, option, [](const Part&) {});
      const auto unnamed = [](const auto& /*tree*/) { return std::string("tree"); };
      status.line.push_back(
          {static_cast<std::uint32_t>(options->heaps.size()) - open, open,
           hardest ? play_.print(play_.node_of(*hardest, *options), unnamed) : ""});
    }
    if (status.line.empty()) return status;
    // The move that is wanted is usually among the first few, if there is one.
    const bool seems_lost = 4 * status.line[0].settled > status.line[0].open;
    status.share_done = share_of_line(status.line, seems_lost);
    return status;
  }

  // Returns facts that are solved unless they mean that the node does not have this nimber.
  Facts decide(const Node& node, Nimber nimber, Facts facts) {
    if (++nodes_ % kNodesBetweenChecks == 0) check_limits();
    const std::uint64_t first_node = nodes_;
    const Level level(*this);
    Frame& frame = level.frame;
    frame.key = node.key;
    frame.asked = nimber;
    if (shared_.has_helpers && node.effort > kMinSharedEffort) {
      frame.busy = &shared_.busy[(node.key.low + nimber) % shared_.busy.size()];
      frame.busy->store(node.key.low + nimber, std::memory_order_relaxed);
    }
    play_.list(node, frame.options);
    prefetch(frame.options);
    try {
      facts = search_options(node, frame.options, nimber, facts);
    } catch (const Answered& answered) {
      if (answered.frame != &frame) throw;
      return answered.facts;
    }
    add_facts(node.key, facts, nodes_ - first_node);
    return facts;
  }

  // The nimber is the least that no option has.
  Facts search_options(const Node& node, const Options& options, Nimber nimber, Facts facts) {
    // Each smaller nimber needs an option of its own (Beling and Rogalski, "On pruning search trees
    // of impartial games", 2020).
    if (nimber > options.heaps.size()) return facts.with(Facts::excluding(nimber));
    if (nimber < kRareNimber && find_option(options, nimber, facts))
      return facts.with(Facts::excluding(nimber));
    for (Nimber smaller = 0; smaller < nimber; ++smaller) {
      if (facts.rules_out(smaller)) continue;
      if (!find_option(options, smaller, facts)) return Facts::exactly(smaller);
      facts = facts.with(Facts::excluding(smaller));
      if (node.effort > kMinSharedEffort) shared_.table.add(node.key, facts, 1);
    }
    if (nimber >= kRareNimber && find_option(options, nimber, facts))
      return facts.with(Facts::excluding(nimber));
    return Facts::exactly(nimber);
  }

  // Returns an option that is known to have the nimber. Most nodes end here, so it avoids branches.
  std::optional<std::size_t> look_up(const Options& options, Nimber nimber, Frame& frame,
                                     Facts& facts) {
    frame.facts.resize(options.parts.size());
    frame.sums.assign(options.heaps.begin(), options.heaps.end());
    Facts* found_facts = frame.facts.data();
    Nimber* const sums = frame.sums.data();
    for (const Part& part : options.parts) {
      const Facts found = *found_facts++ = known(part);
      sums[part.option] =
          (sums[part.option] ^ found.nimber_or_zero()) + (found.is_solved() ? 0 : kOpen);
    }
    std::uint32_t seen = 0;
    for (const Nimber sum : frame.sums) seen |= Facts::excluding(sum).bits();
    facts = facts.with(Facts(seen));
    const auto found = std::ranges::find(frame.sums, nimber);
    return found == frame.sums.end() ? std::nullopt : std::optional(found - frame.sums.begin());
  }

  // Lists the options that may have the nimber.
  void list_choices(const Options& options, Nimber nimber, Frame& frame) {
    std::vector<Summary>& summaries = frame.summaries;
    summaries.assign(options.heaps.size(), {});
    for (std::size_t at = 0; at < options.parts.size(); ++at) {
      const Part& part = options.parts[at];
      if (!frame.facts[at].is_solved()) summarise(part, frame.facts[at], summaries[part.option]);
    }
    frame.choices.clear();
    for (std::uint32_t option = 0; option < summaries.size(); ++option) {
      const Summary& summary = summaries[option];
      const Nimber wanted = nimber ^ frame.sums[option] % kOpen;
      if (summary.hardest == nullptr) {
        if (wanted == 0)
          frame.choices.push_back({0, option, nullptr, 0, false});  // Its open parts cancel.
      } else if (summary.has_side_part || !summary.facts.rules_out(wanted)) {
        frame.choices.push_back(
            {effort_of(summary, wanted), option, summary.hardest, wanted, !summary.has_side_part});
      }
    }
  }

  // Before an expensive search, it pays to list the options of the likeliest choices. That refutes
  // some at once, and shows how much of each other one is done already.
  void probe_choices(const Options& options, std::vector<Choice>& choices) {
    if (choices.size() < 2 || shared_.weights.settled_option == 0) return;
    const int least = std::ranges::min(choices, {}, &Choice::effort).effort;
    if (least < kMinProbedEffort) return;
    for (Choice& choice : choices) {
      if (choice.effort > least + kProbeMargin || !choice.is_single) continue;
      const Level level(*this);
      Frame& frame = level.frame;
      const Node& node = play_.node_of(*choice.hardest, options);
      if (++nodes_ % kNodesBetweenChecks == 0) check_limits();
      play_.list(node, frame.options);
      prefetch(frame.options);
      Facts facts;
      const bool is_refuted = look_up(frame.options, choice.wanted, frame, facts).has_value();
      if (is_refuted) {
        shared_.table.add(node.key, facts, 1);
        choice.effort = 0;
        continue;
      }
      list_choices(frame.options, choice.wanted, frame);
      choice.effort += probed_effort(*choice.hardest, frame);
    }
  }

  // Returns what a part's own choices add to the estimate of its effort.
  int probed_effort(const Part& part, Frame& frame) const {
    constexpr int kEasiest = 8;
    constexpr int kUsualDrop = 250;  // The effort of a part less that of its easiest choices.
    const int open = static_cast<int>(frame.choices.size());
    std::array<int, kEasiest> least;
    least.fill(kDeferred);
    for (const Choice& choice : frame.choices) {
      int effort = choice.effort;
      for (int& kept : least) std::tie(kept, effort) = std::minmax({kept, effort});
    }
    const int easiest = std::accumulate(least.begin(), least.begin() + std::min(open, kEasiest), 0);
    return shared_.weights.easiest_choices * (easiest / kEasiest + kUsualDrop - part.effort) / 100 -
           shared_.weights.settled_option * (static_cast<int>(frame.sums.size()) - open);
  }

  static void summarise(const Part& part, Facts facts, Summary& summary) {
    if (summary.hardest == nullptr) {
      summary.hardest = &part;
      summary.facts = facts;
    } else if (summary.hardest->key == part.key && !summary.has_side_part) {
      summary.hardest = nullptr;
    } else {
      summary.has_side_part = true;
      summary.side_effort += std::min(part.effort, summary.hardest->effort);
      if (part.effort > summary.hardest->effort) summary.hardest = &part, summary.facts = facts;
    }
  }

  [[nodiscard]] int effort_of(const Summary& summary, Nimber nimber) const {
    const SearchWeights& weights = shared_.weights;
    return summary.hardest->effort + weights.side_part * summary.side_effort / 100 +
           weights.heap * static_cast<int>(nimber) + (nimber % 2 == 1 ? weights.odd_heap : 0) +
           weights.ruled_out * summary.facts.ruled_out() +
           (Play::likely_has_nimber(*summary.hardest, nimber) ? weights.mirrored : 0);
  }

  Play play_;
  SharedSearch& shared_;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::size_t depth_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t counted_ = 0;
  std::string unposted_;
};

}  // namespace pencil::tactics
