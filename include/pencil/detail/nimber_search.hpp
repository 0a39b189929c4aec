// Solves sums of parts of an impartial game by parallel df-pn with nimbers (src/search/nimber). It
// knows parts only by their keys, and makes one virtual call into the game for each part that it
// expands, so it is compiled once for all games.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pencil/certificate.hpp"
#include "pencil/detail/distributed_search.hpp"
#include "pencil/detail/limit_monitor.hpp"
#include "pencil/limits.hpp"
#include "pencil/parts.hpp"

namespace pencil::detail {

class CheckpointReader;
class CheckpointWriter;

class NimberSearch {
 public:
  // The argument is the memory that the expander may use, in bytes.
  using ExpanderMaker = std::function<std::unique_ptr<Expander>(std::size_t)>;
  // Returns the function that prints parts in a certificate, to which it may add steps.
  using PrinterMaker = std::function<std::function<std::string(Key)>(Certificate&)>;

  static std::vector<std::string> algorithms();

  // `form` is the version of the key encoding. A store keeps the results of each version apart.
  NimberSearch(ExpanderMaker make_expander, const Resources& resources, std::string_view algorithm,
               int form);
  NimberSearch(const NimberSearch&) = delete;
  NimberSearch& operator=(const NimberSearch&) = delete;
  ~NimberSearch();

  // These functions apply to the first sum in `sums`. Those that search throw Stopped at a limit.
  bool is_loss(const Sums& sums, LimitMonitor& monitor);
  Nimber nimber(const Sums& sums, LimitMonitor& monitor);
  // Writes the certificate's steps for the claim, which must be true. It may have to search again.
  // If `sums` has a second sum, it is the one that the claim's move leaves.
  void certify(const Sums& sums, const Claim& claim, const std::function<std::string(Key)>& print,
               Certificate& certificate, LimitMonitor& monitor);
  // Looks in the table and the store, and does not search.
  [[nodiscard]] std::optional<Nimber> known_nimber(const Sums& sums) const;
  [[nodiscard]] bool has_stored_results() const;

  void join_peers(std::string_view task, const PrinterMaker& make_printer, LimitMonitor& monitor);
  // `print` names the parts on the line in the search's status.
  void name_parts_by(std::function<std::string(Key)> print);

  void save_checkpoint(CheckpointWriter& writer) const;
  void restore_checkpoint(CheckpointReader& reader);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace pencil::detail
