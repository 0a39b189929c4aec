// What a search says about itself while it runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pencil {

// A position on the line that is being searched.
struct LineStep {
  std::uint32_t settled = 0;  // Its moves that need no more search.
  std::uint32_t open = 0;
  // The open move that is being searched. A search of parts gives the part that the move leaves.
  std::string move{};
};

// Where a search stands. None of it is proved, and a search leaves out what it does not have.
struct SearchStatus {
  std::string question{};
  std::vector<LineStep> line{};  // It starts at the root.
  // Df-pn's estimates of the work to prove that the root is won, and lost, for the player to move.
  std::optional<double> proof_number{};
  std::optional<double> disproof_number{};
  std::optional<double> cost{};        // A guided search's estimate of the steps left to prove.
  std::optional<double> share_done{};  // A rough estimate, from 0 to 1.
};

// What a query found in its store before it began to search.
struct Resumption {
  std::uint64_t stored_results = 0;  // Those for the game and its rules.
  // The work of the earlier runs, if they left a checkpoint.
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::string fault{};  // Why a checkpoint that was there could not be used.
};

struct Progress {
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::size_t memory = 0;  // Bytes in the solver's tables.
  SearchStatus status{};
  Resumption resumed{};  // Its nodes and seconds are not counted above.
};

}  // namespace pencil
