#include "core/partitions.hpp"

#include <algorithm>

#include "core/disjoint_sets.hpp"

namespace strata {

Label count_needed(std::span<const Label> labels) {
  Label count = 0;
  for (const Label label : labels) count = std::max(count, label + 1);  // `unassigned` wraps round to 0.
  return count;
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

Partition clusters_of_joins(std::size_t items, std::span<const Join> joins,
                            const std::function<bool(std::size_t)>& counts) {
  DisjointSets sets(items);
  for (std::size_t i = 0; i < joins.size(); ++i) {
    if (!counts || counts(i)) sets.join(joins[i].a, joins[i].b);
  }
  Partition clusters = Partition::singletons(static_cast<Label>(items));
  for (Label& label : clusters.labels) label = sets.find(label);
  return ordered_by_size(std::move(clusters));
}

}  // namespace strata
