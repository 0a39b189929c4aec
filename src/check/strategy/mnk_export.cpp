// Names and draws the cells of a StrategyCursor, and writes its tree as the variations of an SGF
// file.
#include "check/strategy/mnk_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/strategy/strategy_cursor.hpp"
#include "pencil/error.hpp"

namespace pencil::check::mnk {

namespace {

class BoardWalk final : public StrategyWalk {
 public:
  explicit BoardWalk(const CertifiedStrategy& strategy)
      : board_(strategy.root().board), cursor_(strategy, strategy.starts()[0]) {}

  [[nodiscard]] std::unique_ptr<StrategyWalk> copy() const override {
    return std::make_unique<BoardWalk>(*this);
  }
  [[nodiscard]] bool is_over() const override { return cursor_.is_over(); }
  [[nodiscard]] bool is_players_turn() const override {
    return !is_over() && cursor_.is_players_turn();
  }

  [[nodiscard]] std::vector<std::string> replies() const override {
    std::vector<std::string> names;
    for (int cell = 0; cell < board_.cells(); ++cell) {
      if (cursor_.stones()[cell] == '.') names.push_back(board_.name(cell));
    }
    return names;
  }
  void reply(const std::string& name) override { cursor_.reply(board_.read_cell(name)); }
  StrategyMove answer() override { return {board_.name(cursor_.answer())}; }

  [[nodiscard]] bool marks_replies() const override { return true; }
  [[nodiscard]] Drawing draw(const std::vector<std::string>& replies,
                             const std::string& answer) const override {
    const Size& size = board_.size();
    const double cell_size = std::clamp(180.0 / std::max(size.rows, size.columns), 9.0, 22.0);
    std::string body = fmt::format(R"svg(<g transform="scale({})" stroke-width="0.06">)svg"
                                   R"(<rect width="{}" height="{}" fill="#f3e9d2" stroke="#555"/>)",
                                   cell_size, size.columns, size.rows);
    for (int row = 1; row < size.rows; ++row) {
      const bool parts_layers = size.dimensions > 0 && row % size.k == 0;
      body += fmt::format(R"(<path d="M0 {}h{}" stroke="{}"/>)", row, size.columns,
                          parts_layers ? "#000" : "#c9bc9c");
    }
    for (int column = 1; column < size.columns; ++column)
      body += fmt::format(R"(<path d="M{} 0v{}" stroke="#c9bc9c"/>)", column, size.rows);
    const auto circle = [&](int cell, double radius, std::string_view style) {
      body += fmt::format(R"(<circle cx="{}.5" cy="{}.5" r="{}" {}/>)", cell % size.columns,
                          cell / size.columns, radius, style);
    };
    for (const std::string& name : replies) circle(board_.read_cell(name), 0.12, R"(fill="#555")");
    for (int cell = 0; cell < board_.cells(); ++cell) {
      const char stone = cursor_.stones()[cell];
      if (stone != '.')
        circle(cell, 0.36, stone == 'X' ? R"(fill="#111")" : R"(fill="#fff" stroke="#111")");
    }
    if (!answer.empty())
      circle(board_.read_cell(answer), 0.47, R"(fill="none" stroke="#b3261e" stroke-width="0.13")");
    return {cell_size * size.columns, cell_size * size.rows, body + "</g>"};
  }

 private:
  const Board& board_;
  StrategyCursor cursor_;
};

std::string sgf_point(const Board& board, int cell) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEF";
  return {'[', kLetters[cell % board.size().columns], kLetters[cell / board.size().columns], ']'};
}

void write_sgf(const Board& board, const Exchange& exchange, int player, std::string& text) {
  const auto add = [&](int side, const std::string& name) {
    if (!name.empty())
      text += std::string{';', "BW"[side]} + sgf_point(board, board.read_cell(name));
  };
  add(1 - player, exchange.reply);
  add(player, exchange.answer.name);
  for (const Exchange& next : exchange.next) {
    text += "\n(";
    write_sgf(board, next, player, text);
    text += ')';
  }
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
  write_sgf(root.board, strategy_tree(BoardWalk(strategy), depth), strategy.starts()[0].goal.winner,
            text);
  return text + ")\n";
}

}  // namespace

std::string export_strategy(const CertifiedStrategy& strategy, const Claim& claim,
                            StrategyFormat format, int depth) {
  if (format == StrategyFormat::sgf) return strategy_sgf(strategy, depth);
  const BoardWalk start(strategy);
  const std::string player(1, "XO"[strategy.starts()[0].goal.winner]);
  if (format == StrategyFormat::json) return strategy_json(start, depth, claim, player);
  return strategy_svg(start, depth,
                      player + "'s strategy on " + strategy.root().board.size().text());
}

}  // namespace pencil::check::mnk
