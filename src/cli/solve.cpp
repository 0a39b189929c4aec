// The command `solve`: one position, one with its certificate, or a batch.
#include <fmt/format.h>

#include <filesystem>
#include <optional>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/line_flags.hpp"
#include "cli/ranks.hpp"
#include "cli/result_text.hpp"
#include "cli/session.hpp"
#include "core/os/files.hpp"
#include "core/os/line_reader.hpp"
#include "core/text/text.hpp"
#include "pencil/certificate_file.hpp"

namespace pencil::cli {

namespace {

Status solve_one(Session& session, const Arguments& arguments) {
  const bool json = arguments.has("json");
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(arguments.position());
  if (!json) print_line(position_heading(game, position, arguments.position()));
  const Result result = solve_with_line(session, arguments, position, arguments.position());
  const Status saved = session.save();
  print_line(json
                 ? api::result_json(game, position, session.query(), result, rank_fields(arguments))
                 : text_by_kind(arguments, result).value_or(answer_text(session.query(), result)));
  return graver(status_of(result), saved);
}

std::string why_no_proof(const Result& result) {
  if (result.outcome == Outcome::unknown) return "the outcome is unknown";
  return result.stop ? std::string(stop_text(*result.stop))
                     : "the result is only cited, and Pencil has not proved it";
}

// What became of a certificate, for JSON and in words.
struct ProofReport {
  api::Fields fields;
  std::string text;
  Status status;
};

ProofReport commit_proof(CertificateFile& file, const std::string& path, const Result& result) {
  if (!file.commit()) {
    return {{{"proof", nullptr}, {"no_proof", why_no_proof(result)}},
            fmt::format("No certificate was written: {}.", why_no_proof(result)),
            Status::limit};
  }
  const Certificate& certificate = file.certificate();
  return {{{"proof", path},
           {"proof_steps", std::uint64_t{certificate.steps()}},
           {"proof_bytes", certificate.bytes()}},
          fmt::format("The certificate is in {}: {}, {}.", printable(path),
                      count_with_noun(certificate.steps(), "step"),
                      count_with_noun(certificate.bytes(), "byte")),
          Status::answered};
}

Status solve_with_proof(Session& session, const Arguments& arguments) {
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(arguments.position());
  const std::string path = arguments.get("proof");
  if (path.empty() || path == "-") throw InputError("--proof takes the name of a file");
  CertificateFile file(path, session.certificate_memory());
  if (!arguments.has("json")) print_line(position_heading(game, position, arguments.position()));
  const Result result =
      solve_with_line(session, arguments, position, arguments.position(), &file.certificate());
  const Status saved = session.save();
  ProofReport proof = commit_proof(file, path, result);
  for (const auto& field : rank_fields(arguments)) proof.fields.push_back(field);
  print_line(arguments.has("json")
                 ? api::result_json(game, position, session.query(), result, proof.fields)
                 : answer_text(session.query(), result) + '\n' + proof.text);
  return graver(graver(status_of(result), saved), proof.status);
}

// The position, and the rules that its text chose, since those can differ from line to line.
std::string batch_label(const AnyGame& game, const AnyPosition& position, std::string_view text) {
  std::string label = position_text(game, position, text);
  for (const auto& rule : rules_for(game.name(), text)) label += " --" + rule.first;
  return label;
}

Status solve_line(Session& session, const LineReader::Line& line, const Arguments& arguments) {
  const AnyGame& game = session.game();
  const AnyPosition position = game.parse(line.whole_text());
  const std::string path =
      std::filesystem::path(arguments.get("proofs", "")) / fmt::format("{}.proof", line.number);
  std::optional<CertificateFile> file;
  if (arguments.has("proofs")) file.emplace(path, session.certificate_memory());
  const Result result = solve_with_line(session, arguments, position, line.whole_text(),
                                        file ? &file->certificate() : nullptr);
  ProofReport proof =
      file ? commit_proof(*file, path, result) : ProofReport{{}, {}, Status::answered};
  proof.fields.emplace(proof.fields.begin(), "input_line", line.number);
  print_line(arguments.has("json")
                 ? api::result_json(game, position, session.query(), result, proof.fields)
                 : batch_label(game, position, line.whole_text()) + ": " +
                       answer_line(session.query(), result) + (file ? "\n  " + proof.text : ""));
  return graver(status_of(result), proof.status);
}

// Each line's sign may choose its own rules. A solver holds all the memory, so there is one session
// at a time, and it is replaced when the rules change.
class BatchSessions {
 public:
  explicit BatchSessions(const Arguments& arguments)
      : arguments_(arguments), session_(std::make_unique<Session>(arguments)) {}

