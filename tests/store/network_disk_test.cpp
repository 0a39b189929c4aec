// On a network disk a store uses no shared memory, and a disk without locks is refused. These tests
// run on a local disk, with PENCIL_NETWORK_DISK set.
#include "store/network_disk.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>

#include "store/result_file.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pencil::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// While one lives, SQLite's locks fail as they do on NFS without its lock service.
class BrokenLocks {
 public:
  BrokenLocks() {
    vfs_->xSetSystemCall(vfs_, "fcntl", reinterpret_cast<sqlite3_syscall_ptr>(&refuse));
  }
  BrokenLocks(const BrokenLocks&) = delete;
  BrokenLocks& operator=(const BrokenLocks&) = delete;
  ~BrokenLocks() { vfs_->xSetSystemCall(vfs_, "fcntl", nullptr); }

 private:
  static int refuse(int /*file*/, int /*command*/, ...) {
    errno = ENOLCK;
    return -1;
  }

  sqlite3_vfs* vfs_ = sqlite3_vfs_find(nullptr);
};

class NetworkDisk : public testing::Test {
 protected:
  using Access = store::Database::Access;

  NetworkDisk() { set_network(true); }
  ~NetworkDisk() override { set_network(false); }

  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads the environment meanwhile.
  static void set_network(bool is_network) {
    is_network ? setenv("PENCIL_NETWORK_DISK", "1", 1) : unsetenv("PENCIL_NETWORK_DISK");
  }
  // NOLINTEND(concurrency-mt-unsafe)

  // This is a store from a release, and it is in write-ahead mode.
  void copy_released_store() const {
    std::filesystem::copy_file(PENCIL_SOURCE_DIR "/tests/data/store-v1.db", path);
  }
  [[nodiscard]] store::Database connect(Access access) const {
    return {path, {"", 0x50656e53, 1, ""}, access};
  }
  [[nodiscard]] bool is_in_wal_mode() const { return read_file(path).at(19) == 2; }
  [[nodiscard]] bool has_shared_memory() const { return std::filesystem::exists(path + "-shm"); }
  [[nodiscard]] int results() const { return pencil_json({"db", "info", path}).at("results"); }

  ScratchFolder folder;
  std::string path = folder.path() / "results.db";
  ResultKind kind{"numbers", 1, "none"};
};

TEST_F(NetworkDisk, AnUnknownFileSystemCountsAsOne) {
  set_network(false);
  EXPECT_EQ(store::disk_of("/proc/self"), store::Disk::network_with_own_locks);
  EXPECT_EQ(store::mount_of("/proc/self").type, "proc");
  EXPECT_EQ(store::disk_of("/dev/shm"), store::Disk::local);
}

TEST_F(NetworkDisk, AMountsOptionsSayWhetherItsLocksAreShared) {
  const auto shares = [](const char* type, const char* options) {
    return store::has_shared_locks({.type = type, .options = options});
  };
  EXPECT_TRUE(shares("nfs4", "rw,vers=4.2,hard,local_lock=none"));
  EXPECT_TRUE(shares("lustre", "rw,flock,lazystatfs"));
  EXPECT_FALSE(shares("nfs", "rw,vers=3,nolock,local_lock=all"));
  EXPECT_FALSE(shares("lustre", "rw,localflock"));
  EXPECT_FALSE(shares("fuse.sshfs", "rw,user_id=0"));
}

TEST_F(NetworkDisk, ProcessesShareAStoreWithoutSharedMemory) {
  const auto own = open_store(path);
  own->section(kind).keep("key", {7}, StoreSection::kWanted);
  own->flush();
  EXPECT_EQ(own->section(kind).find("key"), StoredValue{7});
  EXPECT_GT(pencil_json({"solve", "sprouts", "8", "--db", path}).at("nodes"), 0);
  EXPECT_EQ(pencil_json({"solve", "sprouts", "8", "--db", path}).at("basis"), "store");
  EXPECT_FALSE(has_shared_memory());
  EXPECT_FALSE(is_in_wal_mode());
}

TEST_F(NetworkDisk, AReleasedStoreIsReadUnchangedAndKeepsWritersOutMeanwhile) {
  copy_released_store();
  const std::string before = read_file(path);
  {
    store::Database reader = connect(Access::read);
    EXPECT_EQ(reader.number("SELECT count(*) FROM results"), results());
    EXPECT_FALSE(has_shared_memory());
    const auto run = run_pencil({"solve", "sprouts", "9", "--db", path, "--time", "0.1"});
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.err, HasSubstr("another process to unlock"));
  }
  EXPECT_EQ(read_file(path), before);
}

