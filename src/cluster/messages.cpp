// Serialises jobs and reports. All ranks run the same build, so the encoding has no version.
#include "cluster/messages.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

#include "core/text/bytes.hpp"

namespace pencil::cluster {

namespace {

void put_numbers(detail::ProofNumbers numbers, std::string& bytes) {
  put_real(numbers.win, bytes);
  put_real(numbers.loss, bytes);
}

detail::ProofNumbers read_numbers(ByteReader& reader) { return {reader.real(), reader.real()}; }

}  // namespace

void put_result(std::string_view key, const StoredValue& stored, std::uint64_t work,
                std::string& results) {
  put_text(key, results);
  put_number(stored.value ? *stored.value + 1 : 0, results);
  put_number(stored.excluded, results);
  put_text(stored.witness, results);
  put_number(work, results);
}

void for_each_result(std::string_view results,
                     const std::function<void(std::string_view key, const StoredValue&,
                                              std::uint64_t work)>& visit) {
  StoredValue stored;
  for (ByteReader reader(results); !reader.done();) {
    const std::string_view key = reader.text();
    const auto value = static_cast<std::uint32_t>(reader.number());
    stored.value = value == 0 ? std::nullopt : std::optional(value - 1);
    stored.excluded = reader.number();
    stored.witness = reader.text();
    visit(key, stored, reader.number());
  }
}

std::string Job::bytes() const {
  std::string written;
  for (const std::string* text : {&setting, &task}) put_text(*text, written);
  put_numbers(thresholds, written);
  return written + results;
}

Job Job::read(std::string_view bytes) {
  ByteReader reader(bytes);
  const auto text = [&] { return std::string(reader.text()); };
  return {text(), text(), read_numbers(reader), std::string(reader.rest())};
}

std::string Report::bytes() const {
  std::string written;
  put_number(nodes, written);
  put_number(threads, written);
  put_number(stop ? static_cast<unsigned>(*stop) + 1 : 0, written);
  put_text(error, written);
  put_real(expansion.share, written);
  put_number(expansion.branches.size(), written);
  for (const detail::Branch& branch : expansion.branches) {
    put_text(branch.task, written);
    put_numbers(branch.numbers, written);
  }
  return written + results;
}

Report Report::read(std::string_view bytes) {
  ByteReader reader(bytes);
  Report report{reader.number(), reader.number()};
  if (const std::uint64_t stop = reader.number(); stop != 0)
    report.stop = static_cast<Stop>(stop - 1);
  report.error = reader.text();
  report.expansion.share = reader.real();
  for (std::uint64_t left = reader.number(); left > 0; --left) {
    report.expansion.branches.push_back({std::string(reader.text()), read_numbers(reader)});
  }
  report.results = reader.rest();
  return report;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

Transport::Message await_message(Transport& transport, const std::function<void()>& idle) {
  // Each sleep is 1/64 of the wait so far, from 0.2 to 5 ms, so polling adds little latency.
  for (int waited = 0;;) {
    if (auto message = transport.poll()) return *message;
    if (idle) idle();
    const int microseconds = std::clamp(waited / 64, 200, 5000);
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    waited = std::min(waited + microseconds, 1'000'000);
  }
}

}  // namespace pencil::cluster
