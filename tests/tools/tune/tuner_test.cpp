// Tests the objective of each set of weights, and whole runs of the tuner, with small searches.
#include "tune/tuner.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>

#include "games/sprouts/fringes/land_simplifier.hpp"
#include "games/sprouts/game.hpp"
#include "games/sprouts/net/shipped_guide.hpp"
#include "pencil/detail/nimber_search.hpp"
#include "support/files.hpp"
#include "tune/sprouts_objective.hpp"

namespace pencil::tools {
namespace {

struct SmallSet {
  const char* name;
  std::uint64_t limit;
  int positions;
};

std::ostream& operator<<(std::ostream& out, const SmallSet& set) { return out << set.name; }

constexpr std::array kSmallSets{SmallSet{"sprouts", 10'000, 8},
                                SmallSet{"sprouts-guided", 10'000, 4},
                                SmallSet{"mnk-small-threats", 200, 30},
                                SmallSet{"mnk-large-threats", 200, 30},
                                SmallSet{"mnk-weak", 200, 20},
                                SmallSet{"mnk-full", 200, 20},
                                SmallSet{"mnk-play", 100, 10},
                                SmallSet{"saaguan", 2, 2},
                                SmallSet{"cram", 2000, 10},
                                SmallSet{"misere-cram", 500, 6},
                                SmallSet{"tactics", 2000, 10},
                                SmallSet{"misere-tactics", 500, 6}};

class WeightSets : public testing::TestWithParam<SmallSet> {
 protected:
  std::unique_ptr<Objective> objective_ = make_objective(GetParam().name, GetParam().limit);
};

TEST_P(WeightSets, ATrialCanBeRepeated) {
  const Point neutral = objective_->neutral();
  const Point shipped = objective_->shipped();
  const Trial trial{Random(5), false};
  const double difference = objective_->difference(neutral, shipped, trial);
  EXPECT_EQ(objective_->difference(shipped, neutral, trial), -difference);
}

TEST_P(WeightSets, ShippedWeightsBeatNeutralOnes) {
  const TuningResult result = tune(
      *objective_, {.starts_neutral = true, .iterations = 0, .held_out = GetParam().positions});
  EXPECT_GT(result.start_loss.mean, result.shipped_loss.mean + 0.1);
  // No iteration has run, so this shows that equal weights measure the same.
  EXPECT_EQ(result.tuned_loss.mean, result.start_loss.mean);
}

TEST_P(WeightSets, BothStartsLieWithinTheBounds) {
  const std::vector<Parameter> parameters = objective_->parameters();
  for (const Point& point : {objective_->shipped(), objective_->neutral()}) {
    ASSERT_EQ(point.size(), parameters.size());
    for (std::size_t at = 0; at < point.size(); ++at) {
      EXPECT_GE(point[at], parameters[at].min) << at;
      EXPECT_LE(point[at], parameters[at].max) << at;
    }
  }
}

TEST_P(WeightSets, ShippedWeightsPrintAsTheyStandInTheSource) {
  std::string source;
  for (const std::string& line : test::split(objective_->print(objective_->shipped()), '\n')) {
    if (line.starts_with("// ")) {
      source = test::read_file(PENCIL_SOURCE_DIR "/" + line.substr(3));
    } else {
      EXPECT_NE(source.find("\n" + line), std::string::npos) << line;
    }
  }
  EXPECT_NE(source, "");
}

TEST_P(WeightSets, EveryParameterIsPrinted) {
  const std::vector<Parameter> parameters = objective_->parameters();
  std::set<std::string> texts{objective_->print(objective_->shipped())};
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    Point point = objective_->shipped();
    point[at] = parameters[at].max;
    EXPECT_TRUE(texts.insert(objective_->print(point)).second) << at;
  }
}

INSTANTIATE_TEST_SUITE_P(Tuner, WeightSets, testing::ValuesIn(kSmallSets), [](const auto& set) {
  std::string name = set.param.name;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Tuner, TheTestsCoverEverySet) {
  EXPECT_EQ(test::split(weight_set_names(), ',').size(), kSmallSets.size());
}

TEST(Tuner, WithTheShippedWeightsSproutsIsSearchedAsTheSolverSearchesIt) {
  for (const char* text : {"0*12", "0*6.AB|ABC|0*2.C+0*8"}) {
    Sums sums;
    sprouts::Sprouts::split(sprouts::Sprouts::parse(text), sums);
    detail::LimitMonitor monitor;
    const auto make_guided = [](std::size_t memory) {
      return std::make_unique<sprouts::GuidedLandSimplifier>(
          sprouts::Guide{&sprouts::shipped_net(), sprouts::kGuidedWeights}, memory);
    };
    detail::NimberSearch(make_guided, {1, std::size_t{1} << 30U}, "dfpn", 1).is_loss(sums, monitor);
    search::SelectionWeights weights = sprouts::kGuidedWeights;
    EXPECT_EQ(guided_sprouts_work(sums, weights, 1'000'000).nodes, monitor.nodes()) << text;
    weights.loss_chance = 0;
    EXPECT_NE(guided_sprouts_work(sums, weights, 1'000'000).nodes, monitor.nodes()) << text;
    EXPECT_EQ(guided_sprouts_work(sums, weights, 500).total(), 500U);

    detail::LimitMonitor unguided;
    const auto make_expander = [](std::size_t memory) {
      return std::make_unique<sprouts::LandSimplifier>(memory);
    };
    detail::NimberSearch(make_expander, {1, std::size_t{1} << 30U}, "dfpn", 1)
        .is_loss(sums, unguided);
    EXPECT_EQ(sprouts_work(sums, {}, 1'000'000).nodes, unguided.nodes()) << text;
    SproutsWeights other;
    other.selection.win_cost *= 4;
    EXPECT_NE(sprouts_work(sums, other, 1'000'000).nodes, unguided.nodes()) << text;
    EXPECT_EQ(sprouts_work(sums, {}, 500).total(), 500U);
  }
}

TEST(Tuner, NoPositionIsBothTrainedOnAndHeldOut) {
  const Trial training{Random(0), false};
  const Trial held_out{Random(0), true};
  int held = 0;
  for (int spots = 0; spots < 400; ++spots) {
    const std::string position = "0*" + std::to_string(spots);
    EXPECT_NE(training.admits(position), held_out.admits(position));
    held += held_out.admits(position) ? 1 : 0;
  }
  EXPECT_NEAR(held, 100, 40);
}

TEST(Tuner, TheResultDependsOnTheSeedAndNotOnTheThreads) {
  const auto objective = make_objective("mnk-weak", 100);
  const auto run = [&](std::uint64_t seed, unsigned threads) {
    return print_result(
        *objective,
        tune(*objective, {.iterations = 3, .held_out = 3, .seed = seed, .threads = threads}));
  };
  const std::string first = run(1, 1);
  EXPECT_EQ(run(1, 3), first);
  EXPECT_NE(run(2, 1), first);
}

TEST(Tuner, HeavyTuningFromNeutralWeightsSavesNodesOnHeldOutPositions) {
  const TuningResult result =
      tune(*make_objective("mnk-weak", 200),
           {.starts_neutral = true, .iterations = 100, .batch = 2, .held_out = 60});
  EXPECT_GT(result.gain.mean, 3 * result.gain.standard_error);
}

}  // namespace
}  // namespace pencil::tools
