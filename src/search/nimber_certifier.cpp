// The certifier's recursion. "P is n" needs every smaller nimber ruled out and no option of nimber
// n. "P not n" needs one option of nimber n.
#include "search/nimber_certifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <shared_mutex>
#include <stdexcept>

#include "core/text/bytes.hpp"
#include "pencil/detail/hash.hpp"
#include "proof/shared_certificate.hpp"

namespace pencil::search {

namespace {

using Step = Certificate::Step;

constexpr std::size_t kEntryBytes = 160;  // The memory of one part's entry, without its key.
constexpr std::uint64_t kListingsBetweenChecks = 64;

// The steps written so far about one part. `is` is the step that gives its nimber, or 0.
struct PartSteps {
  Step is = 0;
  Nimber nimber = 0;
  std::vector<Nimber> ruled_out;

  [[nodiscard]] bool rules_out(Nimber other) const {
    return is != 0 ? other != nimber : std::ranges::find(ruled_out, other) != ruled_out.end();
  }
};

struct PartKeyHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)
  std::size_t operator()(std::string_view key) const {
    return detail::hash_bytes(key.data(), key.size());
  }
};

// What the threads of one certificate share.
struct ProofInProgress {
  SearchAccess& search;
  const std::function<std::string(Key)>& print;
  detail::LimitMonitor& monitor;
  // A search may move the table's records and uses every generator, so it holds this alone.
  std::shared_mutex search_mutex{};
  StepIndex<std::string, PartSteps, PartKeyHash> parts{};
  StepIndex<Lemma, Step> lemmas{};

  template <class Change>
  PartSteps change_steps(Key key, SharedCertificate& certificate, Change change) {
    return parts.update(std::string(bytes_of(key)), [&](PartSteps& steps, bool is_new) {
      if (is_new) certificate.take_memory(kEntryBytes + key.size());
      change(steps);
    });
  }

  void keep_nimber(const Goal& part, Nimber nimber) {
    const std::shared_lock lock(search_mutex);
    search.keep(part, {nimber});
  }
  void keep_ruled_out(const Goal& couple) {
    if (couple.heap >= StoredValue::kExcludable) return;
    const std::shared_lock lock(search_mutex);
    search.keep(couple, {{}, std::uint64_t{1} << couple.heap});
  }
};

// What a step proves, for the other processes. A part's key follows it.
struct PostedFact {
  enum class Kind : std::uint32_t { nimber, ruled_out, lemma };

  Kind kind;
  Step step;
  std::uint32_t number;  // The nimber or the lemma.
  float effort = 0;

  void post(Key key, SharedCertificate& certificate) const {
    if (!certificate.has_peers()) return;
    std::string bytes;
    put_record(*this, bytes);
    certificate.post(bytes.append(bytes_of(key)));
  }
};

void learn_fact(std::string_view bytes, ProofInProgress& proof, SharedCertificate& certificate) {
  ByteReader reader(bytes);
  const auto fact = reader.record<PostedFact>();
  if (fact.kind == PostedFact::Kind::lemma)
    return void(proof.lemmas.find_or_make(fact.number, [&] { return fact.step; }));
  const Goal couple{key_of(reader.rest()), fact.effort, fact.number};
  const bool is_nimber = fact.kind == PostedFact::Kind::nimber;
  is_nimber ? proof.keep_nimber(couple, couple.heap) : proof.keep_ruled_out(couple);
  proof.change_steps(couple.key, certificate, [&](PartSteps& steps) {
    if (is_nimber && steps.is == 0) steps.is = fact.step, steps.nimber = couple.heap;
    if (!is_nimber && !steps.rules_out(couple.heap)) steps.ruled_out.push_back(couple.heap);
  });
}

// One thread's walk.
class Certifier {
 public:
  Certifier(ProofInProgress& proof, SharedCertificate& certificate)
      : proof_(proof), search_(proof.search), certificate_(certificate) {
    const std::scoped_lock lock(proof_.search_mutex);
    generator_ = &search_.generator_of(certificate.thread());
  }

  PartSteps solve(const Goal& part) {
    if (PartSteps known = written(part.key); known.is != 0) return known;
    const Nimber nimber = nimber_of(part);
    for (Nimber smaller = 0; smaller < nimber; ++smaller)
      rule_out({part.key, part.effort, smaller});
    const Options& options = list_options(part.key, [](const Options&) { return false; });
    for (std::size_t turn = 0; turn < options.sums.size(); ++turn) {
      const std::size_t option = certificate_.move_for_turn(turn, options.sums.size());
      write_lemmas(options.lemmas(option));
      prove_not(distinct_parts(options.sums, option), nimber ^ options.heap(option));
    }
    --depth_;
    proof_.keep_nimber(part, nimber);
    return proof_.change_steps(part.key, certificate_, [&](PartSteps& steps) {
      if (steps.is != 0) return;
      steps.is = add(part.key, fmt::format("is {}", nimber));
      steps.nimber = nimber;
      PostedFact{PostedFact::Kind::nimber, steps.is, nimber, part.effort}.post(part.key,
                                                                               certificate_);
    });
  }

