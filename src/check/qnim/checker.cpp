// Verifies Quantum Nim, as the fixed point of its Bellman equations. Step n is `value V for n`: the
// first player wins a fresh circuit of n sticks with probability V.
//
// Given those values, play within one circuit is a finite game, which the checker solves again.
// That must return each V to within a residual r. A circuit's value is built from the V by maxima,
// means and 1 - x, none of which enlarges an error, and all n sticks come back at most half the
// time. So if the smaller V are wrong by at most e, this one is wrong by at most e + 2r.
//
// Probabilities are whole multiples of 2^-60. Only the mean over a measurement is rounded, by at
// most one unit.
#include "check/qnim/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "check/common/rule_reader.hpp"
#include "core/os/threads.hpp"
#include "core/text/text.hpp"

namespace pencil::check::qnim {

namespace {

using Chance = std::int64_t;
__extension__ using Wide = unsigned __int128;

constexpr int kMaxSticks = 64;
constexpr Chance kCertain = Chance{1} << 60U;
// With this residual, the error at 64 sticks is below 1.2 * 10^-10.
constexpr Chance kResidual = kCertain >> 40U;
// With this tolerance, the claim's whole error is below 10^-9.
constexpr Chance kClaimTolerance = kCertain >> 31U;

Chance to_chance(double number) { return std::llround(std::ldexp(number, 60)); }
double to_number(Chance chance) { return std::ldexp(static_cast<double>(chance), -60); }

// An `h` and the `cx` gates after it make a group of sticks that all come back or all stay away,
// each with probability 1/2. This string holds the sizes of groups, largest first.
using Groups = std::string;

Groups with(Groups groups, int size) {
  if (size > 0) groups.insert(std::ranges::upper_bound(groups, size, std::greater{}), size);
  return groups;
}

struct State {
  Groups closed;
  // The size of the group of the last stick taken, or 0 if that stick is in none.
  int open;
  int standing;

  // The sticks that stand or may come back.
  [[nodiscard]] int sticks() const {
    return std::accumulate(closed.begin(), closed.end(), open + standing);
  }
};

// The probability of winning for a player who has taken 0, 1 or 2 sticks so far in this turn.
using Chances = std::array<Chance, 3>;

// Solves every state in which at most `sticks` sticks stand or may come back.
class Circuits {
 public:
  Circuits(int sticks, std::vector<Chance> fresh, Budget& budget)
      : sticks_(sticks), fresh_(std::move(fresh)) {
    // A gate closes a group or leaves the closed groups alone, so their total size never falls. The
    // states with the largest total are therefore solved first.
    std::vector<std::vector<Tables::value_type*>> by_sum(sticks + 1);
    list({}, 0, by_sum, budget);
    for (int sum = sticks; sum >= 0; --sum) {
      std::atomic<std::size_t> next = 0;
      run_threads(budget.threads, [&](unsigned, const std::atomic<bool>& stopped) {
        for (std::size_t at = 0; !stopped && (at = next++) < by_sum[sum].size();) {
          budget.monitor.check();
          fill(by_sum[sum][at]->first, sticks - sum, by_sum[sum][at]->second);
        }
      });
    }
  }

  [[nodiscard]] Chance value(const State& state) const {
    return tables_.at(state.closed)[index(state.open, state.standing)][0];
  }

 private:
  using Table = std::vector<Chances>;
  using Tables = std::map<Groups, Table>;

  static std::size_t index(int open, int standing) {
    return (open + standing) * (open + standing + 1) / 2 + open;
  }

  void list(const Groups& groups, int sum, std::vector<std::vector<Tables::value_type*>>& by_sum,
            Budget& budget) {
    budget.take(128 + index(0, sticks_ - sum + 1) * sizeof(Chances));
    if (tables_.size() % 1024 == 0) budget.monitor.check();
    by_sum[sum].push_back(&*tables_.emplace(groups, Table()).first);
    for (int size = 1; size <= (groups.empty() ? sticks_ : groups.back()) && sum + size <= sticks_;
         ++size)
      list(groups + static_cast<char>(size), sum + size, by_sum, budget);
  }

  // Returns the probability that the player who moves after the measurement wins.
  [[nodiscard]] Chance measure(const Groups& groups) const {
    // Indexed by the number of sticks that come back.
    std::array<Wide, kMaxSticks + 1> ways{1};
    for (const unsigned char size : groups) {
      for (int back = sticks_; back >= size; --back) ways[back] += ways[back - size];
    }
    Wide sum = 0;
    for (int back = 0; back <= sticks_; ++back) sum += ways[back] * fresh_[back];
    return static_cast<Chance>(sum >> groups.size());
  }

