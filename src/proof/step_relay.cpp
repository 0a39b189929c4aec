// Step n of rank r, counted from 1, has the provisional number n * ranks + r. A record is a tag and
// a text. The tag is the sender's rank for a step, and 0 for a fact, since rank 0 posts no steps.
#include "proof/step_relay.hpp"

#include <charconv>
#include <limits>

#include "core/text/bytes.hpp"

namespace pencil {

namespace {

// This comes before each provisional number in a step's text. No notation contains it.
constexpr char kCitation = '\x01';
constexpr std::uint64_t kFactTag = 0;

}  // namespace

StepRelay::StepRelay(Certificate& certificate, detail::LimitMonitor& monitor)
    : certificate_(certificate),
      monitor_(monitor),
      peers_(*monitor.peers()),
      final_numbers_(peers_.ranks()) {
  peers_.set_reader(nullptr);
  monitor.set_peers(nullptr);
  certificate.relay_ = this;
}

StepRelay::~StepRelay() {
  certificate_.relay_ = nullptr;
  monitor_.set_peers(&peers_);
}

std::string StepRelay::cite(Step step) { return kCitation + std::to_string(step); }

Certificate::Step StepRelay::add(std::string_view text) {
  const std::uint64_t step = ++own_steps_ * peers_.ranks() + rank();
  if (step > std::numeric_limits<Step>::max()) throw detail::Stopped(Stop::memory);
  rank() == 0 ? append(0, text) : post(rank(), text);
  return static_cast<Step>(step);
}

void StepRelay::append(unsigned from, std::string_view text) {
  text_.clear();
  for (std::size_t at = 0; (at = text.find(kCitation)) != std::string_view::npos;) {
    Step cited = 0;
    const char* const end = text.data() + text.size();
    const char* const rest = std::from_chars(text.data() + at + 1, end, cited).ptr;
    text_.append(text.substr(0, at)).append(std::to_string(final_number(cited)));
    text = {rest, end};
  }
  final_numbers_.at(from).push_back(certificate_.append(text_.append(text)));
}

Certificate::Step StepRelay::final_number(Step step) const {
  return final_numbers_[step % peers_.ranks()].at(step / peers_.ranks() - 1);
}

void StepRelay::post_fact(std::string_view fact) { post(kFactTag, fact); }

void StepRelay::post(std::uint64_t tag, std::string_view text) {
  std::string record;
  put_number(tag, record);
  put_text(text, record);
  peers_.post(record);
}

void StepRelay::read(const std::function<void(unsigned, std::string_view)>& on_step,
                     const std::function<void(std::string_view)>& on_fact) {
  peers_.read([&](std::string_view records) {
    for (ByteReader reader(records); !reader.done();) {
      const std::uint64_t tag = reader.number();
      const std::string_view text = reader.text();
      if (tag == kFactTag) {
        on_fact(text);
      } else if (rank() == 0) {
        on_step(static_cast<unsigned>(tag), text);
      }
    }
  });
}

}  // namespace pencil
