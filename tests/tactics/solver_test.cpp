// Tests each Tactics method against brute force and published values.
#include "games/tactics/solver.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/os/vectors.hpp"
#include "games/tactics/rules/symmetry.hpp"
#include "pencil/catalog.hpp"
#include "support/files.hpp"
#include "tactics/plain_tactics.hpp"

namespace pencil::test {
namespace {

void expect_table_is_right(const Board& board, const Ruleset& rules, unsigned threads) {
  SCOPED_TRACE(tactics::Rules::print(board));
  const BruteForce plain(board, rules);
  tactics::Table table(board, rules);
  detail::LimitMonitor monitor;
  for (Nimber layer = 0; layer < (rules.misere ? 1 : 3); ++layer) {
    table.add_layer(threads, monitor);
    for (std::size_t index = 0; index < plain.values.size(); index += 1 + index / 4096 * 2) {
      ASSERT_EQ(table.in_layer(plain.position(index), layer), plain.values[index] == layer)
          << index;
    }
  }
  const auto count =
      tactics::Solver(tactics::Rules(rules), {threads, std::size_t{1} << 26U}, "auto")
          .count_positions(board, monitor);
  EXPECT_EQ(count.losing << count.doublings, std::ranges::count(plain.values, 0U));
}

TEST(TacticsTable, IsThePlainTableWithEveryInstructionSet) {
  for (const auto target :
       {InstructionSet::baseline, InstructionSet::avx2, InstructionSet::avx512}) {
    SCOPED_TRACE(static_cast<int>(target));
    limit_instruction_set(target);
    std::mt19937 random(1);
    for (int squares = 0; squares <= 19; ++squares)
      expect_table_is_right(random_board(squares, random), random_rules(random), 1);
  }
  limit_instruction_set(InstructionSet::avx512);
}

TEST(TacticsTable, ThreadsFillItAsOneDoes) {
  const auto game = make_game("tactics");
  EXPECT_EQ(game->solver({3})->count(game->parse("5x5"), {.positions = true}).figures.at(0).second,
            "3266909");
}

TEST(TacticsSearch, PartsSymmetriesAndPairsKeepEveryValue) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const Ruleset rules = random_rules(random);
    const Board board = random_board(4 + trial % 12, random);
    const BruteForce plain(board, rules);
    tactics::Solver solver(tactics::Rules(rules), {1, std::size_t{1} << 26U},
                           trial % 2 == 0 ? "dfpn" : "dfs");
    detail::LimitMonitor monitor;
    for (int sample = 0; sample < 20; ++sample) {
      const auto denser = random();
      const std::size_t index =
          sample == 0 ? plain.values.size() - 1 : (random() | denser) % plain.values.size();
      const Board position = plain.position(index);
      SCOPED_TRACE(tactics::Rules::print(position));
      ASSERT_EQ(solver.solve(position, monitor).verdict.outcome == Outcome::loss,
                plain.values[index] == 0);
      if (rules.misere) continue;
      ASSERT_EQ(solver.nimber(position, monitor), plain.values[index]);
    }
  }
}

TEST(TacticsSearch, WhatCanBeMirroredIsLost) {
  std::mt19937 random(3);
  int mirrored = 0;
  for (int trial = 0; trial < 24; ++trial) {
    Ruleset rules = random_rules(random);
    rules.misere = false;
    const int rows = 1 + trial % 4;
    const BruteForce plain({tactics::first_squares(12), rows, 12 / rows}, rules);
    for (std::size_t index = 0; index < plain.values.size(); ++index) {
      if (!tactics::can_be_mirrored(plain.position(index), rules)) continue;
      ++mirrored;
      ASSERT_EQ(plain.values[index], 0U) << tactics::Rules::print(plain.position(index));
    }
  }
  EXPECT_GT(mirrored, 1000);
}

Result solve(const std::string& position, const RuleChoices& rules, const std::string& algorithm,
             const Resources& resources = {2}) {
  const auto game = make_game("tactics", rules);
  return game->solver(resources, algorithm)
      ->solve(game->parse(position), {.nimber = rules.contains("normal")});
}

