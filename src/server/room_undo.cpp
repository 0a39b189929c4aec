// Implements UndoVote.
#include "server/room_undo.hpp"

#include <algorithm>

#include "api/json_helpers.hpp"

namespace pencil::server {

bool UndoVote::has_asked(int seat, const std::string& id) const {
  const auto latest = latest_ids_.find(seat);
  return latest != latest_ids_.end() && latest->second == id;
}

std::vector<int> UndoVote::awaited(std::vector<int> voters) const {
  std::erase_if(voters, [&](int seat) {
    return !request_ || std::ranges::count(request_->agreed, seat) > 0;
  });
  return voters;
}

void UndoVote::ask(int seat, const std::string& id, std::size_t moves) {
  request_ = Request{id, seat, moves, {seat}};
  refused_.reset();
  latest_ids_[seat] = id;
}

void UndoVote::agree(int seat) {
  if (std::ranges::count(request_->agreed, seat) == 0) request_->agreed.push_back(seat);
}

void UndoVote::refuse(int seat) {
  refused_ = RefusedRequest{*request_, seat};
  request_.reset();
}

void UndoVote::clear() {
  request_.reset();
  refused_.reset();
}

void UndoVote::describe(api::Json& room, const std::vector<int>& voters) const {
  room["undo"] = request_ ? request_->agreed : std::vector<int>();
  if (request_) {
    room["undo_request"] = {{"id", request_->id},
                            {"seat", request_->asker},
                            {"moves", request_->moves},
                            {"awaited", awaited(voters)}};
  }
  if (refused_) {
    room["undo_refusal"] = {
        {"id", refused_->request.id}, {"seat", refused_->request.asker}, {"by", refused_->refuser}};
  }
}

}  // namespace pencil::server
