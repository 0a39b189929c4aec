// Interprets the operands and flags that many commands share.
#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "cli/console.hpp"
#include "core/store/strategy_book.hpp"
#include "core/text/text.hpp"
#include "pencil/error.hpp"
#include "pencil/memory_budget.hpp"

namespace pencil::cli {

std::string Arguments::get(std::string_view name, std::string_view otherwise) const {
  const auto found = values.find(name);
  return found == values.end() ? std::string(otherwise) : found->second;
}

std::unique_ptr<AnyGame> Arguments::game() const { return make_game(get("GAME"), rules); }

std::unique_ptr<AnyGame> Arguments::game_for_play() const {
  return make_game_for_play(get("GAME"), rules);
}

std::string Arguments::position() const {
  if (has("POSITION")) return get("POSITION");
  if (!board.empty()) return board;
  const GameEntry& entry = find_game(get("GAME"));
  if (entry.start.empty())
    throw InputError(fmt::format("{} needs a POSITION: {}", entry.name, entry.summary));
  return entry.start;
}

Resources Arguments::resources() const {
  if (share) return *share;
  Resources resources;
  if (has("threads")) {
    resources.threads =
        static_cast<unsigned>(parse_count("threads", get("threads"), 1, kMaxThreads));
  }
  if (has("memory")) resources.memory = parse_size("memory", get("memory"));
  resources.seed =
      parse_count("seed", get("seed", "0"), 0, std::numeric_limits<std::uint64_t>::max());
  return resources;
}

Resources Arguments::resources_with_store() const {
  if (has("db") && (get("db").empty() || get("db") == "-"))
    throw InputError("--db takes the name of a file");
  StoreFiles files{
      get("db"), {}, {seconds(), &InterruptGuard::cancellation(), lock_notice()}, rules};
  if (const auto books = lists.find("book"); books != lists.end()) files.books = books->second;
  Resources attached = resources();
  attach_store(attached, files);
  const auto proofs = std::dynamic_pointer_cast<StrategyBook>(attached.store);
  if (proofs && has("GAME") && !proofs->is_for(*game()))
    print_error(Error("no certificate among the books has this game and these rules"), "warning");
  return attached;
}

std::function<void(const std::string&)> Arguments::lock_notice() const {
  if (has("quiet")) return {};
  return [](const std::string& path) {
    print_error(Error("waiting for another process to unlock " + printable(path)));
  };
}

std::optional<double> Arguments::seconds() const {
  if (!has("time")) return std::nullopt;
  return parse_duration("time", get("time"));
}

}  // namespace pencil::cli
