// Tests `solve --proof` and `check` as users run them, and the certificates in the manual.
#include <gmock/gmock.h>

#include "pencil/certificate.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/proofs.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(CheckCommand, ReportsWhatTheSolverClaimed) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a.proof";
  const std::vector<std::vector<std::string>> requests{
      {"sprouts", "5", "--nimber"},
      {"tactics", "3x4", "--runs", "2-3"},
      {"mnk", "4,4,3:b2", "--exact"},
      {"qnim", "11"},
      {"saaguan", "red=d6S,b4E,f3N blue=d4N*,c2S hand=0,1", "--board", "mini-octa", "--retreat"}};
  for (std::vector<std::string> request : requests) {
    request.insert(request.begin(), "solve");
    request.insert(request.end(), {"--proof", path});
    nlohmann::json solved = pencil_json(request);
    EXPECT_EQ(solved["proof_bytes"], read_file(path).size());
    EXPECT_TRUE(read_file(path).starts_with("\x28\xb5\x2f\xfd"));
    nlohmann::json checked = pencil_json({"check", path});
    EXPECT_EQ(checked["valid"], true);
    EXPECT_EQ(checked["steps"], solved["proof_steps"]);
    for (const char* field : {"game", "position", "rules", "outcome", "nimber", "win_probability"})
      EXPECT_EQ(checked[field], solved[field]) << field;
  }
}

TEST(CheckCommand, AFalseCertificateExitsWithOneAndNamesTheStep) {
  const std::string text = replaced(prove("sprouts", "2").text, " is 0", " is 1");
  const auto run = run_pencil({"check", "-", "--json"}, {.input = text});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.json().at(0)["valid"], false);
  EXPECT_FALSE(run.json().at(0).contains("outcome"));
  EXPECT_THAT(run_pencil({"check", "-"}, {.input = text}).out,
              HasSubstr("step " + run.json().at(0)["step"].dump() + " (line "));
  EXPECT_EQ(run_pencil({"check", "-"}, {.input = "hello"}).status, 1);
  EXPECT_THAT(run_pencil({"check", "-"}, {.input = "pencil-proof 4\n"}).out, HasSubstr("version"));
  EXPECT_EQ(run_pencil({"check", "/no/such/file"}).status, 4);
}

TEST(CheckCommand, WithoutAProofTheOldFileStays) {
  const ScratchFolder folder;
  const std::string path = folder.write("old.proof", "kept");
  const auto unknown =
      run_pencil({"solve", "sprouts", "63", "--time", "50ms", "--proof", path, "--json"});
  EXPECT_EQ(unknown.status, 3);
  EXPECT_EQ(unknown.json().at(0)["proof"], nullptr);
  EXPECT_EQ(read_file(path), "kept");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_EQ(run_pencil({"solve", "sprouts", "--batch", "-", "--proof", path}).status, 2);
  EXPECT_EQ(run_pencil({"solve", "sprouts", "63", "--proof", "/no/such/folder/a"}).status, 4);
  EXPECT_EQ(run_pencil({"solve", "sprouts", "3", "--proof", "/dev/full"}).status, 4);
}

TEST(CheckCommand, ReadsTextAsPeopleSaveIt) {
  std::string text = "\xef\xbb\xbf# Three spots\r\n";
  for (const std::string& line : split(prove("sprouts", "3").text, '\n'))
    text += "  " + line + " \r\n\r\n";
  EXPECT_TRUE(check_text(replaced(text, " 0*3 not", "\u00a00*3 not")).valid);
  EXPECT_TRUE(check_text(replaced(text, "claim win", "CLAIM Win")).valid);
}

TEST(CheckCommand, DrawsSmallAndLargeProofs) {
  const ScratchFolder folder;
  const std::string svg = folder.path() / "proof.svg";
  EXPECT_EQ(run_pencil({"check", "-", "--svg", svg}, {.input = prove("sprouts", "2").text}).status,
            0);
  EXPECT_THAT(read_file(svg), Not(HasSubstr("not shown")));
  const auto large =
      run_pencil({"check", "-", "--svg", "-"}, {.input = prove("mnk", "5,5,4").text});
  EXPECT_TRUE(large.out.starts_with("<svg"));
  EXPECT_THAT(large.out, HasSubstr("not shown"));
}

// Returns a compressed certificate that repeats one step many times.
std::string bomb(const std::string& piece, int copies) {
  std::string packed;
  Certificate certificate([&](std::string_view bytes) { packed += bytes; }, {});
  certificate.begin({"sprouts", {{"play", "normal"}}, "0*3", Outcome::win});
  for (int copy = 0; copy < copies; ++copy) certificate.add(piece);
  certificate.finish();
  return packed;
}

