// Tests the bitboard search and its certificates against brute force, the table and published
// values.
#include <gmock/gmock.h>

#include "core/os/vectors.hpp"
#include "games/tactics/bitboard/fact_table.hpp"
#include "games/tactics/bitboard/option_lister.hpp"
#include "games/tactics/rules/runs.hpp"
#include "games/tactics/rules/symmetry.hpp"
#include "games/tactics/solver.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"
#include "tactics/plain_tactics.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kSmallMemory = std::size_t{32} << 20U;

Ruleset random_graph_rules(int trial) {
  constexpr std::array<std::array<int, 2>, 7> kRuns{
      {{2, 2}, {1, 4}, {2, 2}, {1, 2}, {2, 2}, {2, 3}, {1, 128}}};
  return {kRuns[trial % 7][0], kRuns[trial % 7][1], trial % 2 == 1};
}

RuleChoices flags_of(const Ruleset& rules) {
  return {{"runs", std::to_string(rules.shortest) + '-' + std::to_string(rules.longest)},
          {rules.misere ? "misere" : "normal", ""}};
}

// This covers the loops, the mirror strategy, the bound on options, and the trees.
TEST(TacticsBitboard, KeepsEveryValueWithEveryInstructionSet) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 210; ++trial) {
    limit_instruction_set(static_cast<InstructionSet>(trial % 3));
    const Ruleset rules = random_graph_rules(trial);
    const Board board = random_board(6 + trial % 11, random);
    const BruteForce plain(board, rules);
    const auto search = make_bitboard_search(rules, {1, kSmallMemory}, weights_for(rules));
    detail::LimitMonitor monitor;
    for (int sample = 0; sample < 30; ++sample) {
      const auto denser = random();
      const std::size_t index =
          sample == 0 ? plain.values.size() - 1 : (random() | denser) % plain.values.size();
      const Board position = plain.position(index);
      SCOPED_TRACE(tactics::Rules::print(position) + " in trial " + std::to_string(trial));
      const Answer answer = search->solve(position, monitor);
      ASSERT_EQ(answer.verdict.outcome == Outcome::loss, plain.values[index] == 0);
      ASSERT_EQ(search->nimber(position, monitor), plain.values[index]);
      if (!answer.best_move) continue;
      ASSERT_EQ(search->nimber(position.without(*answer.best_move), monitor), 0U);
    }
  }
  limit_instruction_set(InstructionSet::avx512);
}

TEST(TacticsBitboard, EveryCramPositionOfFourByFourHasItsValue) {
  for (const bool misere : {false, true}) {
    const Ruleset rules{2, 2, misere};
    const BruteForce plain({tactics::first_squares(16), 4, 4}, rules);
    const auto search = make_bitboard_search(rules, {1, kSmallMemory}, weights_for(rules));
    detail::LimitMonitor monitor;
    for (std::size_t index = 0; index < plain.values.size(); index += 1 + index % 3)
      ASSERT_EQ(search->nimber(plain.position(index), monitor), plain.values[index]) << index;
  }
}

TEST(TacticsBitboard, KeysIgnoreTranslationReflectionAndTheWidthOfTheWord) {
  const tactics::GraphRules rules{{2, 2, false}, 5};
  const auto lister = make_option_lister(rules, tactics::kCramWeights);
  const auto key_of = [&](tactics::Squares squares, tactics::Squares far) {
    tactics::GraphOptions options;
    lister->split({squares | far, 0}, options);
    return options.parts.at(0).key;
  };
  const tactics::Squares shape = tactics::Rules::parse("...XX/....X/X...X/X..XX").empty;
  const tactics::GraphKey key = key_of(shape, 0);
  EXPECT_EQ(key_of(shape << 1U, 0), key);
  EXPECT_EQ(key_of(shape << 70U, 0), key);
  EXPECT_EQ(key_of(tactics::reversed(shape, 20), 0), key);
  EXPECT_EQ(key_of(shape, tactics::Squares{3} << 120U), key);
  EXPECT_NE(key_of(shape | 8U, 0), key);
}

TEST(TacticsBitboard, TheTableKeepsItsFactsAsItGrows) {
  tactics::FactTable table(kSmallMemory);
  detail::LimitMonitor monitor;
  const auto key = [](std::uint64_t at) {
    return tactics::GraphKey{detail::mix(detail::mix(at + 1)), detail::mix(~at)};
  };
  for (std::uint64_t at = 0; at < 3000; ++at) {
    if (at % 500 == 0) table.reserve(30 * (at + 500), monitor);
    table.add(key(at), tactics::Facts::excluding(at % 5), at);
    table.add(key(at), tactics::Facts::excluding(7), 1);
  }
  for (std::uint64_t at = 0; at < 3000; ++at)
    EXPECT_EQ(table.find(key(at)).bits(), 1U << at % 5 | 1U << 7U) << at;
  EXPECT_EQ(table.find(key(3000)).bits(), 0U);
}

