// Passes the bitboard search's facts between processes that search as peers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/text/bytes.hpp"
#include "games/tactics/bitboard/stored_facts.hpp"

namespace pencil::tactics {

struct PeerFact {
  GraphKey key;
  Facts facts;
  std::uint32_t nodes;
};

inline void put_peer_fact(const GraphKey& key, Facts facts, std::uint64_t nodes,
                          std::string& records) {
  put_record(PeerFact{key, facts, static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, ~0U))},
             records);
}

inline void read_peer_facts(std::string_view records, FactTable& table, const StoredFacts& stored) {
  constexpr int kLookAhead = 8;
  ByteReader ahead(records);
  for (int skipped = 0; skipped < kLookAhead && !ahead.done(); ++skipped)
    table.prefetch(ahead.record<PeerFact>().key);
  for (ByteReader reader(records); !reader.done();) {
    if (!ahead.done()) table.prefetch(ahead.record<PeerFact>().key);
    const auto [key, facts, nodes] = reader.record<PeerFact>();
    table.add(key, facts, nodes);
    stored.keep(key, facts, nodes);
  }
}

}  // namespace pencil::tactics
