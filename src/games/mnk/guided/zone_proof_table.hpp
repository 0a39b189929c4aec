// The wins that AttackSolver has proved, as a graph of proofs with relevance zones. A proof holds
// in every position where the winner has the same stones and the loser's stones respect its zone.
// One proof therefore serves many positions, and suggests a move in others that it nearly covers.
//
// Proofs are only appended, and never change. Any thread may call any member except `reserve` and
// `clear`.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/store/checkpoint_file.hpp"
#include "games/mnk/analysis/zone.hpp"
#include "pencil/detail/hash.hpp"
#include "pencil/detail/pages.hpp"
#include "pencil/store.hpp"

namespace pencil::mnk {

// Where the loser's lines count, the fourth order holds every empty cell, because four stones
// anywhere might make a threat.
template <int Words>
using AttackZone = Zone<Words, 4>;

template <int Words>
std::uint64_t hash_of(const Bitboard<Words>& stones) {
  std::uint64_t hash = 1;
  for (const std::uint64_t word : stones.words()) hash = detail::mix(detail::mix(hash + word));
  return hash;
}

// Why the winner wins after one of the loser's replies: by another proof, or by a threat sequence.
struct ProofEdge {
  static constexpr std::size_t kMaxThreats = 12;

  std::uint32_t proof = 0;       // The id of the proof, or 0 for a threat sequence.
  std::int16_t reply = kNoCell;  // This is kNoCell for a pass.
  // The length of the threat sequence. If 0, `threats[0]` completes a line.
  std::uint8_t count = 0;
  std::array<std::int16_t, kMaxThreats> threats{};
};

// A move of the winner's, with an edge for each group of the loser's replies.
template <int Words>
struct ZoneProof {
  // The loser's stones are all the cells that are not in the zone or in `own`.
  AttackZone<Words> zone;
  Bitboard<Words> own;  // The winner's stones.
  float size;           // The number of steps in the proof, counted as a tree.
  std::int16_t move;    // This is kNoCell if the loser is to move.
  std::int16_t reply;   // The loser's move that led here, or kNoCell.
  // If this is not 0, the proof has one edge, to its image under this symmetry.
  std::uint8_t symmetry = 0;
  // Whether all its edges are present at every depth. A proof from a store has none.
  bool is_complete = true;
  std::uint16_t edge_count = 0;
  std::uint32_t next = 0;  // The next older proof in the same hash chain.
  const ProofEdge* first_edge = nullptr;

  [[nodiscard]] std::span<const ProofEdge> edges() const { return {first_edge, edge_count}; }
};

template <int Words>
class ZoneProofTable {
 public:
  // Ids count from 1.
  using Id = std::uint32_t;
  using Set = Bitboard<Words>;
  using Entry = ZoneProof<Words>;

  // `cells` is the number of cells on the board.
  ZoneProofTable(std::size_t bytes, int cells, StoreSection* section);

  // The size of a table that holds this many proofs and edges.
  static std::size_t bytes_for(std::size_t proofs, std::size_t edges);

  // Prepares for `count` more proofs, and returns false if they would not fit.
  bool reserve(std::size_t count);
  void clear();
  [[nodiscard]] std::size_t memory() const;
  // No other member may be in use. A table that is too small for a checkpoint keeps the oldest
  // proofs, which cite no later ones, and returns false.
  void save(detail::CheckpointWriter& writer) const;
  bool restore(detail::CheckpointReader& reader);

  // Throws detail::Stopped if there is no room.
  Id add(Entry proof, std::span<const ProofEdge> edges);
  // Adds a proof that comes from a store.
  Id add_without_edges(const Entry& proof) { return append(proof); }
  [[nodiscard]] bool has(Id id) const { return id != 0 && id < count_.load(); }
  [[nodiscard]] const Entry& operator[](Id id) const { return proofs_.data<Entry>()[id]; }

  // Visits the newest few proofs with these stones of the winner's and this last reply, until
  // `visit` returns true. `hash` is `hash_of(own)`.
  template <class Visit>
  void for_each_similar(const Set& own, std::uint64_t hash, Cell reply, Visit visit) const {
    Id id = std::atomic_ref(head(hash, reply)).load(std::memory_order_acquire);
    for (int left = kMaxCompared; id != 0 && left > 0; id = (*this)[id].next, --left) {
      if ((*this)[id].reply == reply && (*this)[id].own == own && visit(id)) return;
    }
  }

  // Loads the store's proofs with these stones of the winner's, and returns their ids.
  std::span<const Id> stored(const Set& own);

 private:
  static constexpr int kMaxCompared = 24;

  struct SetHash {
    std::size_t operator()(const Set& stones) const { return hash_of(stones); }
  };
  // What the store has for one set of the winner's stones.
  struct StoredGroup {
    std::vector<Id> loaded;
    std::uint32_t count = 0;
  };

  [[nodiscard]] Id& head(std::uint64_t hash, Cell reply) const;
  [[nodiscard]] std::string stored_key(const Set& own, std::uint32_t number) const;
  Id append(const Entry& proof);
  void link(Id id);
  void persist(const Entry& proof);
  StoredGroup& stored_group(const Set& own);

  detail::Pages proofs_;
  detail::Pages edges_;
  detail::Pages heads_;
  std::atomic<Id> count_{1};
  std::atomic<std::size_t> edge_count_{0};
  int cell_bytes_;  // The bytes of a cell in a stored key.
  StoreSection* section_;
  bool has_stored_;
  // Whether the search needs the store's proofs. They lack edges, so a certificate that rests on
  // one has to be searched again, and a table that has them whole does not use them.
  bool uses_stored_ = has_stored_;
  std::mutex mutex_;
  std::unordered_map<Set, StoredGroup, SetHash> stored_groups_;
};

}  // namespace pencil::mnk
