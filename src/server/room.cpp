// Implements Room. Each change is stored before it is sent to the room's watchers.
#include "server/room.hpp"

#include <algorithm>
#include <utility>

namespace pencil::server {

namespace {

std::uint64_t salted_seed(const RoomRecord& record, std::int64_t salt) {
  return record.setup.seed ^ static_cast<std::uint64_t>(salt);
}

// Each move has its chance outcomes, so any salt gives the same positions.
std::shared_ptr<api::GameSession> replay_with_salt(const RoomRecord& record, std::size_t moves,
                                                   std::int64_t salt) {
  api::GameSetup setup = record.setup;
  setup.seed = salted_seed(record, salt);
  auto session = std::make_shared<api::GameSession>(std::move(setup));
  for (std::size_t at = 0; at < moves; ++at) session->play(record.moves[at].entry);
  return session;
}

bool has_chance(const RoomMove& move) { return !move.entry.chance.empty(); }

// A page shows the details of the latest chance event, such as a measurement's readings, and only
// that event's own salt gives them.
std::shared_ptr<const api::GameSession> replay_session(const RoomRecord& record,
                                                       std::size_t moves) {
  std::int64_t salt = 0;
  for (std::size_t at = 0; at < moves; ++at) {
    if (has_chance(record.moves[at])) salt = record.moves[at].salt;
  }
  return replay_with_salt(record, moves, salt);
}

}  // namespace

Room::Room(RoomRecord record, const Settings& settings, RoomStore& store, JobQueue& jobs)
    : settings_(settings),
      store_(store),
      jobs_(jobs),
      record_(std::move(record)),
      session_(replay_session(record_, record_.moves.size())) {
  publish();
}

Room::Message Room::message() {
  const std::scoped_lock lock(mutex_);
  start_engine_if_due();
  return message_;
}

void Room::add_watcher(const std::shared_ptr<Watcher>& watcher) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(watchers_, [](const std::weak_ptr<Watcher>& other) { return other.expired(); });
  watchers_.push_back(watcher);
  watcher->send(message_);
  start_engine_if_due();
}

std::shared_ptr<const api::GameSession> Room::session() {
  const std::scoped_lock lock(mutex_);
  return session_;
}

std::string Room::record() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> players;
  players.reserve(record_.seating.seats.size());
  for (const Seat& seat : record_.seating.seats) {
    const std::string person = seat.name.empty() ? "human" : "human:" + seat.name;
    players.push_back(seat.engine.empty() ? person : seat.engine);
  }
  return session_->record(players, false);
}

bool Room::is_set_up_as(const RoomRecord& other) {
  const std::scoped_lock lock(mutex_);
  api::GameSetup own = session_->setup();
  own.seed = other.setup.seed;
  return api::to_json(other.setup) == api::to_json(own) && other.hints == record_.hints &&
         std::ranges::equal(other.seating.seats, record_.seating.seats, {}, &Seat::engine,
                            &Seat::engine);
}

api::Json Room::access(const std::string& token) {
  const std::scoped_lock lock(mutex_);
  const Seating& seating = record_.seating;
  const std::optional<int> seat = seating.find(token);
  const bool is_maker = seating.is_maker(token);
  api::Json json{{"seat", api::or_null(seat)}, {"maker", is_maker}};
  if (seat || is_maker)
    json["transfer_code"] = (seat ? seating.seats[*seat].holder : seating.maker).transfer_code;
  return json;
}

Room::Message Room::change_seating(const std::function<void(Seating&)>& change) {
  const std::scoped_lock lock(mutex_);
  Seating next = record_.seating;
  change(next);
  if (next.version == record_.seating.version) return message_;
  bool has_anyone_left = false;
  for (std::size_t at = 0; at < next.seats.size(); ++at) {
    const Seat& before = record_.seating.seats[at];
    if (before.is_held() && !next.seats[at].is_held()) has_anyone_left = true;
    // The result and the record of a finished game still name those who played it.
    if (session_->referee().ending()) next.seats[at].name = before.name;
  }
  store_.set_seating(record_.id, next);
  record_.seating = std::move(next);
  // Leaving must not count as agreement.
  if (has_anyone_left) undo_.clear();
  publish();
  return message_;
}

