#include "strata/core/partition.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace strata {

Partition Partition::singletons(Label items) {
  Partition alone{std::vector<Label>(items), items};
  std::iota(alone.labels.begin(), alone.labels.end(), 0);
  return alone;
}

std::vector<std::size_t> Partition::sizes() const {
  std::vector<std::size_t> result(count, 0);
  for (const Label label : labels) {
    if (label != unassigned) ++result[label];
  }
  return result;
}

Partition ordered_by_size(Partition partition) {
  std::vector<std::size_t> sizes(partition.count, 0);
  std::vector<Label> order;
  for (const Label label : partition.labels) {
    if (label != unassigned && sizes[label]++ == 0) order.push_back(label);
  }
  std::ranges::stable_sort(order, std::greater{}, [&](Label label) { return sizes[label]; });

  std::vector<Label> rank(partition.count);
  for (Label i = 0; i < order.size(); ++i) rank[order[i]] = i;
  for (Label& label : partition.labels) {
    if (label != unassigned) label = rank[label];
  }
  partition.count = static_cast<Label>(order.size());
  return partition;
}

Grouping::Grouping(const Partition& partition)
    : starts_(partition.count + std::size_t{1}, 0), positions_(partition.labels.size(), 0) {
  for (Node item = 0; item < positions_.size(); ++item) {
    const Label label = partition.labels[item];
    if (label != unassigned) positions_[item] = static_cast<Node>(starts_[label + 1]++);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (Node item = 0; item < positions_.size(); ++item) {
    const Label label = partition.labels[item];
    if (label != unassigned) members_[starts_[label] + positions_[item]] = item;
  }
}

}  // namespace strata
