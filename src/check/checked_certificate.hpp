// A certificate that has been checked. It keeps its statements, so that it can serve as a book.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "check/common/certificate_source.hpp"
#include "check/common/game_checker.hpp"
#include "pencil/check.hpp"

namespace pencil::check {

class CheckedCertificate {
 public:
  // Runs the check, as `check_certificate` does.
  CheckedCertificate(const CertificateSource& source, const CheckQuery& query);

  [[nodiscard]] const CheckResult& result() const { return result_; }
  // The bytes that the statements take.
  [[nodiscard]] std::size_t memory() const { return memory_; }
  // Whether the statements show that the move keeps the best outcome. The certificate must be
  // valid, and not one of an m,n,k-game. Any number of threads may call this.
  [[nodiscard]] bool proves_move(const std::string& position, const std::string& move) const;

 private:
  std::optional<detail::LimitMonitor> monitor_;
  Budget budget_;
  std::size_t memory_ = 0;
  CheckResult result_;
  std::unique_ptr<GameChecker> checker_;
};

}  // namespace pencil::check
