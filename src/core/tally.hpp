// Sums by label, for loops that touch few of many labels: clearing costs only what was touched.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

class Tally {
 public:
  explicit Tally(std::size_t labels) : sums_(labels, 0), touched_(labels + 1) {}

  /// `amount` must be positive. Whether a label is new cannot be predicted, so there is no branch on it.
  void add(Label label, double amount) {
    touched_[count_] = label;
    count_ += std::bit_cast<std::uint64_t>(sums_[label]) == 0 ? 1 : 0;
    sums_[label] += amount;
  }

  double operator[](Label label) const { return sums_[label]; }
  [[nodiscard]] std::span<const Label> touched() const { return std::span(touched_).first(count_); }

  void clear() {
    for (const Label label : touched()) sums_[label] = 0;
    count_ = 0;
  }

 private:
  std::vector<double> sums_;
  std::vector<Label> touched_;
  std::size_t count_ = 0;
};

}  // namespace strata
