// Keeps other machines away from a file on a disk whose locks or caches do not reach across
// machines. The claim is a small file beside it, whose name ends in -machine and which names the
// machine. All processes on that machine share the claim, and the last one removes it.
#pragma once

#include <string>

namespace pencil::store {

class MachineClaim {
 public:
  // A machine is the same if either text is. The first survives a restart, and the second is equal
  // in all the containers on one machine.
  struct Machine {
    std::string host_and_mount;
    std::string boot_and_device;
  };

  // This machine, as a user of the existing file at `path`.
  static Machine this_machine(const std::string& path);
  static bool exists_for(const std::string& path);

  // Throws SystemError if another machine has the claim, or had it when its process was killed.
  MachineClaim(const std::string& path, const Machine& machine);
  MachineClaim(const MachineClaim&) = delete;
  MachineClaim& operator=(const MachineClaim&) = delete;
  ~MachineClaim();

 private:
  // Returns false if another process was creating or removing the claim.
  bool try_claim(const std::string& path, const Machine& machine);

  std::string claim_path_;
  int descriptor_ = -1;  // Each holder has a shared lock on it.
};

}  // namespace pencil::store
