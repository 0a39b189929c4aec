// Tests that the checker accepts no false claim, however a certificate is changed.
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>

#include "pencil/error.hpp"
#include "support/files.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kHeaderLines = 5;

struct Sample {
  std::string game;
  std::string position;
  RuleChoices rules;
  std::vector<std::string> other_positions;
  std::vector<std::string> other_rules;
  SolveQuery query{};

  [[nodiscard]] std::string text() const { return prove(game, position, rules, query).text; }
};

std::vector<Sample> samples() {
  const std::string duel = "red=d6S,b4E,f3N blue=d4N*,c2S turn=";
  const std::string counts = " hand=0,1 score=0,0 idle=0,0 quiet=0";
  const std::vector<std::string> mnk_rules{"weak=true exact=false", "weak=false exact=true",
                                           "weak=false exact=false", "weak=true exact=true"};
  return {
      {"sprouts", "4", {}, {"0*2", "0*6", "0*3+0*3", "0*4+22.", "!"}, {"play=misere"}},
      {"sprouts", "0*2.AB|0.AB+1a1a", {}, {"0*2.AB|0.AB", "1a1a"}, {}, {.nimber = true}},
      {"sprouts", "4", {{"misere", ""}}, {"0.", "0*3", "0*4+22.", "!"}, {"play=normal"}},
      {"tactics",
       "2x4",
       {},
       {"2x3", "1x4", "X.../...."},
       {"play=normal runs=1-4", "play=misere runs=1-2", "play=misere runs=2-4"}},
      {"tactics",
       "3x3",
       {{"normal", ""}},
       {"2x2", "2x3"},
       {"play=misere runs=1-4", "play=normal runs=2-2"},
       {.nimber = true}},
      {"tactics", "3x6", {}, {"2x6", "2x4"}, {"play=normal runs=2-2", "play=misere runs=1-1"}},
      {"tactics", "6x6", {{"normal", ""}}, {"3x3", "2x3", "1x2"}, {"play=misere runs=1-4"}},
      {"mnk", "3,3,3", {}, {"3,4,3", "3,3,2", "3,3,3:XO./.../...", "3^2", "3^3"}, mnk_rules},
      {"mnk", "3,4,3", {{"exact", ""}}, {"3,4,4", "4,3,3", "3,4,3:X.../..../...."}, mnk_rules},
      {"mnk",
       "4,5,4",
       {{"weak", ""}},
       {"4,5,3", "5,5,4", "4,5,4:...../.XX../...../O...O"},
       mnk_rules},
      {"mnk", "6,6,4", {{"weak", ""}}, {"4,4,4", "6,6,5", "inf,inf,5", "4^2"}, mnk_rules},
      {"mnk", "inf,inf,9", {}, {"inf,inf,3", "6,5,4", "3^3"}, mnk_rules},
      {"mnk", "inf,inf,8", {}, {"inf,inf,3", "inf,inf,4", "6,5,4", "9,9,8", "3^3"}, {mnk_rules[0]}},
      {"mnk", "inf,inf,4", {}, {"4,4,4", "5,5,4", "6,6,5", "inf,inf,9", "4^2"}, {mnk_rules[0]}},
      {"qnim", "7", {}, {"6", "8", "7:h", "over"}, {"play=normal"}},
      {"saaguan",
       duel + "red" + counts,
       {{"board", "mini-octa"}},
       {duel + "blue" + counts, "start"},
       {"board=mini-hex seats=2", "board=mini-octa seats=2 quiet-turns=1", "board=octa seats=2"},
       {.depth = 1}},
  };
}

std::string joined(const std::vector<std::string>& pieces, char separator) {
  std::string text;
  for (const std::string& piece : pieces) text += piece + separator;
  return text;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  std::erase(lines, "");
  return lines;
}

// Compares an accepted claim with the solver, which other tests compare with brute force.
void expect_true(const Claim& claim) {
  RuleChoices rules;
  for (const auto& [name, value] : claim.rules) {
    if (const auto* text = std::get_if<std::string>(&value))
      rules[name == "play" ? *text : name] = *text;
    if (const auto* number = std::get_if<std::int64_t>(&value))
      rules[name] = std::to_string(*number);
    if (const auto* is_set = std::get_if<bool>(&value); is_set != nullptr && *is_set) rules[name];
  }
  const auto game = make_game(claim.game, rules);
  const Result result =
      game->solver({.threads = 1})
          ->solve(game->parse(claim.position),
                  {.nimber = claim.nimber.has_value(), .limits = {.seconds = 60}});
  EXPECT_EQ(result.outcome, claim.outcome);
  EXPECT_EQ(result.nimber, claim.nimber);
  EXPECT_NEAR(result.win_probability.value_or(0), claim.win_probability.value_or(0), 1e-9);
  if (!claim.best_move || claim.game == "saaguan") return;
  const Result after = game->solver({.threads = 1})
                           ->solve(game->apply(game->parse(claim.position), *claim.best_move), {});
  EXPECT_EQ(opposite(after.outcome), claim.outcome) << *claim.best_move;
  EXPECT_NEAR(1 - after.win_probability.value_or(1), claim.win_probability.value_or(0), 1e-9);
}

