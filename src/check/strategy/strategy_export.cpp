// Writes every reply and its answer, as JSON or as the variations of an SGF file.
#include "check/strategy/strategy_export.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "check/strategy/strategy_cursor.hpp"
#include "pencil/error.hpp"

namespace pencil::check::mnk {

namespace {

constexpr std::size_t kMaxExportedReplies = 500'000;

// A move of the opponent's, and the strategy's answer. Either is -1 if there is none.
struct Exchange {
  int reply = -1;
  int answer = -1;
  bool ends_game = false;
  std::vector<Exchange> next{};
};

Exchange grow(StrategyCursor cursor, int reply, int depth, std::size_t& replies) {
  Exchange exchange{reply};
  if (reply >= 0) cursor.reply(reply);
  if (!cursor.is_over() && cursor.is_players_turn()) {
    exchange.answer = cursor.answer();
    --depth;
  }
  exchange.ends_game = cursor.is_over();
  for (int cell = 0; depth > 0 && !cursor.is_over() && cell < std::ssize(cursor.stones()); ++cell) {
    if (cursor.stones()[cell] != '.') continue;
    if (++replies > kMaxExportedReplies)
      throw InputError(
          "the strategy has over 500,000 replies to that depth; give a smaller --depth");
    exchange.next.push_back(grow(cursor, cell, depth, replies));
  }
  return exchange;
}

Exchange tree_of(const CertifiedStrategy& strategy, int depth) {
  std::size_t replies = 0;
  return grow({strategy, strategy.starts()[0]}, -1, depth, replies);
}

void write_json(const Board& board, const Exchange& exchange, nlohmann::ordered_json& json) {
  if (exchange.reply >= 0) json["reply"] = board.name(exchange.reply);
  if (exchange.answer >= 0) json["move"] = board.name(exchange.answer);
  if (exchange.ends_game) json["over"] = true;
  for (const Exchange& next : exchange.next)
    write_json(board, next, json["replies"].emplace_back());
}

std::string sgf_point(const Board& board, int cell) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEF";
  return {'[', kLetters[cell % board.size().columns], kLetters[cell / board.size().columns], ']'};
}

void write_sgf(const Board& board, const Exchange& exchange, int player, std::string& text) {
  if (exchange.reply >= 0)
    text += std::string{';', "WB"[player]} + sgf_point(board, exchange.reply);
  if (exchange.answer >= 0)
    text += std::string{';', "BW"[player]} + sgf_point(board, exchange.answer);
  for (const Exchange& next : exchange.next) {
    text += "\n(";
    write_sgf(board, next, player, text);
    text += ')';
  }
}

}  // namespace

std::string strategy_json(const CertifiedStrategy& strategy, int depth) {
  const Position& root = strategy.root();
  nlohmann::ordered_json json{{"format", "pencil-strategy"},
                              {"version", 1},
                              {"game", "mnk"},
                              {"position", root.text()},
                              {"rules", {{"weak", root.rules.weak}, {"exact", root.rules.exact}}},
                              {"outcome", name_of(strategy.claim().outcome)},
                              {"player", strategy.starts()[0].goal.winner == kX ? "X" : "O"},
                              {"depth", depth}};
  write_json(root.board, tree_of(strategy, depth), json);
  return json.dump() + '\n';
}

std::string strategy_sgf(const CertifiedStrategy& strategy, int depth) {
  const Position& root = strategy.root();
  const Size& size = root.board.size();
  if (size.dimensions != 0 || size.k != 5 || root.rules.weak)
    throw InputError("SGF holds only five in a row on a rectangle, without --weak");
  std::string text = fmt::format("(;FF[4]GM[4]SZ[{}{}]RU[{}]", size.columns,
                                 size.rows == size.columns ? "" : fmt::format(":{}", size.rows),
                                 root.rules.exact ? "Standard" : "Freestyle");
  for (const int side : {kX, kO}) {
    if (root.stones.find("XO"[side]) != std::string::npos) text += side == kX ? "AB" : "AW";
    for (int cell = 0; cell < root.board.cells(); ++cell) {
      if (root.stones[cell] == "XO"[side]) text += sgf_point(root.board, cell);
    }
  }
  if (!root.is_empty()) text += root.mover == kX ? "PL[B]" : "PL[W]";
  write_sgf(root.board, tree_of(strategy, depth), strategy.starts()[0].goal.winner, text);
  return text + ")\n";
}

}  // namespace pencil::check::mnk