  // Proves the nimbers of parts that have not been simplified. The search has usually met only
  // their simplified forms.
  void solve_as_written(const std::vector<Goal>& parts) {
    for (const Goal& part : parts) {
      if (generator_->simplifier() == nullptr || known(part.key).solved()) {
        solve(part);
        continue;
      }
      Options simple;
      {
        const std::shared_lock lock(proof_.search_mutex);
        generator_->simplifier()->simplify({&part.key, 1}, simple);
      }
      write_lemmas(simple.lemmas(0));
      for (const Goal& left : distinct_parts(simple.sums, 0)) solve(left);
    }
  }

  // All parts except one need their nimbers. The exception is the part that the search left
  // unsolved, or else the hardest part that is not written yet.
  void prove_not(std::vector<Goal> parts, Nimber nimber) {
    std::erase_if(parts, [&](const Goal& part) {
      const PartSteps known = written(part.key);
      nimber ^= known.nimber;
      return known.is != 0;
    });
    if (parts.empty()) return;
    if (parts.size() > 1) {
      const auto open =
          std::ranges::find_if(parts, [&](const Goal& part) { return !known(part.key).solved(); });
      if (open != parts.end()) std::rotate(parts.begin(), open, open + 1);
    }
    for (; parts.size() > 1; parts.pop_back()) nimber ^= solve(parts.back()).nimber;
    rule_out({parts[0].key, parts[0].effort, nimber});
  }

