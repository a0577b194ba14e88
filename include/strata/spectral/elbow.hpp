// Where a falling sequence of magnitudes breaks.
//
// Zhu and Ghodsi, "Automatic dimensionality selection from the scree plot via the use of profile likelihood",
// 2006.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace strata {

/// Up to `count` elbows of the magnitudes of `values`, each as the number of values before the break. An
/// elbow parts the values into the two normal samples of one variance that are likeliest, and the next is
/// sought in the second sample. Fewer than three values, or equal ones, have none. O(n log n) time.
std::vector<std::size_t> find_elbows(std::span<const double> values, std::size_t count);

}  // namespace strata
