// Runs one interactive game in the terminal, between people and engines.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/play_arguments.hpp"
#include "cli/prompt.hpp"
#include "play/record.hpp"
#include "play/swap2.hpp"

namespace pencil::cli {

constexpr std::string_view kHuman = "human";

// Whether a player is `human`, or a person with a name such as `human:Alice`.
bool is_human(std::string_view spec);

class TerminalGame {
 public:
  // `entrants` has one element for each seat.
  TerminalGame(const Arguments& arguments, play::Record record,
               std::vector<play::Entrant> entrants);

  Status run();

 private:
  void print_text(const std::string& text) const;
  [[nodiscard]] std::string seat_name(int seat) const;
  void print_board() const;
  Decision ask_engine(Player& player, std::optional<double> seconds) const;
  // These two return false once the person has left.
  bool play_swap2();
  bool human_swap2_turn(play::Swap2Opening& opening);
  void take_swap2(play::Swap2Opening& opening, const play::Swap2Answer& answer);
  void resign();
  void engine_turn();
  // Returns false once the person has left.
  bool human_turn();
  void run_command(const std::string& command, std::string_view line);
  void play_move(std::string_view move, const std::string& comment);
  void hint();
  void undo();
  void list_moves() const;
  void save(const std::string& path) const;
  void print_ending() const;

  const Arguments& arguments_;
  play::Record record_;
  play::Referee& referee_ = record_.referee;
  const AnyGame& game_ = *record_.game;
  // Engines play the game as the solver sees it.
  std::unique_ptr<AnyGame> engine_game_ = make_game(game_.name(), record_.rules);
  const TerminalStyle& style_ = find_game(game_.name()).manners;
  std::vector<play::Entrant> entrants_;
  PlayerSettings settings_;
  std::vector<std::unique_ptr<Player>> players_;  // A person's seat has null.
  std::unique_ptr<Player> hint_player_;
  std::size_t opening_plies_ = 0;  // These cannot be taken back.
  bool json_;
  std::unique_ptr<Prompt> prompt_ = make_prompt(!json_);
};

}  // namespace pencil::cli
