// Lists the options of a graph: it makes every move, reduces the results, splits them into parts,
// and finds the parts' keys. It does each stage for all the moves at once, with vector code.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "games/tactics/bitboard/search_weights.hpp"

namespace pencil::tactics {

// A connected graph of more than one square.
struct GraphPart {
  GraphKey key;
  int effort;
  std::uint16_t option;
  std::uint8_t size;  // Its squares.
  // Whether a half turn maps it to itself, and no move overlaps its own image.
  bool is_mirrored;
  Graph graph;  // The parts of one list may all have been moved up by some rows.
};

struct GraphOptions {
  std::vector<Squares> moves;
  // For each move, the Nim heap that it leaves. A lone square with a loop is a heap of 1.
  std::vector<std::uint8_t> heaps;
  std::vector<GraphPart> parts;
};

// Each thread needs its own.
class OptionLister {
 public:
  OptionLister() = default;
  OptionLister(const OptionLister&) = delete;
  OptionLister& operator=(const OptionLister&) = delete;
  virtual ~OptionLister() = default;

  virtual void list(const Graph& graph, GraphOptions& options) = 0;
  // Lists the graph itself, as the one option of a move that fills nothing.
  virtual void split(const Graph& graph, GraphOptions& options) = 0;
};

// Uses the best instruction set that this processor has.
std::unique_ptr<OptionLister> make_option_lister(const GraphRules& rules,
                                                 const SearchWeights& weights);

}  // namespace pencil::tactics
