// Tests the network's gradients, its file, and training within its limits.
#include <gmock/gmock.h>

#include <numeric>

#include "learn/afterstates.hpp"
#include "learn/model.hpp"
#include "learn/sample_generator.hpp"
#include "pencil/catalog.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Network, GradientsAgreeWithDifferences) {
  const auto game = make_game("mnk");
  learn::Sample sample{learn::Input(*game->explore(game->parse("3,3,3:a1b2c3"))),
                       0.8F,
                       {0.5F, 0, 0.25F, 0, 0.25F, 0}};
  learn::Network network(1);
  Random random(2);
  for (const learn::Row row : sample.input.rows) {
    for (float& value : network.rows[row].values) value = static_cast<float>(random.unit() - 0.5);
  }
  learn::Network::Gradient gradient;
  network.loss(sample, &gradient);
  ASSERT_GT(gradient.size(), learn::Network::kFirstFeatureRow + 5);
  constexpr float kStep = 2e-3;
  for (const auto& [row, row_gradient] : gradient) {
    for (std::size_t at = 0; at < learn::kWidth; ++at) {
      const auto loss_at = [&, index = row](float shift) {
        float& weight = network.rows[index].values[at];
        const float before = std::exchange(weight, weight + shift);
        const learn::Loss loss = network.loss(sample);
        weight = before;
        return loss.value + loss.policy;
      };
      ASSERT_NEAR((loss_at(kStep) - loss_at(-kStep)) / (2 * kStep), row_gradient[at],
                  1e-3 + 0.01 * std::abs(row_gradient[at]))
          << row << ' ' << at;
    }
  }
}

TEST(Network, ItsFileKeepsEveryWeightAndShowsDamage) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a.net";
  const auto game = make_game("qnim");
  const learn::Model saved{
      learn::game_signature(*game), std::make_shared<learn::Network>(3), {{5, 1.5, {0.25, 0.5}}}};
  learn::save_model(saved, path);
  const learn::Model loaded = learn::load_model(path, *game);
  for (learn::Row row = 0; row < 100; ++row)
    ASSERT_EQ(loaded.network->rows[row].values, saved.network->rows[row].values);
  EXPECT_EQ(loaded.curve.at(0).games, 5);

  const std::string text = read_file(path);
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {text.substr(0, text.rfind("row")), "has been cut short"},
           {"pencil-network 3\n", "has version"},
           {text + "row 1\n", "after the end"},
           {"pencil-network 1" + text.substr(text.find('\n')), "version 1 ends with"},
           {text.substr(0, text.find("curve")) + text.substr(text.find("row")),
            "fails its checksum"},
           {"my notes\n", "line 1: a network starts with"},
           {text.substr(0, text.rfind("row")) + text.substr(text.rfind("end")),
            "lines are missing"}}) {
    const std::string damaged = folder.write("b.net", bytes);
    EXPECT_THAT(run_pencil({"train", "qnim", "--out", damaged}).err, HasSubstr(message));
    EXPECT_EQ(read_file(damaged), bytes);
  }
  EXPECT_THAT(run_pencil({"move", "tactics", "--player", "net:" + path}).err,
              HasSubstr("this network is for \"qnim\""));
}

std::string fixture(const std::string& name) { return PENCIL_SOURCE_DIR "/tests/data/" + name; }

// Whether two models have the same weights and curve.
bool is_same_model(const learn::Model& one, const learn::Model& other) {
  const auto& rows = one.network->rows;
  const auto same_point = [](const learn::CurvePoint& left, const learn::CurvePoint& right) {
    return left.games == right.games && left.seconds == right.seconds &&
           left.loss.value == right.loss.value && left.loss.policy == right.loss.policy;
  };
  const auto bytes = [](const auto& weights) {
    return std::string_view(reinterpret_cast<const char*>(weights.data()),
                            weights.size() * sizeof(weights[0]));
  };
  return bytes(rows) == bytes(other.network->rows) &&
         std::ranges::equal(one.curve, other.curve, same_point);
}

