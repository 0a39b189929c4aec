// Tests the certificates and nimbers of games for which the checker has no rules of its own.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "pencil/adapter.hpp"
#include "pencil/detail/words.hpp"
#include "search/toy_games.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

// The lengths of three rows, written with spaces. Nobody may take the first square.
struct Chomp {
  using Position = std::array<char, 3>;
  using Move = std::array<char, 2>;

  static Position parse(std::string_view text) {
    if (text.size() != 5) throw InputError("three rows, please");
    return {text[0], text[2], text[4]};
  }
  static std::string print(const Position& rows) { return {rows[0], ' ', rows[1], ' ', rows[2]}; }
  static std::string print_move(const Position& /*rows*/, const Move& move) {
    return {move[0], ' ', move[1]};
  }
  static void moves(const Position& rows, std::vector<Move>& moves) {
    for (char row = '0'; row < '3'; ++row) {
      for (char left = row == '0' ? '1' : '0'; left < rows[row - '0']; ++left)
        moves.push_back({row, left});
    }
  }
  static Position apply(Position rows, const Move& move) {
    for (int row = move[0] - '0'; row < 3; ++row) rows[row] = std::min(rows[row], move[1]);
    return rows;
  }
  static Outcome final_outcome(const Position& /*rows*/) { return Outcome::loss; }
};

struct ChompWithNimbers : Chomp {
  static bool has_nimbers() { return true; }
};

struct PrintedPins : Pins {
  static std::string print_part(Key row) { return print({row[0]}); }
};

Nimber plain_chomp_nimber(const Chomp::Position& rows, std::map<Chomp::Position, Nimber>& known) {
  if (known.contains(rows)) return known[rows];
  std::vector<Chomp::Move> moves;
  Chomp::moves(rows, moves);
  std::set<Nimber> options;
  for (const auto& move : moves)
    options.insert(plain_chomp_nimber(Chomp::apply(rows, move), known));
  Nimber least = 0;
  while (options.contains(least)) ++least;
  return known[rows] = least;
}

template <class G>
CheckResult check_toy(const G& game, const std::string& text) {
  return check_text(text, {.resources = {.threads = 2},
                           .make_game = [&](const std::string&) { return adapt("toy", game); }});
}

template <class G>
Proved expect_toy_proved(const G& game, const std::string& position, bool nimber = false) {
  const auto any = adapt("toy", game);
  Proved proved = prove(*any->solver({1, 64 << 20U}), any->parse(position), {.nimber = nimber});
  const CheckResult checked = check_toy(game, proved.text);
  EXPECT_TRUE(checked.valid && checked.trusts_game) << checked.error << '\n' << proved.text;
  EXPECT_EQ(checked.claim.outcome, proved.result.outcome);
  EXPECT_EQ(checked.claim.nimber, proved.result.nimber);
  EXPECT_EQ(checked.claim.best_move, proved.result.best_move);
  const std::string claim = "claim " + std::string(name_of(proved.result.outcome));
  for (const std::string other : {"claim win", "claim loss", "claim draw"})
    EXPECT_EQ(check_toy(game, replaced(proved.text, claim, other)).valid, other == claim);
  return proved;
}

TEST(OutsideGames, APlainStrategyProvesEachOutcome) {
  EXPECT_EQ(expect_toy_proved(Noughts{}, ".........").result.outcome, Outcome::draw);
  EXPECT_EQ(expect_toy_proved(Noughts{}, "XO.......").result.outcome, Outcome::win);
  EXPECT_EQ(expect_toy_proved(Noughts{}, "XO..X....").result.outcome, Outcome::loss);
  expect_toy_proved(Noughts{}, "XXXOO....");
  EXPECT_THAT(expect_toy_proved(Chomp{}, "4 4 4").text, HasSubstr("4%204%204 wins "));
}

TEST(OutsideGames, AStrategyWithAStepLeftOutIsRefused) {
  const std::vector<std::string> lines = split(expect_toy_proved(Chomp{}, "3 3 3").text, '\n');
  std::vector<std::string> steps;
  for (const std::string& line : lines) {
    if (!line.empty() && line[0] <= '9') steps.push_back(line.substr(line.find(' ') + 1));
  }
  ASSERT_TRUE(check_toy(Chomp{}, certificate_text("toy", "", "3 3 3", "win", steps)).valid);
  for (std::size_t gone = 0; gone < steps.size(); ++gone) {
    std::vector<std::string> fewer = steps;
    fewer.erase(fewer.begin() + gone);
    EXPECT_FALSE(check_toy(Chomp{}, certificate_text("toy", "", "3 3 3", "win", fewer)).valid);
  }
}

TEST(OutsideGames, AnImpartialFlatGameHasNimbers) {
  std::map<Chomp::Position, Nimber> known;
  for (const std::string rows : {"1 0 0", "2 1 0", "4 4 4", "5 3 1", "6 6 2", "7 5 5"}) {
    EXPECT_EQ(expect_toy_proved(ChompWithNimbers{}, rows, true).result.nimber,
              plain_chomp_nimber(Chomp::parse(rows), known));
    expect_toy_proved(ChompWithNimbers{}, rows);
  }
  const auto plain = adapt("toy", Chomp{});
  EXPECT_THAT([&] { plain->solver()->solve(plain->parse("2 2 2"), {.nimber = true}); },
              testing::ThrowsMessage<InputError>(HasSubstr("has_nimbers")));
}

TEST(OutsideGames, PartsAreUsedIfTheGameCanPrintThem) {
  const Proved whole = expect_toy_proved(Pins{2}, "=4,7", true);
  EXPECT_LT(expect_toy_proved(PrintedPins{{2}}, "=4,7", true).text.size(), whole.text.size());
  EXPECT_FALSE(check_toy(Pins{3}, whole.text).valid);
}

TEST(OutsideGames, TheCheckerAloneDoesNotKnowThem) {
  const std::string text = expect_toy_proved(Chomp{}, "2 2 2").text;
  EXPECT_THAT(check_text(text).error, HasSubstr("knows no game"));
  EXPECT_THROW(check_toy(Chomp{}, replaced(text, "\nrules", "\nrules poison=false")), InputError);
}

TEST(OutsideGames, AnyTextIsOneWord) {
  for (const std::string text : {"", "%", "a b", "100%20", "\t\n", "é\u00a0"}) {
    EXPECT_EQ(detail::as_word(text).find(' '), std::string::npos);
    EXPECT_EQ(detail::from_word(detail::as_word(text)), text);
  }
}

}  // namespace
}  // namespace pencil::test