 private:
  // Proves that the part's nimber is not the heap: an option has that nimber, or the part's own
  // nimber is smaller.
  void rule_out(const Goal& couple) {
    if (written(couple.key).rules_out(couple.heap)) return;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const NimberFacts facts = decide(couple);
      if (!facts.rules_out(couple.heap)) break;
      if (write_witness(couple, false)) return;
      if (facts.solved() && facts.lower_bound() < couple.heap) return void(solve(couple));
      // The winning option was collected. The fastest way to find it again is to make the search
      // forget the answer.
      if (attempt == 2 && write_witness(couple, true)) return;
      const std::scoped_lock lock(proof_.search_mutex);
      if (Node* const node = search_.find(couple.key)) node->forget();
    }
    if (solve(couple).nimber == couple.heap)
      throw std::logic_error("a certificate needs a false step");
  }

  bool write_witness(const Goal& couple, bool may_search) {
    std::optional<std::size_t> best;
    float least = kInfinite;
    const Options& options = list_options(couple.key, [&](const Options& so_far) {
      const std::size_t last = so_far.sums.size() - 1;
      const auto cost = witness_cost(so_far.sums, last, couple.heap ^ so_far.heap(last));
      if (cost && *cost < least) best = last, least = *cost;
      return least == 0;
    });
    for (std::size_t option = 0; may_search && !best && option < options.sums.size(); ++option) {
      if (has_nimber(distinct_parts(options.sums, option), couple.heap ^ options.heap(option)))
        best = option;
    }
    if (best) {
      write_lemmas(options.lemmas(*best));
      std::string reason = fmt::format("not {} by", couple.heap);
      for (const Goal& part : distinct_parts(options.sums, *best))
        reason += ' ' + certificate_.cite(solve(part).is);
      proof_.keep_ruled_out(couple);
      proof_.change_steps(couple.key, certificate_, [&](PartSteps& steps) {
        if (steps.rules_out(couple.heap)) return;
        const Step step = add(couple.key, reason);
        PostedFact{PostedFact::Kind::ruled_out, step, couple.heap, couple.effort}.post(
            couple.key, certificate_);
        steps.ruled_out.push_back(couple.heap);
      });
    }
    --depth_;
    return best.has_value();
  }

  // Estimates the steps that an option would add, if it is known to have this nimber. It runs
  // within `list_options`.
  [[nodiscard]] std::optional<float> witness_cost(const Sums& options, std::size_t option,
                                                  Nimber nimber) const {
    const auto parts = options[option];
    const auto counts = [&](const Sums::Part& part) {
      const auto is_equal = [&](const Sums::Part& other) {
        return std::ranges::equal(options.key(other), options.key(part));
      };
      return parts.size() == 1 || std::ranges::count_if(parts, is_equal) % 2 == 1;
    };
    // The table is consulted first, because it is faster and rejects most options.
    for (const Sums::Part& part : parts) {
      if (!counts(part)) continue;
      const Node* const node = search_.find(options.key(part));
      const PartSteps steps = node == nullptr ? written(options.key(part)) : PartSteps{};
      if (node != nullptr ? !node->known().solved() : steps.is == 0) return std::nullopt;
      nimber ^= node != nullptr ? node->known().lower_bound() : steps.nimber;
    }
    if (nimber != 0) return std::nullopt;
    float cost = 0;
    for (const Sums::Part& part : parts) {
      if (counts(part) && written(options.key(part)).is == 0)
        cost += search_.find(options.key(part))->cost;
    }
    return cost;
  }

  bool has_nimber(std::vector<Goal> parts, Nimber nimber) {
    if (parts.empty()) return nimber == 0;
    for (; parts.size() > 1; parts.pop_back()) nimber ^= nimber_of(parts.back());
    parts[0].heap = nimber;
    return !decide(parts[0]).rules_out(nimber);
  }

  [[nodiscard]] NimberFacts known(Key key) const {
    const std::shared_lock lock(proof_.search_mutex);
    const Node* const node = search_.find(key);
    return node == nullptr ? NimberFacts{} : node->known();
  }
  NimberFacts decide(const Goal& couple) {
    if (const NimberFacts facts = known(couple.key); facts.decides(couple.heap)) return facts;
    const std::scoped_lock lock(proof_.search_mutex);
    return search_.decide(couple, proof_.monitor);
  }
  Nimber nimber_of(const Goal& part) {
    if (const NimberFacts facts = known(part.key); facts.solved()) return facts.lower_bound();
    const std::scoped_lock lock(proof_.search_mutex);
    return search_.nimber(part, proof_.monitor);
  }

  // The caller releases the list by decrementing `depth_`.
  Options& list_options(Key key, const std::function<bool(const Options&)>& enough) {
    if (++listings_ % kListingsBetweenChecks == 0) proof_.monitor.check();
    if (lists_.size() == depth_) lists_.emplace_back();
    Options& options = lists_[depth_++];
    const std::shared_lock lock(proof_.search_mutex);
    generator_->list(
        key, options, [&] { return enough(options); }, proof_.monitor);
    return options;
  }

  [[nodiscard]] PartSteps written(Key key) const {
    return proof_.parts.find(bytes_of(key)).value_or(PartSteps{});
  }

  // A game's printer may add steps of its own, so it needs the certificate to itself.
  Step add(Key key, std::string_view rest) {
    std::string text;
    certificate_.run_exclusively([&] { text = proof_.print(key); });
    return certificate_.add(text.append(1, ' ').append(rest));
  }

  void write_lemmas(std::span<const Lemma> lemmas) {
    for (const Lemma lemma : lemmas) {
      proof_.lemmas.find_or_make(lemma, [&] {
        const Step step = certificate_.add(generator_->simplifier()->print(lemma));
        PostedFact{PostedFact::Kind::lemma, step, lemma}.post({}, certificate_);
        return step;
      });
    }
  }

  ProofInProgress& proof_;
  SearchAccess& search_;
  SharedCertificate& certificate_;
  const OptionGenerator* generator_;
  // The options of each part on the current path. The first `depth_` lists are in use.
  std::deque<Options> lists_;
  std::size_t depth_ = 0;
  std::uint64_t listings_ = 0;
};

}  // namespace

std::vector<Goal> distinct_parts(const Sums& sums, std::size_t sum) {
  std::vector<Goal> parts;
  for (const Sums::Part& part : sums[sum]) {
    const Key key = sums.key(part);
    const auto same = [&](const Goal& other) { return std::ranges::equal(other.key, key); };
    if (std::erase_if(parts, same) > 0) continue;
    parts.insert(std::ranges::upper_bound(parts, part.effort, std::greater{}, &Goal::effort),
                 {key, part.effort, 0});
  }
  return parts;
}

void write_nimber_proof(SearchAccess& search, const Sums& sums, bool needs_nimbers,
                        const std::function<std::string(Key)>& print, Certificate& certificate,
                        detail::LimitMonitor& monitor) {
  ProofInProgress proof{search, print, monitor};
  const auto walk = [&](SharedCertificate& shared) {
    Certifier certifier(proof, shared);
    // The move comes first, so that the claim's own steps can cite it.
    if (sums.size() > 1) certifier.solve_as_written(distinct_parts(sums, 1));
    const std::vector<Goal> parts = distinct_parts(sums, 0);
    if (needs_nimbers) {
      for (const Goal& part : parts) certifier.solve(part);
    } else {
      certifier.prove_not(parts, 0);
    }
    return Step{0};  // The claim cites no step.
  };
  const auto learn = [&](std::string_view fact, SharedCertificate& shared) {
    learn_fact(fact, proof, shared);
  };
  SharedCertificate::write(certificate, search.threads(), walk, learn, monitor);
}

}  // namespace pencil::search
