// Implements GameSession, and converts between game records and JSON.
#include "api/game_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/json_helpers.hpp"
#include "api/request_fields.hpp"
#include "core/text/text.hpp"

namespace pencil::api {

namespace {

GameSetup with_start(GameSetup setup) {
  const GameEntry& entry = find_game(setup.game);
  if (!entry.make_easel) throw InputError(entry.name + " cannot be drawn");
  setup.game = entry.name;
  if (trim(setup.start).empty()) setup.start = entry.start;
  if (setup.start.empty()) throw InputError(entry.name + " needs a position to start from");
  if (setup.notation != Notation::v1) setup.rules = rules_for(setup.game, setup.start, setup.rules);
  return setup;
}

std::vector<std::string> seat_names(const BoardPresenter& presenter, const play::Referee& referee) {
  std::vector<std::string> names = presenter.seat_names(referee.positions().front());
  while (std::ssize(names) < referee.game().seats())
    names.push_back(fmt::format("Player {}", names.size() + 1));
  return names;
}

// Returns "wins" in normal play and "loses" in misère play. It is empty in a game that has neither.
std::string_view last_move_result(const AnyGame& game) {
  for (const auto& [name, value] : game.rules()) {
    const auto* text = std::get_if<std::string>(&value);
    if (name == "play" && text != nullptr) return *text == "misere" ? "loses" : "wins";
  }
  return {};
}

void add_rules(const BoardPresenter& presenter, const play::Referee& referee, Json& json) {
  const AnyPosition& start = referee.positions().front();
  std::vector<std::string> names = presenter.rule_names(start);
  std::vector<std::string> sentences = presenter.rule_summary(start);
  if (const std::string_view result = last_move_result(referee.game()); !result.empty()) {
    names.push_back(fmt::format("The last move {}", result));
    sentences.push_back(fmt::format("Whoever makes the last move {}.", result));
  }
  if (const std::string variant = presenter.variant_name(start); !variant.empty())
    json["variant"] = variant;
  json["rule_names"] = names;
  json["rule_summary"] = sentences;
}

// A record may give a forfeit no cause, so the position is what tells it from an ordinary win.
std::optional<std::string> forfeit_cause(const play::Referee& referee) {
  const std::optional<play::Ending> ending = referee.ending();
  if (!ending || !ending->winner ||
      referee.game().standing(referee.position()).phase == Phase::over)
    return std::nullopt;
  return ending->cause.empty() ? "no cause was given" : ending->cause;
}

std::string ending_reason(const BoardPresenter& presenter, const play::Referee& referee,
                          const play::Ending& ending) {
  const std::vector<std::string> names = seat_names(presenter, referee);
  if (const auto cause = forfeit_cause(referee))
    return fmt::format("{} forfeited the game: {}.", names[referee.mover()], *cause);
  if (!ending.cause.empty()) return capitalised(ending.cause) + '.';
  if (std::string reason = presenter.ending_reason(referee.position()); !reason.empty())
    return reason;
  return fmt::format("No move is left. {} made the last move, which {}.",
                     names[1 - referee.mover()], last_move_result(referee.game()));
}

// Returns what to draw for a ply that has been played, with its chance events.
Json ply_details(const BoardPresenter& presenter, const play::Referee& referee, std::size_t at) {
  const play::Ply& ply = referee.plies()[at];
  const AnyPosition& before = referee.positions()[at];
  Json json = Json::object();
  add_details(presenter.last_move_details(before, ply.move), json);
  add_details(ply.details, json);
  if (!ply.rolls.empty() && ply.details.empty())
    add_details(presenter.chance_details(before, ply.move, referee.positions()[at + 1]), json);
  return json;
}

// Describes the last ply. Its field `latest_chance` describes the latest ply that chance followed,
// so that a quick reply does not hide what chance did.
Json last_json(const BoardPresenter& presenter, const play::Referee& referee) {
  Json json = ply_details(presenter, referee, referee.plies().size() - 1);
  for (std::size_t number = referee.plies().size(); number > 0; --number) {
    if (referee.plies()[number - 1].rolls.empty()) continue;
    json["latest_chance"] = ply_details(presenter, referee, number - 1);
    json["latest_chance"]["move_number"] = number;
    break;
  }
  return json;
}

}  // namespace

GameSession::GameSession(GameSetup setup)
    : setup_(with_start(std::move(setup))),
      game_(make_game_for_play(setup_.game, setup_.rules)->in_notation(setup_.notation)),
      presenter_(find_game(setup_.game).make_easel(setup_.rules)),
      referee_(*game_, game_->parse(setup_.start), setup_.seed),
      geometry_(presenter_->lay_out(referee_.position())) {}

void GameSession::require_unfinished() const {
  if (referee_.ending()) throw InputError("the game is over");
}

MoveEntry GameSession::play(MoveEntry entry) {
  require_unfinished();
  if (referee_.plies().size() >= kMaxMoves)
    throw LimitError(fmt::format("a game has up to {} moves here", kMaxMoves));
  const AnyPosition before = referee_.position();
  if (entry.move.empty()) entry.move = presenter_->preview(before, geometry_, entry.gesture).move;
  presenter_->require_cheap_to_parse(before, entry.move);
  // An outcome drawn from the seed comes with details to display, and a given outcome does not. So
  // the seed is tried first, and the move is replayed only if the outcomes differ.
  if (referee_.play(entry.move).rolls != entry.chance && !entry.chance.empty()) {
    referee_.undo();
    referee_.play(entry.move, entry.chance);
  }
  // Another spelling of a move may be drawn differently, so it is kept as the gesture.
  if (geometry_.has_value() && entry.gesture.empty() && entry.move != referee_.plies().back().move)
    entry.gesture = entry.move;
  gestures_.push_back(geometry_.has_value() ? entry.gesture : "");
  entry.move = referee_.plies().back().move;
  entry.chance = referee_.plies().back().rolls;
  geometry_ = presenter_->geometry_after(before, geometry_, entry.move, entry.gesture);
  return entry;
}

void GameSession::forfeit(std::string cause) {
  if (referee_.ending() || game_->seats() != 2) throw InputError("nobody can forfeit here");
  referee_.forfeit(std::move(cause));
}

play::Record GameSession::in_current_notation() const {
  auto game = game_->in_notation(Notation::current);
  play::Referee referee =
      setup_.notation == Notation::current ? referee_ : play::upgrade(referee_, *game);
  return {setup_.rules, {}, std::move(game), std::move(referee)};
}

Json GameSession::view() const {
  const AnyPosition& position = referee_.position();
  const std::optional<play::Ending> ending = referee_.ending();
  Json json = position_json(*game_, position);
  json["flags"] = setup_.rules;
  json["start"] = game_->print(referee_.positions().front());
  json["notation"] = static_cast<int>(setup_.notation);
  json["seats"] = game_->seats();
  json["seat_names"] = seat_names(*presenter_, referee_);
  add_rules(*presenter_, referee_, json);
  json["mover"] = referee_.mover();
  json["over"] = ending.has_value();
  json["winner"] = or_null(ending ? ending->winner : std::nullopt);
  if (ending && !ending->cause.empty()) json["cause"] = ending->cause;
  if (ending) {
    json["reason"] = ending_reason(*presenter_, referee_, *ending);
  } else if (const std::string example = presenter_->example_move(position); !example.empty()) {
    json["example_move"] = example;
  }
  Json& moves = json["moves"] = Json::array();
  for (const play::Ply& ply : referee_.plies()) {
    moves.push_back({{"seat", ply.seat}, {"move", ply.move}});
    if (!ply.rolls.empty()) moves.back()["chance"] = ply.rolls;
    if (const std::string& gesture = gestures_[moves.size() - 1]; !gesture.empty())
      moves.back()["gesture"] = gesture;
  }
  add_details(presenter_->scene(position, geometry_), json["scene"]);
  if (!referee_.plies().empty()) json["last"] = last_json(*presenter_, referee_);
  return json;
}

Json GameSession::preview_json(std::string_view gesture) const {
  require_unfinished();
  const MovePreview made = presenter_->preview(referee_.position(), geometry_, gesture);
  Json json{{"move", made.move}};
  add_details(made.details, json);
  return json;
}

std::string GameSession::record(const std::vector<std::string>& players, bool with_seed) const {
  if (!players.empty() && std::ssize(players) != game_->seats())
    throw InputError("give one player for each seat, or none");
  play::Referee shown(*game_, referee_.positions().front(), with_seed ? setup_.seed : 0);
  for (const play::Ply& ply : referee_.plies()) shown.play(ply.move, ply.rolls);
  if (const auto cause = forfeit_cause(referee_)) shown.forfeit(*cause);
  return play::write_record(shown, setup_.rules, players, setup_.notation);
}

std::shared_ptr<const GameSession> with_forfeit(std::shared_ptr<const GameSession> session,
                                                const Json& game) {
  std::string cause = text_field(game, "forfeit", "");
  if (cause.empty()) return session;
  const auto ended = std::make_shared<GameSession>(*session);
  ended->forfeit(std::move(cause));
  return ended;
}

Json game_json(const play::Record& record) {
  const play::Referee& referee = record.referee;
  Json json = to_json(GameSetup{record.game->name(), record.rules,
                                record.game->print(referee.positions().front()), referee.seed(),
                                record.notation});
  if (record.notation == Notation::v1) json.erase("notation");  // Version 1 is the default.
  Json& moves = json["moves"] = Json::array();
  for (const play::Ply& ply : referee.plies())
    moves.push_back(to_json(MoveEntry{ply.move, "", ply.rolls}));
  if (const auto cause = forfeit_cause(referee)) json["forfeit"] = *cause;
  return json;
}

Json record_json(const std::string& text, bool upgrade, const RuleChoices& rules) {
  std::string_view rest = text;
  const auto source = [&](std::span<unsigned char> buffer) {
    const std::size_t count = std::min(buffer.size(), rest.size());
    std::copy_n(rest.begin(), count, buffer.begin());
    rest.remove_prefix(count);
    return count;
  };
  const auto read = upgrade ? play::read_record : play::read_record_as_written;
  const play::Record record = read(LineReader("the record", source), make_game_for_play, rules);
  Json json = game_json(record);
  json["players"] = record.players;
  if (record.moves_in_start > 0) json["moves_in_start"] = record.moves_in_start;
  return json;
}

}  // namespace pencil::api