void Room::require_turn(int seat) const {
  if (session_->referee().ending()) throw Refusal(409, "the game is over");
  if (session_->referee().mover() != seat) throw Refusal(403, "it is not your turn");
}

Room::Message Room::move(const std::string& token, std::int64_t turn, const api::MoveEntry& entry) {
  const std::scoped_lock lock(mutex_);
  const int seat = record_.seating.seat_of(token);
  if (turn != record_.turn) {
    const auto made = std::ranges::find(record_.moves, turn, &RoomMove::turn);
    if (made != record_.moves.end() && made->seat == seat && made->requested_move == entry.move &&
        (entry.gesture.empty() || made->entry.gesture == entry.gesture))
      return message_;
    throw Refusal(409, "the game has moved on");
  }
  require_turn(seat);
  play({entry.move, entry.gesture});  // The request's chance outcomes are dropped.
  return message_;
}

void Room::play(const api::MoveEntry& entry, api::Json decision) {
  auto next = std::make_shared<api::GameSession>(*session_);
  const int seat = session_->referee().mover();
  RoomMove move{record_.turn, seat, next->play(entry), entry.move, record_.salt};
  // After an undo, the session may still have the salt of an earlier chance event.
  if (has_chance(move) && next->setup().seed != salted_seed(record_, record_.salt)) {
    next = replay_with_salt(record_, record_.moves.size(), record_.salt);
    move.entry = next->play(entry);
  }
  store_.add_move(record_.id, record_.moves.size(), move);
  record_.moves.push_back(move);
  // To play on is to refuse the open request.
  if (std::ranges::count(undo_.awaited(voters()), seat) > 0) {
    undo_.refuse(seat);
  } else {
    undo_.clear();
  }
  begin_turn(next, std::move(decision));
}

std::vector<int> Room::voters() const {
  std::vector<int> seats;
  for (int seat = 0; seat < std::ssize(record_.seating.seats); ++seat) {
    if (record_.seating.seats[seat].is_held() && !session_->has_resigned(seat))
      seats.push_back(seat);
  }
  return seats;
}

Room::Message Room::undo(const std::string& token, std::int64_t turn, UndoAction action,
                         const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const int seat = record_.seating.seat_of(token);
  const std::optional<UndoVote::Request>& open = undo_.request();
  if (action == UndoAction::ask || action == UndoAction::ask_or_agree) {
    if (undo_.has_asked(seat, id)) return message_;
    if (turn != record_.turn) throw Refusal(409, "the game has moved on");
    if (open && action == UndoAction::ask_or_agree) {
      undo_.agree(seat);
    } else {
      ask_for_undo(seat, id);
    }
  } else {
    if (!open || open->id != id || turn != record_.turn) return message_;
    answer_undo(seat, action);
  }
  if (open && undo_.awaited(voters()).empty()) {
    take_back(open->moves);
  } else {
    publish();
  }
  return message_;
}

void Room::ask_for_undo(int seat, const std::string& id) {
  if (undo_.request())
    throw Refusal(409, "an undo has been asked for already; that request must end first");
  const auto last = std::find_if(record_.moves.rbegin(), record_.moves.rend(),
                                 [&](const RoomMove& move) { return move.seat == seat; });
  if (last == record_.moves.rend()) throw Refusal(409, "there is no move of yours to take back");
  undo_.ask(seat, id, last - record_.moves.rbegin() + 1);
}

void Room::answer_undo(int seat, UndoAction action) {
  const bool is_asker = undo_.request()->asker == seat;
  if (action == UndoAction::agree) return undo_.agree(seat);
  if (is_asker) return undo_.clear();
  if (action == UndoAction::withdraw)
    throw Refusal(403, "only the player who asked can withdraw a request");
  if (session_->has_resigned(seat))
    throw Refusal(403, "a player who has resigned cannot refuse an undo");
  undo_.refuse(seat);
}

