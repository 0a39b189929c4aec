// Implements the `is` and `not` steps of impartial games.
#include "check/common/nimber_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pencil::check {

NimberChecker::NimberChecker(std::unique_ptr<ImpartialGame> game, const Claim& claim,
                             Budget& budget)
    : game_(std::move(game)), claim_(claim), root_(game_->read(claim.position)), budget_(budget) {
  require(claim.outcome == Outcome::win || claim.outcome == Outcome::loss,
          "this game is either won or lost");
  require(!claim.nimber || (*claim.nimber == 0) == (claim.outcome == Outcome::loss),
          "a position is lost just when its nimber is 0");
}

void NimberChecker::use_game_with_moves(std::unique_ptr<ImpartialGame> game) {
  game_ = std::move(game);
  allows_moves_ = true;
  root_ = game_->read(claim_.position);
}

void NimberChecker::record(WordReader step, StepContext& context) {
  if (game_->record_lemma(step, context)) return skip_step();
  const Sum parts = game_->read(step.next());
  require(parts.size() == 1, "its position is not one part");
  const bool is = step.choose({"is", "not"}) == 0;
  const Nimber nimber = read_number(step.next(), 0, 65535);
  budget_.take(sizeof(Statement) + 2 * sizeof(Step));
  auto* entry = const_cast<Entry*>(find(parts[0], context));
  if (entry == nullptr) {
    budget_.take(3 * sizeof(Entry) + parts[0].size());
    entry = &entries_.emplace(game_->fingerprint(parts[0]), Entry{parts[0]})->second;
  }
  entry->steps.push_back(context.step());
  statements_.push_back({entry, nimber, is});
}

void NimberChecker::verify(WordReader step, StepContext& context) const {
  const Statement& statement = statements_[context.step()];
  if (statement.entry == nullptr) return;
  const std::string_view written = step.next();
  step.next();
  step.next();
  if (statement.is) {
    step.finish();
    return verify_is(statement.entry->part, statement, context);
  }
  step.expect("by");
  if (!allows_moves_ || !step.accept("move"))
    return verify_not(statement.entry->part, statement.nimber, step, context);
  require(nimber_of(game_->after(std::string(written), step.rest()), context) == statement.nimber,
          "the earlier steps do not give that nimber to the result of its move");
}

void NimberChecker::verify_is(const Part& part, const Statement& statement,
                              StepContext& context) const {
  for (Nimber smaller = 0; smaller < statement.nimber; ++smaller) {
    if (step_ruling_out(statement.entry, smaller, context) == 0)
      throw InvalidCertificate(
          fmt::format("no earlier step rules out the smaller nimber {}", smaller));
  }
  game_->any_option(part, context, [&](const Sum& option) {
    if (game_->any_equivalent(option, context, [&](const Sum& equal, Nimber heap) {
          return differs(equal, statement.nimber ^ heap, context);
        }))
      return false;
    std::vector<std::string> parts;
    for (const Part& left : option) parts.push_back(game_->print(left));
    throw InvalidCertificate(fmt::format("no earlier step answers the move to {}",
                                         parts.empty() ? "!" : join(parts, "+")));
  });
}

void NimberChecker::verify_not(const Part& part, Nimber nimber, WordReader& cited,
                               StepContext& context) const {
  Sum left;
  Nimber sum = 0;
  while (!cited.done()) {
    const Statement& statement = statements_[context.cite(cited)];
    require(statement.is, "it cites a step that gives no nimber");
    require(left.size() < 256, "it cites more parts than a move can leave");
    left.push_back(statement.entry->part);
    sum ^= statement.nimber;
  }
  bool is_option = false;
  const ImpartialGame::VisitEquivalent is_cited = [&](const Sum& equal, Nimber heap) {
    if (!without_equal_pairs(equal, left, context).empty()) return false;
    is_option = true;
    return (sum ^ heap) == nimber;
  };
  const auto matches = [&](const Sum& option) {
    return game_->any_equivalent(option, context, is_cited);
  };
  if (game_->any_option_like(part, left, context, matches)) return;
  require(is_option, "no move leaves the parts that it cites");
  throw InvalidCertificate(fmt::format("the nimbers that it cites add up to {}", sum));
}

