// Passes positions and moves to the checker as text.
#include "api/proof_book.hpp"

#include <utility>

#include "api/game_walk.hpp"
#include "check/strategy/mnk_export.hpp"
#include "check/strategy/replay.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

namespace {

std::string remark_on(std::string result) { return result.append(ProofBook::kRemarkEnd); }

Decision certified(std::string move, bool wins) {
  return {.move = std::move(move),
          .verdict = {wins ? Outcome::win : Outcome::unknown},
          .remark = remark_on(wins ? "a win" : "at least a draw")};
}

}  // namespace

RuleChoices flags_for(const Rules& rules) {
  RuleChoices flags;
  for (const auto& [name, value] : rules) {
    if (const auto* text = std::get_if<std::string>(&value))
      flags.emplace(name == "play" ? *text : name, name == "play" ? "" : *text);
    if (const auto* number = std::get_if<std::int64_t>(&value))
      flags[name] = std::to_string(*number);
    if (const auto* is_set = std::get_if<bool>(&value); is_set != nullptr && *is_set) flags[name];
  }
  return flags;
}

CheckQuery with_outside_games(CheckQuery query, const RuleChoices& rules) {
  query.make_game = [rules](const std::string& name) {
    const bool is_known = std::ranges::find(games(), name, &GameEntry::name) != games().end();
    return is_known ? make_game(name, rules) : nullptr;
  };
  return query;
}

ProofBook::ProofBook(const check::CertificateSource& source, const CheckQuery& query,
                     RuleChoices rules, std::size_t memory)
    : rules_(std::move(rules)),
      statements_(
          std::make_shared<check::CheckedCertificate>(source, with_outside_games(query, rules_))) {
  result_ = statements_->result();
  if (!result_.valid) return;
  if (!result_.trusts_game) rules_ = flags_for(result_.claim.rules);
  if (result_.claim.game == "mnk") {
    statements_.reset();
    strategy_ =
        std::make_shared<check::mnk::CertifiedStrategy>(source, memory, query.limits.cancellation);
  } else if (statements_->memory() > memory) {
    throw LimitError(quote(source.name) + " has too many steps to keep within --memory");
  }
}

std::optional<Decision> ProofBook::move(const AnyGame& game, const AnyPosition& position,
                                        std::span<const AnyPosition> history) const {
  const Claim& claim = result_.claim;
  if (!is_for(game)) return std::nullopt;
  const std::string text = game.print(position);
  if (strategy_) {
    std::vector<std::string> earlier;
    for (const AnyPosition& one : history) earlier.push_back(game.print(one));
    const auto found = check::mnk::certified_move(*strategy_, text, earlier);
    return found ? std::optional(certified(found->move, found->wins)) : std::nullopt;
  }
  std::vector<ListedMove> moves;
  try {
    moves = game.moves(position);
  } catch (const LimitError&) {
    return std::nullopt;
  }
  if (claim.best_move && text == claim.position) moves = {{*claim.best_move, {}}};
  for (const ListedMove& listed : moves) {
    if (!statements_->proves_move(text, listed.move)) continue;
    if (claim.outcome == Outcome::chance)
      return Decision{.move = listed.move, .remark = remark_on("the best chance")};
    return certified(listed.move, claim.outcome != Outcome::draw);
  }
  return std::nullopt;
}

std::string ProofBook::strategy(check::StrategyFormat format, int depth, const Resources& resources,
                                const Limits& limits) const {
  const Claim& claim = result_.claim;
  if (strategy_) return check::mnk::export_strategy(*strategy_, claim, format, depth);
  if (format == check::StrategyFormat::sgf) throw InputError("SGF holds only five in a row");
  const auto game = make_game(claim.game, rules_);
  const auto solver = game->solver(resources);
  const auto choose = [&](const AnyPosition& position) -> check::StrategyMove {
    if (const auto found = move(*game, position, {})) return {found->move};
    const Result searched = solver->solve(position, {.limits = limits});
    if (!searched.best_move)
      throw LimitError("the certificate names no move in " + quote(game->print(position)) +
                       ", and a search found none within the limits");
    return {*searched.best_move, true};
  };
  const auto shown = make_game_for_play(claim.game, rules_);
  const bool moves_first = claim.outcome != Outcome::loss;
  const auto start = walk_game(*game, *shown, claim.position, moves_first, choose);
  if (format == check::StrategyFormat::json)
    return check::strategy_json(*start, depth, claim, moves_first ? "first" : "second");
  return check::strategy_svg(*start, depth,
                             std::string(moves_first ? "The first" : "The second") +
                                 " player's strategy for " + claim.game);
}

}  // namespace pencil::api