  Session& for_position(std::string_view text) {
    Arguments own = arguments_;
    own.rules = rules_for(own.get("GAME"), text, own.rules);
    if (own.rules == rules_) return *session_;
    if (auto game = own.game(); game->rules() != session_->game().rules()) {
      if (own.coordinator != nullptr)
        throw InputError("under mpirun, all the lines of a batch have the rules of the flags");
      saved_ = save();
      session_.reset();
      session_ = std::make_unique<Session>(own, std::move(game));
    }
    rules_ = own.rules;
    return *session_;
  }

  // Returns the status of all the saves so far.
  [[nodiscard]] Status save() const { return graver(saved_, session_->save()); }

 private:
  const Arguments& arguments_;
  RuleChoices rules_ = arguments_.rules;
  std::unique_ptr<Session> session_;
  Status saved_ = Status::answered;
};

Status solve_batch(const Arguments& arguments) {
  const bool json = arguments.has("json");
  BatchSessions sessions(arguments);
  const Cancellation& cancellation = InterruptGuard::cancellation();
  LineReader reader(arguments.get("batch"), &cancellation);
  if (arguments.has("proofs")) make_folder(arguments.get("proofs"));
  Status status = Status::answered;
  while (const auto line = reader.next_entry()) {
    try {
      status =
          graver(status, solve_line(sessions.for_position(line->whole_text()), *line, arguments));
    } catch (const InputError& error) {
      print_line(json ? api::error_json(error, {{"input_line", line->number}})
                      : fmt::format("error in line {}: {}", line->number, error.what()));
      print_error(error, reader.place());
      status = graver(status, Status::bad_input);
    }
  }
  status = graver(status, sessions.save());
  return cancellation.requested() ? Status::interrupted : status;
}

Status run_solve(const Arguments& arguments) {
  if (arguments.has("POSITION") && arguments.has("batch"))
    throw InputError("give a POSITION or --batch FILE, not both");
  if (arguments.has("proof") && arguments.has("batch"))
    throw InputError(
        "a certificate proves one position; give --proof a POSITION, or give --batch a folder with "
        "--proofs");
  if (arguments.has("proofs") && (!arguments.has("batch") || arguments.get("proofs").empty()))
    throw InputError(
        "--proofs takes a folder, and goes with --batch; for one position, use --proof FILE");
  if (arguments.has("proof") && arguments.has("db") &&
      (arguments.get("proof") == arguments.get("db") ||
       is_same_file(arguments.get("proof"), arguments.get("db"))))
    throw InputError("the certificate would replace the store; give --proof another FILE");
  check_line_flags(arguments);
  if (arguments.has("batch")) return solve_batch(arguments);
  Session session(arguments);
  return arguments.has("proof") ? solve_with_proof(session, arguments)
                                : solve_one(session, arguments);
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Say who wins, with which move, and why",
      {game_operand(), position_operand()},
      {{"batch", "FILE", "Solve a position a line; - is stdin, and # starts a comment line"},
       {"explain", "", "Show the strategy's first level: each move up to symmetry, and its reply"},
       {"line", "", "Show a winning line; mnk does so for a single position anyway"},
       {"shortest", "", "Find the quickest win, and say whether it is proved to be the quickest"},
       {"vcf", "", "m,n,k: look only for a win by continuous fours"},
       {"vct", "", "m,n,k: look only for a win by continuous threats"},
       {"proof", "FILE", "Write a certificate for `check`; compressed, unless FILE ends in .txt"},
       {"proofs", "DIR", "With --batch, write the certificate of line N to DIR/N.proof"},
       db_flag(),
       checkpoint_flag(),
       progress_flag(),
       nimber_flag(),
       depth_flag(),
       algorithm_flag()},
      {"solve sprouts 11", "solve tactics 4x4 --explain", "solve mnk 7,7,5 --proof draw.proof",
       "solve sprouts '0*2.1AB|0.AB' --nimber --json",
       "solve sprouts --batch positions.txt --time 10s",
       "solve sprouts 14 --misere --db results.db"},
      run_solve,
      true};
}

}  // namespace pencil::cli