TEST(NetworkFile, VersionOneIsSavedAsTheVersionTwoFixture) {
  const ScratchFolder folder;
  const auto game = make_game("qnim");
  const learn::Model old_model = learn::load_model(fixture("network-v1.txt"), *game);
  EXPECT_TRUE(is_same_model(old_model, learn::load_model(fixture("network-v2.txt"), *game)));
  learn::save_model(old_model, folder.path() / "a.net");
  EXPECT_EQ(read_file(folder.path() / "a.net"), read_file(fixture("network-v2.txt")));
}

TEST(NetworkFile, LoadsAfterAnEditorHasSavedIt) {
  const ScratchFolder folder;
  const auto game = make_game("qnim");
  for (const char* const name : {"network-v1.txt", "network-v2.txt"}) {
    std::string windows = "\uFEFF# My network\r\n";
    std::string utf16 = "\xff\xfe";
    for (const char letter : read_file(fixture(name))) {
      windows += letter == '\n' ? " \r\n\r\n" : std::string(1, letter == ' ' ? '\t' : letter);
      utf16 += {letter == 'e' ? 'E' : letter, '\0'};
    }
    const learn::Model clean = learn::load_model(fixture(name), *game);
    for (const std::string& bytes : {windows, utf16})
      EXPECT_TRUE(is_same_model(learn::load_model(folder.write("a.net", bytes), *game), clean));
  }
}

// A flip that changes only a letter's case or the kind of white space leaves the same network.
TEST(NetworkFile, HeavyNoFlippedBitGivesAnotherNetwork) {
  const ScratchFolder folder;
  const auto game = make_game("qnim");
  const std::string text = read_file(fixture("network-v2.txt"));
  const learn::Model clean = learn::load_model(fixture("network-v2.txt"), *game);
  constexpr std::size_t kEdgeBits = std::size_t{8} * 28;  // The first two lines, or the last one.
  const std::size_t bits = 8 * text.size();
  std::size_t flips = 0;
  std::size_t refusals = 0;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if (bit >= kEdgeBits && bit < bits - kEdgeBits && bit % 997 != 0) continue;
    std::string damaged = text;
    damaged[bit / 8] = static_cast<char>(static_cast<unsigned char>(text[bit / 8]) ^ 1U << bit % 8);
    ++flips;
    try {
      EXPECT_TRUE(is_same_model(learn::load_model(folder.write("a.net", damaged), *game), clean))
          << "bit " << bit;
    } catch (const InputError&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, flips * 9 / 10);
}

// A change of features, or of their hashing, needs a new version of the format.
TEST(Network, VersionOneKeepsItsRows) {
  std::vector<std::uint64_t> sums;
  for (const auto& [name, text] : {std::pair{"sprouts", "0*3.AB|0.AB+1a1a"},
                                   {"tactics", "..X./.XX./X..X"},
                                   {"mnk", "6,6,4:c3d4d3"},
                                   {"qnim", "9:h,cx,x,h"},
                                   {"saaguan", "red=g9S,e7SE blue=g7N"}}) {
    const auto game = make_game(name);
    const learn::Input input(*game->explore(game->parse(text)));
    sums.push_back(std::accumulate(input.rows.begin(), input.rows.end(), std::uint64_t{0}));
  }
  EXPECT_THAT(sums, testing::ElementsAre(25184701, 11322890, 21452763, 26600702, 217102898));
}

