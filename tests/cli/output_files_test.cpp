// No command destroys what the user has: not by its output, and not when it is stopped.
#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <set>
#include <thread>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

// Runs a line of shell in the folder, with the program as `$0`.
Run run_shell(const ScratchFolder& folder, const std::string& line,
              std::function<void(pid_t)> meanwhile = {}) {
  return run_pencil({"-c", "cd \"$1\" && " + line, PENCIL_PROGRAM, folder.path()},
                    {.program = "/bin/sh", .meanwhile = std::move(meanwhile)});
}

void wait_for_draft(const fs::path& folder) {
  for (int tries = 0; tries < 6000; ++tries) {
    for (const std::string& name : files_in(folder)) {
      if (name.ends_with(".part")) return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  FAIL() << "no draft appeared";
}

TEST(OutputFiles, NoFlagReplacesAPencilFileOfAnotherKind) {
  const ScratchFolder folder;
  ASSERT_EQ(run_shell(folder, "$0 solve sprouts 3 --db source.db --proof source.proof").status, 0);
  const auto fixture = [](const std::string& name) {
    return read_file(PENCIL_SOURCE_DIR "/tests/data/" + name);
  };
  const std::vector<std::pair<std::string, std::string>> files{
      {"store", fixture("store-v1.db")},
      {"rooms", fixture("rooms-v1.sqlite")},
      {"certificate", fixture("proof-v1-mnk.txt")},
      {"certificate", read_file(folder.path() / "source.proof")},
      {"tablebase", fixture("tablebase-v1.bin")},
      {"network", fixture("network-v1.txt")},
      {"record", "\uFEFF# My best game\r\n\r\n" + fixture("record-v1.txt")}};
  const std::vector<std::pair<std::string, std::string>> outputs{
      {"certificate", "solve sprouts 3 --proof"},
      {"store", "solve sprouts 3 --db"},
      {"store", "db build sprouts 2 --out"},
      {"tablebase", "db build tactics 3x3 --out"},
      {"network", "train qnim 3 --games 1 --curve /dev/null --out"},
      {"record", "play qnim 3 --players random,random --save"},
      {"picture", "train qnim 3 --games 1 --out new.net --curve"},
      {"picture", "show sprouts 3 --svg"},
      {"picture", "check source.proof --svg"},
      {"table", "db export source.db --format csv"}};
  fs::create_symlink("kept", folder.path() / "link");
  for (const auto& [kind, bytes] : files) {
    for (const auto& [written_kind, command] : outputs) {
      if (kind == written_kind) continue;
      for (const std::string name : {"kept", "link"}) {
        const std::string path = folder.write("kept", bytes);
        const auto run = run_shell(folder, fmt::format("$0 {} {}", command, name));
        EXPECT_THAT(run.status, testing::AnyOf(2, 4)) << kind << ": " << command;
        EXPECT_THAT(run.err, HasSubstr(name)) << kind << ": " << command;
        EXPECT_TRUE(read_file(path) == bytes) << kind << ": " << command;
      }
    }
  }
}

TEST(OutputFiles, StandardOutputIsAppendedToAsTheShellAsks) {
  const ScratchFolder folder;
  ASSERT_EQ(run_shell(folder, "$0 solve sprouts 3 --db a.db").status, 0);
  for (const std::string command :
       {"db export a.db - --format csv >>", "db export a.db /dev/stdout --format csv >>",
        "db export a.db /dev/fd/3 --format csv 3>>",
        "db export a.db /dev/stderr --format csv 2>>"}) {
    const std::string path = folder.write("all.csv", "earlier\n");
    EXPECT_EQ(run_shell(folder, "$0 " + command + " all.csv").status, 0);
    EXPECT_THAT(read_file(path), StartsWith("earlier\ngame,rules,")) << command;
  }
}

TEST(OutputFiles, ALinkAndItsTargetOutliveAFailedRun) {
  const ScratchFolder folder;
  const std::string target = folder.write("target.txt", "mine");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("target.txt", folder.path() / "link.txt");
  EXPECT_EQ(run_shell(folder, "$0 solve sprouts 60 --time 1ms --proof link.txt").status, 3);
  EXPECT_EQ(read_file(target), "mine");

  EXPECT_EQ(run_shell(folder, "$0 solve sprouts 3 --proof link.txt").status, 0);
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link.txt"));
  EXPECT_THAT(read_file(target), StartsWith("pencil-proof "));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(files_in(folder.path()), ElementsAre("link.txt", "target.txt"));
}

TEST(Signals, ThoseThatArriveTogetherAreOneRequestToStop) {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    const ScratchFolder folder;
    const auto run = run_shell(folder, "exec $0 solve sprouts 60 --db x.db --proof x.proof --json",
                               [&](pid_t child) {
                                 wait_for_draft(folder.path());
                                 for (int count = 0; count < 200; ++count) kill(child, signal);
                               });
    EXPECT_EQ(run.status, 130) << signal;
    EXPECT_THAT(run.out, HasSubstr(R"("limit":"cancelled")"));
    std::filesystem::remove_all(folder.path() / "x.db-checkpoints");
    EXPECT_THAT(files_in(folder.path()), ElementsAre("x.db"));
  }
}

// The command cannot end by itself, because it writes to a full pipe that nobody reads.
constexpr const char* kBlockedSolve =
    "mkfifo pipe && exec 3<>pipe && { dd if=/dev/zero of=pipe oflag=nonblock 2>/dev/null; "
    "exec $0 solve sprouts 3 --proof x.proof >pipe; }";

TEST(Signals, ALaterOneEndsTheProcessAndLeavesNoDraft) {
  const ScratchFolder folder;
  const auto run = run_shell(folder, kBlockedSolve, [&](pid_t child) {
    wait_for_draft(folder.path());
    siginfo_t ended{};
    while (ended.si_pid == 0) {
      kill(child, SIGTERM);
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
  });
  EXPECT_EQ(run.status, -1) << "it died of the signal";
  EXPECT_THAT(files_in(folder.path()), ElementsAre("pipe"));
}

TEST(Signals, ASecondCtrlCAtATerminalEndsTheProcess) {
  const ScratchFolder folder;
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  std::array<char, 64> name{};
  ASSERT_TRUE(terminal >= 0 && unlockpt(terminal) == 0 &&
              ptsname_r(terminal, name.data(), name.size()) == 0);
  folder.write("script", kBlockedSolve);
  const auto run = run_shell(
      folder, std::string("exec setsid --ctty sh -c \"$(cat script)\" $0 <") + name.data(),
      [&](pid_t /*child*/) {
        wait_for_draft(folder.path());
        for (int press = 0; press < 2; ++press) {
          ASSERT_EQ(write(terminal, "\x03", 1), 1);
          std::this_thread::sleep_for(std::chrono::milliseconds(400));
        }
      });
  close(terminal);
  EXPECT_EQ(run.status, -1) << "it died of the signal";
  EXPECT_THAT(files_in(folder.path()), ElementsAre("pipe", "script"));
}

TEST(OutputFiles, ABatchWritesACertificateForEachLineThatItProves) {
  const ScratchFolder folder;
  const fs::path proofs = folder.path() / "new" / "proofs";
  const auto run =
      run_pencil({"solve", "sprouts", "--batch", "-", "--proofs", proofs, "--json", "--time", "2"},
                 {.input = "5\n\nno position\n2-\n101\n"});
  const auto lines = run.json();
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(files_in(proofs), ElementsAre("1.proof", "4.proof"));
  for (const int line : {0, 2}) {
    const auto checked = pencil_json({"check", lines[line].at("proof")});
    for (const char* field : {"position", "rules", "outcome"})
      EXPECT_EQ(checked.at(field), lines[line].at(field));
  }
  EXPECT_EQ(lines[3].at("no_proof"), "the outcome is unknown");
  EXPECT_THAT(run_pencil({"solve", "sprouts", "5", "--proofs", proofs}).err, HasSubstr("--batch"));
}

TEST(Signals, AClosedPipeEndsTheRunQuietlyWithItsResultsSaved) {
  const ScratchFolder folder;
  const auto run = run_shell(folder, "yes 9 | $0 solve sprouts --batch - --db x.db | head -n 1");
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(pencil_json({"solve", "sprouts", "9", "--db", folder.path() / "x.db"}).at("basis"),
            "store");
}

}  // namespace
}  // namespace pencil::test
