// The records that the nimber search posts to its peers: what is proved about a part, and for an
// expensive couple that is still open, its proof numbers.
#pragma once

#include <string>
#include <string_view>

#include "core/text/bytes.hpp"
#include "pencil/detail/hash.hpp"
#include "search/nimber/records.hpp"

namespace pencil::search {

struct PeerPart {
  struct Figures {
    NimberFacts facts{};
    float cost = 1;
    std::uint32_t work = 0;
    Nimber heap = 0;
    ProofNumbers numbers{};  // Those of the couple with `heap`. They are zero if none are given.
  };

  Key key;
  Figures figures;
  std::string_view introduction{};  // With numbers, what the game needs to expand the part.

  static PeerPart of(const Node& node) {
    return {node.key(), {node.known(), node.cost, node.work}};
  }

  void put(std::string& records) const {
    put_text(bytes_of(key), records);
    put_record(figures, records);
    put_text(introduction, records);
  }
  static PeerPart read(ByteReader& reader) {
    return {key_of(reader.text()), reader.record<Figures>(), reader.text()};
  }
};

// The mark of a part that a thread is in.
inline std::uint64_t mark_of(const Node& node) {
  const Key key = node.key();
  return detail::hash_bytes(key.data(), key.size());
}

}  // namespace pencil::search
