// The checker's driver. It reads a certificate in one pass: it records the statements of a batch of
// steps, verifies their reasons on all threads, and discards their text.
#include "check/checked_certificate.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>

#include "check/common/certificate_reader.hpp"
#include "check/common/proof_picture.hpp"
#include "check/mnk/checker.hpp"
#include "check/outside/checker.hpp"
#include "check/qnim/checker.hpp"
#include "check/report.hpp"
#include "check/saaguan/checker.hpp"
#include "check/sprouts/checker.hpp"
#include "check/tactics/checker.hpp"
#include "core/os/machine.hpp"
#include "core/os/threads.hpp"
#include "pencil/error.hpp"

namespace pencil::check {

namespace {

constexpr std::size_t kBatchSteps = 4096;
constexpr std::size_t kBatchBytes = std::size_t{1} << 20U;

class CertificateChecker {
 public:
  CertificateChecker(const CertificateSource& source, const CheckQuery& query, Budget& budget,
                     CheckResult& result)
      : reader_(source, query.limits.cancellation),
        query_(query),
        budget_(budget),
        result_(result) {}

  void run() {
    attempt(0, [&] { reader_.read_claim(result_.claim); });
    if (has_failed()) return;
    attempt(0, 0, [&] { checker_ = make_game_checker(); });
    for (bool more = !has_failed(); more; more = more && !has_failed()) {
      more = record_batch();
      verify_batch();
    }
    if (has_failed()) return;
    StepContext context(result_.steps + 1, budget_.monitor);
    attempt(0, 0, [&] { checker_->conclude(context); });
    if (has_failed()) return;
    attempt(0, 0, [&] { verify_best_move(); });
    if (has_failed()) return;
    attempt(0, 0, [&] { describe_claim(); });
    if (has_failed()) return;
    if (query_.draw)
      result_.svg =
          draw_proof(result_.claim, claim_text(result_.claim), *checker_, kept_, context.used());
    result_.valid = true;
  }

  std::unique_ptr<GameChecker> take_checker() { return std::move(checker_); }

 private:
  struct Pending {
    ProofStep step;
    std::uint64_t line;
  };

  [[nodiscard]] bool has_failed() const { return !result_.error.empty(); }

  std::unique_ptr<GameChecker> make_own_checker() {
    const Claim& claim = result_.claim;
    if (claim.game == "sprouts") return sprouts::make_checker(claim, budget_);
    if (claim.game == "tactics") return tactics::make_checker(claim, budget_);
    if (claim.game == "mnk") return mnk::make_checker(claim, budget_);
    if (claim.game == "qnim") return qnim::make_checker(claim, budget_);
    if (claim.game == "saaguan") return saaguan::make_checker(claim, budget_);
    return nullptr;
  }

  std::unique_ptr<GameChecker> make_game_checker() {
    const Claim& claim = result_.claim;
    if (auto checker = make_own_checker()) {
      if (query_.on_own_rules) query_.on_own_rules();
      return checker;
    }
    std::unique_ptr<AnyGame> game = query_.make_game ? query_.make_game(claim.game) : nullptr;
    if (!game) throw InvalidCertificate("the checker knows no game named " + quote(claim.game));
    result_.trusts_game = true;
    return outside::make_checker(std::move(game), claim, budget_);
  }

  void verify_best_move() const {
    const Claim& claim = result_.claim;
    StepContext context(result_.steps + 1, budget_.monitor);
    if (!claim.best_move) return;
    try {
      require(checker_->proves_move(claim.position, *claim.best_move, context),
              "the steps do not prove it");
    } catch (const InvalidCertificate& fault) {
      throw InvalidCertificate("the claim's move " + quote(*claim.best_move) + ": " + fault.what());
    }
  }

  // Replaces the header's spelling with the checker's own, so that a header cannot pass off a proof
  // about one position as a proof about another that is written almost the same.
  void describe_claim() {
    StepContext context(result_.steps + 1, budget_.monitor);
    Interpretation understood = checker_->interpret(context);
    result_.claim.position = std::move(understood.position);
    result_.claim.rules = std::move(understood.rules);
    result_.description = std::move(understood.description);
    result_.warnings = std::move(understood.warnings);
    result_.drawable = understood.drawable;
    result_.reachable = understood.reachable;
  }

  // Keeps the fault that comes first in the file.
  void note(Step step, std::uint64_t line, const InvalidCertificate& fault) {
    const std::scoped_lock lock(mutex_);
    if (has_failed() && result_.step != 0 && result_.step < step) return;
    result_.error = fault.what();
    result_.step = step;
    result_.line = line;
  }

