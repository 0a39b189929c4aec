// Converts a Task to bytes and back.
#include "games/mnk/dfpn/task.hpp"

#include "core/text/bytes.hpp"

namespace pencil::mnk {

std::string Task::bytes() const {
  std::string written;
  for (const int number : {ply, goal.index(), goal.quiet_below}) put_number(number, written);
  for (const Side side : {kX, kO})
    board.stones[side].for_each([&](Cell cell) { put_number(2 * cell + side, written); });
  return written;
}

Task Task::read(std::string_view bytes, const Board& empty) {
  ByteReader reader(bytes);
  const auto next = [&] { return static_cast<int>(reader.number()); };
  const int ply = next();
  const int index = next();
  Task task{empty, {index / 8, (index & 4) != 0, (index & 2) != 0, (index & 1) != 0, next()}, ply};
  while (!reader.done()) {
    const int stone = next();
    task.board.stones[stone % 2].add(stone / 2);
  }
  return task;
}

std::string question_of(const Goal& goal) {
  return std::string("whether ") + letter(goal.attacker) + " forces a line" +
         (goal.threats_only ? " by threats" : "") + (goal.strong ? "" : " in the weak game");
}

}  // namespace pencil::mnk
