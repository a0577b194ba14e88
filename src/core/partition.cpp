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

Partition with_all_assigned(Partition partition) {
  std::ranges::replace(partition.labels, unassigned, partition.count++);
  return ordered_by_size(std::move(partition));
}

Partition composed(Partition clusters, const Partition& groups) {
  for (Label& label : clusters.labels) label = groups.labels[label];
  clusters.count = groups.count;
  return clusters;
}

Partition clusters_of_parts(const Partition& parts, const Partition& clusters) {
  Partition result{std::vector<Label>(parts.count, 0), clusters.count};
  for (std::size_t item = 0; item < parts.labels.size(); ++item)
    result.labels[parts.labels[item]] = clusters.labels[item];
  return result;
}

Partition intersection(const Partition& first, const Partition& second) {
  Partition result{std::vector<Label>(first.labels.size()), 0};
  std::vector<Label> latest(second.count, unassigned);
  const Grouping grouping(first);
  for (Label cluster = 0; cluster < first.count; ++cluster) {
    const Label earliest = result.count;
    for (const Node item : grouping.members(cluster)) {
      Label& label = latest[second.labels[item]];
      if (label == unassigned || label < earliest) label = result.count++;
      result.labels[item] = label;
    }
  }
  return result;
}

// Each start is counted one place late, and filling its cluster moves it to where the next begins.
Grouping::Grouping(const Partition& partition) : starts_(partition.count + std::size_t{2}, 0) {
  for (const Label label : partition.labels) {
    if (label != unassigned) ++starts_[label + std::size_t{2}];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (Node item = 0; item < partition.labels.size(); ++item) {
    if (const Label label = partition.labels[item]; label != unassigned)
      members_[starts_[label + 1]++] = item;
  }
}

}  // namespace strata
