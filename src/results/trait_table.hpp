// Turns the attributes and the content of nodes into traits that they have or lack.
#pragma once

#include "io/tables/covers.hpp"
#include "io/tables/features.hpp"
#include "strata/score/describe.hpp"

namespace strata {

/// Every input must be over the same nodes.
class TraitTable {
 public:
  explicit TraitTable(std::size_t nodes) : nodes_(nodes) {}

  /// Each value is a trait. Numbers of many values also give `high NAME` and `low NAME`, about their median.
  void add(const Labelling& attribute);
  /// For an attribute of which a node may have several values.
  void add(const NamedCover& attribute);
  /// A node has a feature if its value is above the mean. So a word counts wherever it occurs.
  void add(const Features& features, const NodeNames& vocabulary);

  [[nodiscard]] Traits finish() &&;

 private:
  Node add_trait(std::string name);
  void add_halves(const Labelling& attribute);

  std::size_t nodes_;
  Traits traits_{};
  Label attributes_ = 0;
  std::vector<std::pair<Node, Node>> held_;  // A node, and a trait.
};

}  // namespace strata
