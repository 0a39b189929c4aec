// Writes the results of CoupleSearch as nimber steps about reduced graphs. It walks down from the
// claim, and searches again for whatever the table has lost.
#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>

#include "core/text/bytes.hpp"
#include "games/tactics/bitboard/couple_search.hpp"
#include "proof/shared_certificate.hpp"
#include "search/misere/tree_steps.hpp"

namespace pencil::tactics {

// What the threads of one certificate share.
struct WrittenFacts {
  struct KeyHash {
    std::size_t operator()(const GraphKey& key) const noexcept { return key.low; }
  };
  struct Steps {
    static constexpr std::uint16_t kOpen = 0xffff;

    std::uint32_t ruled_out = 0;  // A step about a nimber above 31 may be written twice.
    std::uint16_t nimber = kOpen;

    static std::uint32_t bit(Nimber other) { return other < 32 ? 1U << other : 0; }
    [[nodiscard]] bool is_solved() const { return nimber != kOpen; }
    [[nodiscard]] bool rules_out(Nimber other) const {
      return is_solved() ? nimber != other : (ruled_out & bit(other)) != 0;
    }
  };

  static constexpr std::size_t kEntryBytes = 64;

  explicit WrittenFacts(Certificate& certificate) : trees(certificate) {}

  template <class Change>
  Steps change(const GraphKey& key, SharedCertificate& certificate, Change change_steps) {
    return steps.update(key, [&](Steps& known, bool is_new) {
      if (is_new) certificate.take_memory(kEntryBytes);
      change_steps(known);
    });
  }

  // Adds what another process has written about a graph.
  void learn(std::string_view fact, SharedCertificate& certificate) {
    ByteReader reader(fact);
    const auto key = reader.record<GraphKey>();
    const auto posted = reader.record<Steps>();
    change(key, certificate, [&](Steps& known) {
      known.ruled_out |= posted.ruled_out;
      if (posted.is_solved()) known.nimber = posted.nimber;
    });
  }

  StepIndex<GraphKey, Steps, KeyHash> steps;
  search::TreeSteps trees;
};

// One thread's walk.
template <class Play>
class CoupleCertifier {
 public:
  using Node = typename Play::Node;
  using Options = typename Play::Options;
  using Part = typename Play::Part;

  CoupleCertifier(CoupleSearch<Play>& search, WrittenFacts& written, SharedCertificate& certificate,
                  detail::LimitMonitor& monitor)
      : search_(search),
        play_(search.play()),
        written_(written),
        certificate_(certificate),
        monitor_(monitor) {}

  // Proves the nimbers of all the parts of an option.
  void solve_option(const Options& options, std::size_t option) {
    const auto solve_part = [&](const Part& part) { solve(play_.node_of(part, options)); };
    if (const Part* hardest = CoupleSearch<Play>::for_each_side_part(options, option, solve_part))
      solve_part(*hardest);
  }

  void rule_out_option(const Options& options, std::size_t option, Nimber nimber) {
    nimber ^= options.heaps[option];
    const Part* const hardest = CoupleSearch<Play>::for_each_side_part(
        options, option, [&](const Part& part) { nimber ^= solve(play_.node_of(part, options)); });
    if (hardest != nullptr && !written(*hardest).rules_out(nimber))
      rule_out(play_.node_of(*hardest, options), nimber);
  }

 private:
  using Steps = WrittenFacts::Steps;
  static constexpr std::uint64_t kListingsBetweenChecks = 256;

  // The checker sees for itself that a mirrored part is lost.
  [[nodiscard]] Steps written(const Part& part) const {
    return Play::is_lost(part) ? Steps{0, 0} : written_.steps.find(part.key).value_or(Steps{});
  }

