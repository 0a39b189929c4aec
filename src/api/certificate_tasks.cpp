// Passes a certificate's bytes to the checker. Nothing is kept between tasks, so each move checks
// the certificate again.
#include "api/certificate_tasks.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "api/proof_books.hpp"
#include "check/report.hpp"

namespace pencil::api {

namespace {

check::CertificateSource source_of(std::string_view bytes) { return {"the certificate", bytes}; }

void require_playable(const ProofBook& book, const AnyGame& game) {
  const CheckResult& checked = book.result();
  if (checked.stop == Stop::cancelled) throw LimitError("the certificate's check was cancelled");
  if (checked.stop)
    throw LimitError("the certificate is too hard to check at each move; use pencil play --book");
  if (!checked.valid) throw InputError("the certificate is invalid: " + checked.error);
  if (!book.is_for(game)) throw InputError("the certificate is for another game, or other rules");
}

}  // namespace

std::string certificate_field(const Json& object) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  constexpr const char* kExpected = "certificate must be the bytes of a file, in base64";
  if (!object.contains("certificate") || !object["certificate"].is_string())
    throw InputError(kExpected);
  const auto& text = object["certificate"].get_ref<const std::string&>();
  if (text.size() % 4 != 0) throw InputError(kExpected);
  try {
    std::string bytes(Bytes(text.data()), Bytes(text.data() + text.size()));
    bytes.resize((text.find_last_not_of('=') + 1) * 3 / 4);  // The padding reads as zeros.
    return bytes;
  } catch (const iterators::dataflow_exception&) {
    throw InputError(kExpected);
  }
}

Json check_bytes(std::string_view certificate, const TaskBudget& budget) {
  const CheckResult result =
      check::CheckedCertificate(source_of(certificate), {budget.resources, budget.limits}).result();
  Json json = Json::parse(check::deliver(result, "", true));
  if (result.valid) json["flags"] = flags_for(result.claim.rules);
  return json;
}

Json choose_certified_move(const GameSession& session, std::string_view certificate,
                           double move_seconds, const TaskBudget& budget) {
  const auto game = make_game(session.setup().game, session.setup().rules);
  TaskBudget half{budget.resources.with(budget.resources.threads, budget.resources.memory / 2),
                  budget.limits};
  const ProofBook book(source_of(certificate), {half.resources, half.limits}, {},
                       half.resources.memory);
  require_playable(book, *game);
  half.resources.store = as_books({book}, budget.resources.store);
  half.limits.seconds = move_seconds;
  Json json = choose_move(session, "best", half);
  json["certified"] = json.value("remark", "").ends_with(ProofBook::kRemarkEnd);
  return json;
}

}  // namespace pencil::api
