// Implements the claim with an exclusive creation, which the disk's server decides, and with flock,
// which needs to hold only on this machine.
#include "store/machine_claim.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>

#include "core/os/files.hpp"
#include "pencil/error.hpp"
#include "store/network_disk.hpp"

namespace pencil::store {

namespace {

constexpr const char* kClaimSuffix = "-machine";
constexpr int kMaxClaimAttempts = 200;
constexpr std::chrono::milliseconds kClaimRetryPeriod{10};

[[noreturn]] void refuse_claimed(const std::string& path, const std::string& holder) {
  throw SystemError(fmt::format(
      "cannot use {0}: only one machine at a time can use a file on its disk, and {1} has it; if "
      "no Pencil there is using it, delete {0}{2}",
      path, printable(holder), kClaimSuffix));
}

bool is_open_as(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_ino == opened.st_ino;
}

// Does nothing if the file exists.
void create_claim(const std::string& claim_path, const MachineClaim::Machine& machine) {
  const int file = open(claim_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0 && errno == EEXIST) return;
  const std::string text = machine.host_and_mount + '\n' + machine.boot_and_device + '\n';
  const bool is_written =
      file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0;
  const std::error_code error(errno, std::generic_category());
  if (file >= 0) close(file);
  if (is_written) return;
  if (file >= 0) unlink(claim_path.c_str());
  throw SystemError(fmt::format("cannot write {}: {}", claim_path, error.message()));
}

}  // namespace

MachineClaim::Machine MachineClaim::this_machine(const std::string& path) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::string boot = host.data();
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  const Mount mount = mount_of(path);
  return {fmt::format("{} (at {})", host.data(), mount.folder), boot + ' ' + mount.device};
}

bool MachineClaim::exists_for(const std::string& path) { return exists(path + kClaimSuffix); }

MachineClaim::MachineClaim(const std::string& path, const Machine& machine)
    : claim_path_(path + kClaimSuffix) {
  for (int attempts = 1; !try_claim(path, machine); ++attempts) {
    if (attempts == kMaxClaimAttempts) refuse_claimed(path, "another machine");
    std::this_thread::sleep_for(kClaimRetryPeriod);
  }
}

bool MachineClaim::try_claim(const std::string& path, const Machine& machine) {
  if (!exists(claim_path_)) create_claim(claim_path_, machine);
  // NFS gives an exclusive lock only on a file that is open for writing.
  descriptor_ = open(claim_path_.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor_ < 0) descriptor_ = open(claim_path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) return false;
  flock(descriptor_, LOCK_SH);
  Machine holder;
  std::ifstream file(claim_path_);
  const bool is_read = std::getline(file, holder.host_and_mount) &&
                       std::getline(file, holder.boot_and_device) && !file.eof() &&
                       is_open_as(claim_path_, descriptor_);
  if (is_read && (holder.host_and_mount == machine.host_and_mount ||
                  holder.boot_and_device == machine.boot_and_device))
    return true;
  close(descriptor_);
  if (is_read) refuse_claimed(path, holder.host_and_mount);
  return false;
}

MachineClaim::~MachineClaim() {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 && is_open_as(claim_path_, descriptor_))
    unlink(claim_path_.c_str());
  close(descriptor_);
}

}  // namespace pencil::store