TEST(Training, ThreadsTrainEveryGameAndResume) {
  const ScratchFolder folder;
  for (const std::vector<std::string>& game : std::vector<std::vector<std::string>>{
           {"sprouts", "3"},
           {"tactics", "3x3"},
           {"mnk", "3,3,3"},
           {"qnim", "5"},
           {"saaguan", "start", "--board", "mini-hex", "--seats", "3", "--quiet-turns", "2"}}) {
    const std::string path = folder.path() / game[0];
    const auto command = [&](std::vector<std::string> words) {
      words.insert(words.begin() + 1, game.begin(), game.end());
      return pencil_json(words);
    };
    EXPECT_EQ(command({"train", "--out", path, "--games", "3", "--playouts", "4", "--threads", "2"})
                  .at("games"),
              3);
    EXPECT_EQ(command({"train", "--out", path, "--games", "2", "--playouts", "4", "--threads", "2"})
                  .at("games"),
              5);
    EXPECT_THAT(read_file(path + ".svg"), HasSubstr("Cross-entropy of the policy"));
    EXPECT_TRUE(command({"move", "--player", "net:" + path, "--playouts", "8"}).contains("move"));
  }
}

TEST(Training, AfterstatesAreRatedByTheRulesWhereTheGameEnds) {
  const auto game = make_game("saaguan", {{"board", "mini-octa"}});
  const auto explorer = game->explore(game->parse("red=d6S,b4E,f3N blue=d4N*,c2S hand=0,1"));
  std::vector<float> shares(explorer->look().steps);
  learn::rate_afterstates(learn::Network(), *explorer, shares);
  for (std::size_t move = 0; move < shares.size(); ++move) {
    explorer->go(move);
    EXPECT_EQ(shares[move], explorer->look().phase == Phase::over ? explorer->rewards()[0] : 0.5F);
    explorer->back();
  }
  EXPECT_THAT(shares, testing::Contains(1.0F));
}

TEST(Training, HeavySaaguanLearnsToBeatPlainTreeSearch) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a.net";
  pencil_json({"train", "saaguan", "--board", "mini-octa", "--quiet-turns", "15", "--out", path,
               "--games", "200", "--seed", "1"});
  const json match =
      pencil_json({"match", "saaguan", "--board", "mini-octa", "--quiet-turns", "15", "--players",
                   "net:" + path + ",mcts", "--playouts", "4", "--games", "6", "--seed", "1"});
  EXPECT_GE(match.at("wins").at(0), 5) << match;
}

TEST(Training, HeavyAFullNetworkIsResumedWithinTheLeastMemory) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "full.net";
  {
    const learn::Model model{learn::game_signature(*make_game("qnim")),
                             std::make_shared<learn::Network>()};
    for (learn::Network::Weights& row : model.network->rows) {
      row.values.fill(-0.012345678F);
      row.squares = 1;
    }
    learn::save_model(model, path);
  }
  const auto run = run_pencil({"train", "qnim", "--out", path, "--games", "1", "--memory", "64M"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_LE(run.peak_memory, std::size_t{64} << 20U);
}

TEST(SampleGenerator, AGameIsCutShortWhenItsSamplesFillTheirMemory) {
  const auto game = make_game("mnk");
  const learn::GeneratorMemory memory{std::size_t{4} << 20U, 1};
  Random random(1);
  for (const auto& generator :
       {learn::make_self_play_generator(*game, std::make_shared<learn::Network>(), 4, memory),
        learn::make_solver_generator(*game, true, memory)})
    EXPECT_LE(generator->generate(game->parse("3,3,3"), random, {}).size(), 1U);
}

TEST(Training, HeavySelfPlayBeatsPlainSampling) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "five.net";
  pencil_json({"train", "mnk", "7,7,4", "--out", path, "--games", "150", "--playouts", "32"});
  const json match = pencil_json({"match", "mnk", "7,7,4", "--players", "net:" + path + ",mcts",
                                  "--playouts", "50", "--games", "60", "--time", "60"});
  EXPECT_GT(match.at("scores").at(0), 0.8);
}

TEST(Training, HeavyProvedResultsCarryToPositionsNeverSeen) {
  const ScratchFolder folder;
  const json accuracy = pencil_json({"train", "sprouts", "6", "--solver", "--out",
                                     folder.path() / "a.net", "--games", "1500"})
                            .at("held_out");
  EXPECT_GT(accuracy.at("positions"), 300);
  EXPECT_GT(accuracy.at("right"), accuracy.at("majority"));
}

}  // namespace
}  // namespace pencil::test
