// The vote on a room's request for an undo. At most one request is open at a time. Each has an id,
// so an answer that comes late cannot count for a different request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/json_fwd.hpp"

namespace pencil::server {

enum class UndoAction : std::uint8_t {
  ask,
  agree,
  refuse,
  withdraw,
  ask_or_agree,  // It agrees if a request is open, and otherwise asks.
};

class UndoVote {
 public:
  struct Request {
    std::string id;
    int asker;
    std::size_t moves;        // The number of moves that would be taken back.
    std::vector<int> agreed;  // The asker comes first.
  };

  [[nodiscard]] const std::optional<Request>& request() const { return request_; }
  // Whether this is the id of the seat's latest request, even one that has ended.
  [[nodiscard]] bool has_asked(int seat, const std::string& id) const;
  // Returns those of `voters` who have still to agree. It is empty if no request is open.
  [[nodiscard]] std::vector<int> awaited(std::vector<int> voters) const;

  void ask(int seat, const std::string& id, std::size_t moves);
  // These two need an open request.
  void agree(int seat);
  void refuse(int seat);
  // Ends the open request, and forgets the last refusal.
  void clear();

  // Adds the fields `undo`, `undo_request` and `undo_refusal` to a room's JSON.
  void describe(api::Json& room, const std::vector<int>& voters) const;

 private:
  struct RefusedRequest {
    Request request;
    int refuser;
  };

  std::optional<Request> request_;
  std::optional<RefusedRequest> refused_;
  std::map<int, std::string> latest_ids_;  // By seat.
};

}  // namespace pencil::server
