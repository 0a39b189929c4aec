// Tells a local disk from one that other machines may be using too.
#pragma once

#include <string>

namespace pencil::store {

// Returns true unless the existing file at `path` is on a file system that is known to be local.
// If the variable PENCIL_NETWORK_DISK is 1, every disk counts as a network disk.
bool is_on_network_disk(const std::string& path);

}  // namespace pencil::store
