// Preparing points for clustering: projection, narrowing to float, and samples.
#pragma once

#include <vector>

#include "strata/core/context.hpp"
#include "strata/core/matrix.hpp"
#include "strata/core/partition.hpp"
#include "strata/core/random.hpp"

namespace strata {

/// Scales every row, or each of its equal `parts`, to length 1. A zero row stays at the origin.
template <class Real>
Points project_on_sphere(const Matrix<Real>& points, const Context& context = {.threads = 1},
                         std::size_t parts = 1);

/// Moves the points to their mean and scales all coordinates by one factor into [-1, 1], so that float keeps
/// the ratios of their distances however far from the origin they lie.
Points centre_and_scale(const Matrix<double>& points, const Context& context = {.threads = 1});

/// Rows that stand for a larger set.
struct Sample {
  std::vector<Node> rows;      ///< Rising.
  std::vector<float> weights;  ///< How many rows each one stands for.
};

/// About `size` rows: half of them spread evenly over the groups, so that no small group is lost, and half in
/// proportion to the groups' sizes. Every row, with weight 1, if there are no more than `size`. O(n) time.
Sample stratified_sample(const Partition& groups, std::size_t size, Seed seed);

}  // namespace strata
