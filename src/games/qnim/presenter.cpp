// Lists the circuit, the legal next gates and the chances of a measurement for the web app to draw.
#include "games/qnim/presenter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/qnim/rules/rules.hpp"

namespace pencil::qnim {

namespace {

// Returns a gate's name, with a few words on how it takes a stick.
Value gate_type_value(Gate gate) {
  constexpr std::array kMeanings{"for certain", "on a coin", "as the last"};
  return {Details{{"gate", {std::string(name_of(gate))}},
                  {"meaning", {std::string(kMeanings[static_cast<std::size_t>(gate)])}}}};
}

// The last `taken` gates of the circuit belong to the turn that is being entered.
Details circuit_scene(const Sticks& sticks, int taken) {
  Values gates;
  Sticks so_far{sticks.size};
  for (const Gate gate : sticks.gates()) {
    so_far.take(gate);
    gates.push_back({Details{{"gate", {std::string(name_of(gate))}},
                             {"returns", {so_far.groups().open > 0 ? 0.5 : 0.0}}}});
  }
  Values allowed;
  Details refused;
  for (const Gate gate : kGates) {
    const std::string name(name_of(gate));
    const std::string reason = taken < kMaxTurn
                                   ? std::string(sticks.broken_rule(gate))
                                   : fmt::format("a turn takes at most {} sticks", kMaxTurn);
    if (reason.empty()) {
      allowed.push_back({name});
    } else {
      refused.push_back({name, {reason}});
    }
  }
  return {{"size", integer_value(sticks.size)},
          {"gates", {gates}},
          {"gate_types", list_of(kGates, gate_type_value)},
          {"allowed", {allowed}},
          {"refused", {refused}},
          {"returning_bit", {std::string("0")}},
          {"chances", list_of(sticks.groups().return_distribution(),
                              [](double chance) { return Value{chance}; })}};
}

// Returns readings of a full circuit that bring back `count` sticks. `assumed` says whether other
// readings would do so too.
Details readings_for(const Sticks& sticks, int count) {
  struct Reading {
    std::string bits;
    int ways = 0;  // It is counted only up to 2.
  };
  const std::span<const Gate> gates = sticks.gates();
  std::vector<Reading> by_count(count + 1);
  by_count[0] = {std::string(gates.size(), '1'), 1};
  for (int first = 0; first < std::ssize(gates); ++first) {
    if (gates[first] != Gate::h) continue;
    int size = 1;
    while (first + size < std::ssize(gates) && gates[first + size] == Gate::cx) ++size;
    for (int back = count; back >= size; --back) {
      const Reading& without = by_count[back - size];
      Reading& with = by_count[back];
      if (without.ways == 0) continue;
      if (with.ways == 0) with.bits = std::string(without.bits).replace(first, size, size, '0');
      with.ways = std::min(with.ways + without.ways, 2);
    }
  }
  return {{"measured", {by_count[count].bits}}, {"assumed", {by_count[count].ways > 1}}};
}

class QnimPresenter final : public BoardPresenter {
 public:
  [[nodiscard]] Details scene(const AnyPosition& position,
                              const AnyGeometry& /*geometry*/) const override {
    return circuit_scene(std::any_cast<const Sticks&>(position), 0);
  }

  [[nodiscard]] MovePreview preview(const AnyPosition& position, const AnyGeometry& /*geometry*/,
                                    std::string_view gesture) const override {
    const auto& sticks = std::any_cast<const Sticks&>(position);
    const Turn turn = parse_turn(sticks, gesture);
    return {print_gates(turn.gates()), circuit_scene(Rules::apply(sticks, turn), turn.size)};
  }

  [[nodiscard]] Details chance_details(const AnyPosition& before, std::string_view move,
                                       const AnyPosition& after) const override {
    const auto& sticks = std::any_cast<const Sticks&>(before);
    return readings_for(Rules::apply(sticks, parse_turn(sticks, move)),
                        std::any_cast<const Sticks&>(after).size);
  }

  [[nodiscard]] std::vector<std::string> rule_names(const AnyPosition& start) const override {
    const int size = std::any_cast<const Sticks&>(start).size;
    return {fmt::format("{} stick{}", size, size == 1 ? "" : "s"),
            fmt::format("Take 1 to {}", kMaxTurn), "The last stick loses"};
  }

  [[nodiscard]] std::vector<std::string> rule_summary(const AnyPosition& /*start*/) const override {
    return {fmt::format("A turn takes 1 to {} sticks, with one gate for each.", kMaxTurn),
            "The first stick of a circuit takes no CX, and the last stick takes no H.",
            "If no stick comes back from a measurement, whoever took the last one loses."};
  }

  [[nodiscard]] std::string ending_reason(const AnyPosition& /*position*/) const override {
    return "No stick came back, so whoever took the last one loses.";
  }

  [[nodiscard]] std::string example_move(const AnyPosition& position) const override {
    const Turn one = Turn().with(Gate::x);
    const Sticks after = Rules::apply(std::any_cast<const Sticks&>(position), one);
    const Turn turn = after.broken_rule(Gate::h).empty() ? one.with(Gate::h) : one;
    return print_gates(turn.gates());
  }
};

}  // namespace

std::unique_ptr<BoardPresenter> make_presenter() { return std::make_unique<QnimPresenter>(); }

}  // namespace pencil::qnim
