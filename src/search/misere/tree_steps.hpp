// Defines reduced canonical trees in a certificate, each by a `tree` step before its first use.
#pragma once

#include <string>
#include <unordered_map>

#include "pencil/certificate.hpp"
#include "search/misere/reduced_tree_store.hpp"

namespace pencil::search {

class TreeSteps {
 public:
  explicit TreeSteps(Certificate& certificate) : certificate_(&certificate) {}

  // Returns `#` and the number of the tree's step. It may add steps.
  std::string name_of(const ReducedTree& tree) { return '#' + certificate_->cite(step_of(tree)); }

 private:
  Certificate::Step step_of(const ReducedTree& tree) {
    if (const auto known = steps_.find(&tree); known != steps_.end()) return known->second;
    std::string text = "tree";
    for (const ReducedTree* option : tree.options)
      text += ' ' + certificate_->cite(step_of(*option));
    certificate_->take_memory(64);
    return steps_[&tree] = certificate_->add(text);
  }

  Certificate* certificate_;
  std::unordered_map<const ReducedTree*, Certificate::Step> steps_;
};

}  // namespace pencil::search