  void fill(const Groups& closed, int room, Table& table) const {
    table.resize(index(0, room + 1));
    std::vector<const Table*> after_closing;
    for (int open = 0; open <= room; ++open) {
      after_closing.push_back(&tables_.at(with(closed, open)));
      const Chance next = open == 0 ? measure(closed) : (*after_closing[open])[0][0];
      table[index(open, 0)] = {next, kCertain - next, kCertain - next};
    }
    for (int standing = 1; standing <= room; ++standing) {
      for (int open = 0; open + standing <= room; ++open) {
        Chances best{};  // The best that taking one more stick achieves.
        const auto offer = [&](const Chances& after) {
          best = {std::max(best[0], after[1]), std::max(best[1], after[2]),
                  std::max(best[2], kCertain - after[0])};
        };
        // The gates are x, h and cx. The last stick cannot take an h, and a cx without an open
        // group acts as an x.
        offer((*after_closing[open])[index(0, standing - 1)]);
        if (standing > 1) offer((*after_closing[open])[index(1, standing - 1)]);
        if (open > 0) offer(table[index(open + 1, standing - 1)]);
        const Chance stop = kCertain - best[0];
        table[index(open, standing)] = {best[0], std::max(best[1], stop), std::max(best[2], stop)};
      }
    }
  }

  int sticks_;
  std::vector<Chance> fresh_;
  Tables tables_;
};

State read_state(std::string_view text) {
  if (text == "over") return {{}, 0, 0};
  const auto halves = split(text, ':');
  require(halves.size() <= 2, "a position has at most one colon");
  State state{{}, 0, read_number(halves[0], 1, kMaxSticks)};
  if (halves.size() == 1) return state;
  require(!halves[1].starts_with("cx"), "the first stick takes no cx");
  for (const std::string_view gate : split(halves[1], ',')) {
    require(gate == "x" || gate == "h" || gate == "cx", "the gates are x, h and cx");
    require(--state.standing >= (gate == "h" ? 1 : 0), "no stick is left for a gate");
    if (gate == "cx") {
      state.open += state.open > 0 ? 1 : 0;
    } else {
      state.closed = with(state.closed, state.open);
      state.open = gate == "h" ? 1 : 0;
    }
  }
  return state;
}

// Spells a position that `read_state` has accepted. Only its number has more than one spelling.
std::string without_leading_zeros(const std::string& text) {
  return text.substr(text.find_first_not_of('0'));
}

class QnimChecker final : public GameChecker {
 public:
  QnimChecker(const Claim& claim, Budget& budget)
      : position_(lower_case(claim.position)),
        root_(read_state(position_)),
        claimed_(to_chance(*claim.win_probability)),
        sticks_(root_.sticks()),
        budget_(budget) {}

  void record(WordReader step, StepContext& context) override {
    require(static_cast<int>(context.step()) <= sticks_, "so many sticks cannot come back");
    step.expect("value");
    fresh_.push_back(to_chance(read_chance(step.next())));
    step.expect("for");
    require(whole_number(step.next()) == context.step(), "step n must be about n sticks");
    step.finish();
  }

  void prepare() override { circuits_.emplace(fresh_.size() - 1, fresh_, budget_); }

  void verify(WordReader /*step*/, StepContext& context) const override {
    const Chance found = circuits_->value({{}, 0, static_cast<int>(context.step())});
    if (std::abs(found - fresh_[context.step()]) >= kResidual)
      throw InvalidCertificate(
          fmt::format("best play with these values gives {}", to_number(found)));
    if (context.step() > 1) context.use(context.step() - 1);
  }

  void conclude(StepContext& context) const override {
    require(std::ssize(fresh_) == sticks_ + 1, "a circuit that can come about has no value");
    const Chance found = circuits_->value(root_);
    if (std::abs(found - claimed_) > kClaimTolerance)
      throw InvalidCertificate(
          fmt::format("the steps give the position a chance of {}", to_number(found)));
    if (sticks_ > 0) context.use(sticks_);
  }

  bool proves_move(const std::string& position, const std::string& move,
                   StepContext& /*context*/) const override {
    const State before = read_state(lower_case(position));
    if (before.standing == 0 || before.sticks() > sticks_ || split(move, ',').size() > 3)
      return false;
    const char joint = position.find(':') == std::string::npos ? ':' : ',';
    const State after = read_state(lower_case(position + joint + move));
    return kCertain - circuits_->value(after) >= circuits_->value(before) - kClaimTolerance;
  }

  [[nodiscard]] Interpretation interpret(StepContext& /*context*/) const override {
    return {without_leading_zeros(position_)};
  }

  [[nodiscard]] Caption caption(WordReader step) const override {
    step.next();
    const double value = read_chance(step.next());
    step.next();
    return {{fmt::format("circuit of {}", step.next())},
            fmt::format("{:.9f}", value),
            "a fixed point",
            true};
  }

 private:
  std::string position_;
  State root_;
  Chance claimed_;
  int sticks_;
  Budget& budget_;
  // Indexed by sticks. If none comes back, whoever took the last stick has lost.
  std::vector<Chance> fresh_{kCertain};
  std::optional<Circuits> circuits_;
};

}  // namespace

std::unique_ptr<GameChecker> make_checker(const Claim& claim, Budget& budget) {
  RuleReader(claim.rules).finish();
  require(claim.win_probability && !claim.nimber, "the claim of Quantum Nim is a chance");
  return std::make_unique<QnimChecker>(claim, budget);
}

}  // namespace pencil::check::qnim