TEST(CheckLimits, HugeFilesAreRefused) {
  const std::size_t size = std::size_t{8} << 20U;
  EXPECT_THAT(check_text(bomb("22. not 0 by" + std::string(size, '\n'), 2)).error,
              HasSubstr("4 MiB"));
  EXPECT_THAT(check_text(bomb(std::string(size, '('), 1)).error, HasSubstr("4 MiB"));
  EXPECT_THAT(check_text(bomb(std::string(size / 4, '1'), 1)).error, HasSubstr("1 MiB"));
  EXPECT_THAT(check_text(bomb("0*250.0*250 is 0", 1)).error, HasSubstr("250 spots"));

  const std::string many = bomb("22. not 0 by", 100'000);
  EXPECT_EQ(check_text(many, {.resources = {.memory = kLeastMemory}}).stop, Stop::memory);
  EXPECT_THAT(check_text(many.substr(0, 200)).error, HasSubstr("cut short"));

  // Forty different boundaries can be divided between two regions in 2^40 ways.
  std::string wide = "1";
  for (int length = 1; length <= 20; ++length)
    wide += ".1" + std::string(length % 9 + 1, '2') + ".2";
  EXPECT_EQ(check_text(bomb(wide + " not 0 by", 1), {.limits = {.seconds = 0.2}}).stop, Stop::time);
  const std::string table =
      "pencil-proof 1\ngame tactics\nrules play=misere runs=1-4\nposition 8x8\nclaim loss\n1 "
      "position is 0 by sweep\nend 1\n";
  EXPECT_EQ(run_pencil({"check", "-"}, {.input = table}).status, 3);
}

TEST(CheckLimits, ADamagedCompressedFileIsRefused) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a.proof";
  pencil_json({"solve", "sprouts", "3", "--proof", path});
  const std::string packed = read_file(path);
  for (std::size_t at = 0; at < packed.size(); ++at)
    EXPECT_FALSE(check_text(packed.substr(0, at)).valid) << at;
  std::string damaged = packed;
  damaged.back() ^= 1;
  EXPECT_FALSE(check_text(damaged).valid);
}

TEST(CheckProgram, NoGamesFolderIncludesAnothers) {
  int includes = 0;
  for (const std::string game : {"mnk", "sprouts", "tactics", "qnim", "saaguan"}) {
    for (const auto& file :
         std::filesystem::directory_iterator(PENCIL_SOURCE_DIR "/src/check/" + game)) {
      for (const std::string& line : split(read_file(file), '\n')) {
        if (!line.starts_with("#include \"check/")) continue;
        EXPECT_THAT(split(line, '/').at(1), testing::AnyOf("common", game)) << file;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 0);
}

// Returns the certificate for a game that the page on the format shows.
std::string manuals_certificate(const std::string& game) {
  const std::string page = read_file(PENCIL_SOURCE_DIR "/docs/proof-format.md");
  const std::size_t start = page.rfind("pencil-proof ", page.find("\ngame " + game));
  return page.substr(start, page.find("```", start) - start);
}

TEST(CheckManual, ItsExamplesAreValidAndItsMarksAreNeeded) {
  EXPECT_TRUE(check_text(manuals_certificate("sprouts")).valid);
  const std::string text = manuals_certificate("mnk");
  EXPECT_TRUE(check_text(text).valid);
  EXPECT_EQ(check_text(replaced(text, "2222/1X11/2222", "3333/1X11/2222")).step, 1);
  EXPECT_EQ(check_text(replaced(text, "2222/1X11/2222", "2222/2X11/2222")).step, 1);
  EXPECT_THAT(check_text(replaced(text, "replies 1 2", "replies 1")).error,
              HasSubstr("answers a2"));
}

TEST(CheckProgram, RefusesRuleFlagsBeforeItChecksOrWritesAnything) {
  const ScratchFolder folder;
  const std::string text = prove("mnk", "3,3,3").text;
  const std::string strategy = folder.path() / "strategy.json";
  for (const std::string& proof : {text, replaced(text, "draw", "win")}) {
    const auto run =
        run_pencil({"check", folder.write("proof", proof), "--weak", "--strategy", strategy});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, testing::HasSubstr("leave out --weak"));
    EXPECT_FALSE(std::filesystem::exists(strategy));
  }
}

TEST(CheckProgram, StandsApartFromTheSolvers) {
  const std::string program = std::string(PENCIL_PROGRAM) + "-check";
  const std::string bytes = read_file(program);
  EXPECT_NE(bytes.find("N6pencil5check"), std::string::npos);
  for (const std::string space :
       {"6search", "7sprouts", "7tactics", "3mnk", "4qnim", "7saaguan", "11Certificate"})
    EXPECT_EQ(bytes.find("N6pencil" + space), std::string::npos) << space;

  const std::string text = prove("mnk", "3,3,3").text;
  EXPECT_EQ(run_pencil({"-", "--json", "--threads=2"}, {.input = text, .program = program})
                .json()
                .at(0)["outcome"],
            "draw");
  EXPECT_EQ(run_pencil({"-"}, {.input = replaced(text, "draw", "win"), .program = program}).status,
            1);
  EXPECT_EQ(run_pencil({"--time"}, {.program = program}).status, 2);
}

}  // namespace
}  // namespace pencil::test
