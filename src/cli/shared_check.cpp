// Sends each worker's verdict to rank 0, which keeps the first fault.
#include "cli/shared_check.hpp"

#include <fmt/format.h>

#include "cluster/messages.hpp"
#include "core/os/files.hpp"
#include "core/text/bytes.hpp"
#include "core/text/text.hpp"
#include "pencil/detail/hash.hpp"

namespace pencil::cli {

namespace {

struct ShareVerdict {
  bool has_run = false;  // If not, the message is the reason. Otherwise it is the fault, if any.
  detail::WideHash file_hash{};
  std::uint32_t step = 0;
  std::uint64_t line = 0;
  std::uint32_t steps = 0;
  std::optional<Stop> stop{};
};

detail::WideHash hash_of_file(const std::string& path) {
  const MappedFile file(path);
  return detail::wide_hash(file.bytes().data(), file.bytes().size());
}

std::string check_share(const std::string& path, const CheckQuery& query) {
  ShareVerdict verdict;
  std::string message;
  try {
    const detail::WideHash hash = hash_of_file(path);
    const CheckResult result = check_certificate(path, query);
    verdict = {true, hash, result.step, result.line, result.steps, result.stop};
    message = result.error;
  } catch (const Error& error) {
    message = error.what();
  }
  std::string bytes;
  put_record(verdict, bytes);
  return bytes + message;
}

// A fault that is in no step is found after all the steps, or before any.
void add_verdict(const ShareVerdict& verdict, std::string_view fault, CheckResult& result) {
  if (result.stop || (!verdict.stop && fault.empty())) return;
  const bool is_earlier =
      result.valid || (verdict.step != 0 && (result.step == 0 || verdict.step < result.step));
  if (!verdict.stop && !is_earlier) return;
  result = {.claim = result.claim,
            .error = std::string(fault),
            .step = verdict.step,
            .line = verdict.line,
            .stop = verdict.stop,
            .steps = verdict.steps};
}

}  // namespace

std::optional<CheckResult> check_on_ranks(cluster::Transport& transport, const std::string& path,
                                          CheckQuery query) {
  query.share = transport.rank();
  query.shares = transport.size();
  if (transport.rank() != 0) {
    query.limits.on_progress = {};
    transport.send(0, check_share(path, query));
    return std::nullopt;
  }
  const detail::LimitMonitor clock;
  const detail::WideHash hash = hash_of_file(path);
  CheckResult result = check_certificate(path, query);
  for (int left = transport.size() - 1; left > 0; --left) {
    const auto message = cluster::await_message(transport);
    ByteReader reader(message.bytes);
    const auto verdict = reader.record<ShareVerdict>();
    if (!verdict.has_run || verdict.file_hash != hash) {
      throw SystemError(fmt::format(
          "rank {} on {}: {}; every machine needs the same file there, or check it without mpirun",
          message.from, printable(transport.host_name(message.from)),
          verdict.has_run ? printable(path) + " has other contents" : std::string(reader.rest())));
    }
    add_verdict(verdict, reader.rest(), result);
  }
  result.seconds = clock.seconds();
  return result;
}

}  // namespace pencil::cli
