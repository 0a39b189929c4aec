// A command's operands and flags as they were typed, and their meanings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/quantities.hpp"
#include "pencil/catalog.hpp"

namespace pencil::cluster {
class Coordinator;
class Transport;
}  // namespace pencil::cluster

namespace pencil::cli {

constexpr unsigned kMaxDepth = 2000;

struct Arguments {
  // The operands and flags that were given, by name.
  std::map<std::string, std::string, std::less<>> values;
  std::map<std::string, std::vector<std::string>, std::less<>> lists;  // Flags that may repeat.
  RuleChoices rules;
  // Under mpirun: the other ranks, and what this one has of its machine.
  cluster::Coordinator* coordinator = nullptr;
  std::optional<Resources> share{};
  std::string board{};                      // The start that a name such as `gomoku` implies.
  cluster::Transport* transport = nullptr;  // For a command that runs on each rank.

  [[nodiscard]] bool has(std::string_view name) const { return values.contains(name); }
  [[nodiscard]] std::string get(std::string_view name, std::string_view otherwise = {}) const;

  [[nodiscard]] std::unique_ptr<AnyGame> game() const;
  [[nodiscard]] std::unique_ptr<AnyGame> game_for_play() const;
  // POSITION, or the game's own start.
  [[nodiscard]] std::string position() const;
  [[nodiscard]] Resources resources() const;
  // The resources with the files of --db or --book open, and their memory set aside.
  [[nodiscard]] Resources resources_with_store() const;
  [[nodiscard]] std::optional<double> seconds() const;
  // Tells the user of a wait for another process's lock. It is empty under --quiet.
  [[nodiscard]] std::function<void(const std::string& path)> lock_notice() const;
};

}  // namespace pencil::cli
