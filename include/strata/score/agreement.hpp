// How well two labellings of the same items agree.
//
// Vinh, Epps and Bailey, "Information theoretic measures for clusterings comparison", 2010.
// Hubert and Arabie, "Comparing partitions", 1985.
#pragma once

#include <functional>

#include "strata/core/partition.hpp"

namespace strata {

struct Agreement {
  std::size_t items = 0;  ///< Those assigned in both labellings; only they count.
  double nmi = 0;         ///< Mutual information over the arithmetic mean of the entropies.
  double ami = 0;         ///< The same, adjusted so that chance scores 0.
  double ari = 0;         ///< The adjusted Rand index.
};

/// Equal labellings score 1 on all three. O(n) memory; time is O(n) plus a short sum for each pair of
/// distinct cluster sizes.
Agreement agreement(const Partition& first, const Partition& second);

/// Calls `visit(a, b, shared items)` for each cluster a of `first` and b of `second` that share any. O(n)
/// time.
void for_each_overlap(const Partition& first, const Partition& second,
                      const std::function<void(Label, Label, double)>& visit);

}  // namespace strata