  Nimber solve(const Node& node) {
    if (const Steps known = written(node); known.is_solved()) return known.nimber;
    const Nimber nimber = search_.nimber_of(node);
    const Options& options = list(node);
    for (Nimber smaller = 0; smaller < nimber; ++smaller) {
      if (!written(node).rules_out(smaller) && !write_move(node, options, smaller))
        throw std::logic_error("a certificate needs a false step");
    }
    for (std::size_t turn = 0; turn < options.heaps.size(); ++turn)
      rule_out_option(options, certificate_.move_for_turn(turn, options.heaps.size()), nimber);
    --depth_;
    const std::string text = print(node) + " is " + std::to_string(nimber);
    change(node, [&](Steps& steps) {
      if (!steps.is_solved()) certificate_.add(text);
      steps.nimber = static_cast<std::uint16_t>(nimber);
    });
    return nimber;
  }

  // Either the node's nimber is smaller, or an option has this one.
  void rule_out(const Node& node, Nimber nimber) {
    const Options& options = list(node);
    const Facts facts = search_.known(node);
    const bool is_smaller = facts.is_solved() && facts.nimber() < nimber;
    const bool has_move =
        (!is_smaller || cheapest_known(options, nimber)) && write_move(node, options, nimber);
    --depth_;
    if (!has_move && solve(node) == nimber)
      throw std::logic_error("a certificate needs a false step");
  }

  bool write_move(const Node& node, const Options& options, Nimber nimber) {
    std::optional<std::size_t> option = cheapest_known(options, nimber);
    Facts unused;
    if (!option) option = search_.find_option(options, nimber, unused);
    if (!option) return false;
    solve_option(options, *option);
    const std::string text = print(node) + " not " + std::to_string(nimber) + " by move " +
                             play_.print_move(node, options, *option, tree_namer());
    change(node, [&](Steps& steps) {
      if (steps.rules_out(nimber)) return;
      certificate_.add(text);
      steps.ruled_out |= Steps::bit(nimber);
    });
    return true;
  }

  // Among the options that the table knows to have the nimber, returns one that is written
  // already, or else the one with the least effort.
  std::optional<std::size_t> cheapest_known(const Options& options, Nimber nimber) {
    constexpr Nimber kOpen = 1U << 16U;
    sums_.assign(options.heaps.begin(), options.heaps.end());
    for (const Part& part : options.parts) {
      const Facts facts = search_.known(part);
      sums_[part.option] = facts.is_solved() ? sums_[part.option] ^ facts.nimber() : kOpen;
    }
    efforts_.assign(sums_.size(), 0);
    for (const Part& part : options.parts) {
      if (sums_[part.option] == nimber && !written(part).is_solved())
        efforts_[part.option] = std::max(efforts_[part.option], 1 + std::abs(part.effort));
    }
    std::optional<std::size_t> best;
    for (std::size_t option = 0; option < sums_.size(); ++option) {
      if (sums_[option] == nimber && (!best || efforts_[option] < efforts_[*best])) best = option;
    }
    return best;
  }

  // The caller releases the list by decrementing `depth_`.
  const Options& list(const Node& node) {
    if (++listings_ % kListingsBetweenChecks == 0) monitor_.check();
    if (lists_.size() == depth_) lists_.emplace_back();
    Options& options = lists_[depth_++];
    play_.list(node, options);
    search_.prefetch(options);
    return options;
  }

  template <class Change>
  void change(const Node& node, Change change_steps) {
    const Steps steps = written_.change(node.key, certificate_, change_steps);
    if (!certificate_.has_peers()) return;
    std::string fact;
    put_record<GraphKey>(node.key, fact);
    put_record(steps, fact);
    certificate_.post(fact);
  }

  auto tree_namer() {
    return [this](const search::ReducedTree& tree) {
      std::string& name = tree_names_[&tree];
      if (name.empty()) certificate_.run_exclusively([&] { name = written_.trees.name_of(tree); });
      return name;
    };
  }
  std::string print(const Node& node) { return play_.print(node, tree_namer()); }

  CoupleSearch<Play>& search_;
  Play& play_;
  WrittenFacts& written_;
  SharedCertificate& certificate_;
  detail::LimitMonitor& monitor_;
  std::deque<Options> lists_;
  std::size_t depth_ = 0;
  std::uint64_t listings_ = 0;
  std::vector<Nimber> sums_;
  std::vector<int> efforts_;
  std::unordered_map<const search::ReducedTree*, std::string> tree_names_;
};

}  // namespace pencil::tactics
