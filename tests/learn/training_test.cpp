#include <gmock/gmock.h>

#include <numeric>

#include "learn/model.hpp"
#include "pencil/catalog.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Network, GradientsAgreeWithDifferences) {
  const auto game = make_game("mnk");
  learn::Example example{learn::Input(*game->explore(game->parse("3,3,3:a1b2c3"))),
                         0.8F,
                         {0.5F, 0, 0.25F, 0, 0.25F, 0}};
  learn::Network network(1);
  Random random(2);
  for (const learn::Row row : example.input.rows) {
    for (float& value : network.rows[row].values) value = static_cast<float>(random.unit() - 0.5);
  }
  learn::Network::Gradient gradient;
  network.loss(example, &gradient);
  ASSERT_GT(gradient.size(), learn::Network::kFirstFeatureRow + 5);
  constexpr float kStep = 2e-3;
  for (const auto& [row, slope] : gradient) {
    for (std::size_t at = 0; at < learn::kWidth; ++at) {
      const auto loss_at = [&, index = row](float shift) {
        float& weight = network.rows[index].values[at];
        const float before = std::exchange(weight, weight + shift);
        const learn::Loss loss = network.loss(example);
        weight = before;
        return loss.value + loss.policy;
      };
      ASSERT_NEAR((loss_at(kStep) - loss_at(-kStep)) / (2 * kStep), slope[at],
                  1e-3 + 0.01 * std::abs(slope[at]))
          << row << ' ' << at;
    }
  }
}

TEST(Network, ItsFileKeepsEveryWeightAndShowsDamage) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a.net";
  const auto game = make_game("qnim");
  const learn::Model saved{
      learn::subject_of(*game), std::make_shared<learn::Network>(3), {{5, 1.5, {0.25, 0.5}}}};
  learn::save_model(saved, path);
  const learn::Model loaded = learn::load_model(path, *game);
  for (learn::Row row = 0; row < 100; ++row)
    ASSERT_EQ(loaded.network->rows[row].values, saved.network->rows[row].values);
  EXPECT_EQ(loaded.curve.at(0).games, 5);

  const std::string text = read_file(path);
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {text.substr(0, text.rfind("row")), "has been cut short"},
           {"pencil-network 2\n", "has version"},
           {"my notes\n", "line 1: a network starts with"},
           {text.substr(0, text.rfind("row")) + "end 18\n", "lines are missing"}}) {
    const std::string damaged = folder.write("b.net", bytes);
    EXPECT_THAT(run_pencil({"train", "qnim", "--out", damaged}).err, HasSubstr(message));
    EXPECT_EQ(read_file(damaged), bytes);
  }
  EXPECT_THAT(run_pencil({"move", "tactics", "--player", "net:" + path}).err,
              HasSubstr("this network is for \"qnim\""));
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
  const json exam = pencil_json({"train", "sprouts", "6", "--solver", "--out",
                                 folder.path() / "a.net", "--games", "1500"})
                        .at("held_out");
  EXPECT_GT(exam.at("positions"), 300);
  EXPECT_GT(exam.at("right"), exam.at("majority"));
}

}  // namespace
}  // namespace pencil::test