TEST(TacticsBitboard, ThreadsWithATinyTableFindAndProveTheSameValues) {
  const auto game = make_game("cram");
  const Proved proved = prove(*game->solver({3, std::size_t{96} << 20U}, "bitboard"),
                              game->parse("5x6"), {.nimber = true});
  EXPECT_EQ(proved.result.nimber, 2U);
  expect_valid(proved);
  const Ruleset rules{2, 2, false};
  detail::LimitMonitor monitor;
  const Board board = tactics::Rules::parse("4x7");
  EXPECT_EQ(make_bitboard_search(rules, {2, 100'000}, weights_for(rules))->nimber(board, monitor),
            3U);
}

TEST(TacticsBitboard, HeavyPublishedValuesOfCram) {
  const auto game = make_game("cram");
  const auto solver = game->solver({2, 32 * kSmallMemory});
  for (const auto& [board, nimber] :
       std::map<std::string, Nimber>{{"4x9", 1}, {"5x7", 1}, {"5x8", 1}, {"4x11", 1}})
    EXPECT_EQ(solver->solve(game->parse(board), {.nimber = true}).nimber, nimber) << board;
}

TEST(TacticsBitboard, HeavyOpenBoardsOfMisereCramAreCertified) {
  const auto game = make_game("cram", {{"misere", ""}});
  for (const auto& [board, outcome] : std::map<std::string, Outcome>{
           {"5x8", Outcome::win}, {"4x10", Outcome::win}, {"6x7", Outcome::loss}}) {
    const Proved proved = prove(*game->solver({2, 64 * kSmallMemory}), game->parse(board));
    EXPECT_EQ(proved.result.outcome, outcome) << board;
    expect_valid(proved);
  }
}

TEST(TacticsBitboard, HeavyMisereOutcomesAreThoseOfTheTable) {
  for (const char* runs : {"2-2", "1-4"}) {
    const auto game = make_game("tactics", {{"runs", runs}});
    for (const char* board : {"4x6", "5x5", "3x8", "3x9", "2x12"}) {
      const auto outcome = [&](const char* algorithm) {
        return game->solver({2, 64 * kSmallMemory}, algorithm)
            ->solve(game->parse(board), {})
            .outcome;
      };
      EXPECT_EQ(outcome("bitboard"), outcome("table")) << board << ' ' << runs;
    }
  }
}

TEST(Certificates, TacticsGraphsUnderEveryRule) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 140; ++trial) {
    const Ruleset rules = random_graph_rules(trial);
    const Board board = random_board(5 + trial % 13 + (rules.shortest - 1) * 6, random);
    SCOPED_TRACE(tactics::Rules::print(board) + " in trial " + std::to_string(trial));
    const auto game = make_game("tactics", flags_of(rules));
    expect_valid(prove(*game->solver({1, 2 * kSmallMemory}, "bitboard"), board,
                       {.nimber = !rules.misere && trial % 4 == 0}));
  }
}

TEST(Mutations, TacticsGraphsAcceptNoOtherNimber) {
  std::mt19937 random(6);
  int refused = 0;
  for (int trial = 0; trial < 56; ++trial) {
    const Ruleset rules = random_graph_rules(trial);
    const Board board = random_board(9 + (rules.shortest - 1) * 6, random);
    const auto game = make_game("tactics", flags_of(rules));
    const std::vector<std::string> lines =
        split(prove(*game->solver({1, 2 * kSmallMemory}, "bitboard"), board).text, '\n');
    for (std::size_t at = 5; at < std::min<std::size_t>(lines.size(), 60); ++at) {
      const std::size_t word = lines[at].find(" is ");
      if (word == std::string::npos) continue;
      std::string text;
      for (std::size_t line = 0; line < lines.size(); ++line) {
        text += line != at ? lines[line] + '\n'
                           : lines[at].substr(0, word) + " is " +
                                 std::to_string(std::stoi(lines[at].substr(word + 4)) ^ 1) + '\n';
      }
      EXPECT_EQ(check_text(text).step, at - 4) << lines[at];
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(Mutations, TacticsGraphsRefuseIllegalMoves) {
  const auto fault = [](const std::string& rules, const std::vector<std::string>& steps) {
    return check_text(certificate_text("tactics", rules, "1x4", "win", steps)).error;
  };
  const std::string cram = "play=normal runs=2-2";
  EXPECT_EQ(fault(cram, {"graphs", ".... not 0 by move b1-c1"}), "");
  EXPECT_EQ(fault(cram, {"graphs", "oo not 0 by move a1-b1"}), "");
  for (const std::string move : {"a1-d1", "b1", "b1-b2", "a1-b1-c1", "#1-#1"})
    EXPECT_NE(fault(cram, {"graphs", ".... not 0 by move " + move}), "") << move;
  EXPECT_THAT(fault(cram, {"graphs", ".... not 0 by move a1-b1"}), HasSubstr("do not give"));
  EXPECT_NE(fault(cram, {".... not 0 by move b1-c1"}), "");
  EXPECT_THAT(fault("play=normal runs=3-4", {"graphs"}), HasSubstr("runs of two"));
  EXPECT_THAT(fault("play=normal runs=1-4", {"graphs", "oo is 2"}), HasSubstr(". or X"));
  EXPECT_THAT(fault("play=misere runs=2-2",
                    {"graphs trees 2", "tree", "tree 2", "tree 2 3", "#4 not 0 by move #4-#4"}),
              HasSubstr("not legal"));
}

TEST(TacticsAuto, SearchesCramWhereThatIsCheaperThanATable) {
  const auto row = pencil_json({"solve", "cram", "3x10", "--nimber", "--threads", "1"});
  EXPECT_EQ(row.at("nimber"), 2);
  EXPECT_EQ(row.at("basis"), "search");
  EXPECT_LT(row.at("nodes"), 50'000);
  EXPECT_EQ(pencil_json({"solve", "cram", "6x6", "--nimber"}).at("basis"), "theorem");
}

}  // namespace
}  // namespace pencil::test
