// Maps Tactics positions to table indices, and allocates and fills the layers.
#include "games/tactics/table/table.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "games/tactics/rules/runs.hpp"
#include "games/tactics/table/sweep.hpp"
#include "pencil/error.hpp"

namespace pencil::tactics {

namespace {
// One layer then takes 8 TiB, or 256 MiB where a position's index must fit in 32 bits.
constexpr int kMaxIndexBits = std::min(46, std::numeric_limits<std::size_t>::digits - 1);
}  // namespace

int Table::index_bits(const Board& board, const Ruleset& rules) {
  return std::max(count(live_squares(board, rules)), kMinIndexBits);
}

std::size_t Table::layer_bytes(const Board& board, const Ruleset& rules) {
  const int bits = index_bits(board, rules);
  return bits > kMaxIndexBits ? std::numeric_limits<std::size_t>::max()
                              : std::size_t{1} << (bits - 3);
}

Table::Table(const Board& board, const Ruleset& rules)
    : board_{live_squares(board, rules), board.rows, board.columns}, rules_(rules) {
  for_each_run(board_, rules, [&](Squares run) {
    moves_.push_back(index_of(run));
    return false;
  });
}

void Table::add_layer(unsigned threads, detail::LimitMonitor& monitor) {
  detail::Pages layer(layer_bytes());
  Sweep sweep{index_bits(board_, rules_), moves_, rules_.misere, layers_,
              layer.data<std::uint64_t>()};
  monitor.set_memory(memory() + layer.size());
  const std::uint64_t set = run_sweep(sweep, threads, monitor);
  // A small table is padded with squares that no move uses, and each of those doubles the count.
  if (layers_.empty()) losing_positions_ = set >> (sweep.index_bits - count(board_.empty));
  layers_.push_back(pages_.emplace_back(std::move(layer)).data<std::uint64_t>());
}

Table Table::from_tablebase(const Board& board, const Ruleset& rules,
                            std::span<const std::byte> layer) {
  if (layer.size() != layer_bytes(board, rules))
    throw SystemError("a tablebase is not of the size that its board needs");
  Table table(board, rules);
  table.layers_.push_back(reinterpret_cast<const std::uint64_t*>(layer.data()));
  return table;
}

bool Table::starts_from(const Board& position) const {
  return covers(position) && live_squares(position, rules_) == board_.empty;
}

bool Table::covers(const Board& position) const {
  return position.rows == board_.rows && position.columns == board_.columns &&
         (live_squares(position, rules_) & ~board_.empty) == 0;
}

bool Table::in_layer(const Board& position, std::size_t layer) const {
  const std::uint64_t index = index_of(position.empty);
  return (layers_[layer][index / 64] >> index % 64 & 1U) != 0;
}

std::uint64_t Table::index_of(Squares squares) const {
  std::uint64_t index = 0;
  int bit = 0;
  for (Squares rest = board_.empty; rest != 0; rest &= rest - 1, ++bit) {
    index |= static_cast<std::uint64_t>(squares >> lowest(rest) & 1U) << bit;
  }
  return index;
}

}  // namespace pencil::tactics
