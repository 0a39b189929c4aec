// Implements TerminalGame: the turn loop, and the commands that a person can type.
#include "cli/terminal_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "api/play_json.hpp"
#include "cli/console.hpp"
#include "cli/result_text.hpp"
#include "core/os/files.hpp"
#include "core/os/machine.hpp"
#include "core/text/text.hpp"
#include "pencil/players.hpp"

namespace pencil::cli {

namespace {

constexpr std::size_t kLineWidth = 100;

constexpr std::string_view kCommands = R"(  hint        asks the strongest engine
  undo        takes back your last move, and the replies to it
  moves       lists the legal moves
  board       shows the board again
  save FILE   saves the game; pencil play --load FILE resumes it
  resign      gives up the game
  quit        leaves the game)";

std::string coloured(std::string text, const TerminalStyle& style) {
  for (const auto& [pattern, colour] : style.inks) {
    text = std::regex_replace(text, std::regex(pattern), paint(static_cast<Colour>(colour), "$&"));
  }
  return text;
}

bool is_interrupted() { return InterruptGuard::cancellation().requested(); }

}  // namespace

bool is_human(std::string_view spec) {
  return lower_case(spec.substr(0, spec.find(':'))) == kHuman;
}

TerminalGame::TerminalGame(const Arguments& arguments, play::Record record,
                           std::vector<play::Entrant> entrants)
    : arguments_(arguments),
      record_(std::move(record)),
      entrants_(std::move(entrants)),
      settings_(player_settings(arguments)),
      json_(arguments.has("json")) {
  settings_.resources = fit_to_machine(settings_.resources);
  settings_.resources.memory /= entrants_.size() + 1;
  for (const play::Entrant& entrant : entrants_) {
    players_.push_back(is_human(entrant.spec)
                           ? nullptr
                           : play::make_player(*engine_game_, entrant.spec, settings_));
  }
}

Status TerminalGame::run() {
  if (std::count(players_.begin(), players_.end(), nullptr) > 0)
    print_text(
        fmt::format("A move is {}. Type help for more.",
                    style_.move_help.empty() ? "one of those that moves lists" : style_.move_help));
  print_board();
  const bool goes_on = !arguments_.has("swap2") || play_swap2();
  while (goes_on && !referee_.ending() && !is_interrupted()) {
    if (players_[referee_.mover()]) {
      engine_turn();
    } else if (!human_turn()) {
      break;
    }
  }
  if (arguments_.has("save")) save(arguments_.get("save"));
  print_ending();
  return is_interrupted() ? Status::interrupted : Status::answered;
}

void TerminalGame::print_text(const std::string& text) const {
  if (!json_) print_line(text);
}

std::string TerminalGame::seat_name(int seat) const {
  return fmt::format("Player {} ({})", seat + 1, printable(entrants_[seat].spec));
}

void TerminalGame::print_board() const {
  const std::string words = game_.describe(referee_.position());
  View view{.with_svg = false};
  if (!style_.last_move_view.empty() && !referee_.plies().empty()) {
    view.name = style_.last_move_view;
    view.value = referee_.plies().back().move;
  }
  print_text('\n' + coloured(game_.draw(referee_.position(), view, {}).text +
                                 (words.empty() ? "" : "\n(" + words + ')'),
                             style_));
}

Decision TerminalGame::ask_engine(Player& player, std::optional<double> seconds) const {
  return referee_.ask(player,
                      {seconds ? seconds : arguments_.seconds(), &InterruptGuard::cancellation()},
                      engine_game_.get());
}

bool TerminalGame::play_swap2() {
  play::Swap2Opening opening(referee_);
  while (!opening.is_over()) {
    if (is_interrupted()) return false;
    const int seat = opening.asked();
    if (!players_[seat]) {
      if (!human_swap2_turn(opening)) return false;
      continue;
    }
    const std::optional<double> own = entrants_[seat].seconds;
    try {
      take_swap2(opening, opening.ask(*players_[seat], {own ? own : arguments_.seconds(),
                                                        &InterruptGuard::cancellation()}));
    } catch (const Error& error) {
      opening.forfeit(error.what());
    }
  }
  if (opening.has_swapped()) {
    std::ranges::reverse(entrants_);
    std::ranges::reverse(players_);
  }
  opening_plies_ = referee_.plies().size();
  if (json_) print_line(api::fields_json({{"swapped", opening.has_swapped()}}));
  print_text(fmt::format("{} has X, and {} has O.", seat_name(0), seat_name(1)));
  return true;
}

bool TerminalGame::human_swap2_turn(play::Swap2Opening& opening) {
  const std::size_t stones = opening.stones().size();
  print_text(
      stones == 0 ? "Place three stones: X, O and X. The other player then chooses a colour."
      : stones == 3
          ? "Type swap to take X, or one move to play O, or two moves to pass the choice back."
          : "Type swap to take X, or one move to play O.");
  const auto line = prompt_->ask(fmt::format("player {}> ", opening.asked() + 1));
  const std::string text = line ? lower_case(trim(*line)) : "quit";
  if (text == "quit" || text == "exit") return false;
  if (text.empty() || text.starts_with('#')) return true;
  play::Swap2Answer answer;
  for (const std::string_view move : words_in(text == "swap" ? std::string_view() : text, ","))
    answer.emplace_back(move);
  try {
    take_swap2(opening, answer);
  } catch (const InputError& error) {
    print_error(error);
    if (json_) print_line(api::error_json(error));
  }
  return true;
}