  // Runs `work`, notes any fault in it, and says whether there was none.
  template <class Work>
  bool attempt(Step step, std::uint64_t line, Work work) {
    try {
      work();
      return true;
    } catch (const InvalidCertificate& fault) {
      note(step, line, fault);
      return false;
    }
  }

  // Runs `work` that reads from the file. A cancellation looks like the end of the file, and must
  // not be reported as a fault.
  template <class Work>
  void attempt(Step step, Work work) {
    if (attempt(step, 0, work)) return;
    result_.line = reader_.line();
    budget_.monitor.check();
  }

  // Records the next batch of steps. Returns false at the end of the file, or at a fault.
  bool record_batch() {
    batch_.clear();
    for (std::size_t bytes = 0; batch_.size() < kBatchSteps && bytes < kBatchBytes;) {
      std::optional<std::string> text;
      attempt(0, [&] { text = reader_.next_step(); });
      if (!text) return false;
      StepContext context(result_.steps + batch_.size() + 1, budget_.monitor);
      if (!attempt(context.step(), reader_.line(),
                   [&] { checker_->record(WordReader(*text), context); }))
        return false;
      bytes += text->size();
      batch_.push_back({{std::move(*text), {}}, reader_.line()});
    }
    return true;
  }

  // Threads take the steps in order, so all steps before one that fails are still verified.
  void verify_batch() {
    budget_.monitor.check();
    attempt(0, 0, [&] { checker_->prepare(); });
    std::atomic<std::size_t> next = 0;
    const auto work = [&](unsigned /*thread*/, const std::atomic<bool>& stopped) {
      for (std::size_t at = 0; !stopped && (at = next++) < batch_.size();) {
        ProofStep& step = batch_[at].step;
        StepContext context(result_.steps + at + 1, budget_.monitor);
        if (query_.shares > 1 && (context.step() - 1) % query_.shares != query_.share) continue;
        if (!attempt(context.step(), batch_[at].line,
                     [&] { checker_->verify(WordReader(step.text), context); }))
          next = batch_.size();
        if (query_.draw) step.used = context.used();
        budget_.monitor.add_nodes(query_.shares);
      }
    };
    run_threads(std::clamp<std::size_t>(batch_.size(), 1, budget_.threads), work);
    result_.steps = result_.step != 0 ? result_.step - 1 : result_.steps + batch_.size();
    for (std::size_t at = 0; query_.draw && at < batch_.size(); ++at) {
      ProofStep& step = batch_[at].step;
      budget_.take(3 * sizeof(step) + step.text.size() + step.used.size() * sizeof(Step));
      kept_.push_back(std::move(step));
    }
  }

  CertificateReader reader_;
  const CheckQuery& query_;
  Budget& budget_;
  CheckResult& result_;
  std::unique_ptr<GameChecker> checker_;
  std::vector<Pending> batch_;
  std::vector<ProofStep> kept_;
  std::mutex mutex_;
};

}  // namespace

CheckedCertificate::CheckedCertificate(const CertificateSource& source, const CheckQuery& query)
    : monitor_(std::in_place, query.limits), budget_{*monitor_, 1, 0} {
  const Resources resources = fit_to_machine(query.resources);
  budget_.threads = resources.threads;
  budget_.memory = memory_ = memory_for_tables(resources.memory);
  try {
    CertificateChecker checker(source, query, budget_, result_);
    checker.run();
    checker_ = checker.take_checker();
  } catch (const detail::Stopped& stopped) {
    result_.stop = stopped.why();
  } catch (const std::bad_alloc&) {
    result_.stop = Stop::memory;
  }
  // A fault that was found just before a limit is not reported, because an earlier step that was
  // still being verified might fail too.
  if (result_.stop)
    result_ = {.claim = result_.claim, .stop = result_.stop, .steps = result_.steps};
  result_.seconds = monitor_->seconds();
  memory_ -= budget_.memory;
  monitor_.emplace();  // The query's limits end with the check.
}

bool CheckedCertificate::proves_move(const std::string& position, const std::string& move) const {
  StepContext context(result_.steps + 1, budget_.monitor);
  try {
    return checker_->proves_move(position, move, context);
  } catch (const InvalidCertificate&) {
    return false;
  } catch (const detail::Stopped&) {
    return false;
  }
}

}  // namespace pencil::check

pencil::CheckResult pencil::check_certificate(const std::string& path, const CheckQuery& query) {
  return check::CheckedCertificate({path}, query).result();
}
