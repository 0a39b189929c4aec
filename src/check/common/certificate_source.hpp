// Says where a certificate is read from: a file, or bytes in memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pencil::check {

struct CertificateSource {
  // The file's path. If there are bytes, it is only what messages call them.
  std::string name;
  std::optional<std::string_view> bytes{};
};

}  // namespace pencil::check
