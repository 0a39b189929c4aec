// Opens certificates as books, beside any stores and tablebases.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "api/proof_book.hpp"
#include "pencil/catalog.hpp"
#include "pencil/check.hpp"
#include "pencil/store.hpp"

namespace pencil::api {

// Offers valid certificates to the players. All other questions go to `others`.
std::shared_ptr<ResultStore> as_books(std::vector<ProofBook> books,
                                      std::shared_ptr<ResultStore> others);

// Checks each certificate by `query`, and keeps its steps within `memory`. All other
// questions go to `others`. Throws InputError if one is invalid or cannot be played, and
// LimitError.
std::shared_ptr<ResultStore> open_proof_books(std::span<const std::string> paths,
                                              std::shared_ptr<ResultStore> others,
                                              const CheckQuery& query, const RuleChoices& rules,
                                              std::size_t memory);

}  // namespace pencil::api
