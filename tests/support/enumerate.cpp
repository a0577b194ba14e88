#include "support/enumerate.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace strata::test {

Labels canonical(const Labels& labels) {
  Labels seen;
  Labels numbers = labels;
  for (Label& label : numbers) {
    const auto place = static_cast<Label>(std::ranges::find(seen, label) - seen.begin());
    if (place == seen.size()) seen.push_back(label);
    label = place;
  }
  return numbers;
}

std::vector<Labels> all_partitions(std::size_t items) {
  if (items == 1) return {{0}};
  std::vector<Labels> partitions;
  for (const Labels& shorter : all_partitions(items - 1)) {
    for (Label last = 0; last <= std::ranges::max(shorter) + 1; ++last)
      partitions.emplace_back(shorter).push_back(last);
  }
  return partitions;
}

double log_total(const std::vector<Labels>& states, const std::function<double(const Labels&)>& log_weight) {
  double sum = 0;
  for (const Labels& state : states) sum += std::exp(log_weight(state));
  return std::log(sum);
}

double distance_from_posterior(const std::vector<Labels>& states,
                               const std::function<double(const Labels&)>& log_weight, std::size_t sweeps,
                               const std::function<Labels()>& sweep) {
  std::map<Labels, double> excess;
  for (std::size_t i = 0; i < sweeps; ++i) excess[sweep()] += 1 / static_cast<double>(sweeps);
  const double total = log_total(states, log_weight);
  for (const Labels& state : states) excess[state] -= std::exp(log_weight(state) - total);
  double distance = 0;
  for (const auto& entry : excess) distance += std::abs(entry.second) / 2;
  return distance;
}

}  // namespace strata::test
