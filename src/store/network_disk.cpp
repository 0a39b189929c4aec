// Lists the local file systems. It lists those and not the network ones, because taking a local
// disk for a network disk only costs speed, whereas the opposite mistake can damage a store.
#include "store/network_disk.hpp"

#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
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

}  // namespace

bool is_on_network_disk(const std::string& path) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): Pencil sets no variable.
  const char* const forced = std::getenv("PENCIL_NETWORK_DISK");
  if (forced != nullptr && std::string_view(forced) == "1") return true;
  struct statfs disk {};
  return statfs(path.c_str(), &disk) != 0 ||
         std::ranges::count(kLocalFileSystems, static_cast<std::uint32_t>(disk.f_type)) == 0;
}

}  // namespace pencil::store
