#include "strata/core/cover.hpp"

#include <algorithm>

namespace strata {

Cover Cover::of(const Partition& partition) {
  Cover cover{partition.labels.size(), partition.count};
  for (Node item = 0; item < cover.items; ++item) {
    if (partition.labels[item] != unassigned) cover.shares.push_back({item, partition.labels[item]});
  }
  return cover;
}

std::vector<std::vector<Node>> Cover::members() const {
  std::vector<std::vector<Node>> lists(count);
  for (const Share& share : shares) lists[share.cluster].push_back(share.item);
  return lists;
}

Partition Cover::heaviest() const {
  Partition partition{std::vector<Label>(items, unassigned), count};
  double most = 0;
  for (const Share& share : shares) {
    if (partition.labels[share.item] != unassigned && share.weight <= most) continue;
    partition.labels[share.item] = share.cluster;
    most = share.weight;
  }
  return partition;
}

void Cover::sort() {
  std::ranges::stable_sort(shares, {},
                           [](const Share& share) { return std::pair(share.item, share.cluster); });
}

}  // namespace strata
