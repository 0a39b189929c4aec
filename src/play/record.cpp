// Writes and reads game records, and rewrites old games in the current notation.
#include "play/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "core/os/files.hpp"
#include "core/os/line_reader.hpp"
#include "core/text/text.hpp"
#include "play/gomoku_record.hpp"

namespace pencil::play {

namespace {

constexpr std::string_view kMagic = "pencil-record";
// A record's version is that of the notation of its moves.
constexpr auto kVersion = static_cast<std::uint64_t>(Notation::current);

// Returns the line's first word in lower case, and the rest of the line.
std::pair<std::string, std::string> split_field(std::string_view line) {
  const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
  return {lower_case(line.substr(0, end)), std::string(trim(line.substr(end)))};
}

// Replaces line breaks and tabs with spaces, so that a value fits on one line of a record.
std::string in_one_line(std::string_view text) {
  std::string line(trim(text));
  std::ranges::replace_if(
      line, [](char sign) { return sign >= '\t' && sign <= '\r'; }, ' ');
  return printable(line);
}

class RecordReader {
 public:
  explicit RecordReader(const GameMaker& make) : make_(make) {}

  void read_field(const std::string& field, const std::string& value) {
    if (!has_version_) return read_version(field, value);
    if (field == "move") {
      referee().play(value);
      rolls_.clear();
    } else if (field == "chance") {
      read_chance(value);
    } else if (field == "forfeit") {
      if (referee().ending() || game_->seats() != 2) throw InputError("nobody can forfeit here");
      referee().forfeit(value);
    } else if (field != "result") {
      read_header(field, value);
    }
  }

  Record finish() {
    if (!has_version_) throw InputError("it is empty, and so no game record");
    Referee last = referee();
    return {rules_, players_, std::move(game_), std::move(last), notation_};
  }

 private:
  void read_version(const std::string& field, const std::string& value) {
    const auto version = whole_number(value);
    if (field != kMagic || !version || *version == 0)
      throw InputError(fmt::format("a game record starts with \"{} {}\"", kMagic, kVersion));
    if (*version > kVersion)
      throw InputError(fmt::format("this record has version {}, and this Pencil reads up to {}",
                                   *version, kVersion));
    has_version_ = true;
    notation_ = static_cast<Notation>(*version);
  }

  void read_header(const std::string& field, const std::string& value) {
    if (referee_)
      throw InputError(
          fmt::format("{} is not one of move, chance, forfeit and result, which are all that "
                      "follow the first move",
                      quote(field)));
    if (field == "game") {
      name_ = value;
    } else if (field == "rule") {
      rules_.insert(split_field(value));
    } else if (field == "seed") {
      if (!whole_number(value))
        throw InputError("the seed must be a whole number, not " + quote(value));
      seed_ = *whole_number(value);
    } else if (field == "player") {
      players_.push_back(value);
    } else if (field == "start") {
      start_ = value;
    } else {
      throw InputError("unknown field " + quote(field));
    }
  }

  // Plays the last move again, with the chance outcomes that the record gives.
  void read_chance(const std::string& value) {
    if (referee().plies().empty()) throw InputError("chance comes only after a move");
    const std::string move = referee().plies().back().move;
    rolls_.push_back(value);
    referee().undo();
    referee().play(move, rolls_);
  }

  Referee& referee() {
    if (referee_) return *referee_;
    if (!name_ || !start_)
      throw InputError(
          fmt::format("the record has no {} line before its moves", name_ ? "start" : "game"));
    game_ = make_(*name_, rules_)->in_notation(notation_);
    if (!players_.empty() && std::ssize(players_) != game_->seats()) {
      throw InputError(fmt::format("the game has {} seats, but the record's players number {}",
                                   game_->seats(), players_.size()));
    }
    return referee_.emplace(*game_, game_->parse(*start_), seed_);
  }

  const GameMaker& make_;
  bool has_version_ = false;
  Notation notation_ = Notation::current;
  std::optional<std::string> name_;
  std::optional<std::string> start_;
  RuleChoices rules_;
  std::uint64_t seed_ = 0;
  std::vector<std::string> players_;
  std::vector<std::string> rolls_;
  std::unique_ptr<AnyGame> game_;
  std::optional<Referee> referee_;
};

bool is_psq(std::string_view first_line) { return lower_case(first_line).starts_with("piskvorky"); }

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

std::string record_for(const std::string& path, const Referee& referee, const RuleChoices& rules,
                       const std::vector<std::string>& players) {
  const std::string extension = extension_of(path);
  if (extension != ".sgf" && extension != ".psq") return write_record(referee, rules, players);
  const GomokuFile file = gomoku_file_of(referee, rules, players);
  return extension == ".sgf" ? write_sgf(file) : write_psq(file);
}

// Runs `read`, and adds the reader's place to an InputError.
template <class Read>
auto at_place(const LineReader& lines, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(lines.place() + ": " + error.what());
  }
}

}  // namespace

