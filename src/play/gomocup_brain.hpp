// Pencil as an engine for a Gomocup manager (plastovicka.github.io/protocl2en.htm).
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pencil/any_game.hpp"
#include "play/gomocup_board.hpp"

namespace pencil::play {

class GomocupBrain {
 public:
  struct Setup {
    std::function<std::unique_ptr<AnyGame>(bool exact)> make_game;
    std::string player;
    PlayerSettings settings;
    Limits limits;  // Its time is the most for a move.
    std::string version;
  };

  explicit GomocupBrain(Setup setup);

  // The reply to a line, if it has one. A fault gets an ERROR, and changes nothing.
  std::optional<std::string> answer(std::string_view line);
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  std::optional<std::string> obey(const std::string& command, std::string_view rest);
  std::optional<std::string> take_board_line(std::string_view line);
  std::string start(std::string_view size, std::size_t numbers);
  void take_info(std::string_view text);
  static GomocupBoard with_stone(GomocupBoard board, std::string_view at, char stone);
  std::string move_on(GomocupBoard board);
  [[nodiscard]] double seconds() const;

  Setup setup_;
  Random random_;
  std::optional<GomocupBoard> board_;
  std::optional<GomocupBoard> draft_;  // Between BOARD and DONE.
  std::string draft_fault_;
  bool has_ended_ = false;
  // As INFO gives them.
  std::optional<std::uint64_t> turn_milliseconds_;
  std::optional<std::uint64_t> match_milliseconds_;
  std::optional<std::uint64_t> milliseconds_left_;
  std::uint64_t memory_ = 0;
  std::uint64_t rule_ = 0;
  std::unique_ptr<AnyGame> game_;
  std::unique_ptr<Player> player_;
};

}  // namespace pencil::play
