// Implements BoardPresenter for rectangles and cubes.
#include "games/mnk/view/presenter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/mnk/board/notation.hpp"
#include "games/mnk/board/renju.hpp"

namespace pencil::mnk {

namespace {

constexpr int kMaxDimensionsShown = 6;

class MnkPresenter final : public BoardPresenter {
 public:
  explicit MnkPresenter(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] AnyGeometry lay_out(const AnyPosition& position) const override {
    const Shape& shape = std::any_cast<const Board&>(position).shape();
    if (shape.is_infinite()) throw LimitError("the infinite board cannot be shown");
    if (shape.dimensions > kMaxDimensionsShown)
      throw LimitError("a cube is shown in up to six dimensions");
    return {};
  }

  // `rows` and `columns` are those of one layer. A cube's cells fill several layers.
  [[nodiscard]] Details scene(const AnyPosition& position,
                              const AnyGeometry& /*geometry*/) const override {
    const auto& board = std::any_cast<const Board&>(position);
    const Shape& shape = board.shape();
    Values names;
    std::string marks;
    for (Cell cell = 0; cell < shape.cells(); ++cell) {
      names.push_back({shape.name(cell)});
      marks += board.stones[kX].has(cell) ? 'X' : (board.stones[kO].has(cell) ? 'O' : '.');
    }
    Values won;
    for (LineIndex index = 0; board.won && won.empty() && index < board.geometry->size(); ++index) {
      const Line& line = (*board.geometry)[index];
      for (int at = 0; at < shape.k && board.owns(line, other(board.mover()), rules_); ++at)
        won.push_back(integer_value(line[at]));
    }
    return {{"rows",
             integer_value(shape.is_cube() ? (shape.dimensions == 1 ? 1 : shape.k) : shape.rows)},
            {"columns", integer_value(shape.is_cube() ? shape.k : shape.columns)},
            {"names", {names}},
            {"marks", {marks}},
            {"mover", {std::string(1, letter(board.mover()))}},
            {"line", {won}},
            {"forbidden", {forbidden_cells(board)}}};
  }

  [[nodiscard]] MovePreview preview(const AnyPosition& position, const AnyGeometry& /*geometry*/,
                                    std::string_view gesture) const override {
    const auto& board = std::any_cast<const Board&>(position);
    const Cell cell = parse_move(board, gesture, rules_);
    return {board.shape().name(cell), {{"cells", {Values{integer_value(cell)}}}}};
  }

  [[nodiscard]] std::vector<std::string> seat_names(const AnyPosition& start) const override {
    const auto mover = std::any_cast<const Board&>(start).mover();
    return {std::string(1, letter(mover)), std::string(1, letter(other(mover)))};
  }

  [[nodiscard]] std::string variant_name(const AnyPosition& start) const override {
    const Shape& shape = std::any_cast<const Board&>(start).shape();
    if (rules_.renju) return "Renju";
    if (rules_.weak) return {};
    if (shape == Shape::rectangle(3, 3, 3)) return "Tic-tac-toe";
    if (shape == Shape::rectangle(15, 15, 5)) return "Gomoku";
    return shape == Shape::cube(4, 3) ? "Qubic" : "";
  }

  [[nodiscard]] std::vector<std::string> rule_names(const AnyPosition& start) const override {
    const Shape& shape = std::any_cast<const Board&>(start).shape();
    const std::vector<int> sides = shape.is_cube() ? std::vector<int>(shape.dimensions, shape.k)
                                                   : std::vector<int>{shape.rows, shape.columns};
    std::vector<std::string> names{
        fmt::format("{}", fmt::join(sides, " × ")),
        fmt::format("{}{} in a row", rules_.exact ? "Exactly " : "", shape.k)};
    if (rules_.weak) names.emplace_back("Only X's lines count");
    if (rules_.renju) names.emplace_back("X has forbidden moves");
    return names;
  }

  [[nodiscard]] std::vector<std::string> rule_summary(const AnyPosition& start) const override {
    const std::string line = fmt::format("{} {} in a row", rules_.exact ? "exactly" : "at least",
                                         std::any_cast<const Board&>(start).shape().k);
    if (rules_.renju) {
      return {"X wins with exactly five in a row, and O with five or more.",
              "X may not make an overline, two fours or two threes at once, except by making five.",
              "The game is a draw if the player to move has no move."};
    }
    if (rules_.weak)
      return {fmt::format("X wins with {}.", line), "O wins if the board fills up before that."};
    return {fmt::format("The first player with {} wins.", line),
            "A full board without such a line is a draw."};
  }

  [[nodiscard]] std::string ending_reason(const AnyPosition& position) const override {
    const auto& board = std::any_cast<const Board&>(position);
    const int k = board.shape().k;
    if (board.won) return fmt::format("{} has {} in a row.", letter(other(board.mover())), k);
    if (board.taken().count() < board.shape().cells()) return "Every empty cell is forbidden to X.";
    return fmt::format("The board is full, and {} line of {}{}.",
                       rules_.weak ? "X has no" : "nobody has a", rules_.exact ? "exactly " : "",
                       k);
  }

  [[nodiscard]] std::string example_move(const AnyPosition& position) const override {
    const auto& board = std::any_cast<const Board&>(position);
    const Shape& shape = board.shape();
    const Cells taken = board.taken();
    for (int step = 0; step < shape.cells(); ++step) {
      const Cell cell = (shape.centre() + step) % shape.cells();
      if (!taken.has(cell) && board.allows(cell, rules_)) return shape.name(cell);
    }
    return {};
  }

 private:
  // Names the empty cells that the mover may not take, each with the foul that it would be.
  [[nodiscard]] Details forbidden_cells(const Board& board) const {
    Details fouls;
    const Cells taken = board.taken();
    for (Cell cell = 0; cell < board.shape().cells() && !board.won; ++cell) {
      if (taken.has(cell) || board.allows(cell, rules_)) continue;
      fouls.push_back({board.shape().name(cell),
                       {std::string(name_of(foul_at(board.shape(), board.stones, cell)))}});
    }
    return fouls;
  }

  Ruleset rules_;
};

}  // namespace

std::unique_ptr<BoardPresenter> make_presenter(const Ruleset& rules) {
  return std::make_unique<MnkPresenter>(rules);
}

}  // namespace pencil::mnk
