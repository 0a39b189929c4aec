// Implements the writer of certificates: the header, numbered steps, and streaming compression with
// zstd.
#include "pencil/certificate.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "pencil/detail/limit_monitor.hpp"
#include "pencil/error.hpp"
#include "proof/step_relay.hpp"

namespace pencil {

namespace {

constexpr std::string_view kTitle = "pencil-proof ";
// A certificate has the lowest version that can hold it, so that older checkers can read it. A
// claim with a move needs version 3, as does `graphs`, and a first step that starts with one of
// these needs version 2.
constexpr std::array<std::string_view, 4> kVersion2Steps{"between ", "beyond ", "tiling ",
                                                         "groups "};
constexpr std::size_t kPieceBytes = std::size_t{1} << 17U;
constexpr int kCompressionLevel = 3;

}  // namespace

class Certificate::Compressor {
 public:
  Compressor() {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kCompressionLevel);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

  std::string compress(std::string_view text, bool is_last) {
    std::string packed;
    ZSTD_inBuffer in{text.data(), text.size(), 0};
    for (std::size_t left = 1; is_last ? left != 0 : in.pos < in.size;) {
      const std::size_t used = packed.size();
      packed.resize(used + ZSTD_CStreamOutSize());
      ZSTD_outBuffer out{packed.data(), packed.size(), used};
      left =
          ZSTD_compressStream2(context_.get(), &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0)
        throw SystemError(fmt::format("cannot compress: {}", ZSTD_getErrorName(left)));
      packed.resize(out.pos);
    }
    return packed;
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

Certificate::Certificate(Output output, const Options& options)
    : output_(std::move(output)),
      compressor_(options.compressed ? std::make_unique<Compressor>() : nullptr),
      memory_left_(options.memory) {}

Certificate::~Certificate() = default;

void Certificate::begin(const Claim& claim) {
  if (bytes_ != 0 || !text_.empty()) throw InputError("a certificate proves one position only");
  text_ = fmt::format("{}{}\ngame {}\nrules", kTitle, claim.best_move ? 3 : 1, claim.game);
  if (!claim.rules.empty()) text_ += ' ' + rules_text(claim.rules);
  text_ += fmt::format("\nposition {}\nclaim {}", claim.position, name_of(claim.outcome));
  if (claim.win_probability) text_ += fmt::format(" {}", *claim.win_probability);
  if (claim.nimber) text_ += fmt::format(" nimber {}", *claim.nimber);
  if (claim.best_move) text_ += " move " + *claim.best_move;
  text_ += '\n';
}

Certificate::Step Certificate::add(std::string_view text) {
  return relay_ != nullptr ? relay_->add(text) : append(text);
}

std::string Certificate::cite(Step step) const {
  return relay_ != nullptr ? StepRelay::cite(step) : std::to_string(step);
}

Certificate::Step Certificate::append(std::string_view text) {
  if (steps_ == std::numeric_limits<Step>::max()) throw detail::Stopped(Stop::memory);
  const auto is_kind = [&](std::string_view kind) { return text.starts_with(kind); };
  if (steps_ == 0 && text_.starts_with(kTitle)) {
    const char needed =
        is_kind("graphs") ? '3' : (std::ranges::any_of(kVersion2Steps, is_kind) ? '2' : '1');
    text_[kTitle.size()] = std::max(text_[kTitle.size()], needed);
  }
  text_.append(std::to_string(++steps_)).append(1, ' ').append(text).append(1, '\n');
  if (text_.size() >= kPieceBytes) flush(false);
  return steps_;
}

void Certificate::take_memory(std::size_t bytes) {
  if (bytes > memory_left_) throw detail::Stopped(Stop::memory);
  memory_left_ -= bytes;
}

void Certificate::finish() {
  text_ += fmt::format("end {}\n", steps_);
  flush(true);
  is_complete_ = true;
}

void Certificate::flush(bool is_last) {
  if (compressor_) text_ = compressor_->compress(text_, is_last);
  bytes_ += text_.size();
  output_(text_);
  text_.clear();
}

}  // namespace pencil