void NimberChecker::conclude(StepContext& context) const {
  if (claim_.nimber || claim_.outcome == Outcome::loss) {
    require(nimber_of(root_, context) == claim_.nimber.value_or(0),
            "the steps do not give the position the nimber that the claim needs");
  } else {
    require(differs(root_, 0, context), "the steps do not show that the position is won");
  }
}

bool NimberChecker::proves_move(const std::string& position, const std::string& move,
                                StepContext& context) const {
  const Sum after = game_->after(position, move);
  Nimber total = 0;
  const ImpartialGame::VisitEquivalent add_nimber = [&](const Sum& equal, Nimber heap) {
    const std::optional<Nimber> nimber = nimber_of(equal, context);
    if (nimber) total ^= *nimber ^ heap;
    return nimber.has_value();
  };
  for (const Part* part : without_equal_pairs(after, {}, context)) {
    if (!game_->any_equivalent({*part}, context, add_nimber)) return false;
  }
  return total == 0 && game_->is_legal(position, move, context);
}

const NimberChecker::Entry* NimberChecker::find(const Part& part, StepContext& context) const {
  context.spend(part.size());
  for (auto [at, end] = entries_.equal_range(game_->fingerprint(part)); at != end; ++at) {
    if (game_->same(at->second.part, part, context)) return &at->second;
  }
  return nullptr;
}

Step NimberChecker::step_giving_nimber(const Entry* entry, StepContext& context) const {
  if (entry == nullptr) return 0;
  context.spend(entry->steps.size());
  for (const Step step : entry->steps) {
    if (step < context.step() && statements_[step].is) return context.use(step), step;
  }
  return 0;
}

Step NimberChecker::step_ruling_out(const Entry* entry, Nimber nimber, StepContext& context) const {
  if (entry == nullptr) return 0;
  context.spend(entry->steps.size());
  for (const Step step : entry->steps) {
    const Statement& statement = statements_[step];
    if (step < context.step() && (statement.nimber == nimber) != statement.is)
      return context.use(step), step;
  }
  return 0;
}

std::vector<const Part*> NimberChecker::without_equal_pairs(const Sum& sum, const Sum& more,
                                                            StepContext& context) const {
  std::vector<const Part*> single;
  single.reserve(sum.size() + more.size());
  for (const Sum* parts : {&sum, &more}) {
    for (const Part& part : *parts) {
      const auto twin = std::ranges::find_if(
          single, [&](const Part* other) { return game_->same(*other, part, context); });
      twin == single.end() ? single.push_back(&part) : void(single.erase(twin));
    }
  }
  return single;
}

std::optional<Nimber> NimberChecker::nimber_of(const Sum& sum, StepContext& context) const {
  Nimber total = 0;
  for (const Part* part : without_equal_pairs(sum, {}, context)) {
    const std::optional<Nimber> evident = game_->evident_nimber(*part);
    const Step step = evident ? 0 : step_giving_nimber(find(*part, context), context);
    if (!evident && step == 0) return std::nullopt;
    total ^= evident ? *evident : statements_[step].nimber;
  }
  return total;
}

// Whether earlier steps show that the sum does not have this nimber. They must give the nimbers of
// all parts, or of all except one. For that one they must rule out the nimber that would make the
// total equal.
bool NimberChecker::differs(const Sum& sum, Nimber nimber, StepContext& context) const {
  std::vector<const Entry*> unsolved;
  for (const Part* part : without_equal_pairs(sum, {}, context)) {
    if (const std::optional<Nimber> evident = game_->evident_nimber(*part)) {
      nimber ^= *evident;
      continue;
    }
    const Entry* const entry = find(*part, context);
    const Step step = step_giving_nimber(entry, context);
    step == 0 ? unsolved.push_back(entry) : void(nimber ^= statements_[step].nimber);
  }
  if (unsolved.empty()) return nimber != 0;
  return unsolved.size() == 1 && step_ruling_out(unsolved[0], nimber, context) != 0;
}

Caption NimberChecker::caption(WordReader step) const {
  for (const char* const kind : {"swap", "graphs", "tree"}) {
    if (step.accept(kind)) return {{}, kind, step.rest()};
  }
  Caption caption;
  for (const std::string_view row : split(step.next(), '/')) caption.rows.emplace_back(row);
  caption.answers_all = step.choose({"is", "not"}) == 0;
  caption.statement = fmt::format("{} {}", caption.answers_all ? "is" : "not", step.next());
  caption.reason = caption.answers_all ? "every move" : "one move";
  return caption;
}

}  // namespace pencil::check
