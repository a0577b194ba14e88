// Sums a row's weights by label, in a hash table that is sized by the row and so stays in the cache. An array
// over all the labels would miss it at every neighbour, and cost O(n) memory for each thread.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

class LinkTable {
 public:
  /// Before a row, which may have up to so many labels.
  void prepare(std::size_t labels) {
    if (4 * labels > mask_ + 1 || mask_ >= cached_slots) resize(labels);
  }

  void add(Label label, double weight) {
    std::size_t place = (label * golden_ratio >> 32) & mask_;
    // Whether a label is new cannot be predicted, so the only branch is on a collision, which is rare.
    while (std::min(slots_[place].label ^ label, slots_[place].label ^ unassigned) != 0)
      place = (place + 1) & mask_;
    Slot& slot = slots_[place];
    touched_[count_] = static_cast<Label>(place);
    count_ += slot.label == unassigned ? 1 : 0;
    slot.label = label;
    slot.weight += weight;
  }

  /// Calls `visit(label, weight)` in the order in which the labels came, and empties the table.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t i = 0; i < count_; ++i) {
      const Slot slot = std::exchange(slots_[touched_[i]], {});
      visit(slot.label, slot.weight);
    }
    count_ = 0;
  }

 private:
  struct Slot {
    Label label = unassigned;
    double weight = 0;
  };

  void resize(std::size_t labels) {
    constexpr std::size_t least_slots = 64;
    const std::size_t slots = std::bit_ceil(std::max(least_slots, 4 * labels));
    if (slots > slots_.size()) {
      slots_.resize(slots);
      touched_.resize(slots / 4 + 1);
    }
    mask_ = slots_.size() <= cached_slots ? slots_.size() - 1 : std::max(slots, cached_slots) - 1;
  }

  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  static constexpr std::size_t cached_slots = 1024;

  std::vector<Slot> slots_;
  std::vector<Label> touched_;
  std::size_t count_ = 0;
  std::size_t mask_ = 0;
};

}  // namespace strata
