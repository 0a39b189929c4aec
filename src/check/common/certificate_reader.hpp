// Reads a certificate, as plain text or compressed with zstd: first its claim, and then one step at
// a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "check/common/certificate_source.hpp"
#include "check/common/game_checker.hpp"
#include "core/os/line_reader.hpp"

namespace pencil::check {

// Its methods throw InvalidCertificate if the file breaks the format.
class CertificateReader {
 public:
  CertificateReader(const CertificateSource& source, const Cancellation* cancellation);
  CertificateReader(const CertificateReader&) = delete;
  CertificateReader& operator=(const CertificateReader&) = delete;
  ~CertificateReader();

  // Fills in `claim` field by field, so that it shows how far a faulty header was read.
  void read_claim(Claim& claim);
  // Returns the next step without its number, or nothing after a correct `end` line.
  std::optional<std::string> next_step();

  // The number of the last line that was read.
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  class ByteSource;

  std::optional<std::string> next_line();
  std::string field(std::string_view name);

  std::unique_ptr<ByteSource> bytes_;
  LineReader lines_;
  std::uint64_t line_ = 0;
  Step steps_ = 0;
};

}  // namespace pencil::check
