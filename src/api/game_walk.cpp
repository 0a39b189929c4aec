// Keeps a position of the game for play, and fits its picture into a box.
#include "api/game_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "check/common/parsing.hpp"
#include "core/draw/svg.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

namespace {

constexpr double kLongerSide = 280;

check::Drawing text_drawing(const std::string& text) {
  constexpr double kLineHeight = 18;
  constexpr double kLetterWidth = 8.5;
  check::Drawing drawing{kLineHeight, 6, {}};
  for (const std::string_view line : check::split(text, '\n')) {
    drawing.height += kLineHeight;
    drawing.width = std::max(drawing.width, 8 + kLetterWidth * static_cast<double>(line.size()));
    drawing.elements +=
        svg_text(4, drawing.height - 8, line,
                 R"(font-family="monospace" text-anchor="start" xml:space="preserve")");
  }
  return drawing;
}

double svg_length(const std::string& svg, const std::string& attribute) {
  const std::size_t at = svg.find(' ' + attribute + "=\"");
  const double length =
      at == std::string::npos ? 0 : std::strtod(&svg[at + attribute.size() + 3], nullptr);
  return length > 0 ? length : kLongerSide;
}

class GameWalk final : public check::StrategyWalk {
 public:
  GameWalk(const AnyGame& game, const AnyGame& shown, const std::string& position, bool moves_first,
           ChooseMove choose)
      : game_(game), shown_(shown), position_(shown.parse(position)), choose_(std::move(choose)) {
    if (!moves_first && shown.seats() > 2)
      throw InputError("with more than two seats, only a win for the seat to move is exported");
    mover_ = status().mover.value_or(0);
    player_ = moves_first ? mover_ : 1 - mover_;
  }

  [[nodiscard]] std::unique_ptr<StrategyWalk> copy() const override {
    return std::make_unique<GameWalk>(*this);
  }
  [[nodiscard]] bool is_over() const override { return status().phase == Phase::over; }
  [[nodiscard]] bool is_players_turn() const override {
    return status().phase == Phase::move && mover_ == player_;
  }

  // A result of chance is named by its position.
  [[nodiscard]] std::vector<std::string> replies() const override {
    std::vector<std::string> names;
    for (const auto& chance : shown_.chances(position_))
      names.push_back(shown_.print(chance.position));
    for (const ListedMove& move : shown_.moves(position_)) names.push_back(move.move);
    return names;
  }
  void reply(const std::string& name) override {
    status().phase == Phase::chance ? void(position_ = shown_.parse(name)) : play(name);
  }
  check::StrategyMove answer() override {
    check::StrategyMove move = choose_(game_.parse(shown_.print(position_)));
    move.name = shown_.spell(position_, move.name);
    play(move.name);
    return move;
  }

  [[nodiscard]] bool marks_replies() const override { return false; }
  [[nodiscard]] check::Drawing draw(const std::vector<std::string>& /*replies*/,
                                    const std::string& /*answer*/) const override {
    const Picture picture = shown_.draw(position_, {}, {});
    if (picture.svg.empty()) return text_drawing(picture.text);
    const double width = svg_length(picture.svg, "width");
    const double height = svg_length(picture.svg, "height");
    const double scale = std::min(1.0, kLongerSide / std::max(width, height));
    return {scale * width, scale * height,
            fmt::format(R"svg(<g transform="scale({})">{}</g>)svg", scale, picture.svg)};
  }

 private:
  [[nodiscard]] GameStatus status() const { return shown_.standing(position_); }

  void play(const std::string& move) {
    position_ = shown_.apply(position_, move);
    mover_ = status().mover.value_or(1 - mover_);
  }

  const AnyGame& game_;
  const AnyGame& shown_;
  AnyPosition position_;
  ChooseMove choose_;
  int mover_ = 0;
  int player_ = 0;
};

}  // namespace

std::unique_ptr<check::StrategyWalk> walk_game(const AnyGame& game, const AnyGame& shown,
                                               const std::string& position, bool moves_first,
                                               ChooseMove choose) {
  return std::make_unique<GameWalk>(game, shown, position, moves_first, std::move(choose));
}

}  // namespace pencil::api
