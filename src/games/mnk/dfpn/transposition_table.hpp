// The transposition table: the shared tables of proofs and proof numbers, with an optional result
// store behind them, and each thread's access to those.
//
// Near the root, a position's key is the least key of its symmetric images. Its proof is then
// mapped to that image when it is stored, and mapped back when it is found.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/peer_exchange.hpp"
#include "core/text/bytes.hpp"
#include "games/mnk/analysis/static_analysis.hpp"
#include "games/mnk/dfpn/proof_number_table.hpp"
#include "games/mnk/dfpn/proof_table.hpp"
#include "pencil/store.hpp"

namespace pencil::mnk {

// Keys use symmetry down to this depth. Deeper, the search seldom meets two images of a position.
constexpr int kSymmetricPlies = 4;

template <int Words>
struct SharedTables {
  ProofNumberTable numbers;
  ProofTable<Words> proofs;
  StoreSection* store = nullptr;
  // While it is set, each new proof that took at least `min_posted_work` is posted there.
  detail::PeerExchange* peers = nullptr;
  std::uint64_t min_posted_work = 0;

  // Adds a proof that was found by another process or in an earlier run.
  Proof<Words> add_stored(const Key& key, const StoredValue& stored);
  // Adds the store's proof for the key, if it has one.
  std::optional<Proof<Words>> load(const Key& key);
  void post(const Key& key, const Proof<Words>& proof, std::uint64_t work) const;
  // Posts all the proofs in the store.
  void post_stored(detail::LimitMonitor& monitor) const;
  // Adds a proof that a peer has posted. The goal must not be one of threats only.
  void add_posted(ByteReader& reader);
};

// The first byte of a record that an m,n,k search posts to its peers.
enum class PeerRecord : char { proof, cost };

struct TableKey {
  Key hash;
  std::size_t symmetry = 0;  // The symmetry that maps the position to the image with this hash.
};

// One thread's view of the SharedTables, for the position on its SearchBoard.
template <int Words>
class TranspositionTable {
 public:
  TranspositionTable(const SearchBoard<Words>& board, SharedTables<Words>& shared)
      : board_(board),
        board_tables_(board.tables()),
        symmetries_(board_tables_.geometry->symmetries()),
        shared_(shared) {}

  // Must be called before `key` and `key_after` whenever the board has changed.
  void update_keys(bool with_symmetries);
  [[nodiscard]] TableKey key(Side mover) const;
  [[nodiscard]] TableKey key_after(Side mover, Cell move) const;
  // The same as `key_after`, but it ignores symmetry and does not need `update_keys`.
  [[nodiscard]] TableKey plain_key_after(Side mover, Cell move) const {
    return {with_goal(board_.key() ^ board_tables_.stone_keys[mover][move], other(mover))};
  }
  // Mixes the goal and the side to move into a key of stones or of reduced lines.
  [[nodiscard]] Key with_goal(const Key& key, Side mover) const {
    const Goal& goal = board_.goal();
    return key ^ board_tables_.goal_keys[goal.index()] ^
           board_tables_.quiet_keys[goal.quiet_below] ^ board_tables_.mover_keys[mover];
  }

  [[nodiscard]] ProofNumberTable& numbers() const { return shared_.numbers; }

  // Looks in the proof table, and then in the store.
  [[nodiscard]] std::optional<Proof<Words>> find_proof(const TableKey& key) const;
  // Finds a proof under the key of a reduced position, and adds its paired cells to the zone.
  [[nodiscard]] std::optional<Proof<Words>> find_reduced_proof(
      const Key& key, const StaticAnalysis<Words>& analysis) const;
  void store_proof(const TableKey& key, const Proof<Words>& proof, std::uint64_t work);

  [[nodiscard]] StoreSection* store() const { return shared_.store; }
  [[nodiscard]] bool has_peers() const { return shared_.peers != nullptr; }
  void load(const Key& key) { shared_.load(key); }
  // Copies the table's proof for the key, if it has one, to the store. There must be a store.
  void persist(const Key& key, Side mover, std::uint64_t work);

 private:
  template <class Change>
  [[nodiscard]] TableKey least_key(Side mover, Change change) const;
  [[nodiscard]] Proof<Words> image_of(const Proof<Words>& proof, const Permutation& images) const;

  const SearchBoard<Words>& board_;
  const BoardTables<Words>& board_tables_;
  const std::vector<Permutation>& symmetries_;
  SharedTables<Words>& shared_;
  std::vector<Key> images_;  // The key of the stones under each symmetry.
};

}  // namespace pencil::mnk