int empty_squares(const std::string& position) {
  return tactics::count(tactics::Rules::parse(position).empty);
}

void expect_known(const std::string& position, const std::string& runs, const Row& row,
                  const std::string& algorithm) {
  SCOPED_TRACE(position + " by " + algorithm);
  if (row.contains("misere")) {
    EXPECT_EQ(name_of(solve(position, {{"runs", runs}}, algorithm).outcome), row.at("misere"));
  }
  EXPECT_EQ(solve(position, {{"runs", runs}, {"normal", ""}}, algorithm).nimber,
            std::stoul(row.at("nimber")));
}

TEST(TacticsKnown, HeavyPositionsByTableAndBySearch) {
  const auto rows = read_table("tactics-positions.tsv");
  ASSERT_EQ(rows.size(), 120U);
  for (const Row& row : rows) {
    for (const char* algorithm : {"auto", "table", "search"})
      expect_known(row.at("position"), "1-" + row.at("max_run"), row, algorithm);
  }
}

TEST(TacticsKnown, HeavyBoardsByTableAndBySearch) {
  const auto rows = read_table("tactics-boards.tsv");
  ASSERT_EQ(rows.size(), 22U);
  for (const Row& row : rows) {
    for (const char* algorithm : {"table", "search"})
      expect_known(row.at("board"), "1-4", row, algorithm);
  }
}

TEST(TacticsKnown, HeavyCramByTableAndBySearch) {
  const auto rows = read_table("cram.tsv");
  ASSERT_EQ(rows.size(), 10U);
  for (const Row& row : rows) {
    for (const char* algorithm : {"auto", "table", "search"})
      expect_known(row.at("board"), "2-2", row, algorithm);
  }
}

TEST(TacticsKnown, HeavyCounts) {
  const auto game = make_game("tactics");
  const auto solver = game->solver();
  for (const Row& row : read_table("tactics-boards.tsv")) {
    const AnyPosition board = game->parse(row.at("board"));
    EXPECT_EQ(solver->count(board, {.positions = true}).figures,
              (Figures{{"losing_positions", row.at("losing_positions")},
                       {"positions", std::to_string(1ULL << empty_squares(row.at("board")))}}));
    if (row.at("mover_wins") == "-") continue;
    EXPECT_EQ(solver->count(board, {}).figures, (Figures{{"mover_wins", row.at("mover_wins")},
                                                         {"opponent_wins", row.at("opponent_wins")},
                                                         {"draws", "0"}}));
  }
}

TEST(TacticsChoice, PicksWhatIsCheapAndFits) {
  const RuleChoices cram{{"runs", "2"}, {"normal", ""}};
  EXPECT_EQ(solve("4x4", {}, "auto").basis, Basis::table);
  EXPECT_EQ(solve("..X..X..X..X../..X..X..X..X../XXXXXXXXXXXXXX/....X....X....", {}, "auto").basis,
            Basis::search);
  EXPECT_EQ(solve("8x16", cram, "auto").basis, Basis::theorem);
  EXPECT_EQ(solve("8x16", cram, "auto").nimber, 0U);
  const auto game = make_game("tactics", cram);
  EXPECT_EQ(game->solver()->solve(game->parse("9x10"), {}).best_move, "e5-f5");

  const Result tight = solve("5x5", cram, "auto", {1, 4 * kLeastMemory - 1});
  EXPECT_EQ(tight.basis, Basis::search);
  EXPECT_EQ(tight.nimber, 0U);
  EXPECT_EQ(solve("5x5", cram, "table", {1, kLeastMemory}).stop, Stop::memory);
}

TEST(TacticsChoice, TheLongestStripHasAWideNimber) {
  EXPECT_EQ(solve("1x128", {{"runs", "1-128"}, {"normal", ""}}, "search").nimber, 128U);
}

}  // namespace
}  // namespace pencil::test