void expect_refused(const std::vector<std::string>& lines) {
  const CheckResult checked = check_text(joined(lines, '\n'));
  EXPECT_FALSE(checked.valid) << joined(lines, '\n');
  EXPECT_NE(checked.error, "");
}

TEST(Mutations, EveryOtherClaimIsRefused) {
  for (const Sample& sample : samples()) {
    std::vector<std::string> lines = lines_of(sample.text());
    const std::string own = lines[4];
    for (const std::string claim : {"win", "loss", "draw", "chance 0.75001", "chance 0.5",
                                    "win nimber 9", "win nimber 0", "loss nimber 1"}) {
      lines[4] = "claim " + claim;
      if (!own.starts_with(lines[4])) expect_refused(lines);
    }
  }
}

TEST(Mutations, AnotherMovePassesOnlyIfItKeepsTheOutcome) {
  int refused = 0;
  std::vector<Sample> all = samples();
  for (const char* board : {"3,3,3:X../.../...", "4,4,3", "3,3,3:XO./.X./..O",
                            "2,7,3:X.O..../.......", "4,4,4:X.../.OX./..O./X...", "3,9,3"})
    all.push_back({"mnk", board, {}, {}, {}});
  for (const Sample& sample : all) {
    if (sample.position.starts_with("inf") || sample.position == "6x6") continue;
    std::vector<std::string> lines = lines_of(sample.text());
    const std::string claim = lines[4].substr(0, lines[4].find(" move "));
    const auto game = make_game(sample.game, sample.rules);
    std::vector<ListedMove> moves = game->moves(game->parse(sample.position));
    moves.resize(std::min<std::size_t>(moves.size(), 40));
    for (const char* illegal : {"z9", "!", "x,x,x,x", "0*9"}) moves.push_back({illegal, {}});
    for (const ListedMove& move : moves) {
      SCOPED_TRACE(sample.position + " with " + move.move);
      lines[4] = claim + " move " + move.move;
      const CheckResult checked = check_text(joined(lines, '\n'));
      checked.valid ? expect_true(checked.claim) : void(++refused);
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(Mutations, AnotherRootOrOtherRulesPassOnlyIfTheClaimIsTrueOfThem) {
  int refused = 0;
  for (const Sample& sample : samples()) {
    const std::vector<std::string> lines = lines_of(sample.text());
    const auto attempt = [&](std::size_t line, const std::string& text) {
      SCOPED_TRACE(sample.position + " with " + text);
      std::vector<std::string> changed = lines;
      changed[line] = text;
      const CheckResult checked = check_text(joined(changed, '\n'));
      checked.valid ? expect_true(checked.claim) : void(++refused);
    };
    for (const std::string& position : sample.other_positions) attempt(3, "position " + position);
    for (const std::string& rules : sample.other_rules) attempt(2, "rules " + rules);
    for (const std::string game : {"sprouts", "tactics", "mnk", "qnim", "chess"})
      attempt(1, "game " + game);
  }
  EXPECT_GT(refused, 100);
}

TEST(Mutations, AFileCutAnywhereIsRefused) {
  for (const Sample& sample : samples()) {
    const std::string text = sample.text();
    for (std::size_t size = 0; size + 1 < text.size(); size += 1 + (text.size() - size) / 20)
      EXPECT_FALSE(check_text(text.substr(0, size)).valid) << text.substr(0, size);
  }
}

// Most changes to a word break its step, but some give another valid reason for the same true
// claim. So each change is also tried under a false claim, which must never pass.
TEST(Mutations, NoChangeOfAStepRescuesAFalseClaim) {
  Random random(5);
  int refused = 0;
  int tried = 0;
  for (const Sample& sample : samples()) {
    const std::vector<std::string> lines = lines_of(sample.text());
    const auto some_step = [&] {
      return kHeaderLines + random.below(lines.size() - kHeaderLines - 1);
    };
    for (int trial = 0; trial < 40; ++trial) {
      std::vector<std::string> changed = lines;
      const std::size_t line = some_step();
      std::vector<std::string> words = split(lines[line], ' ');
      std::string& word = words[1 + random.below(words.size() - 1)];
      const std::string before = word;
      if (trial % 3 == 0) word = "";
      if (trial % 3 == 1) word = random.pick(split(lines[some_step()], ' '));
      if (trial % 3 == 2) word[random.below(word.size())] = "0123XO.ab"[random.below(9)];
      if (word == before) continue;
      changed[line] = joined(words, ' ');
      const CheckResult checked = check_text(joined(changed, '\n'));
      ++tried;
      refused += checked.valid ? 0 : 1;
      // The steps before are as they were.
      EXPECT_TRUE(checked.step == 0 || checked.step > line - kHeaderLines) << changed[line];
      changed[4] = lines[4].starts_with("claim win") ? "claim loss" : "claim win";
      expect_refused(changed);
    }
  }
  EXPECT_GT(refused, tried * 3 / 4);
}

void expect_fault(const std::string& text, unsigned step, const std::string& message) {
  const CheckResult checked = check_text(text);
  EXPECT_FALSE(checked.valid);
  EXPECT_EQ(checked.step, step) << checked.error;
  EXPECT_THAT(checked.error, HasSubstr(message));
}

std::string fixture(const std::string& game, int version = 1) {
  return read_file(std::string(PENCIL_SOURCE_DIR) + "/tests/data/proof-v" +
                   std::to_string(version) + '-' + game + ".txt");
}

TEST(Mutations, TheFirstVersionOfTheFormatStillChecks) {
  for (const char* game : {"sprouts", "swaps", "misere", "tactics", "mnk", "qnim", "saaguan"})
    EXPECT_TRUE(check_text(fixture(game)).valid) << game;
}

TEST(Mutations, TheSecondVersionOfTheFormatStillChecks) {
  for (const char* step : {"beyond", "tiling", "groups"})
    EXPECT_TRUE(check_text(fixture(step, 2)).valid) << step;
}

TEST(Mutations, TheThirdVersionOfTheFormatStillChecks) {
  for (const char* kind : {"move", "graphs", "trees"})
    EXPECT_TRUE(check_text(fixture(kind, 3)).valid) << kind;
}

TEST(Mutations, AnEditorsChangesKeepACertificateValid) {
  for (const char* game : {"tactics", "mnk"}) {
    std::string text = "\xEF\xBB\xBF# A comment\r\n";
    for (const char sign : fixture(game)) {
      text += sign == '\n' ? std::string(" \r\n\r\n")
                           : std::string(1, static_cast<char>(std::toupper(sign)));
    }
    EXPECT_TRUE(check_text(text).valid) << game;
  }
}

TEST(Mutations, SproutsFaultsAreNamed) {
  const std::string text = fixture("sprouts");
  expect_fault(replaced(text, "7 0.A|2A not 0 by 2", "7 22. not 0 by"), 9, "answers the move to");
  expect_fault(replaced(text, "4 12. is 0", "4 12. is 1"), 4, "smaller nimber 0");
  expect_fault(replaced(text, "12 0*3 not 0 by 11", "12 0*3 not 0 by 9"), 12, "no move leaves");
  expect_fault(replaced(text, "12 0*3 not 0 by 11", "12 0*3 not 1 by 11"), 12, "add up to 0");
  // Cycles: a step that cites a later one, itself, or needs a later one without saying so.
  expect_fault(replaced(text, "5 0.2 not 0 by 4", "5 0.2 not 0 by 9"), 5, "not an earlier step");
  expect_fault(replaced(text, "5 0.2 not 0 by 4", "5 0.2 not 0 by 5"), 5, "not an earlier step");
  expect_fault(replaced(text, "1 AB|AB not 0 by\n2 0. is 0", "1 0. is 0\n2 AB|AB not 0 by"), 1,
               "answers the move");
  expect_fault(replaced(text, "position 0*3", "position 3"), 0, "no number of spots");
  // Of two flaws, the first is named.
  expect_fault(replaced(replaced(text, "4 12. is 0", "4 12. is 1"), "0.A|1A is", "0.A|1 is"), 4,
               "smaller");
}

TEST(Mutations, MnkFaultsAreNamed) {
  const std::string text = fixture("mnk");
  expect_fault(replaced(text, "replies 1 2 3 4 5", "replies 1 2 3 4"), 6, "answers a3");
  expect_fault(replaced(text, "move b2", "move a1"), 7, "does not cover its move");
  expect_fault(replaced(text, "1 X wins first 111/.X./1.1", "1 X wins first 111/.X./..1"), 1,
               "no threat");
  expect_fault(replaced(text, "weak=true", "weak=false"), 1, "may complete a line first");

  const std::string head =
      "pencil-proof 1\ngame mnk\nrules weak=true exact=false\nposition 1,4,3\nclaim loss\n";
  const std::string tail = "\n2 position by 1\nend 2\n";
  EXPECT_TRUE(check_text(head + "1 O blocks second 1111 by pairs b1-c1" + tail).valid);
  expect_fault(head + "1 O blocks second 1111 by pairs a1-b1" + tail, 1, "holds no pair");
  expect_fault(head + "1 O blocks second 1111 by pairs a1-b1 b1-c1" + tail, 1,
               "two cells of its own");
  expect_fault(head + "1 O blocks second 1X.1 by pairs potential" + tail, 1, "not below 1");
  expect_fault(head + "1 symmetry b1 a1 c1 d1\nend 1\n", 1, "is no line");
  expect_fault(replaced(prove("mnk", "inf,inf,9").text, "inf,inf,9", "inf,inf,8"), 1,
               "holds no pair");
  expect_fault(
      replaced(replaced(head, "1,4,3", "1,4,3:X..."), "loss", "win") + "1 stealing\nend 1\n", 1,
      "only for an empty board");
}

TEST(Mutations, FaultsOfRangesAreNamed) {
  const std::string text = fixture("beyond", 2);
  const std::string range = "beyond 13,13,4 21,21,4";
  EXPECT_TRUE(check_text(replaced(text, "inf,inf,4", "13,32,4")).valid);
  EXPECT_FALSE(check_text(replaced(text, "inf,inf,4", "12,32,4")).valid);
  EXPECT_FALSE(check_text(replaced(text, "exact=false", "exact=true")).valid);
  expect_fault(replaced(text, range, "beyond 17,17,4 21,21,4"), 1, "border is too narrow");
  expect_fault(replaced(text, range, "between 12,12,4 21,21,4"), 1, "in the middle");
  expect_fault(replaced(text, range, "between 13,13,3 21,21,4"), 1, "same k");
  EXPECT_FALSE(check_text(replaced(text, range, "beyond 3,3,4 21,21,4")).valid);

  const std::string closed = replaced(text, "1 beyond", "1 between");
  EXPECT_TRUE(check_text(replaced(closed, "inf,inf,4", "14,21,4")).valid);
  EXPECT_FALSE(check_text(replaced(closed, "inf,inf,4", "14,22,4")).valid);
  EXPECT_FALSE(check_text(closed).valid);
}

TEST(Mutations, FaultsOfTilingsAndGroupsAreNamed) {
  const std::string tiling = fixture("tiling", 2);
  expect_fault(replaced(tiling, "mirrored", "shifted"), 1, "no short line");
  EXPECT_FALSE(check_text(replaced(tiling, "inf,inf,8", "inf,inf,7")).valid);

  const auto groups = [](const std::string& board, const std::string& step) {
    return certificate_text("mnk", "weak=true exact=false", board, "loss", {"groups " + step});
  };
  EXPECT_TRUE(check_text(groups("1,5,3", "b1-c1 d1-e1")).valid);
  expect_fault(groups("1,5,3", "b1-c1"), 1, "no line of a group");
  expect_fault(groups("1,5,3", "b1-c1 c1-d1"), 1, "share a cell");
  expect_fault(groups("1,5,3", "b1-c1;c1-d1"), 1, "X completes");
}

TEST(Mutations, OtherGamesFaultsAreNamed) {
  expect_fault(replaced(fixture("qnim"), "value 0.5 for 5", "value 0.5000001 for 5"), 5, "gives");
  expect_fault(replaced(prove("tactics", "3x6").text, "losing ", "losing 1"), 1,
               "losing positions");
  std::vector<std::string> lines = lines_of(fixture("saaguan"));
  const std::size_t last = lines.size() - 2;
  lines[kHeaderLines] = "1" + lines[kHeaderLines + 1].substr(1);  // Drops the reply of step 1.
  expect_fault(joined(lines, '\n'), last + 1 - kHeaderLines, "answers the turn");
}

}  // namespace
}  // namespace pencil::test
