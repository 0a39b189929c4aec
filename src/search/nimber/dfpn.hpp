// One thread of the nimber search: depth-first proof-number search, or df-pn (Nagai, 2002), on
// couples (see selection.hpp). It descends into the most-proving child, and returns when that
// child's numbers reach their thresholds. With Algorithm::dfs it stays until the child is decided.
//
// All threads run this search from the same root over one table, and virtual loss spreads them out
// (Kaneko, "Parallel depth first proof number search", 2010). Races on proof numbers are harmless,
// because every conclusion follows from proved facts alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "search/nimber/child_generator.hpp"
#include "search/nimber/part_table.hpp"
#include "search/nimber/paused_path.hpp"
#include "search/nimber/safepoint.hpp"
#include "search/nimber/selection.hpp"

namespace pencil::search {

enum class Algorithm : std::uint8_t { dfpn, dfs };

class DfpnSearch;

// The state that all threads of a search share.
struct SharedState {
  SharedState(std::size_t table_memory, Algorithm chosen, StoreSection* section)
      : table(table_memory), store_cache(section), algorithm(chosen) {}

  PartTable table;
  StoreCache store_cache;
  Algorithm algorithm;
  unsigned threads_per_rank = 1;
  Safepoint safepoint;
  std::function<std::string(Key)> print_part;  // It may be empty.
  std::vector<std::unique_ptr<DfpnSearch>> workers;
};

// The question whether a part's nimber equals `heap`.
struct Goal {
  Key key;
  float effort;
  Nimber heap;
};

class alignas(64) DfpnSearch {
 public:
  DfpnSearch(SharedState& shared, ChildGenerator children);

  // Turns on the game's predictor, if it has one. Proof numbers then have another scale.
  void use_predictions();

  // Searches until the goal is decided or the monitor has counted `node_limit` nodes, and returns
  // the part's facts. The limit is checked every few hundred steps. It must be called between
  // Safepoint::enter and Safepoint::leave.
  NimberFacts decide(const Goal& goal, std::uint64_t node_limit, detail::LimitMonitor& monitor);

  [[nodiscard]] float cost(const Goal& goal) const {
    return children_.cost(goal.effort, PartTable::hash(goal.key));
  }

  [[nodiscard]] const OptionGenerator& generator() const { return children_.generator(); }

  // The next `decide` with the same goal goes on along this path.
  PausedPath& paused_path() { return paused_; }
  [[nodiscard]] bool is_paused_at(const Goal& goal) const {
    return !paused_.empty() && paused_.back().heap == goal.heap &&
           paused_.back().key == bytes_of(goal.key);
  }

 private:
  // What the search knows about a couple on its path, beside the couple.
  struct Visit {
    ProofNumbers thresholds;
    std::uint64_t first_node;
  };

  template <class Work>
  auto with_goal(const Goal& goal, detail::LimitMonitor& monitor, Work work);
  Ref intern(Key key, float cost);
  void search(Couple couple, ProofNumbers thresholds);
  void post(const Node& node, Nimber heap);
  void meet_peers();
  void learn(std::string_view records);
  void pause();
  void resume_below();
  void expand();
  void make_room(Reservation reservation);
  void check_limits();
  void report();
  [[nodiscard]] SearchStatus status() const;
  void leave_node();

  SharedState& shared_;
  PartTable& table_;
  ChildGenerator children_;
  Selector selector_;
  detail::LimitMonitor* monitor_ = nullptr;

  // The goal, followed by the couples being searched. A garbage collection keeps these nodes and
  // updates their Refs.
  std::vector<Couple> path_;
  std::vector<Visit> visits_;  // One for each couple on the path after the goal.
  PausedPath paused_;
  std::string unposted_;
  // The depth of the first couple on the path that another thread has decided. The search unwinds
  // to it.
  std::size_t obsolete_depth_ = 0;
  std::uint64_t node_limit_ = 0;
  // When this is set, each couple on the path stores its numbers and returns.
  bool is_out_of_nodes_ = false;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_reported_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace pencil::search