void TerminalGame::take_swap2(play::Swap2Opening& opening, const play::Swap2Answer& answer) {
  const std::string name = seat_name(opening.asked());
  opening.take(answer);
  if (answer.empty()) return print_text(name + " swaps.");
  const std::string stones =
      fmt::format("{}", fmt::join(opening.stones().last(answer.size()), " "));
  if (json_)
    print_line(
        api::fields_json({{"stones", stones}, {"position", game_.print(referee_.position())}}));
  print_text(fmt::format("{} places {}", name, paint(Colour::bold, stones)));
  print_board();
}

void TerminalGame::resign() {
  if (game_.seats() != 2) throw InputError("resign needs a game for two; quit leaves this one");
  referee_.forfeit(fmt::format("player {} resigned", referee_.mover() + 1));
}

void TerminalGame::engine_turn() {
  const int seat = referee_.mover();
  try {
    const Decision decision = ask_engine(*players_[seat], entrants_[seat].seconds);
    if (!is_interrupted()) play_move(decision.move, decision_text(decision));
  } catch (const Forfeit& forfeit) {
    if (!is_interrupted()) referee_.forfeit(forfeit.what());
  }
}

bool TerminalGame::human_turn() {
  const auto line = prompt_->ask(fmt::format("player {}> ", referee_.mover() + 1));
  if (!line) return false;
  const std::string_view text = trim(*line);
  if (text.empty() || text.starts_with('#')) return true;
  const std::string command = lower_case(words_in(text).front());
  if (command == "quit" || command == "exit") return false;
  try {
    run_command(command, text);
  } catch (const Error& error) {
    print_error(error);
    if (json_) print_line(api::error_json(error));
  }
  return true;
}

void TerminalGame::run_command(const std::string& command, std::string_view line) {
  if (command == "hint") return hint();
  if (command == "undo") return undo();
  if (command == "resign" && line.size() == command.size()) return resign();
  if (command == "moves") return list_moves();
  if (command == "board") return print_board();
  if (command == "help" || command == "?")
    return print_text(fmt::format("  MOVE        {}\n{}", style_.move_help, kCommands));
  if (command != "save") return play_move(line, "");
  const std::string path(trim(line.substr(command.size())));
  if (path.empty()) throw InputError("save needs the name of a file, as in: save game.txt");
  save(path);
}

void TerminalGame::play_move(std::string_view move, const std::string& comment) {
  const play::Ply& ply = referee_.play(move);
  if (json_) print_line(api::ply_json(referee_));
  print_text(
      fmt::format("{} plays {}{}", seat_name(ply.seat), paint(Colour::bold, ply.move), comment));
  if (!ply.story.empty()) print_text(coloured(ply.story, style_));
  print_board();
}

void TerminalGame::hint() {
  if (!hint_player_) hint_player_ = play::make_player(*engine_game_, "best", settings_);
  const Decision decision = ask_engine(*hint_player_, {});
  const std::string move = game_.spell(referee_.position(), decision.move);
  print_line(json_ ? api::fields_json({{"hint", move}})
                   : fmt::format("Hint: {}{}", paint(Colour::bold, move), decision_text(decision)));
}

void TerminalGame::undo() {
  const auto by_person = [&](const play::Ply& ply) { return !players_[ply.seat]; };
  if (std::ranges::none_of(std::span(referee_.plies()).subspan(opening_plies_), by_person))
    throw InputError("there is no move of yours to take back");
  while (!by_person(referee_.plies().back())) referee_.undo();
  print_text("Took back " + referee_.plies().back().move + '.');
  referee_.undo();
  print_board();
}

void TerminalGame::list_moves() const {
  const std::vector<ListedMove> moves = game_.moves(referee_.position());
  if (json_) return print_line(api::moves_json(game_, referee_.position(), moves));
  std::string line = count_with_noun(moves.size(), "move") + ':';
  for (const ListedMove& move : moves) {
    if (line.size() + move.move.size() + 2 > kLineWidth) print_line(std::exchange(line, ""));
    line += "  " + move.move;
  }
  print_line(line);
}

void TerminalGame::save(const std::string& path) const {
  std::vector<std::string> players;
  players.reserve(entrants_.size());
  for (const play::Entrant& entrant : entrants_) players.push_back(entrant.spec);
  play::save_record(path, referee_, record_.rules, players);
  print_text("Saved the game as " + printable(path) + '.');
}

void TerminalGame::print_ending() const {
  if (json_) return print_line(api::ending_json(referee_));
  const std::optional<play::Ending> ending = referee_.ending();
  if (!ending) {
    std::vector<std::string> moves;
    for (const play::Ply& ply : referee_.plies()) moves.push_back(ply.move);
    const std::string position =
        find_game(game_.name()).for_people
            ? position_text(game_, referee_.positions().front(), arguments_.get("POSITION"), moves)
            : game_.print(referee_.position());
    return print_line(fmt::format("The game was left after {}, at {}",
                                  count_with_noun(moves.size(), "move"), position));
  }
  print_line(paint(Colour::bold,
                   ending->winner ? seat_name(*ending->winner) + " wins" : "The game is a draw") +
             (ending->cause.empty() ? "." : ": " + printable(ending->cause) + '.'));
}

}  // namespace pencil::cli
