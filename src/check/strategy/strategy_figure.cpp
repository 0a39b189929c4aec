// Draws a strategy as a tree of boards, from left to right. Replies that get the same answer share
// a board, and only the first of them is followed further.
#include <fmt/format.h>

#include <algorithm>

#include "check/strategy/strategy_cursor.hpp"
#include "check/strategy/strategy_export.hpp"
#include "core/draw/svg.hpp"
#include "pencil/error.hpp"

namespace pencil::check::mnk {

namespace {

class StrategyFigure {
 public:
  explicit StrategyFigure(const CertifiedStrategy& strategy)
      : strategy_(strategy),
        board_(strategy.root().board),
        cell_size_(
            std::clamp(180.0 / std::max(board_.size().rows, board_.size().columns), 9.0, 22.0)),
        width_(cell_size_ * board_.size().columns),
        height_(cell_size_ * board_.size().rows) {}

  std::string draw(int depth) {
    Branch root{{strategy_, strategy_.starts()[0]}};
    if (root.cursor.is_players_turn() && !root.cursor.is_over()) {
      root.answer = root.cursor.answer();
      --depth;
    }
    place(root, 0, depth);
    const std::string title = fmt::format(
        "{}'s strategy on {}", "XO"[strategy_.starts()[0].goal.winner], board_.size().text());
    const double width = std::max(2 * kMargin + levels_ * (width_ + kEdgeWidth) + width_, 440.0);
    const std::string key =
        svg_text(width / 2, 24, title, R"(font-size="16")") +
        svg_text(width / 2, 44,
                 "A red ring marks the answer, and dots mark other replies that get it.",
                 R"(font-size="12")");
    return svg_document(width, kTop + rows_ * (height_ + kMargin), title, key + body_);
  }

 private:
  static constexpr double kMargin = 16;
  static constexpr double kTop = 60;
  static constexpr double kEdgeWidth = 150;
  static constexpr int kMaxRows = 200;

  struct Branch {
    StrategyCursor cursor;
    int answer = -1;
    std::vector<int> replies{};
  };

  static std::vector<Branch> branches(const StrategyCursor& cursor) {
    std::vector<Branch> found;
    for (int cell = 0; cell < std::ssize(cursor.stones()); ++cell) {
      if (cursor.stones()[cell] != '.') continue;
      Branch branch{cursor};
      branch.cursor.reply(cell);
      if (!branch.cursor.is_over()) branch.answer = branch.cursor.answer();
      const auto same = std::ranges::find(found, branch.answer, &Branch::answer);
      (same != found.end() ? *same : found.emplace_back(std::move(branch))).replies.push_back(cell);
    }
    return found;
  }

  // Draws a branch and all that follows it, and returns the top of its board.
  double place(const Branch& branch, int level, int depth) {
    levels_ = std::max(levels_, level);
    const double left = kMargin + level * (width_ + kEdgeWidth);
    std::vector<Branch> next;
    if (depth > 0 && !branch.cursor.is_over()) next = branches(branch.cursor);
    std::vector<double> tops;
    tops.reserve(next.size());
    for (const Branch& child : next) tops.push_back(place(child, level + 1, depth - 1));
    if (next.empty() && ++rows_ > kMaxRows)
      throw InputError("the figure would have over 200 rows of boards; give a smaller --depth");
    const double top = next.empty() ? kTop + (rows_ - 1) * (height_ + kMargin) : tops[0];
    for (std::size_t at = 0; at < next.size(); ++at)
      draw_edge(next[at], left + width_, top + height_ / 2, tops[at] + height_ / 2);
    draw_board(branch, left, top);
    return top;
  }

  void draw_edge(const Branch& branch, double left, double from, double to) {
    body_ += fmt::format(R"(<path d="M{} {}h12V{}h{}" fill="none" stroke="#555"/>)", left, from, to,
                         kEdgeWidth - 12);
    const double middle = left + 6 + kEdgeWidth / 2;
    std::string replies = board_.name(branch.replies[0]);
    if (branch.replies.size() == 2) replies += " or " + board_.name(branch.replies[1]);
    if (branch.replies.size() > 2)
      replies += fmt::format(" or {} others", branch.replies.size() - 1);
    body_ += svg_text(middle, to - 6, replies, R"(font-size="12")");
    if (branch.answer >= 0)
      body_ +=
          svg_text(middle, to + 15, board_.name(branch.answer), R"(font-size="12" fill="#b3261e")");
  }

  void draw_board(const Branch& branch, double left, double top) {
    const Size& size = board_.size();
    body_ += fmt::format(R"svg(<g transform="translate({} {}) scale({})" stroke-width="0.06">)svg",
                         left, top, cell_size_);
    body_ += fmt::format(R"(<rect width="{}" height="{}" fill="#f3e9d2" stroke="#555"/>)",
                         size.columns, size.rows);
    for (int row = 1; row < size.rows; ++row) {
      const bool parts_layers = size.dimensions > 0 && row % size.k == 0;
      body_ += fmt::format(R"(<path d="M0 {}h{}" stroke="{}"/>)", row, size.columns,
                           parts_layers ? "#000" : "#c9bc9c");
    }
    for (int column = 1; column < size.columns; ++column)
      body_ += fmt::format(R"(<path d="M{} 0v{}" stroke="#c9bc9c"/>)", column, size.rows);
    const auto circle = [&](int cell, double radius, std::string_view style) {
      body_ += fmt::format(R"(<circle cx="{}.5" cy="{}.5" r="{}" {}/>)", cell % size.columns,
                           cell / size.columns, radius, style);
    };
    for (const int cell : branch.replies) circle(cell, 0.12, R"(fill="#555")");
    for (int cell = 0; cell < board_.cells(); ++cell) {
      const char stone = branch.cursor.stones()[cell];
      if (stone != '.')
        circle(cell, 0.36, stone == 'X' ? R"(fill="#111")" : R"(fill="#fff" stroke="#111")");
    }
    if (branch.answer >= 0)
      circle(branch.answer, 0.47, R"(fill="none" stroke="#b3261e" stroke-width="0.13")");
    body_ += "</g>\n";
  }

  const CertifiedStrategy& strategy_;
  const Board& board_;
  double cell_size_;
  double width_;
  double height_;
  std::string body_;
  int rows_ = 0;
  int levels_ = 0;
};

}  // namespace

std::string strategy_svg(const CertifiedStrategy& strategy, int depth) {
  return StrategyFigure(strategy).draw(depth) + '\n';
}

}  // namespace pencil::check::mnk
