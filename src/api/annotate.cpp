// Adds warnings and numbered moves to a result, from the text of its position.
#include <algorithm>

#include "pencil/catalog.hpp"

namespace pencil {

namespace {

class MoveNamer {
 public:
  MoveNamer(const GameEntry& entry, const Limits& limits, double spent)
      : entry_(entry), cancellation_(limits.cancellation) {
    if (limits.seconds) seconds_ = std::max(*limits.seconds - spent, kMinNamingSeconds);
  }

  // Returns one entry for each move, in order. A move that was not named in time has none.
  [[nodiscard]] std::vector<std::optional<std::string>> names(
      std::string_view position, const std::vector<std::string_view>& moves) const {
    std::vector<std::optional<std::string>> found;
    if (entry_.numbered_moves && has_time())
      found = entry_.numbered_moves(position, moves, {seconds_left(), cancellation_});
    found.resize(moves.size());
    return found;
  }

  [[nodiscard]] bool has_time() const {
    return seconds_left().value_or(1) > 0 &&
           (cancellation_ == nullptr || !cancellation_->requested());
  }

 private:
  [[nodiscard]] std::optional<double> seconds_left() const {
    return seconds_ ? std::optional(*seconds_ - clock_.seconds()) : std::nullopt;
  }

  const GameEntry& entry_;
  std::optional<double> seconds_;
  const Cancellation* cancellation_;
  detail::LimitMonitor clock_;
};

// Adds numbered names to the strategy, which starts after the best move if there is one.
void name_strategy(const AnyGame& game, std::string position, const MoveNamer& namer,
                   Result& result) {
  if (result.strategy.empty() || (result.best_move && !result.best_numbered_move)) return;
  if (!find_game(game.name()).numbered_moves) return;
  const auto played = make_game_for_play(game.name(), rules_for(game.name(), position));
  const auto after = [&](const std::string& text, const std::string& move) {
    return played->print(played->apply(played->parse(text), move));
  };
  if (result.best_numbered_move) position = after(position, *result.best_numbered_move);
  std::vector<std::string_view> moves;
  for (const Reply& reply : result.strategy) moves.emplace_back(reply.move);
  const auto names = namer.names(position, moves);
  for (std::size_t index = 0; index < names.size(); ++index) {
    Reply& reply = result.strategy[index];
    reply.numbered_move = names[index];
    if (reply.numbered_move && reply.reply && namer.has_time())
      reply.numbered_reply = namer.names(after(position, *reply.numbered_move), {*reply.reply})[0];
  }
}

void annotate_result(const AnyGame& game, std::string_view position, const MoveNamer& namer,
                     Result& result) {
  if (const GameEntry& entry = find_game(game.name()); entry.inspect) {
    PositionNotes notes = entry.inspect(position);
    result.drawable = notes.drawable;
    for (std::string& warning : notes.warnings) {
      if (std::ranges::find(result.warnings, warning) == result.warnings.end())
        result.warnings.push_back(std::move(warning));
    }
  }
  if (result.best_move) result.best_numbered_move = namer.names(position, {*result.best_move})[0];
  name_strategy(game, std::string(position), namer, result);
}

}  // namespace

void annotate(const AnyGame& game, std::string_view position, const Limits& limits,
              Result& result) {
  annotate_result(game, position, {find_game(game.name()), limits, result.seconds}, result);
}

void annotate(const AnyGame& game, std::string_view position, const Limits& limits,
              Analysis& analysis) {
  const MoveNamer namer(find_game(game.name()), limits, analysis.seconds);
  annotate_result(game, position, namer, analysis);
  std::vector<std::string_view> moves;
  for (const AnalysedMove& move : analysis.moves) moves.emplace_back(move.move);
  auto names = namer.names(position, moves);
  for (std::size_t index = 0; index < names.size(); ++index)
    analysis.moves[index].numbered_move = std::move(names[index]);
}

}  // namespace pencil
