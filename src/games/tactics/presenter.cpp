// Lists the squares for the web app to draw, and turns a selected run into a move.
#include "games/tactics/presenter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/draw/squares.hpp"
#include "games/tactics/rules/notation.hpp"
#include "games/tactics/rules/runs.hpp"

namespace pencil::tactics {

namespace {

class TacticsPresenter final : public BoardPresenter {
 public:
  explicit TacticsPresenter(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] Details scene(const AnyPosition& position,
                              const AnyGeometry& /*geometry*/) const override {
    const auto& board = std::any_cast<const Board&>(position);
    Values names;
    std::string marks;
    for (int at = 0; at < board.size(); ++at) {
      names.push_back({Grid{board.rows, board.columns}.name(at)});
      marks += (board.empty & square(at)) != 0 ? '.' : 'X';
    }
    return {{"rows", integer_value(board.rows)},
            {"columns", integer_value(board.columns)},
            {"names", {names}},
            {"marks", {marks}}};
  }

  [[nodiscard]] MovePreview preview(const AnyPosition& position, const AnyGeometry& /*geometry*/,
                                    std::string_view gesture) const override {
    const auto& board = std::any_cast<const Board&>(position);
    const Squares run = parse_run(board, rules_, gesture);
    Values cells;
    for (Squares rest = run; rest != 0; rest &= rest - 1)
      cells.push_back(integer_value(lowest(rest)));
    return {print_run(board, run), {{"cells", {cells}}}};
  }

  [[nodiscard]] std::string variant_name(const AnyPosition& start) const override {
    if (rules_.shortest == 2 && rules_.longest == 2) return rules_.misere ? "Misère Cram" : "Cram";
    return rules_.misere && allows_any_length(start) ? "TacTix" : "";
  }

  [[nodiscard]] std::vector<std::string> rule_names(const AnyPosition& start) const override {
    const auto& board = std::any_cast<const Board&>(start);
    return {fmt::format("{} × {}", board.rows, board.columns),
            "Runs of " + (allows_any_length(start) ? "any length" : lengths())};
  }

  [[nodiscard]] std::vector<std::string> rule_summary(const AnyPosition& start) const override {
    return {fmt::format("A move fills a run of {} empty square{} in one row or column.",
                        allows_any_length(start) ? "any number of" : lengths(),
                        rules_.longest == 1 ? "" : "s")};
  }

  [[nodiscard]] std::string example_move(const AnyPosition& position) const override {
    const auto& board = std::any_cast<const Board&>(position);
    std::string example;
    for_each_run(board, rules_, [&](Squares run) {
      example = print_run(board, run);
      return true;
    });
    return example;
  }

 private:
  // The default lengths are always given as numbers, even on a board that has no longer run.
  [[nodiscard]] bool allows_any_length(const AnyPosition& start) const {
    const auto& board = std::any_cast<const Board&>(start);
    return rules_.shortest == 1 && rules_.longest > Ruleset().longest &&
           rules_.longest >= std::max(board.rows, board.columns);
  }

  [[nodiscard]] std::string lengths() const {
    return rules_.shortest == rules_.longest
               ? std::to_string(rules_.longest)
               : fmt::format("{} to {}", rules_.shortest, rules_.longest);
  }

  Ruleset rules_;
};

}  // namespace

std::unique_ptr<BoardPresenter> make_presenter(const Ruleset& rules) {
  return std::make_unique<TacticsPresenter>(rules);
}

}  // namespace pencil::tactics