void Room::take_back(std::size_t moves) {
  const std::size_t kept = record_.moves.size() - moves;
  const bool has_shown_chance =
      std::any_of(record_.moves.rbegin(), record_.moves.rbegin() + moves, has_chance);
  const std::int64_t salt =
      has_shown_chance ? static_cast<std::int64_t>(std::stoull(random_token(8), nullptr, 16))
                       : record_.salt;
  const auto session = replay_session(record_, kept);
  store_.keep_moves(record_.id, kept, salt);
  record_.moves.resize(kept);
  record_.salt = salt;
  undo_.clear();
  begin_turn(session, {});
}

void Room::begin_turn(std::shared_ptr<const api::GameSession> session, api::Json decision) {
  ++record_.turn;
  session_ = std::move(session);
  last_decision_ = std::move(decision);
  engine_error_.clear();
  publish();
  start_engine_if_due();
}

std::shared_ptr<const api::GameSession> Room::session_for_hint(const std::string& token) {
  const std::scoped_lock lock(mutex_);
  const int seat = record_.seating.seat_of(token);
  if (!record_.hints) throw Refusal(403, "this room allows no hints");
  require_turn(seat);
  return session_;
}

void Room::publish() {
  api::Json json{{"id", record_.id}, {"turn", record_.turn}, {"hints", record_.hints}};
  json["link"] = settings_.public_url.empty()
                     ? api::Json()
                     : api::Json(settings_.public_url + "/#/room/" + record_.id);
  for (const Seat& seat : record_.seating.seats) {
    json["seats"].push_back({{"engine", seat.engine.empty() ? api::Json() : api::Json(seat.engine)},
                             {"name", seat.name},
                             {"free", seat.is_free()}});
  }
  json["seating"] = record_.seating.version;
  undo_.describe(json, voters());
  if (!last_decision_.is_null()) json["decision"] = last_decision_;
  if (!engine_error_.empty()) json["trouble"] = engine_error_;
  json["table"] = session_->view();
  message_ = std::make_shared<const std::string>(api::json_line(std::move(json)));
  for (const std::weak_ptr<Watcher>& watcher : watchers_) {
    if (const auto live = watcher.lock()) live->send(message_);
  }
}

void Room::start_engine_if_due() {
  if (is_engine_running_ || session_->referee().ending()) return;
  const std::string& player = record_.seating.seats.at(session_->referee().mover()).engine;
  if (player.empty()) return;
  is_engine_running_ = true;
  if (!std::exchange(engine_error_, {}).empty()) publish();
  jobs_.run_for_room(
      settings_.move_seconds,
      [room = shared_from_this(), session = session_, turn = record_.turn, player](
          const api::TaskBudget& budget) { room->run_engine(*session, turn, player, budget); });
}

// Runs on a thread of the job queue. After a failure, the engine tries again when someone next
// requests the room.
void Room::run_engine(const api::GameSession& session, std::int64_t turn, const std::string& player,
                      const api::TaskBudget& budget) {
  std::unique_lock lock(mutex_, std::defer_lock);
  try {
    api::Json decision = api::choose_move(session, player, budget);
    lock.lock();
    is_engine_running_ = false;
    if (budget.limits.cancellation->requested()) return;
    if (turn != record_.turn) return start_engine_if_due();
    // The engine's verdict would be a hint to the other players, so it is not published.
    for (const char* field : {"outcome", "win_probability", "remark"}) decision.erase(field);
    play({decision["move"]}, decision);
  } catch (const std::exception& error) {
    if (!lock.owns_lock()) lock.lock();
    is_engine_running_ = false;
    if (turn != record_.turn) return start_engine_if_due();
    engine_error_ = error.what();
    publish();
  }
}

}  // namespace pencil::server
