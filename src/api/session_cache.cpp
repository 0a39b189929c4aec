// Implements SessionCache. A key is the JSON of the setup followed by that of each move, so the key
// of an earlier state of a game is a prefix of its current key.
#include "api/session_cache.hpp"

#include <fmt/format.h>

#include "api/json_helpers.hpp"
#include "pencil/detail/limit_monitor.hpp"

namespace pencil::api {

namespace {

constexpr std::size_t kMaxCachedBytes = std::size_t{128} << 20U;
constexpr std::size_t kMaxMovesBack = 8;
constexpr double kMaxReplaySeconds = 20;

}  // namespace

// Returns a generous estimate of the memory used.
std::size_t SessionCache::CachedSession::bytes() const {
  return key.size() + 4096 * (session->referee().plies().size() + 32);
}

std::shared_ptr<const GameSession> SessionCache::get(const GameSetup& setup,
                                                     const std::vector<MoveEntry>& entries) {
  std::string key = json_line(to_json(setup));
  std::vector<std::size_t> ends{key.size()};  // The key's length after each move.
  for (const MoveEntry& entry : entries) ends.push_back((key += json_line(to_json(entry))).size());

  std::size_t played = entries.size();
  std::shared_ptr<const GameSession> known = find(key);
  if (known) return known;
  while (!known && played > 0 && entries.size() - played < kMaxMovesBack)
    known = find(std::string_view(key).substr(0, ends[--played]));

  const detail::LimitMonitor monitor;
  const auto session =
      known ? std::make_shared<GameSession>(*known) : std::make_shared<GameSession>(setup);
  for (std::size_t at = known ? played : 0; at < entries.size(); ++at) {
    if (monitor.seconds() > kMaxReplaySeconds)
      throw LimitError("this game takes too long to play through");
    try {
      session->play(entries[at]);
    } catch (const InputError& error) {
      if (at + 1 == entries.size()) throw;
      throw InputError(fmt::format("move {}: {}", at + 1, error.what()));
    }
  }
  insert({std::move(key), session});
  return session;
}

std::shared_ptr<const GameSession> SessionCache::find(std::string_view key) {
  const std::scoped_lock lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->session;
}

void SessionCache::insert(CachedSession entry) {
  const std::scoped_lock lock(mutex_);
  if (index_.contains(entry.key)) return;
  bytes_ += entry.bytes();
  entries_.push_front(std::move(entry));
  index_[entries_.front().key] = entries_.begin();
  for (; bytes_ > kMaxCachedBytes; entries_.pop_back()) {
    bytes_ -= entries_.back().bytes();
    index_.erase(entries_.back().key);
  }
}

}  // namespace pencil::api
