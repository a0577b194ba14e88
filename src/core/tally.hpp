// Sums by label, for loops that touch few of many labels: clearing costs only what was touched.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

template <class Amount>
class BasicTally {
 public:
  explicit BasicTally(std::size_t labels) : sums_(labels, 0), touched_(labels + 1) {}

  /// `amount` must be positive. Whether a label is new cannot be predicted, so there is no branch on it.
  void add(Label label, Amount amount) {
    using Bits = std::conditional_t<sizeof(Amount) == 8, std::uint64_t, std::uint32_t>;
    touched_[count_] = label;
    count_ += std::bit_cast<Bits>(sums_[label]) == 0 ? 1 : 0;
    sums_[label] += amount;
  }

  Amount operator[](Label label) const { return sums_[label]; }
  [[nodiscard]] std::span<const Label> touched() const { return std::span(touched_).first(count_); }

  void clear() {
    for (const Label label : touched()) sums_[label] = 0;
    count_ = 0;
  }

 private:
  std::vector<Amount> sums_;
  std::vector<Label> touched_;
  std::size_t count_ = 0;
};

using Tally = BasicTally<double>;

}  // namespace strata
