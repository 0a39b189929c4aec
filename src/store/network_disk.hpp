// Tells what kind of disk a file is on, which decides how processes can share the file.
#pragma once

#include <cstdint>
#include <string>

namespace pencil::store {

enum class Disk : std::uint8_t {
  local,
  // A lock holds on every machine, and whoever takes it sees what its last holder wrote.
  network_with_shared_locks,
  // Locks or caches may be each machine's own. An unknown file system is of this kind.
  network_with_own_locks,
};

// A line of the kernel's table of mounts.
struct Mount {
  std::string device{};
  std::string folder{};
  std::string type{};
  std::string options{};  // The file system's own, with commas between them.
};

// These take the path of an existing file. If the variable PENCIL_NETWORK_DISK is 1, a local disk
// counts as a network disk with shared locks.
Disk disk_of(const std::string& path);
Mount mount_of(const std::string& path);

bool has_shared_locks(const Mount& mount);

}  // namespace pencil::store
