// The Tactics solver. It chooses the cheapest method that fits in memory: the mirror strategy
// (rules/symmetry.hpp), a tablebase from the store, a table of all positions (table/table.hpp), the
// bitboard search, or the general nimber search (rules/parts.hpp). Every method is exact, so the
// choice only affects the time.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/tactics/bitboard/bitboard_search.hpp"
#include "games/tactics/rules/rules.hpp"
#include "games/tactics/table/table.hpp"
#include "pencil/any_game.hpp"
#include "pencil/detail/nimber_solver.hpp"

namespace pencil::tactics {

// The rules, with the decomposition into parts that the nimber search needs.
struct DecomposableRules : Rules {
  using Rules::Rules;
  void split(const Board& board, Sums& sums) const;
  [[nodiscard]] std::unique_ptr<Expander> make_expander(std::size_t memory) const;
  static std::string print_part(Key key);
};

class Solver {
 public:
  static constexpr Hooks kHooks{Hook::nimber,          Hook::nimber_basis, Hook::certify,
                                Hook::count_positions, Hook::tabulate,     Hook::checkpoint,
                                Hook::join_peers};

  static std::vector<std::string> algorithms(const Rules& /*rules*/) {
    return {"auto", "table", "search", "dfpn", "dfs", "bitboard"};
  }

  Solver(const Rules& rules, const Resources& resources, std::string_view algorithm);

  Answer<Squares> solve(const Board& board, detail::LimitMonitor& monitor);
  Nimber nimber(const Board& board, detail::LimitMonitor& monitor);
  [[nodiscard]] Basis nimber_basis() const { return nimber_basis_; }

  void certify(const Board& board, const Claim& claim, Certificate& certificate,
               detail::LimitMonitor& monitor);

  // These two always build a table, whichever algorithm was chosen.
  PositionCount count_positions(const Board& board, detail::LimitMonitor& monitor);
  void tabulate(const Board& board, detail::LimitMonitor& monitor, const TableOutput& output);

  void join_peers(std::string_view task, detail::LimitMonitor& monitor) {
    bitboard_search().join_peers(task, monitor);
  }

  // A checkpoint holds the searches, and no table.
  void save_checkpoint(detail::CheckpointWriter& writer) const;
  void restore_checkpoint(detail::CheckpointReader& reader);

 private:
  using Search = detail::NimberSolver<DecomposableRules>;

  template <class ByTable, class BySearch>
  auto run_cheapest_method(const Board& board, detail::LimitMonitor& monitor, ByTable by_table,
                           BySearch by_search);
  // Calls `ask` with the search that suits the rules.
  template <class Ask>
  auto run_search(const Board& board, detail::LimitMonitor& monitor, Ask ask);
  [[nodiscard]] bool uses_bitboards() const;
  // Whether the general search proves the claim at once.
  bool has_short_proof(const Board& board, const Claim& claim, detail::LimitMonitor& monitor);

  [[nodiscard]] Answer<Squares> answer_from_table(const Table& table, const Board& board,
                                                  Basis basis) const;
  [[nodiscard]] const Table* tablebase_for(const Board& board) const;
  [[nodiscard]] bool table_covers(const Board& board) const;
  [[nodiscard]] bool may_mirror(const Board& board) const;
  [[nodiscard]] std::optional<Answer<Squares>> by_mirroring(const Board& board) const;
  // Whether the board's nimber is `layer`. It first builds the layers that are missing.
  bool in_layer(const Board& board, std::size_t layer, detail::LimitMonitor& monitor);
  // These create a search on first use, and free a table that is too large to keep with it.
  Search& search();
  BitboardSearch& bitboard_search();

  Board too_large_{};  // The last board that the general search did not finish in its short try.
  DecomposableRules rules_;
  Resources resources_;
  std::string algorithm_;
  std::vector<Table> tablebases_;
  std::optional<Table> table_;
  std::optional<Search> search_;
  std::unique_ptr<BitboardSearch> bitboard_search_;
  Basis nimber_basis_ = Basis::search;
};

// The complete game.
struct Tactics : DecomposableRules {
  using DecomposableRules::DecomposableRules;
  using Solver = tactics::Solver;
  static constexpr Hooks kHooks{Hook::parse_move, Hook::describe,    Hook::pictures,
                                Hook::can_draw,   Hook::has_nimbers, Hook::least_image,
                                Hook::tree_key,   Hook::print_part,  Hook::features};
};

static_assert(Solving<Tactics>);

}  // namespace pencil::tactics
