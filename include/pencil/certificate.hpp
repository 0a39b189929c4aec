// Writes a certificate, step by step. docs/proof-format.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "pencil/result.hpp"

namespace pencil {

class StepRelay;

class Certificate {
 public:
  // Steps count from 1.
  using Step = std::uint32_t;
  // Receives the file piece by piece. It may throw.
  using Output = std::function<void(std::string_view)>;

  struct Options {
    bool compressed = true;
    // The bytes that the solver may use to index the steps it has written, in addition to its own
    // memory.
    std::size_t memory = std::numeric_limits<std::size_t>::max();
  };

  Certificate(Output output, const Options& options);
  Certificate(const Certificate&) = delete;
  Certificate& operator=(const Certificate&) = delete;
  ~Certificate();

  // Whether the certificate was finished. If not, what the output has received is no certificate.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  [[nodiscard]] Step steps() const { return steps_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  // The remaining methods are for solvers. `begin` may be called only once.
  void begin(const Claim& claim);
  // Appends a step, whose `text` has no number, and returns the step's number.
  Step add(std::string_view text);
  // Returns the text by which a later step cites this one.
  [[nodiscard]] std::string cite(Step step) const;
  // Counts memory that the solver takes for its index. Throws detail::Stopped past the budget.
  void take_memory(std::size_t bytes);
  void finish();

 private:
  class Compressor;
  friend class StepRelay;

  Step append(std::string_view text);
  void flush(bool is_last);

  Output output_;
  std::unique_ptr<Compressor> compressor_;
  StepRelay* relay_ = nullptr;  // It takes the steps while several processes write them.
  std::size_t memory_left_;
  std::string text_;  // The text that has not been given to the output yet.
  Step steps_ = 0;
  std::uint64_t bytes_ = 0;
  bool is_complete_ = false;
};

}  // namespace pencil
