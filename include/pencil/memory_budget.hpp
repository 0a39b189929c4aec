// How one memory budget is divided among a solver, its store and its certificate. The command line,
// the server and the Python module all divide it with these functions.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "pencil/catalog.hpp"
#include "pencil/limits.hpp"
#include "pencil/store.hpp"

namespace pencil {

// A store to read and write, or books to read. If both are given, the store is used.
struct StoreFiles {
  std::string store{};
  std::vector<std::string> books{};
  LockWait lock_wait{};  // How long to wait for another process's lock.
  RuleChoices rules{};   // The flags of an outside game, if a book is one of its certificates.
};

// Opens the files as `resources.store`, and takes an eighth of the memory for them. With no files,
// it changes nothing. Books may be certificates, which are checked, and take a quarter of the rest.
// Throws SystemError and LockError, and for a certificate InputError and LimitError.
void attach_store(Resources& resources, const StoreFiles& files);

// Takes a quarter of the memory from `resources` and returns it, for Certificate::Options::memory.
std::size_t reserve_for_certificate(Resources& resources);

}  // namespace pencil
