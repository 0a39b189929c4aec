// Lists every reply with its answer, and writes that tree as JSON.
#include "check/strategy/strategy_export.hpp"

#include <nlohmann/json.hpp>

#include "pencil/error.hpp"

namespace pencil::check {

namespace {

constexpr std::size_t kMaxExportedReplies = 500'000;

Exchange grow(const StrategyWalk& before, const std::string& reply, int depth,
              std::size_t& replies) {
  const auto walk = before.copy();
  Exchange exchange{reply};
  if (!reply.empty()) walk->reply(reply);
  if (walk->is_players_turn()) {
    exchange.answer = walk->answer();
    --depth;
  }
  exchange.ends_game = walk->is_over();
  if (depth == 0 || walk->is_over()) return exchange;
  for (const std::string& next : walk->replies()) {
    if (++replies > kMaxExportedReplies)
      throw InputError(
          "the strategy has over 500,000 replies to that depth; give a smaller --depth");
    exchange.next.push_back(grow(*walk, next, depth, replies));
  }
  return exchange;
}

void write_json(const Exchange& exchange, nlohmann::ordered_json& json) {
  if (!exchange.reply.empty()) json["reply"] = exchange.reply;
  if (!exchange.answer.name.empty()) json["move"] = exchange.answer.name;
  if (exchange.answer.is_searched) json["searched"] = true;
  if (exchange.ends_game) json["over"] = true;
  for (const Exchange& next : exchange.next) write_json(next, json["replies"].emplace_back());
}

}  // namespace

Exchange strategy_tree(const StrategyWalk& start, int depth) {
  std::size_t replies = 0;
  return grow(start, {}, depth, replies);
}

std::string strategy_json(const StrategyWalk& start, int depth, const Claim& claim,
                          const std::string& player) {
  nlohmann::ordered_json json{{"format", "pencil-strategy"},
                              {"version", 1},
                              {"game", claim.game},
                              {"position", claim.position},
                              {"rules", nlohmann::ordered_json::object()},
                              {"outcome", name_of(claim.outcome)},
                              {"player", player},
                              {"depth", depth}};
  for (const auto& rule : claim.rules)
    std::visit([&](const auto& value) { json["rules"][rule.first] = value; }, rule.second);
  write_json(strategy_tree(start, depth), json);
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace pencil::check
