// Draws a strategy as a tree of positions, from left to right. Where a picture can mark replies,
// those that get the same answer share one, and only the first of them is followed further.
#include <fmt/format.h>

#include <algorithm>

#include "check/strategy/strategy_export.hpp"
#include "core/draw/svg.hpp"
#include "pencil/error.hpp"

namespace pencil::check {

namespace {

class StrategyFigure {
 public:
  explicit StrategyFigure(const StrategyWalk& start) : start_(start) {
    const Drawing first = start.draw({}, {});
    width_ = first.width;
    height_ = first.height;
  }

  std::string draw(int depth, const std::string& title) {
    Branch root{start_.copy()};
    if (root.walk->is_players_turn()) root.answer = root.walk->answer();
    place(root, 0, depth);
    // Without marks, the first move needs an edge of its own.
    if (!start_.marks_replies() && !root.answer.name.empty()) label(root, kMargin + width_ / 2, 62);
    const double width = std::max(2 * kMargin + levels_ * (width_ + kEdgeWidth) + width_, 480.0);
    std::string key = start_.marks_replies()
                          ? "A red ring marks the answer, and dots mark other replies that get it."
                          : "Each edge has a reply, and the answer in red.";
    if (has_searched_move_) key += " A star marks one found by search.";
    return svg_document(width, kTop + rows_ * (height_ + kMargin), title,
                        svg_text(width / 2, 24, title, R"(font-size="16")") +
                            svg_text(width / 2, 44, key, R"(font-size="12")") + body_);
  }

 private:
  static constexpr double kMargin = 16;
  static constexpr double kTop = 84;
  static constexpr double kEdgeWidth = 150;
  static constexpr int kMaxRows = 200;

  struct Branch {
    std::unique_ptr<StrategyWalk> walk;
    StrategyMove answer{};
    std::vector<std::string> replies{};
  };

  static std::vector<Branch> branches(const StrategyWalk& walk) {
    std::vector<Branch> found;
    for (const std::string& reply : walk.replies()) {
      Branch branch{walk.copy()};
      branch.walk->reply(reply);
      if (branch.walk->is_players_turn()) branch.answer = branch.walk->answer();
      const auto same = std::ranges::find_if(found, [&](const Branch& other) {
        return walk.marks_replies() && other.answer.name == branch.answer.name;
      });
      (same != found.end() ? *same : found.emplace_back(std::move(branch)))
          .replies.push_back(reply);
      if (found.size() > kMaxRows) refuse_size();
    }
    return found;
  }

  [[noreturn]] static void refuse_size() {
    throw InputError("the figure would have over 200 rows of pictures; give a smaller --depth");
  }

  // Draws a branch and all that follows it, and returns the top of its picture.
  double place(const Branch& branch, int level, int depth) {
    levels_ = std::max(levels_, level);
    if (!branch.answer.name.empty()) --depth;
    const double left = kMargin + level * (width_ + kEdgeWidth);
    std::vector<Branch> next;
    if (depth > 0 && !branch.walk->is_over()) next = branches(*branch.walk);
    std::vector<double> tops;
    tops.reserve(next.size());
    for (const Branch& child : next) tops.push_back(place(child, level + 1, depth));
    if (next.empty() && ++rows_ > kMaxRows) refuse_size();
    const double top = next.empty() ? kTop + (rows_ - 1) * (height_ + kMargin) : tops[0];
    for (std::size_t at = 0; at < next.size(); ++at) {
      body_ +=
          fmt::format(R"(<path d="M{} {}h12V{}h{}" fill="none" stroke="#555"/>)", left + width_,
                      top + height_ / 2, tops[at] + height_ / 2, kEdgeWidth - 12);
      label(next[at], left + width_ + 6 + kEdgeWidth / 2, tops[at] + height_ / 2);
    }
    const Drawing drawing = branch.walk->draw(branch.replies, branch.answer.name);
    const double scale = std::min(width_ / drawing.width, height_ / drawing.height);
    body_ += fmt::format("<g transform=\"translate({} {}) scale({})\">{}</g>\n", left,
                         top + (height_ - scale * drawing.height) / 2, scale, drawing.elements);
    return top;
  }

  // Writes the replies above a point, and the answer below it.
  void label(const Branch& branch, double x, double y) {
    const std::vector<std::string>& replies = branch.replies;
    std::string text = replies.empty() ? "" : replies[0];
    if (replies.size() == 2) text += " or " + replies[1];
    if (replies.size() > 2) text += fmt::format(" or {} others", replies.size() - 1);
    const auto size_for = [](const std::string& words) {
      return std::min(12.0, 1.6 * (kEdgeWidth - 16) / static_cast<double>(words.size() + 1));
    };
    body_ += svg_text(x, y - 6, text, fmt::format(R"(font-size="{:.3g}")", size_for(text)));
    has_searched_move_ = has_searched_move_ || branch.answer.is_searched;
    text = branch.answer.name + (branch.answer.is_searched ? " *" : "");
    body_ += svg_text(x, y + 15, text,
                      fmt::format(R"(font-size="{:.3g}" fill="#b3261e")", size_for(text)));
  }

  const StrategyWalk& start_;
  double width_;
  double height_;
  std::string body_;
  int rows_ = 0;
  int levels_ = 0;
  bool has_searched_move_ = false;
};

}  // namespace

std::string strategy_svg(const StrategyWalk& start, int depth, const std::string& title) {
  return StrategyFigure(start).draw(depth, title) + '\n';
}

}  // namespace pencil::check