std::string write_record(const Referee& referee, const RuleChoices& rules,
                         const std::vector<std::string>& players, Notation notation) {
  std::string text =
      fmt::format("{} {}\ngame {}\n", kMagic, static_cast<int>(notation), referee.game().name());
  for (const auto& [flag, value] : rules)
    text += fmt::format("rule {}{}{}\n", flag, value.empty() ? "" : " ", in_one_line(value));
  text += fmt::format("seed {}\n", referee.seed());
  for (const std::string& player : players) text += fmt::format("player {}\n", in_one_line(player));
  text += fmt::format("start {}\n", referee.game().print(referee.positions().front()));
  for (const Ply& ply : referee.plies()) {
    text += fmt::format("move {}\n", ply.move);
    for (const std::string& roll : ply.rolls) text += fmt::format("chance {}\n", roll);
  }
  const std::optional<Ending> ending = referee.ending();
  if (!ending) return text;
  if (ending->is_forfeit()) text += fmt::format("forfeit {}\n", in_one_line(ending->cause));
  return text + (ending->winner ? fmt::format("result player {} wins\n", *ending->winner + 1)
                                : "result draw\n");
}

void require_record_path(const std::string& path, const Referee& referee,
                         const RuleChoices& rules) {
  record_for(path, referee, rules, {});
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  if (!folder.empty() && !exists(folder.string()))
    throw SystemError(fmt::format("cannot write {}: there is no such folder", printable(path)));
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  LineReader lines(path);
  while (const auto line = lines.next()) {
    const std::string_view text = trim(line->text);
    if (lower_case(text).starts_with(kMagic) || text.starts_with(kOwnSgfStart) || is_psq(text))
      return;
    if (text.starts_with('(') && extension_of(path) == ".sgf") {
      throw InputError(
          fmt::format("{} is from another program, and its variations and comments would be lost; "
                      "choose another name",
                      quote(path)));
    }
    if (!text.empty() && !text.starts_with('#'))
      throw InputError(fmt::format("{} is there already and is no game record; choose another name",
                                   quote(path)));
  }
}

void save_record(const std::string& path, const Referee& referee, const RuleChoices& rules,
                 const std::vector<std::string>& players) {
  require_record_path(path, referee, rules);
  write_file(path, record_for(path, referee, rules, players), FileKind::record);
}

Referee upgrade(const Referee& old, const AnyGame& game) {
  GameText text{old.game().print(old.positions().front())};
  for (const Ply& ply : old.plies()) text.moves.push_back(ply.move);
  text = game.upgrade(text);
  Referee referee(game, game.parse(text.start), old.seed());
  for (std::size_t at = 0; at < text.moves.size(); ++at)
    referee.play(text.moves[at], old.plies()[at].rolls);
  if (const auto ending = old.ending(); ending && !referee.ending()) referee.forfeit(ending->cause);
  return referee;
}

Record read_record(LineReader lines, const GameMaker& make, const RuleChoices& rules) {
  Record record = read_record_as_written(std::move(lines), make, rules);
  if (record.notation == Notation::current) return record;
  auto game = record.game->in_notation(Notation::current);
  Referee referee = upgrade(record.referee, *game);
  return {record.rules, record.players, std::move(game), std::move(referee)};
}

Record read_record_as_written(LineReader lines, const GameMaker& make, const RuleChoices& rules) {
  RecordReader reader(make);
  const auto read_line = [&](std::string_view text) {
    const auto [field, value] = split_field(text);
    reader.read_field(field, value);
  };
  if (const auto first = lines.next_entry()) {
    const std::string_view text = trim(first->text);
    if (text.starts_with('(') || is_psq(text)) {
      const auto read = is_psq(text) ? read_psq : read_sgf;
      return record_of(at_place(lines, [&] { return read(text, lines); }), make, rules);
    }
    at_place(lines, [&] { read_line(trim(first->whole_text())); });
  }
  lines.for_each_entry(read_line);
  try {
    return reader.finish();
  } catch (const InputError& error) {
    throw InputError(lines.name() + ": " + error.what());
  }
}

}  // namespace pencil::play
