// States, for each kind of stand-in, the argument that is trusted and the test of its conditions.
#include "check/mnk/stand_in.hpp"

#include <algorithm>
#include <array>

#include "check/mnk/tiling.hpp"

namespace pencil::check::mnk {

StandIn::StandIn(Kind kind, WordReader& step, const Position& claim, Budget& budget,
                 StepContext& context)
    : kind_(kind),
      claim_(claim),
      named_(Size::read(step.next())),
      board_(kind == Kind::between || kind == Kind::beyond ? Size::read(step.next()) : named_,
             budget) {
  if (kind != Kind::carry) {
    require(named_.fits_in(board_.size()) && !board_.size().is_infinite(),
            "it must name finite rectangles, the smaller first");
    kind == Kind::tiling ? void(tiled_ = read_tiling(step, board_, budget, context)) : confine();
  }
  step.finish();
}

// A border is at least k - 1 cells deep, so a line through a cell beyond it does not reach the
// inner board. The border also has a whole line that can stand for that one, along or across it.
// And it has more cells than any mark allows stones, even after a move.
void StandIn::confine() {
  const Size& outer = board_.size();
  require(named_.k == outer.k, "its boards must have the same k");
  const bool is_all_round = outer.rows > named_.rows && outer.columns > named_.columns;
  const int least_depth = std::max(is_all_round ? outer.k - 1 : outer.k, 3);
  for (const int spare : {outer.rows - named_.rows, outer.columns - named_.columns}) {
    require(spare >= 0 && spare % 2 == 0, "the inner board must lie in the middle of the outer");
    require(kind_ == Kind::between || spare == 0 || spare >= 2 * least_depth,
            "its border is too narrow");
  }
  board_.confine(named_, kind_ == Kind::beyond);
}

Ruleset StandIn::rules() const {
  return {.weak = claim_.rules.weak || kind_ == Kind::carry || kind_ == Kind::tiling,
          .exact = false};
}

std::string StandIn::stones() const {
  std::string stones(board_.cells(), '.');
  if (!claim_.window) return stones;
  const Size& window = claim_.window->board.size();
  require(window.fits_in(named_), "the inner board must hold the position's 15 by 15 cells");
  const int top = (board_.size().rows - window.rows) / 2;
  const int left = (board_.size().columns - window.columns) / 2;
  for (int cell = 0; cell < window.rows * window.columns; ++cell) {
    stones[(top + cell / window.columns) * board_.size().columns + left + cell % window.columns] =
        claim_.window->stones[cell];
  }
  return stones;
}

bool StandIn::has_in_range(int rows, int columns) const {
  const auto is_in_range = [&](int side, int inner, int outer) {
    return side >= inner && (side <= outer || (kind_ == Kind::beyond && inner < outer));
  };
  return is_in_range(rows, named_.rows, board_.size().rows) &&
         is_in_range(columns, named_.columns, board_.size().columns);
}

bool StandIn::covers_plane() const {
  return kind_ == Kind::beyond && named_.k == claim_.board.size().k &&
         has_in_range(Size::kInfinite, Size::kInfinite);
}

bool StandIn::may_place(int cell, int claims_cell) const {
  const Size& outer = board_.size();
  const Size& real = (claim_.window ? claim_.window->board : claim_.board).size();
  const int row = claims_cell / real.columns;
  const int column = claims_cell % real.columns;
  if (claim_.window) {
    return cell == (row + (outer.rows - real.rows) / 2) * outer.columns + column +
                       (outer.columns - real.columns) / 2;
  }
  // Along one side, the claim's board must hold the inner one, and may pass it at each end only as
  // far as the proof allows. It may also be reflected.
  const auto meets = [&](int at, int inner, int whole, int claims_at, int side) {
    const int margin = (whole - inner) / 2;
    const bool is_open = kind_ == Kind::carry || (kind_ == Kind::beyond && margin > 0);
    return std::ranges::any_of(std::array{claims_at, side - 1 - claims_at}, [&](int place) {
      const int before = place - (at - margin);
      const int after = side - inner - before;
      return std::min(before, after) >= 0 && (is_open || std::max(before, after) <= margin);
    });
  };
  const auto fits = [&](int down, int rows, int across, int columns) {
    return meets(cell / outer.columns, named_.rows, outer.rows, down, rows) &&
           meets(cell % outer.columns, named_.columns, outer.columns, across, columns);
  };
  return fits(row, real.rows, column, real.columns) || fits(column, real.columns, row, real.rows);
}

bool StandIn::carries(const Goal& goal, int moves) const {
  const Size& to = claim_.board.size();
  const bool x_wins = goal.aim == Aim::wins && goal.winner == kX;
  const bool o_holds = goal.aim != Aim::wins && goal.winner == kO;
  // Trusted: in the weak game, a larger board and shorter lines only help X. O has no line before
  // it has k stones, so a win in k moves is a win in the ordinary game too.
  if (kind_ == Kind::carry && x_wins)
    return named_.fits_in(to) && to.k <= named_.k && (claim_.rules.weak || moves <= to.k);
  if (kind_ == Kind::carry || kind_ == Kind::tiling)
    return o_holds && to.fits_in(kind_ == Kind::carry ? named_ : tiled_) && to.k >= named_.k;
  // Trusted: on a board in the range, X has at least the lines that the proof uses, and O has at
  // most those that it allows for. Where X's move is off that board, X plays anywhere.
  return x_wins && to.dimensions == 0 && to.k == named_.k &&
         (has_in_range(to.rows, to.columns) || has_in_range(to.columns, to.rows));
}

}  // namespace pencil::check::mnk
