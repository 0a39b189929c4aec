// Where examples come from. Each thread has its own teacher.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "learn/network.hpp"
#include "pencil/any_game.hpp"

namespace pencil::learn {

struct Lesson {
  Example example;
  std::string position{};  // Only if its value is proved.
};

class Teacher {
 public:
  Teacher() = default;
  Teacher(const Teacher&) = delete;
  Teacher& operator=(const Teacher&) = delete;
  virtual ~Teacher() = default;

  // The lessons of one game. At a limit, it returns those that are whole.
  virtual std::vector<Lesson> teach(const AnyPosition& start, Random& random,
                                    const Limits& limits) = 0;
};

// The network plays itself with a tree search, and learns to foresee what that search found.
std::unique_ptr<Teacher> make_self_play(const AnyGame& game, std::shared_ptr<const Network> network,
                                        std::uint64_t playouts, std::size_t memory);

// The solver proves the start, or with `plays_on` the positions of a random game from it, as far
// back from the end as it can at a moment each.
std::unique_ptr<Teacher> make_solver_teacher(const AnyGame& game, bool plays_on,
                                             std::size_t memory);

}  // namespace pencil::learn
