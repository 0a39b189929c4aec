// The question that the peers of a nimber search answer together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/text/bytes.hpp"
#include "pencil/parts.hpp"

namespace pencil::search {

struct PeerTask {
  enum class Kind : std::uint8_t {
    decide,          // Whether the only part has the nimber `heap`.
    certify_win,     // The steps that show the first sum to be won.
    certify_nimbers  // The steps that give the nimbers of its parts.
  };

  Kind kind;
  std::uint64_t serial;  // This tells one search on rank 0 from the next.
  Sums sums{};
  Nimber heap = 0;

  void add_part(Key key, float effort) {
    std::ranges::copy(key, sums.start_part(key.size()));
    sums.add_part(key.size(), effort);
  }

  [[nodiscard]] std::string bytes(Expander& expander) const {
    std::string bytes;
    put_record(kind, bytes);
    put_number(serial, bytes);
    put_number(heap, bytes);
    for (std::size_t sum = 0; sum < sums.size(); ++sum) {
      put_number(sums[sum].size(), bytes);
      for (const Sums::Part& part : sums[sum]) {
        put_text(expander.introduce(sums.key(part)), bytes);
        put_real(part.effort, bytes);
        put_text(bytes_of(sums.key(part)), bytes);
      }
    }
    return bytes;
  }

  static PeerTask read(std::string_view bytes, Expander& expander) {
    ByteReader reader(bytes);
    PeerTask task{reader.record<Kind>(), reader.number()};
    task.heap = static_cast<Nimber>(reader.number());
    for (; !reader.done(); task.sums.end_sum()) {
      for (std::uint64_t parts = reader.number(); parts > 0; --parts) {
        expander.meet(reader.text());
        const float effort = reader.real();
        task.add_part(key_of(reader.text()), effort);
      }
    }
    return task;
  }
};

}  // namespace pencil::search
