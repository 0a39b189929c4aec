// Renumbers the zone proofs that a root depends on, and compresses their bytes with zstd.
#include "games/mnk/proof/packed_proof.hpp"

#include <zstd.h>

#include <new>

#include "core/text/bytes.hpp"

namespace pencil::mnk {

namespace {

constexpr std::size_t kPackedBlockBytes = std::size_t{1} << 22U;

std::string compressed(const std::string& bytes) {
  std::string block(ZSTD_compressBound(bytes.size()), 0);
  const std::size_t size = ZSTD_compress(block.data(), block.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return block.substr(0, size);
}

std::string decompressed(const std::string& block) {
  std::string bytes(ZSTD_getFrameContentSize(block.data(), block.size()), 0);
  if (ZSTD_decompress(bytes.data(), bytes.size(), block.data(), block.size()) != bytes.size())
    throw std::bad_alloc();
  return bytes;
}

}  // namespace

std::size_t PackedProof::memory() const {
  std::size_t bytes = 0;
  for (const std::string& block : blocks) bytes += block.size();
  return bytes;
}

void PackedProof::save(detail::CheckpointWriter& writer) const {
  writer.number(proofs);
  writer.number(edges);
  writer.record(root);
  writer.number(blocks.size());
  for (const std::string& block : blocks) writer.text(block);
}

PackedProof PackedProof::restore(detail::CheckpointReader& reader) {
  const auto count = [&] { return static_cast<std::size_t>(reader.number()); };
  PackedProof packed{{}, count(), count(), reader.record<ProofEdge>()};
  packed.blocks.resize(reader.number());
  for (std::string& block : packed.blocks) block = reader.text();
  return packed;
}

// A proof cites only older ones, so one pass downwards finds all that are needed.
template <int Words>
PackedProof pack(const ZoneProofTable<Words>& table, ProofEdge root,
                 detail::LimitMonitor& monitor) {
  std::vector<std::uint32_t> new_ids(root.proof + 1);
  new_ids[root.proof] = 1;
  for (std::uint32_t id = root.proof; id > 0; --id) {
    if (new_ids[id] == 0) continue;
    for (const ProofEdge& edge : table[id].edges()) new_ids[edge.proof] = 1;
  }
  new_ids[0] = 0;
  PackedProof packed;
  packed.root = root;
  std::string bytes;
  for (std::uint32_t id = 1; id <= root.proof; ++id) {
    if (new_ids[id] == 0) continue;
    new_ids[id] = static_cast<std::uint32_t>(++packed.proofs);
    put_record(table[id], bytes);
    for (ProofEdge edge : table[id].edges()) {
      edge.proof = new_ids[edge.proof];
      put_record(edge, bytes);
      ++packed.edges;
    }
    if (bytes.size() < kPackedBlockBytes && id < root.proof) continue;
    monitor.check();
    packed.blocks.push_back(compressed(bytes));
    bytes.clear();
  }
  packed.root.proof = new_ids[root.proof];
  return packed;
}

template <int Words>
void unpack(const PackedProof& packed, ZoneProofTable<Words>& table) {
  std::vector<ProofEdge> edges;
  for (const std::string& block : packed.blocks) {
    const std::string bytes = decompressed(block);
    for (ByteReader reader(bytes); !reader.done();) {
      const auto proof = reader.record<ZoneProof<Words>>();
      edges.resize(proof.edge_count);
      for (ProofEdge& edge : edges) edge = reader.record<ProofEdge>();
      table.add(proof, edges);
    }
  }
}

template PackedProof pack(const ZoneProofTable<kMediumWords>&, ProofEdge, detail::LimitMonitor&);
template PackedProof pack(const ZoneProofTable<kWideWords>&, ProofEdge, detail::LimitMonitor&);
template PackedProof pack(const ZoneProofTable<kLargeWords>&, ProofEdge, detail::LimitMonitor&);
template void unpack(const PackedProof&, ZoneProofTable<kMediumWords>&);
template void unpack(const PackedProof&, ZoneProofTable<kWideWords>&);
template void unpack(const PackedProof&, ZoneProofTable<kLargeWords>&);

}  // namespace pencil::mnk
