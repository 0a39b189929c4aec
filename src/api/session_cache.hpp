// A least-recently-used cache of game sessions. A browser sends its whole game with each request,
// and with the cache only the newest moves have to be replayed.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/game_session.hpp"

namespace pencil::api {

class SessionCache {
 public:
  // Throws InputError, which names the move, or LimitError.
  std::shared_ptr<const GameSession> get(const GameSetup& setup,
                                         const std::vector<MoveEntry>& entries);

 private:
  struct CachedSession {
    std::string key;
    std::shared_ptr<const GameSession> session;

    [[nodiscard]] std::size_t bytes() const;
  };

  std::shared_ptr<const GameSession> find(std::string_view key);
  void insert(CachedSession entry);

  std::mutex mutex_;
  std::list<CachedSession> entries_;  // The most recently used comes first.
  std::unordered_map<std::string_view, std::list<CachedSession>::iterator> index_;
  std::size_t bytes_ = 0;
};

}  // namespace pencil::api
