// Implements the certificate's outer syntax: compression, the header, step numbers and the last
// line.
#include "check/common/certificate_reader.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <new>

#include "core/os/input_file.hpp"
#include "core/text/text.hpp"
#include "pencil/error.hpp"

namespace pencil::check {

namespace {

constexpr std::uint64_t kFormatVersion = 3;
// The most text that may pass without a step, so that a small compressed file cannot unpack into
// endless blank lines or one endless line.
constexpr std::size_t kMaxBytesWithoutStep = std::size_t{4} << 20U;
constexpr int kMaxWindowBits = 27;

Rules read_rules(const std::string& text) {
  Rules rules;
  for (const std::string_view word : words_in(text)) {
    const auto sides = split(word, '=');
    if (sides.size() != 2)
      throw InvalidCertificate(quote(word) + " is not a rule, such as play=normal");
    const std::string value(sides[1]);
    rules.emplace_back(sides[0], value);
    if (value == "true" || value == "false") rules.back().second = value == "true";
    if (whole_number(value)) rules.back().second = std::int64_t{read_number(value, 0, 1'000'000)};
  }
  return rules;
}

}  // namespace

// The bytes of the file, decompressed if necessary.
class CertificateReader::ByteSource {
 public:
  ByteSource(const CertificateSource& source, const Cancellation* cancellation) {
    if (source.bytes) {
      in_ = {source.bytes->data(), source.bytes->size(), 0};
    } else {
      file_.emplace(source.name, cancellation);
    }
    // A zstd file starts with the byte 0x28, and a certificate in plain text never does.
    if (!refill() || *unread() != 0x28) return;
    context_.reset(ZSTD_createDCtx());
    if (!context_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kMaxWindowBits);
  }

  std::size_t read(std::span<unsigned char> room) {
    const std::size_t count = context_ ? unpack(room) : copy(room);
    bytes_without_step += count;
    require(bytes_without_step <= kMaxBytesWithoutStep,
            "there are over 4 MiB of text without a step");
    return count;
  }

  std::size_t bytes_without_step = 0;

 private:
  [[nodiscard]] const unsigned char* unread() const {
    return static_cast<const unsigned char*>(in_.src) + in_.pos;
  }

  bool refill() {
    if (file_ && in_.pos == in_.size) in_ = {packed_.data(), file_->read(packed_), 0};
    return in_.pos < in_.size;
  }

  std::size_t copy(std::span<unsigned char> room) {
    refill();
    const std::size_t count = std::min(room.size(), in_.size - in_.pos);
    std::copy_n(unread(), count, room.begin());
    in_.pos += count;
    return count;
  }

  std::size_t unpack(std::span<unsigned char> room) {
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    while (out.pos == 0) {
      const bool has_input = refill();
      if (!has_input && frame_left_ == 0) break;
      frame_left_ = ZSTD_decompressStream(context_.get(), &out, &in_);
      if (ZSTD_isError(frame_left_) != 0)
        throw InvalidCertificate(
            fmt::format("the file cannot be unpacked: {}", ZSTD_getErrorName(frame_left_)));
      require(has_input || out.pos > 0 || frame_left_ == 0, "the file has been cut short");
    }
    return out.pos;
  }

  std::optional<InputFile> file_;  // None if all the bytes are in `in_`.
  std::array<unsigned char, 65536> packed_{};
  ZSTD_inBuffer in_{nullptr, 0, 0};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{nullptr, ZSTD_freeDCtx};
  std::size_t frame_left_ = 0;
};

CertificateReader::CertificateReader(const CertificateSource& source,
                                     const Cancellation* cancellation)
    : bytes_(std::make_unique<ByteSource>(source, cancellation)),
      lines_(source.name, [this](std::span<unsigned char> room) { return bytes_->read(room); }) {}

CertificateReader::~CertificateReader() = default;

std::optional<std::string> CertificateReader::next_line() {
  const auto line = lines_.next_entry();
  if (!line) return std::nullopt;
  line_ = line->number;
  bytes_->bytes_without_step = 0;
  require(!line->too_long, "the line is longer than 1 MiB");
  return std::string(trim(line->text));
}

std::string CertificateReader::field(std::string_view name) {
  const auto line = next_line();
  require(line.has_value(), "the file has been cut short");
  WordReader words(*line);
  words.expect(name);
  return words.rest();
}

void CertificateReader::read_claim(Claim& claim) {
  const std::string first = next_line().value_or("");
  WordReader magic(first);
  require(magic.accept("pencil-proof"), "this is no certificate: one starts with pencil-proof");
  const std::string version = magic.rest();
  if (const auto number = whole_number(version).value_or(0);
      number < 1 || number > kFormatVersion) {
    throw InvalidCertificate(
        fmt::format("the format's version is {}, and this checker reads versions 1 to {}",
                    quote(version), kFormatVersion));
  }
  claim.game = lower_case(field("game"));
  claim.rules = read_rules(lower_case(field("rules")));
  claim.position = field("position");

  const std::string text = field("claim");
  WordReader words(text);
  constexpr std::array kOutcomes{Outcome::win, Outcome::loss, Outcome::draw, Outcome::chance};
  claim.outcome = kOutcomes[words.choose({"win", "loss", "draw", "chance"})];
  if (claim.outcome == Outcome::chance) claim.win_probability = read_chance(words.next());
  if (words.accept("nimber")) claim.nimber = read_number(words.next(), 0, 65535);
  if (words.accept("move")) claim.best_move = words.rest();
  require(claim.best_move != "", "the claim names no move");
  require(!claim.best_move || claim.outcome != Outcome::loss, "a lost position has no best move");
  words.finish();
}

std::optional<std::string> CertificateReader::next_step() {
  const auto line = next_line();
  require(line.has_value(), "the file has been cut short");
  const std::string_view number = words_in(std::string_view(*line).substr(0, 32)).front();
  const std::size_t gap = number.size();
  const std::string first = lower_case(number);
  if (first == "end") {
    if (whole_number(trim(std::string_view(*line).substr(gap))) != steps_)
      throw InvalidCertificate(fmt::format("the last line should be \"end {}\"", steps_));
    require(!next_line(), "there is more after the end");
    return std::nullopt;
  }
  require(steps_ < std::numeric_limits<Step>::max() - 1, "there are too many steps");
  if (whole_number(first) != ++steps_)
    throw InvalidCertificate(fmt::format("expected step {}, but found {}", steps_, quote(first)));
  return line->substr(gap);
}

}  // namespace pencil::check
