// The fields of the structs that go between ranks. Each binding stops compiling if its struct gains a field.
#pragma once

#include "hierarchy/executor.hpp"
#include "io/stream/packing.hpp"

namespace strata {

auto fields(MaybeConst<DetectOptions> auto& value) {
  auto& [depth, dimension, k, compare_depth, recipe, method, min_size, compare_dimension, max_compared,
         search, motifs, seed, deeper, p_values, max_size, bipartite, dendrogram] = value;
  return std::tie(depth, dimension, k, compare_depth, recipe, method, min_size, compare_dimension,
                  max_compared, search, motifs, seed, deeper, p_values, max_size, bipartite, dendrogram);
}

// The last two are hints that only our own solver takes.
auto fields(MaybeConst<EigenOptions> auto& value) {
  auto& [count, leading, tolerance, negligible, precision, max_passes, seed, unsent_used,
         unsent_halved_from] = value;
  return std::tie(count, leading, tolerance, negligible, precision, max_passes, seed);
}

auto fields(MaybeConst<Branch> auto& value) {
  auto& [cluster, name, seed, stop, compared, inherited, cost] = value;
  return std::tie(cluster, name, seed, stop, compared, inherited, cost);
}

auto fields(MaybeConst<Tier> auto& value) {
  auto& [blocks, verdict] = value;
  return std::tie(blocks, verdict);
}

auto fields(MaybeConst<Partition> auto& value) {
  auto& [labels, count] = value;
  return std::tie(labels, count);
}

auto fields(MaybeConst<Step> auto& value) {
  auto& [method, partitions, numbers, words] = value;
  return std::tie(method, partitions, numbers, words);
}

auto fields(MaybeConst<Gaussian> auto& value) {
  auto& [share, mean, covariance] = value;
  return std::tie(share, mean, covariance);
}

auto fields(MaybeConst<Mixture> auto& value) {
  auto& [components, log_likelihood, converged] = value;
  return std::tie(components, log_likelihood, converged);
}

template <class... Values>
std::string packed(const Values&... values) {
  return std::move(Packer().put(values...).bytes);
}

}  // namespace strata
