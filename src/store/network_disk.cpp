// Recognises file systems by their types and options. It lists the safer kinds, because taking a
// disk for a less safe one only costs speed or sharing, whereas the opposite mistake can damage a
// store.
#include "store/network_disk.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string_view>

namespace pencil::store {

namespace {

// These are the values of statfs's `f_type`.
constexpr auto kLocalFileSystems = std::to_array<std::uint32_t>({
    0x0000ef53,  // ext2, ext3 and ext4
    0x58465342,  // XFS
    0x9123683e,  // Btrfs
    0x2fc12fc1,  // ZFS
    0xf2f52010,  // F2FS
    0xca451a4e,  // bcachefs
    0x3153464a,  // JFS
    0x52654973,  // ReiserFS
    0x01021994,  // tmpfs
    0x858458f6,  // ramfs
    0x794c7630,  // OverlayFS
    0x0000f15f,  // eCryptfs
    0x00004d44,  // FAT
    0x2011bab0,  // exFAT
    0x7366746e,  // NTFS3
    0x73717368,  // SquashFS
    0xe0f5e1e2,  // EROFS
});

constexpr auto kTypesWithSharedLocks =
    std::to_array<std::string_view>({"nfs", "nfs4", "cifs", "smb3", "lustre", "gpfs", "ceph"});
constexpr auto kOptionsForOwnLocks = std::to_array<std::string_view>(
    {"nolock", "local_lock=all", "local_lock=posix", "nobrl", "cache=loose", "localflock"});

}  // namespace

Disk disk_of(const std::string& path) {
  struct statfs disk {};
  if (statfs(path.c_str(), &disk) != 0 ||
      std::ranges::count(kLocalFileSystems, static_cast<std::uint32_t>(disk.f_type)) == 0) {
    return has_shared_locks(mount_of(path)) ? Disk::network_with_shared_locks
                                            : Disk::network_with_own_locks;
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe): Pencil sets no variable.
  const char* const forced = std::getenv("PENCIL_NETWORK_DISK");
  return forced != nullptr && std::string_view(forced) == "1" ? Disk::network_with_shared_locks
                                                              : Disk::local;
}

// proc(5) describes the table's format.
Mount mount_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return {};
  const std::string device = fmt::format("{}:{}", major(file.st_dev), minor(file.st_dev));
  std::ifstream table("/proc/self/mountinfo");
  for (std::string line; std::getline(table, line);) {
    Mount mount;
    std::string other;
    std::istringstream(line) >> other >> other >> mount.device >> other >> mount.folder;
    const std::size_t separator = line.find(" - ");
    if (mount.device != device || separator == std::string::npos) continue;
    std::istringstream(line.substr(separator + 3)) >> mount.type >> other >> mount.options;
    return mount;
  }
  return {device};
}

bool has_shared_locks(const Mount& mount) {
  const std::string options = ',' + mount.options + ',';
  return std::ranges::count(kTypesWithSharedLocks, mount.type) > 0 &&
         std::ranges::none_of(kOptionsForOwnLocks, [&](std::string_view option) {
           return options.find(fmt::format(",{},", option)) != std::string::npos;
         });
}

}  // namespace pencil::store
