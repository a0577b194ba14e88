// Every partition of a few items, and a sampler's visits beside the exact posterior.
#pragma once

#include <functional>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata::test {

using Labels = std::vector<Label>;

/// Clusters are numbered by their first item.
Labels canonical(const Labels& labels);
std::vector<Labels> all_partitions(std::size_t items);

double log_total(const std::vector<Labels>& states, const std::function<double(const Labels&)>& log_weight);

/// The total variation between the posterior over `states` and `sweeps` results of `sweep`.
double distance_from_posterior(const std::vector<Labels>& states,
                               const std::function<double(const Labels&)>& log_weight, std::size_t sweeps,
                               const std::function<Labels()>& sweep);

}  // namespace strata::test
