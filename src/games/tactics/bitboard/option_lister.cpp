// Implements OptionLister for each instruction set. A graph whose rows fit in 64 bits takes one
// lane of a vector. A larger one goes through the same code alone, in 128 bits.
#include "games/tactics/bitboard/option_lister.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "games/tactics/rules/runs.hpp"
#include "games/tactics/rules/symmetry.hpp"
#include "pencil/detail/hash.hpp"

// Highway compiles the rest of this file once for each instruction set.
#include "core/os/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/tactics/bitboard/option_lister.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "games/tactics/bitboard/graph_kernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pencil::tactics::HWY_NAMESPACE {

class VectorOptionLister final : public OptionLister {
 public:
  VectorOptionLister(const GraphRules& rules, const SearchWeights& weights)
      : columns_(rules.columns),
        narrow_squares_(64 / columns_ * columns_),
        narrow_(rules, weights),
        wide_(rules, weights) {}

  void list(const Graph& graph, GraphOptions& options) override { run(graph, true, options); }
  void split(const Graph& graph, GraphOptions& options) override { run(graph, false, options); }

 private:
  void run(const Graph& graph, bool makes_moves, GraphOptions& options) {
    if (graph.squares >> narrow_squares_ == 0) return narrow_.run(graph, 0, makes_moves, options);
    const int offset = lowest(graph.squares) / columns_ * columns_;
    graph.squares >> offset >> narrow_squares_ == 0
        ? narrow_.run(graph, offset, makes_moves, options)
        : wide_.run(graph, 0, makes_moves, options);
  }

  int columns_;
  int narrow_squares_;
  GraphKernel<NarrowLanes> narrow_;
  GraphKernel<WideLane> wide_;
};

std::unique_ptr<OptionLister> make_lister(const GraphRules& rules, const SearchWeights& weights) {
  return std::make_unique<VectorOptionLister>(rules, weights);
}

}  // namespace pencil::tactics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pencil::tactics {

std::unique_ptr<OptionLister> make_option_lister(const GraphRules& rules,
                                                 const SearchWeights& weights) {
  return PENCIL_KERNEL(make_lister)(rules, weights);
}

}  // namespace pencil::tactics
#endif
