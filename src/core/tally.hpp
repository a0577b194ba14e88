// Sums by label, for loops that touch few of many labels: clearing costs only what was touched.
#pragma once

#include <span>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

class Tally {
 public:
  explicit Tally(std::size_t labels) : sums_(labels, 0) {}

  /// `amount` must be positive.
  void add(Label label, double amount) {
    if (sums_[label] == 0) touched_.push_back(label);
    sums_[label] += amount;
  }

  double operator[](Label label) const { return sums_[label]; }
  [[nodiscard]] std::span<const Label> touched() const { return touched_; }

  void clear() {
    for (const Label label : touched_) sums_[label] = 0;
    touched_.clear();
  }

 private:
  std::vector<double> sums_;
  std::vector<Label> touched_;
};

}  // namespace strata
