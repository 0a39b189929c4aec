// The records in a PartTable's arena. A Node holds a part's key and what is proved about its
// nimber. A MoveList holds the part's search state, which can be dropped and rebuilt at any time.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "pencil/detail/proof_numbers.hpp"
#include "pencil/parts.hpp"
#include "search/nimber/predictor.hpp"

namespace pencil::search {

using detail::kInfinite;
using detail::ProofNumbers;

// The arena's unit of allocation.
using Unit = std::uint64_t;

// A record's offset in the arena, in units.
using Ref = std::uint32_t;
constexpr Ref kNoRef = 0;

constexpr std::size_t units_for(std::size_t bytes) {
  return (bytes + sizeof(Unit) - 1) / sizeof(Unit);
}

// What is proved about a part's nimber: its value, or some values that it does not have. The facts
// are exact, and only ever gain information. They fit in one atomic word.
class NimberFacts {
 public:
  // Only the nimbers in a window above the lower bound can be ruled out. A higher one has to wait
  // until the bound has risen. That keeps records small without limiting nimbers.
  static constexpr Nimber kWindow = 8;

  // Every lower nimber is ruled out. If the part is solved, this is its nimber.
  [[nodiscard]] Nimber lower_bound() const { return lower_bound_; }
  [[nodiscard]] bool solved() const { return solved_ != 0; }
  [[nodiscard]] bool any() const { return solved() || lower_bound_ != 0 || ruled_out_ != 0; }
  [[nodiscard]] bool in_window(Nimber nimber) const { return nimber < lower_bound_ + kWindow; }
  [[nodiscard]] bool rules_out(Nimber nimber) const {
    if (solved()) return nimber != lower_bound_;
    return nimber < lower_bound_ ||
           (in_window(nimber) && (ruled_out_ >> (nimber - lower_bound_) & 1U) != 0);
  }
  // A bit for each nimber below kWindow that is ruled out. The part must not be solved.
  [[nodiscard]] std::uint8_t ruled_out_bits() const {
    const unsigned shift = std::min<unsigned>(lower_bound_, kWindow);
    return static_cast<std::uint8_t>(((ruled_out_ + 1U) << shift) - 1);
  }
  [[nodiscard]] bool decides(Nimber nimber) const { return solved() || rules_out(nimber); }

  // These facts, with one more nimber ruled out if it lies in the window.
  [[nodiscard]] NimberFacts without(Nimber nimber) const {
    if (decides(nimber) || !in_window(nimber)) return *this;
    const unsigned ruled_out = ruled_out_ | 1U << (nimber - lower_bound_);
    const int rise = std::countr_one(ruled_out);
    NimberFacts facts;
    facts.lower_bound_ = static_cast<std::uint16_t>(lower_bound_ + rise);
    facts.ruled_out_ = static_cast<std::uint8_t>(ruled_out >> rise);
    return facts;
  }
  static NimberFacts exactly(Nimber nimber) {
    NimberFacts facts;
    facts.lower_bound_ = static_cast<std::uint16_t>(nimber);
    facts.solved_ = 1;
    return facts;
  }

  bool operator==(const NimberFacts&) const = default;

 private:
  std::uint16_t lower_bound_ = 0;
  std::uint8_t ruled_out_ = 0;  // Bit i is for the nimber `lower_bound_ + i`.
  std::uint8_t solved_ = 0;
};

// Every record starts with a header, so that the collector can walk the arena.
struct RecordHeader {
  std::uint32_t bytes : 31;
  std::uint32_t is_node : 1;

  [[nodiscard]] std::size_t units() const { return units_for(bytes); }
};

// A part of a position. Its key follows it in the arena.
struct Node {
  RecordHeader header;
  std::atomic<NimberFacts> facts;
  std::atomic<Ref> moves;
  float cost;                          // The game's estimate of the work to solve the part.
  std::atomic<std::uint32_t> work;     // The number of nodes searched below it.
  std::atomic<std::uint32_t> threads;  // The number of threads that are searching it now.
  std::atomic<Prediction> prediction;  // It is made when the search first needs it.

  static std::size_t units_for_key(Key key) { return units_for(sizeof(Node) + key.size()); }

  [[nodiscard]] Key key() const {
    return {reinterpret_cast<const std::uint8_t*>(this + 1), header.bytes - sizeof(Node)};
  }
  [[nodiscard]] NimberFacts known() const { return facts.load(std::memory_order_relaxed); }

  void rule_out(Nimber nimber) {
    NimberFacts old = known();
    while (old.without(nimber) != old &&
           !facts.compare_exchange_weak(old, old.without(nimber), std::memory_order_relaxed)) {
    }
  }
  // If two threads add at once, one addition may be lost. The count only guides the collector.
  void add_work(std::uint64_t nodes) {
    const std::uint64_t sum = std::min<std::uint64_t>(work.load(std::memory_order_relaxed) + nodes,
                                                      std::numeric_limits<std::uint32_t>::max());
    work.store(static_cast<std::uint32_t>(sum), std::memory_order_relaxed);
  }

  // Adds facts from a store or another process, which took `their_work`.
  void learn(NimberFacts other, std::uint32_t their_work) {
    if (work.load(std::memory_order_relaxed) < their_work)
      work.store(their_work, std::memory_order_relaxed);
    if (other.solved()) return solve(other.lower_bound());
    for (Nimber nimber = 0; other.in_window(nimber); ++nimber) {
      if (other.rules_out(nimber)) rule_out(nimber);
    }
  }

  void solve(Nimber nimber) {
    facts.store(NimberFacts::exactly(nimber), std::memory_order_relaxed);
  }

  // Call this only while no search runs. It also drops the move list, which omits the options that
  // the facts already accounted for.
  void forget() {
    facts = NimberFacts{};
    moves = kNoRef;
  }
};

// The sum that a move leaves. The parts that were solved when the move was generated are folded
// into one Nim heap. The Refs of the other parts follow this record, hardest first.
struct Option {
  std::uint16_t heap;
  std::uint16_t count;

  [[nodiscard]] std::span<Ref> parts() { return {reinterpret_cast<Ref*>(this + 1), count}; }
  [[nodiscard]] Option* next() { return this + 1 + count; }
};
static_assert(sizeof(Option) == sizeof(Ref));

// A part's search state. Its options follow it in the arena.
struct alignas(Unit) MoveList {
  RecordHeader header;
  std::uint32_t words;  // The length of the options, in 32-bit words.
  // The proof numbers for each nimber in the window, indexed by the nimber modulo the window's
  // size. They are zero until that nimber has been searched.
  std::array<std::atomic<ProofNumbers>, NimberFacts::kWindow> numbers;

  static std::size_t bytes_for(std::size_t words) { return sizeof(MoveList) + words * sizeof(Ref); }

  [[nodiscard]] Option* begin() { return reinterpret_cast<Option*>(this + 1); }
  [[nodiscard]] Option* end() { return begin() + words; }
  [[nodiscard]] std::atomic<ProofNumbers>& numbers_of(Nimber nimber) {
    return numbers[nimber % NimberFacts::kWindow];
  }

  template <class Visit>
  void for_each_part(Visit visit) {
    for (Option* option = begin(); option != end(); option = option->next()) {
      for (Ref& part : option->parts()) visit(part);
    }
  }
};

}  // namespace pencil::search
