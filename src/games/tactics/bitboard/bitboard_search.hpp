// The search for boards that are too large for a table. It runs a CoupleSearch on each thread, in
// rounds between which the table grows.
#pragma once

#include <memory>
#include <string_view>

#include "core/store/checkpoint_file.hpp"
#include "games/tactics/bitboard/search_weights.hpp"
#include "pencil/certificate.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::tactics {

// Its methods throw detail::Stopped at a limit. It keeps its results from one call to the next.
class BitboardSearch {
 public:
  BitboardSearch() = default;
  BitboardSearch(const BitboardSearch&) = delete;
  BitboardSearch& operator=(const BitboardSearch&) = delete;
  virtual ~BitboardSearch() = default;

  virtual Answer<Squares> solve(const Board& board, detail::LimitMonitor& monitor) = 0;
  virtual Nimber nimber(const Board& board, detail::LimitMonitor& monitor) = 0;
  // `move` is the claim's best move, or 0.
  virtual void certify(const Board& board, const Claim& claim, Squares move,
                       Certificate& certificate, detail::LimitMonitor& monitor) = 0;
  virtual void join_peers(std::string_view task, detail::LimitMonitor& monitor) = 0;

  virtual void save_checkpoint(detail::CheckpointWriter& writer) const = 0;
  virtual void restore_checkpoint(detail::CheckpointReader& reader) = 0;
};

// GraphRules must support the rules.
std::unique_ptr<BitboardSearch> make_bitboard_search(const Ruleset& rules,
                                                     const Resources& resources,
                                                     const SearchWeights& weights);

}  // namespace pencil::tactics
