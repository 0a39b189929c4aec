// Tests the parts of the proof for five in a row on the plane. The whole proof is too long for a
// test, except in the weak game.
#include "games/mnk/solve/five_on_plane.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;

TEST(MnkPlane, PositionsWithStonesAreReadShownAndCertified) {
  for (const auto& [position, outcome] : {std::pair{"inf,inf,4:h8h9", Outcome::win},
                                          {"inf,inf,5:h8a1h9o1i9o15", Outcome::win},
                                          {"inf,inf,5:h8a1h9o1h10", Outcome::loss},
                                          {"inf,inf,5:h8a1h9o1h10a15h11o15h12", Outcome::loss}}) {
    SCOPED_TRACE(position);
    const Proved proved = prove("mnk", position);
    EXPECT_EQ(proved.result.outcome, outcome);
    expect_valid(proved);
  }
  EXPECT_THAT(run_pencil({"show", "mnk", "inf,inf,5:h8h9"}).out, HasSubstr("goes on"));
  EXPECT_THAT(run_pencil({"solve", "mnk", "4,inf,5:a1"}).err, HasSubstr("takes no stones"));
}

// O's three stones are closed by the edge of a board of 15 by 15, but open on the plane.
TEST(MnkPlane, TheWindowHasNoEdge) {
  const std::string moves = ":h8a1h9a2i9a3";
  const Proved on_board = prove("mnk", "15,15,5" + moves);
  ASSERT_EQ(on_board.result.outcome, Outcome::win);
  EXPECT_FALSE(check_text(replaced(on_board.text, "15,15,5", "inf,inf,5")).valid);
  EXPECT_NE(prove("mnk", "inf,inf,5:h8a1o1a2o15a3f15a4").result.outcome, Outcome::win);
}

// Plays the line of O's two stones by brute force, with X answering as the format's table says.
TEST(MnkPlane, ThePairsLeaveEachOpenLineOneStone) {
  const std::vector<std::vector<std::pair<int, int>>> table{{{-2, -1}, {2, 3}},
                                                            {{-2, -1}, {1, 3}, {4, 5}},
                                                            {{-2, -1}, {1, 2}, {4, 5}},
                                                            {{-2, -1}, {1, 2}, {5, 6}}};
  constexpr int kOrigin = 10;
  for (int second = 1; second <= 4; ++second) {
    for (unsigned choices = 0; choices < 8; ++choices) {
      std::string line(25, '.');
      line[kOrigin] = line[kOrigin + second] = 'O';
      unsigned rest = choices;
      for (const auto& [low, high] : table[second - 1]) {
        line[kOrigin + low] = "OX"[rest % 2];
        line[kOrigin + high] = "XO"[rest % 2];
        rest /= 2;
      }
      for (std::size_t start = 0; start + 5 <= line.size(); ++start) {
        const std::string five = line.substr(start, 5);
        EXPECT_TRUE(five.find('X') != std::string::npos || std::ranges::count(five, 'O') <= 1)
            << line;
      }
    }
  }
}

mnk::PlanePart through_checkpoint(const mnk::PlanePart& part, mnk::Workspace& workspace) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "checkpoint";
  DraftFile file(path);
  detail::CheckpointWriter writer(file, "part");
  part.save(writer);
  writer.finish();
  file.commit();
  detail::CheckpointReader reader(path, "part");
  return mnk::PlanePart::restore(workspace, reader);
}

// Returns a certificate with the distant replies and the nearest opening, or only the former.
std::string partial_proof(const mnk::Ruleset& rules, bool has_opening, unsigned threads = 2) {
  mnk::Workspace workspace(rules, {threads, std::size_t{1} << 30U}, "dfpn");
  detail::LimitMonitor monitor;
  std::string text;
  Certificate certificate([&](std::string_view bytes) { text += bytes; },
                          {.compressed = !rules.weak});
  certificate.begin({"mnk", {{"weak", rules.weak}, {"exact", false}}, "inf,inf,5", Outcome::win});
  const auto write = [&](const std::optional<mnk::PlanePart>& part) {
    through_checkpoint(part.value(), workspace).write(certificate, monitor);
  };
  write(mnk::solve_distant_replies(workspace, monitor));
  if (has_opening) write(mnk::solve_opening(1, 0, workspace, monitor));
  certificate.add("plane");
  certificate.finish();
  return text;
}

TEST(MnkPlane, HeavyTheDistantRepliesAreCertifiedOnOneThread) {
  EXPECT_THAT(check_text(partial_proof({}, false, 1)).error, HasSubstr("1 columns and 0 rows"));
}

TEST(MnkPlane, HeavyFaultsAreNamed) {
  const std::string text = partial_proof({.weak = true}, true);
  const auto fault = [&](const std::string& old, const std::string& with) {
    return check_text(replaced(text, old, with)).error;
  };
  EXPECT_THAT(check_text(text).error, HasSubstr("1 columns and 1 rows"));
  EXPECT_THAT(fault("opening q16 p16", "opening q16 p17"), HasSubstr("does not cover the opening"));
  EXPECT_THAT(fault("opening q16 p16 by", "opening q16 p16 by 2 "), HasSubstr("another board"));
  EXPECT_THAT(fault("distant p16 q15", "distant p16 q16"), HasSubstr("far away"));
  EXPECT_THAT(fault("distant p16 q15", "distant j16 q15"), HasSubstr("the pairs' reach"));
  EXPECT_THAT(fault("distant p16 q15", "distant p16 a1"), HasSubstr("on the inner board"));
  EXPECT_THAT(fault("position inf,inf,5", "position 32,inf,5"), HasSubstr("on the plane"));
  EXPECT_THAT(fault("exact=false", "exact=true"), HasSubstr("exact"));

  // The step then cites only the win for a second reply that is far too.
  const std::size_t second = text.find(' ', text.find(" by ", text.find(" distant ")) + 4);
  const std::string cut = text.substr(0, second) + text.substr(text.find('\n', second));
  EXPECT_THAT(check_text(cut).error, HasSubstr("no step that it cites answers"));
}

TEST(MnkPlane, HeavyTheWeakGameIsCertifiedWhole) {
  const ScratchFolder folder;
  const std::string proof = folder.path() / "proof";
  EXPECT_EQ(pencil_json({"solve", "mnk", "inf,inf,5", "--weak", "--proof", proof}).at("outcome"),
            "win");
  EXPECT_EQ(pencil_json({"check", proof}).at("outcome"), "win");
}

}  // namespace
}  // namespace pencil::test
