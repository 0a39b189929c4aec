// Passes positions to the checker's strategies as text.
#include "api/proof_books.hpp"

#include <deque>
#include <utility>

#include "check/strategy/replay.hpp"
#include "core/store/strategy_book.hpp"
#include "pencil/check.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

namespace {

class ProofBooks final : public StrategyBook {
 public:
  explicit ProofBooks(std::shared_ptr<ResultStore> others) : others_(std::move(others)) {}

  void add(const std::string& path, std::size_t memory, const Cancellation* cancellation) {
    strategies_.emplace_back(path, memory, cancellation);
  }

  [[nodiscard]] std::optional<Decision> certified_move(
      const AnyGame& game, const AnyPosition& position,
      std::span<const AnyPosition> history) const override {
    for (const check::mnk::CertifiedStrategy& strategy : strategies_) {
      const check::mnk::Ruleset& rules = strategy.root().rules;
      if (game.name() != "mnk" ||
          game.rules() != Rules{{"weak", rules.weak}, {"exact", rules.exact}})
        continue;
      std::vector<std::string> earlier;
      for (const AnyPosition& one : history) earlier.push_back(game.print(one));
      if (const auto found = check::mnk::certified_move(strategy, game.print(position), earlier)) {
        return Decision{.move = found->move,
                        .verdict = {found->wins ? Outcome::win : Outcome::unknown},
                        .remark = found->wins ? "a win, by the certificate"
                                              : "at least a draw, by the certificate"};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::shared_ptr<ResultStore> others() const override { return others_; }
  StoreSection& shelf(const ResultKind& kind) override { return others_->section(kind); }
  void for_each_tablebase(const ResultKind& kind,
                          const std::function<void(const Tablebase&)>& visit) override {
    others_->for_each_tablebase(kind, visit);
  }
  void limit_lock_waits(std::optional<double> seconds) override {
    others_->limit_lock_waits(seconds);
  }
  [[nodiscard]] bool is_book() const override { return true; }

 private:
  std::shared_ptr<ResultStore> others_;
  std::deque<check::mnk::CertifiedStrategy> strategies_;
};

}  // namespace

std::shared_ptr<ResultStore> open_proof_books(std::span<const std::string> paths,
                                              std::shared_ptr<ResultStore> others,
                                              const Resources& resources, std::size_t memory,
                                              const Cancellation* cancellation) {
  auto books = std::make_shared<ProofBooks>(std::move(others));
  for (const std::string& path : paths) {
    const CheckResult checked =
        check_certificate(path, {resources, {.cancellation = cancellation}});
    if (checked.stop) {
      throw LimitError(*checked.stop == Stop::memory
                           ? quote(path) + " cannot be checked within --memory"
                           : "the check of " + quote(path) + " was interrupted");
    }
    if (!checked.valid)
      throw InputError(quote(path) +
                       " is an invalid certificate; 'pencil check' says where: " + checked.error);
    books->add(path, memory / paths.size(), cancellation);
  }
  return books;
}

}  // namespace pencil::api
