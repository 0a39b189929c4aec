// Gives the web app the scene of a Sprouts game, and reads its gestures.
#include "games/sprouts/drawing/presenter.hpp"

#include <fmt/format.h>

#include <charconv>
#include <numeric>

#include "core/text/text.hpp"
#include "games/sprouts/drawing/embedding_svg.hpp"
#include "games/sprouts/drawing/move_drawing.hpp"
#include "games/sprouts/drawing/spot_size.hpp"
#include "games/sprouts/numbered/map_equivalence.hpp"
#include "pencil/error.hpp"

namespace pencil::sprouts {

namespace {

constexpr int kMaxLivesShown = 90;  // A start with 30 spots has this many lives.
constexpr std::size_t kMaxGestureWords = 4001;

double read_coordinate(std::string_view word) {
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc{} && end == word.data() + word.size() &&
      std::abs(number) < 10 * kPaperSize)
    return number;
  throw InputError(quote(word) + " is not a number that a gesture can have");
}

Value coordinate(double number) { return {std::round(number * 10) / 10}; }

Value path_value(const Path& path) {
  return list_of(path, [](Point point) {
    return Value{Values{coordinate(point.x), coordinate(point.y)}};
  });
}

class SproutsPresenter final : public BoardPresenter {
 public:
  [[nodiscard]] AnyGeometry lay_out(const AnyPosition& any) const override {
    const std::vector<int>& lives = position_of(any).map.lives;
    // Each move so far has taken one life.
    const auto moves = std::ranges::count(position_of(any).text, '(');
    if (std::accumulate(lives.begin(), lives.end(), moves) > kMaxLivesShown)
      throw LimitError(fmt::format("a drawing holds up to {} lives, as {} spots have",
                                   kMaxLivesShown, kMaxLivesShown / 3));
    return embedding_of(position_of(any));
  }

  // Accepts only numbered moves, because a move that is named by its result needs a long search.
  void require_cheap_to_parse(const AnyPosition& any, std::string_view move) const override {
    static_cast<void>(position_of(any).read_move(move));
  }

  [[nodiscard]] AnyGeometry geometry_after(const AnyPosition& any, const AnyGeometry& embedding,
                                           std::string_view name,
                                           std::string_view gesture) const override {
    const NumberedPosition& position = position_of(any);
    const Curve move = position.read_move(name);
    try {
      const auto drawn =
          gesture.empty() ? std::nullopt
                          : std::optional(read(position, embedding_in(embedding), gesture).drawn);
      if (drawn && same_game(position.map.after(drawn->move), position.map.after(move)))
        return with_curve(embedding_in(embedding), drawn->curve, position.map.next_spot());
      // The gesture was made on a different drawing, so the move is routed instead.
    } catch (const InputError&) {
    }
    return after_move(position, embedding_in(embedding), name);
  }

  [[nodiscard]] Details scene(const AnyPosition& any,
                              const AnyGeometry& any_embedding) const override {
    const Embedding& embedding = embedding_in(any_embedding);
    const std::vector<double> radii = spot_radii(embedding);
    Values spots;
    for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
      const auto [at, spot] = embedding.nodes[node];
      if (spot == 0 && !is_junction(embedding, node)) continue;
      spots.push_back({Details{{"number", integer_value(spot)},
                               {"x", coordinate(at.x)},
                               {"y", coordinate(at.y)},
                               {"radius", coordinate(radii[node])},
                               {"lives", integer_value(position_of(any).map.lives[spot])}}});
    }
    return {{"spots", {spots}},
            {"lines", list_of(embedding.lines, [&](const Embedding::Line& line) {
               return path_value(embedding.path(line));
             })}};
  }

  [[nodiscard]] MovePreview preview(const AnyPosition& any, const AnyGeometry& embedding,
                                    std::string_view gesture) const override {
    const JoinResult joined = read(position_of(any), embedding_in(embedding), gesture);
    return {position_of(any).print_move(joined.drawn.move),
            {{"curve", path_value(embedding_in(embedding).path(joined.drawn.curve))},
             {"ways", integer_value(static_cast<std::int64_t>(joined.ways))},
             {"enclosable", list_of(joined.enclosable, integer_value)}}};
  }

  // There is nothing to add, because the move's curve is the last two lines of the scene.
  [[nodiscard]] Details last_move_details(const AnyPosition& /*before*/,
                                          std::string_view /*move*/) const override {
    return {};
  }

  [[nodiscard]] std::vector<std::string> rule_names(const AnyPosition& start) const override {
    const std::optional<std::uint64_t> spots = whole_number(start_of_game(position_of(start).text));
    if (!spots) return {};
    return {fmt::format("{} {}", *spots, *spots == 1 ? "spot" : "spots")};
  }

  [[nodiscard]] std::vector<std::string> rule_summary(const AnyPosition& /*start*/) const override {
    return {
        "A move draws a curve between two spots, or from a spot to itself, and puts a new spot on "
        "it.",
        "A curve may not cross or touch another, and a spot takes at most three lines."};
  }

  // The example joins two spots if any can be joined, and is a loop otherwise.
  [[nodiscard]] std::string example_move(const AnyPosition& any) const override {
    const NumberedPosition& position = position_of(any);
    for (const bool is_loop : {false, true}) {
      for (int from = 1; from < position.map.next_spot(); ++from) {
        for (int to = from; to < position.map.next_spot() && position.map.lives[from] > 0; ++to) {
          if ((from == to) != is_loop || position.map.lives[to] == 0) continue;
          const std::vector<Curve> curves = joins(position.map, from, to);
          if (!curves.empty()) return position.print_move(position.plainest(curves[0]));
        }
      }
    }
    return {};
  }

 private:
  static const NumberedPosition& position_of(const AnyPosition& any) {
    return std::any_cast<const NumberedPosition&>(any);
  }
  static const Embedding& embedding_in(const AnyGeometry& any) {
    return std::any_cast<const Embedding&>(any);
  }

  static JoinResult read(const NumberedPosition& position, const Embedding& embedding,
                         std::string_view gesture) {
    const std::vector<std::string_view> words = words_in(gesture, ",");
    if (words.empty() || (words[0] != "stroke" && words[0] != "join")) {
      const auto drawn = draw_move(position, embedding, gesture);
      if (!drawn) throw InputError("there is no room to draw that curve");
      return {*drawn, 1, {}};
    }
    if (words.size() > kMaxGestureWords) throw InputError("the curve is too long");
    std::vector<double> numbers;
    std::transform(words.begin() + 1, words.end(), std::back_inserter(numbers), read_coordinate);
    if (words[0] == "join") {
      if (numbers.size() < 3 || numbers[2] < 0)
        throw InputError("a join names two spots, and which way to take");
      const std::vector<int> given(numbers.begin(), numbers.end());
      return join_spots(position, embedding, given[0], given[1], {given.begin() + 3, given.end()},
                        given[2]);
    }
    Path stroke;
    for (std::size_t at = 1; at < numbers.size(); at += 2)
      stroke.push_back({numbers[at - 1], numbers[at]});
    return {read_stroke(position, embedding, stroke), 1, {}};
  }
};

}  // namespace

std::unique_ptr<BoardPresenter> make_presenter() { return std::make_unique<SproutsPresenter>(); }

}  // namespace pencil::sprouts