TEST_F(NetworkDisk, ALogIsKeptWhenAStoreMovesThereAndBack) {
  for (const Access access : {Access::read, Access::shared}) {
    path += 'x';
    const std::string local = path + ".local";
    set_network(false);
    {
      const auto own = open_store(local);
      own->section(kind).keep("key", {7}, StoreSection::kWanted);
      own->flush();
      for (const char* suffix : {"", "-wal", "-shm"})
        std::filesystem::copy_file(local + suffix, path + suffix);
    }
    set_network(true);
    EXPECT_EQ(connect(access).number("SELECT value FROM results"), 7);
    EXPECT_FALSE(is_in_wal_mode());
    EXPECT_FALSE(has_shared_memory());
    set_network(false);
    EXPECT_EQ(open_store(path)->section(kind).find("key"), StoredValue{7});
    EXPECT_TRUE(is_in_wal_mode());
  }
}

TEST_F(NetworkDisk, AFileOfAnotherKindStaysAsItIs) {
  std::filesystem::copy_file(PENCIL_SOURCE_DIR "/tests/data/rooms-v1.sqlite", path);
  const std::string before = read_file(path);
  EXPECT_THAT([&] { open_store(path); }, ThrowsMessage<SystemError>(HasSubstr("does not hold")));
  EXPECT_EQ(read_file(path), before);
}

// The server's rooms are opened in this way.
TEST_F(NetworkDisk, AFileForOneProcessNeedsNoSharedMemory) {
  copy_released_store();
  store::Database alone = connect(Access::alone);
  alone.run("DELETE FROM results");
  EXPECT_FALSE(has_shared_memory());
  EXPECT_EQ(run_pencil({"db", "info", path, "--time", "0.1"}).status, 3);
}

TEST_F(NetworkDisk, AProcessThatTakesTheDiskForLocalIsNotJoined) {
  pencil_json({"solve", "sprouts", "3", "--db", path});
  store::Database remote = connect(Access::shared);
  set_network(false);
  pencil_json({"solve", "sprouts", "4", "--db", path});
  EXPECT_THAT([&] { remote.run("DELETE FROM results"); },
              ThrowsMessage<SystemError>(HasSubstr("PENCIL_NETWORK_DISK=1")));
  EXPECT_GT(results(), 0);
}

TEST_F(NetworkDisk, WithoutLocksAStoreCanOnlyBeRead) {
  copy_released_store();
  const BrokenLocks broken;
  for (const Access access : {Access::shared, Access::alone}) {
    EXPECT_THAT([&] { static_cast<void>(connect(access)); },
                ThrowsMessage<SystemError>(HasSubstr("keep the file on a local disk")));
  }
  EXPECT_EQ(connect(Access::read).number("SELECT count(*) FROM results"), results());
}

TEST_F(NetworkDisk, ResultsThatAReaderHoldsUpAreWrittenOnceItEnds) {
  pencil_json({"solve", "sprouts", "3", "--db", path});
  const auto own = open_store(path, 1 << 20U, {0.0});
  StoreSection& section = own->section(kind);
  connect(Access::read).run("SELECT * FROM topics LIMIT 1", {}, [&](const auto& /*row*/) {
    section.keep("key", {7}, StoreSection::kWanted);
    EXPECT_THROW(own->flush(), LockError);
  });
  own->flush();
  EXPECT_EQ(open_store(path)->section(kind).find("key"), StoredValue{7});
}

// The waiter's time is already up, and the commit lasts longer than the shortest wait.
TEST_F(NetworkDisk, ThreadsWaitForTheirOwnStoresCommitPastTheLimit) {
  const auto waiter = std::make_shared<store::LockWaiter>(LockWait{0.0});
  store::ResultFile writer(path, Access::shared, 0, waiter);
  store::ResultFile reader(path, Access::read, 0, waiter);
  std::future<std::size_t> sections;
  store::Transaction::run(writer, [&](store::Transaction& transaction) {
    transaction.add(kind, "key", {7});
    sections = std::async(std::launch::async, [&] { return reader.sections().size(); });
    std::this_thread::sleep_for(std::chrono::seconds(1));
  });
  EXPECT_EQ(sections.get(), 1U);
}

TEST_F(NetworkDisk, HeavyWritersThatStartTogetherAndAreKilledLoseNothingStored) {
  copy_released_store();
  int held = results();
  const int at_first = held;
  for (int round = 1; round <= 5; ++round) {
    const auto write = [&](const char* range) {
      return run_pencil(
          {"table", "sprouts", range, "--db", path, "--memory", "2M", "--threads", "1"},
          {.meanwhile = [&](pid_t process) {
            std::this_thread::sleep_for(std::chrono::milliseconds(300 * round));
            kill(process, SIGKILL);
          }});
    };
    auto other = std::async(std::launch::async, write, "20-40");
    EXPECT_THAT(write("1-40").err, testing::Not(HasSubstr("cannot use")));
    EXPECT_THAT(other.get().err, testing::Not(HasSubstr("cannot use")));
    const int now = results();
    EXPECT_GE(now, held);
    held = now;
  }
  EXPECT_GT(held, at_first);
  EXPECT_FALSE(has_shared_memory());
}

}  // namespace
}  // namespace pencil::test
