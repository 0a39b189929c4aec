// Chooses the method for a Tactics position, divides the memory between the table and the search,
// and writes certificates.
#include "games/tactics/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "core/os/machine.hpp"
#include "core/store/answers.hpp"
#include "games/tactics/rules/parts.hpp"
#include "games/tactics/rules/runs.hpp"
#include "games/tactics/rules/symmetry.hpp"

namespace pencil::tactics {

namespace {

// A table of up to this many index bits takes a few milliseconds, so nothing else is tried first.
constexpr int kQuickTableBits = 25;
// The general search gets this many nodes where its results are more useful than the faster one's.
constexpr std::uint64_t kShortSearchNodes = 20'000;
// A table within this fraction of the memory is kept with the search. A larger one replaces it.
constexpr std::size_t kSmallTableDivisor = 8;
// Up to this many live squares, a certificate is a strategy that a person can follow, even if the
// answer came from a table.
constexpr int kMaxSquaresForStrategyProof = 12;

// Returns a move after which the mirror strategy works, or 0.
Squares move_to_mirror(const Board& board, const Ruleset& rules) {
  Squares found = 0;
  for_each_run(board, rules, [&](Squares run) {
    if (can_be_mirrored(board.without(run), rules)) found = run;
    return found != 0;
  });
  return found;
}

// Before a large table is built, the search gets a node for every 2^n of its positions. A node
// takes as long as about 2^12 of them. The search usually wins if runs start above 1, and in misère
// play if a move leads to a mirrored board. Otherwise it gets a small share, in case the board
// splits.
int positions_per_node_bits(const Board& board, const Ruleset& rules) {
  if (rules.shortest > 1) return 11;
  return rules.misere && move_to_mirror(board, rules) != 0 ? 14 : 16;
}

}  // namespace

void DecomposableRules::split(const Board& board, Sums& sums) const {
  split_board(board, ruleset(), sums);
}

std::unique_ptr<Expander> DecomposableRules::make_expander(std::size_t /*memory*/) const {
  return make_board_expander(ruleset());
}

std::string DecomposableRules::print_part(Key key) { return print_parts(key); }

Solver::Solver(const Rules& rules, const Resources& resources, std::string_view algorithm)
    : rules_(rules.ruleset()), resources_(resources), algorithm_(algorithm) {
  if (!resources.store) return;
  resources.store->for_each_tablebase({kTables}, [&](const Tablebase& tablebase) {
    tablebases_.push_back(
        Table::from_tablebase(Rules::parse(tablebase.position), rules.ruleset(), tablebase.bytes));
  });
}

template <class ByTable, class BySearch>
auto Solver::run_cheapest_method(const Board& board, detail::LimitMonitor& monitor,
                                 ByTable by_table, BySearch by_search) {
  if (algorithm_ == "table") return by_table();
  if (algorithm_ != "auto") return by_search();
  if (Table::layer_bytes(board, rules_.ruleset()) > memory_for_tables(resources_.memory))
    return by_search();
  if (const int bits = Table::index_bits(board, rules_.ruleset());
      bits > kQuickTableBits && !table_covers(board)) {
    try {
      const detail::LimitMonitor::Allowance allowance(
          monitor, std::uint64_t{1} << (bits - positions_per_node_bits(board, rules_.ruleset())));
      return by_search();
    } catch (const detail::LimitMonitor::Allowance::Spent&) {
      // The search used up its nodes, so the table is built.
    } catch (const detail::Stopped& stopped) {
      if (stopped.why() != Stop::memory) throw;
    }
  }
  try {
    return by_table();
  } catch (const std::bad_alloc&) {           // The system has less memory than the budget.
  } catch (const detail::Stopped& stopped) {  // A nimber may need more layers than fit.
    if (stopped.why() != Stop::memory) throw;
  }
  return by_search();
}

bool Solver::uses_bitboards() const {
  return algorithm_ != "dfpn" && algorithm_ != "dfs" && GraphRules::supports(rules_.ruleset());
}

// Only the general search reads a store's parts, which may be imported, so there it has the first
// try.
template <class Ask>
auto Solver::run_search(const Board& board, detail::LimitMonitor& monitor, Ask ask) {
  if (!uses_bitboards()) return ask(search());
  if (resources_.store && algorithm_ != "bitboard" && board != too_large_) {
    try {
      const detail::LimitMonitor::Allowance allowance(monitor, kShortSearchNodes);
      return ask(search());
    } catch (const detail::LimitMonitor::Allowance::Spent&) {
      monitor.check();  // A caller's allowance may be spent too.
      too_large_ = board;
    }
  }
  return ask(bitboard_search());
}

bool Solver::has_short_proof(const Board& board, const Claim& claim,
                             detail::LimitMonitor& monitor) {
  if (algorithm_ == "bitboard" || monitor.nodes() > kShortSearchNodes) return false;
  try {
    const detail::LimitMonitor::Allowance allowance(monitor, kShortSearchNodes);
    claim.nimber ? void(search().nimber(board, monitor)) : void(search().solve(board, monitor));
    if (claim.best_move)
      search().solve(board.without(rules_.parse_move(board, *claim.best_move)), monitor);
    return true;
  } catch (const detail::LimitMonitor::Allowance::Spent&) {
    return false;
  }
}

Answer<Squares> Solver::solve(const Board& board, detail::LimitMonitor& monitor) {
  if (const auto answer = by_mirroring(board)) return *answer;
  if (const Table* const tablebase = tablebase_for(board))
    return answer_from_table(*tablebase, board, Basis::store);
  const auto by_table = [&] {
    in_layer(board, 0, monitor);
    return answer_from_table(*table_, board, Basis::table);
  };
  const auto by_search = [&]() -> Answer<Squares> {
    if (!has_moves(board, rules_.ruleset())) return {{rules_.final_outcome(board)}};
    return run_search(board, monitor, [&](auto& chosen) { return chosen.solve(board, monitor); });
  };
  return run_cheapest_method(board, monitor, by_table, by_search);
}

Answer<Squares> Solver::answer_from_table(const Table& table, const Board& board,
                                          Basis basis) const {
  if (table.in_layer(board, 0)) return {{Outcome::loss, {}, basis}};
  Answer<Squares> answer{{Outcome::win, {}, basis}};
  for_each_run(board, rules_.ruleset(), [&](Squares run) {
    if (table.in_layer(board.without(run), 0)) answer.best_move = run;
    return answer.best_move.has_value();
  });
  return answer;
}

Nimber Solver::nimber(const Board& board, detail::LimitMonitor& monitor) {
  nimber_basis_ = Basis::theorem;
  if (may_mirror(board) && can_be_mirrored(board, rules_.ruleset())) return 0;
  const auto by_table = [&] {
    nimber_basis_ = Basis::table;
    Nimber layer = 0;
    while (!in_layer(board, layer, monitor)) ++layer;
    return layer;
  };
  const auto by_search = [&] {
    nimber_basis_ = Basis::search;
    return run_search(board, monitor, [&](auto& chosen) { return chosen.nimber(board, monitor); });
  };
  return run_cheapest_method(board, monitor, by_table, by_search);
}

void Solver::certify(const Board& board, const Claim& claim, Certificate& certificate,
                     detail::LimitMonitor& monitor) {
  const bool states_nimber = claim.outcome == Outcome::loss || claim.nimber;
  const Nimber nimber = claim.nimber.value_or(0);
  const std::string statement =
      fmt::format("position {} {} by", states_nimber ? "is" : "not", nimber);
  if (const auto mirrored = by_mirroring(board); mirrored && nimber == 0) {
    const auto& move = mirrored->best_move;
    certificate.add(statement + " mirror" + (move ? ' ' + Rules::print_move(board, *move) : ""));
  } else if (table_covers(board) && table_->layers() > nimber &&
             (algorithm_ == "table" ||
              count(live_squares(board, rules_.ruleset())) > kMaxSquaresForStrategyProof)) {
    certificate.add(
        statement + " sweep" +
        (table_->starts_from(board) ? fmt::format(" losing {}", table_->losing_positions()) : ""));
  } else if (tablebase_for(board) != nullptr &&
             count(live_squares(board, rules_.ruleset())) > kMaxSquaresForStrategyProof) {
    certificate.add(statement + " sweep");
  } else if (!uses_bitboards() || !has_moves(board, rules_.ruleset()) ||
             has_short_proof(board, claim, monitor)) {
    // The verified checker reads only the general search's steps.
    search().certify(board, claim, certificate, monitor);
  } else {
    const Squares move = claim.best_move ? rules_.parse_move(board, *claim.best_move) : 0;
    bitboard_search().certify(board, claim, move, certificate, monitor);
  }
}

PositionCount Solver::count_positions(const Board& board, detail::LimitMonitor& monitor) {
  table_.reset();  // A table for a larger board would count that board's positions.
  in_layer(board, 0, monitor);
  // A square that no move can fill may be filled or empty, and the outcome is the same.
  const int dead_squares = count(board.empty & ~live_squares(board, rules_.ruleset()));
  return {table_->losing_positions(), static_cast<unsigned>(count(board.empty) - dead_squares),
          static_cast<unsigned>(dead_squares)};
}

void Solver::tabulate(const Board& board, detail::LimitMonitor& monitor,
                      const TableOutput& output) {
  count_positions(board, monitor);
  output({Rules::print(board), table_->first_layer()});
}

void Solver::save_checkpoint(detail::CheckpointWriter& writer) const {
  writer.record(too_large_);
  writer.record(search_.has_value());
  if (search_) search_->save_checkpoint(writer);
  writer.record(bitboard_search_ != nullptr);
  if (bitboard_search_) bitboard_search_->save_checkpoint(writer);
}

void Solver::restore_checkpoint(detail::CheckpointReader& reader) {
  too_large_ = reader.record<Board>();
  if (reader.record<bool>()) search().restore_checkpoint(reader);
  if (reader.record<bool>()) bitboard_search().restore_checkpoint(reader);
}

const Table* Solver::tablebase_for(const Board& board) const {
  const auto found = std::ranges::find_if(
      tablebases_, [&](const Table& tablebase) { return tablebase.covers(board); });
  return found == tablebases_.end() ? nullptr : &*found;
}

bool Solver::table_covers(const Board& board) const {
  return table_ && table_->layers() > 0 && table_->covers(board);
}

bool Solver::may_mirror(const Board& board) const {
  return algorithm_ == "auto" && !rules_.ruleset().misere &&
         Table::index_bits(board, rules_.ruleset()) > kQuickTableBits;
}

std::optional<Answer<Squares>> Solver::by_mirroring(const Board& board) const {
  if (!may_mirror(board)) return std::nullopt;
  if (can_be_mirrored(board, rules_.ruleset())) {
    return {{{Outcome::loss,
              {},
              Basis::theorem,
              "the other player mirrors every move through the centre"}}};
  }
  const Squares run = move_to_mirror(board, rules_.ruleset());
  if (run == 0) return std::nullopt;
  return {{{Outcome::win,
            {},
            Basis::theorem,
            "after this move, its player mirrors every move through the centre"},
           run}};
}

bool Solver::in_layer(const Board& board, std::size_t layer, detail::LimitMonitor& monitor) {
  const std::size_t budget = memory_for_tables(resources_.memory);
  if (!table_covers(board)) {
    if (Table::layer_bytes(board, rules_.ruleset()) > budget) throw detail::Stopped(Stop::memory);
    table_.emplace(board, rules_.ruleset());
  }
  while (table_->layers() <= layer) {
    const std::size_t needed = table_->memory() + table_->layer_bytes();
    if (needed > budget) throw detail::Stopped(Stop::memory);
    if (needed > resources_.memory / kSmallTableDivisor) {
      search_.reset();
      bitboard_search_.reset();
    }
    table_->add_layer(resources_.threads, monitor);
  }
  return table_->in_layer(board, layer);
}

Solver::Search& Solver::search() {
  const std::size_t table_bytes = resources_.memory / kSmallTableDivisor;
  if (table_ && table_->memory() > table_bytes) table_.reset();
  if (!search_) {
    const std::size_t memory = uses_bitboards() ? table_bytes : resources_.memory - table_bytes;
    Resources alone = resources_.with(resources_.threads, memory);
    alone.farm = nullptr;  // The workers of a cluster run only the bitboard search.
    search_.emplace(rules_, alone, algorithm_ == "dfs" ? "dfs" : "dfpn");
  }
  return *search_;
}

BitboardSearch& Solver::bitboard_search() {
  const std::size_t table_bytes = resources_.memory / kSmallTableDivisor;
  if (table_ && table_->memory() > table_bytes) table_.reset();
  if (!bitboard_search_) {
    bitboard_search_ = make_bitboard_search(
        rules_.ruleset(), resources_.with(resources_.threads, resources_.memory - 2 * table_bytes),
        weights_for(rules_.ruleset()));
  }
  return *bitboard_search_;
}

}  // namespace pencil::tactics
