// Asks each certificate in turn for a move, and passes all other questions to the other books.
#include "api/proof_books.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "api/proof_book.hpp"
#include "core/store/strategy_book.hpp"
#include "pencil/error.hpp"

namespace pencil::api {

namespace {

class ProofBooks final : public StrategyBook {
 public:
  ProofBooks(std::vector<ProofBook> books, std::shared_ptr<ResultStore> others)
      : books_(std::move(books)), others_(std::move(others)) {}

  [[nodiscard]] bool is_for(const AnyGame& game) const override {
    return std::ranges::any_of(books_, [&](const ProofBook& book) { return book.is_for(game); });
  }

  [[nodiscard]] std::optional<Decision> certified_move(
      const AnyGame& game, const AnyPosition& position,
      std::span<const AnyPosition> history) const override {
    for (const ProofBook& book : books_) {
      if (auto found = book.move(game, position, history)) return found;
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
  std::vector<ProofBook> books_;
  std::shared_ptr<ResultStore> others_;
};

}  // namespace

std::shared_ptr<ResultStore> as_books(std::vector<ProofBook> books,
                                      std::shared_ptr<ResultStore> others) {
  return std::make_shared<ProofBooks>(std::move(books), std::move(others));
}

std::shared_ptr<ResultStore> open_proof_books(std::span<const std::string> paths,
                                              std::shared_ptr<ResultStore> others,
                                              const CheckQuery& query, const RuleChoices& rules,
                                              std::size_t memory) {
  std::vector<ProofBook> books;
  for (const std::string& path : paths) {
    const CheckResult& checked =
        books.emplace_back(check::CertificateSource{path}, query, rules, memory / paths.size())
            .result();
    if (checked.stop) {
      throw LimitError(*checked.stop == Stop::memory
                           ? quote(path) + " cannot be checked within --memory"
                           : "the check of " + quote(path) + " was interrupted");
    }
    if (!checked.valid)
      throw InputError(quote(path) +
                       " is an invalid certificate; 'pencil check' says where: " + checked.error);
  }
  return as_books(std::move(books), std::move(others));
}

}  // namespace pencil::api
