// A transport among the threads of one process, in which a rank can be cut off.
#pragma once

#include <deque>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cluster/transport.hpp"

namespace pencil::test {

class Mailboxes {
 public:
  explicit Mailboxes(int size) : boxes_(size) {}

  class Endpoint : public cluster::Transport {
   public:
    Endpoint(Mailboxes& mailboxes, int rank) : mailboxes_(mailboxes), rank_(rank) {}
    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int size() const override { return static_cast<int>(mailboxes_.boxes_.size()); }
    [[nodiscard]] int local_ranks() const override { return size(); }
    [[nodiscard]] std::string host_name(int rank) const override {
      return "host" + std::to_string(rank);
    }
    void send(int to, std::string bytes) override {
      const std::scoped_lock lock(mailboxes_.mutex_);
      if (mailboxes_.cut_off_.contains(rank_) || mailboxes_.cut_off_.contains(to)) return;
      mailboxes_.boxes_[to].push_back({rank_, std::move(bytes)});
    }
    std::optional<Message> poll() override {
      const std::scoped_lock lock(mailboxes_.mutex_);
      auto& box = mailboxes_.boxes_[rank_];
      if (box.empty()) return std::nullopt;
      Message message = std::move(box.front());
      box.pop_front();
      return message;
    }
    void disconnect() override {
      const std::scoped_lock lock(mailboxes_.mutex_);
      mailboxes_.disconnected_.insert(rank_);
    }

   private:
    Mailboxes& mailboxes_;
    int rank_;
  };

  // From now on, every message to or from the rank is dropped.
  void cut_off(int rank) {
    const std::scoped_lock lock(mutex_);
    cut_off_.insert(rank);
  }

  [[nodiscard]] std::set<int> disconnected() {
    const std::scoped_lock lock(mutex_);
    return disconnected_;
  }

  [[nodiscard]] std::size_t unread_messages(int rank) {
    const std::scoped_lock lock(mutex_);
    return boxes_[rank].size();
  }

 private:
  std::mutex mutex_;
  std::vector<std::deque<cluster::Transport::Message>> boxes_;
  std::set<int> cut_off_;
  std::set<int> disconnected_;
};

}  // namespace pencil::test
