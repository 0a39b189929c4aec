// Writes the results of the nimber search as the steps of a certificate. It walks down from the
// claim, so it writes only the proof DAG that the claim needs, and each step follows those that it
// cites. Among the winning moves it takes the one that is estimated to add the fewest steps.
// Results that the garbage collector dropped are proved again.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pencil/certificate.hpp"
#include "search/nimber/dfpn.hpp"

namespace pencil::search {

// The parts of a sum, hardest first. Pairs of equal parts cancel, and are left out.
std::vector<Goal> distinct_parts(const Sums& sums, std::size_t sum);

// The certifier's interface to the search. The const methods and `keep` may run on several threads
// at once. The others must run alone.
class SearchAccess {
 public:
  SearchAccess() = default;
  SearchAccess(const SearchAccess&) = delete;
  SearchAccess& operator=(const SearchAccess&) = delete;
  virtual ~SearchAccess() = default;

  // Returns null if the part is not in the table. The next search invalidates the pointer.
  [[nodiscard]] virtual Node* find(Key key) const = 0;
  virtual NimberFacts decide(const Goal& goal, detail::LimitMonitor& monitor) = 0;
  virtual Nimber nimber(Goal part, detail::LimitMonitor& monitor) = 0;
  // The number of threads that may write a certificate.
  [[nodiscard]] virtual unsigned threads() const = 0;
  // The generator of one of those threads. The search uses it too.
  virtual const OptionGenerator& generator_of(unsigned thread) = 0;
  // Saves a step's statement in the store, if there is one. The store then serves as a book for the
  // claim.
  virtual void keep(const Goal& part, StoredValue stored) = 0;
};

// Proves the nimbers of the first sum's parts, or else that the sum is won, which must be true. A
// second sum is shown to be lost. If the monitor has peers, they must all make the same call.
void write_nimber_proof(SearchAccess& search, const Sums& sums, bool needs_nimbers,
                        const std::function<std::string(Key)>& print, Certificate& certificate,
                        detail::LimitMonitor& monitor);

}  // namespace pencil::search
