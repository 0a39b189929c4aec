// Divides a memory budget. A store takes an eighth of what is left, and a certificate a quarter.
#include "pencil/memory_budget.hpp"

#include "api/proof_books.hpp"
#include "core/os/machine.hpp"
#include "core/os/output_file.hpp"

namespace pencil {

namespace {

std::size_t take_share(Resources& resources, std::size_t divisor) {
  resources = fit_to_machine(resources);
  const std::size_t share = resources.memory / divisor;
  resources.memory -= share;
  return share;
}

}  // namespace

void attach_store(Resources& resources, const StoreFiles& files) {
  if (files.store.empty() && files.books.empty()) return;
  const std::size_t share = take_share(resources, 8);
  if (!files.store.empty()) {
    resources.store = open_store(files.store, share, files.lock_wait);
    return;
  }
  std::vector<std::string> books;
  std::vector<std::string> certificates;
  for (const std::string& path : files.books)
    (kind_of_file(path) == FileKind::certificate ? certificates : books).push_back(path);
  resources.store = open_books(books, share, files.lock_wait);
  if (certificates.empty()) return;
  const std::size_t kept = take_share(resources, 4);
  resources.store = api::open_proof_books(
      certificates, resources.store, {resources, {.cancellation = files.lock_wait.cancellation}},
      files.rules, kept);
}

std::size_t reserve_for_certificate(Resources& resources) { return take_share(resources, 4); }

}  // namespace pencil
