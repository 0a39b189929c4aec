// Lets several processes write one certificate, whose file is on rank 0. A step's number is known
// only when the step gets there. So each process gives its steps provisional numbers, which no
// other uses, and rank 0 replaces them in the text. Peers' records arrive in causal order, so every
// step comes after those that it relies on.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/peer_exchange.hpp"
#include "pencil/certificate.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil {

class StepRelay {
 public:
  using Step = Certificate::Step;

  // The monitor must have peers. While the relay lives, it takes the certificate's steps, and the
  // monitor has no peers, so that a search for a dropped result posts nothing.
  StepRelay(Certificate& certificate, detail::LimitMonitor& monitor);
  StepRelay(const StepRelay&) = delete;
  StepRelay& operator=(const StepRelay&) = delete;
  ~StepRelay();

  [[nodiscard]] unsigned rank() const { return peers_.rank(); }
  static std::string cite(Step step);

  // Only one thread at a time may call these three.

  Step add(std::string_view text);
  // Rank 0 appends the next step of the rank `from` to the file.
  void append(unsigned from, std::string_view text);
  // Returns the number that the step has in the file, on rank 0.
  [[nodiscard]] Step final_number(Step step) const;

  // Tells the others what a step proves, in the certifier's own encoding.
  void post_fact(std::string_view fact);
  // Passes on the records that have arrived. Only rank 0 is given the steps.
  void read(const std::function<void(unsigned from, std::string_view text)>& on_step,
            const std::function<void(std::string_view fact)>& on_fact);

 private:
  void post(std::uint64_t tag, std::string_view text);

  Certificate& certificate_;
  detail::LimitMonitor& monitor_;
  detail::PeerExchange& peers_;
  std::uint64_t own_steps_ = 0;
  std::vector<std::vector<Step>> final_numbers_;  // By rank, in the order of that rank's steps.
  std::string text_;
};

// Returns a certificate for a worker, which has no file of its own.
inline Certificate certificate_of_worker() {
  return {[](std::string_view /*bytes*/) {}, {.compressed = false}};
}

}  // namespace pencil
