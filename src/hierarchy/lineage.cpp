// Greene, Doyle and Cunningham, "Tracking the evolution of communities in dynamic social networks", 2010.
#include "hierarchy/lineage.hpp"

#include <algorithm>
#include <charconv>

#include "hierarchy/level.hpp"
#include "score/overlap.hpp"

namespace strata {
namespace {

// The 7 of `c3.7`.
std::size_t number_of(const Cluster& cluster) {
  const std::string_view digits =
      std::string_view(cluster.name).substr(cluster.name.find_last_not_of("0123456789") + 1);
  std::size_t number = 0;
  std::from_chars(digits.begin(), digits.end(), number);
  return number;
}

// Adds the counterparts of the clusters of one level, given those of all that come before them. `nodes`
// labels each node by its cluster's index less that number. Two clusters are counterparts if their parents
// are, and they share at least a quarter of all their nodes. The best pairs are taken first.
void match_level(const Hierarchy& hierarchy, const Partition& nodes, const Hierarchy& earlier,
                 const Partition& before, std::vector<Label>& counterparts) {
  const std::size_t first = counterparts.size();
  counterparts.resize(first + nodes.count, unassigned);
  std::vector<std::tuple<double, Label, Label>> offers;
  for_each_overlap(nodes, before, [&](Label label, Label other, double shared) {
    const Cluster& now = hierarchy.clusters[first + label];
    const Cluster& then = earlier.clusters[other];
    if (then.level != now.level || counterparts[now.parent] != then.parent) return;
    const double jaccard = shared / (static_cast<double>(now.summary.order + then.summary.order) - shared);
    if (jaccard >= 0.25 && number_of(now) != 0 && number_of(then) != 0)
      offers.emplace_back(-jaccard, label, other);
  });
  std::ranges::sort(offers);
  std::vector<bool> taken(earlier.clusters.size(), false);
  for (const auto& [negated, label, other] : offers) {
    if (taken[other] || counterparts[first + label] != unassigned) continue;
    taken[other] = true;
    counterparts[first + label] = other;
  }
  // The nodes that are left over are child 0, whichever they are.
  for (std::size_t i = first; i < counterparts.size(); ++i) {
    const Label parent = counterparts[hierarchy.clusters[i].parent];
    if (number_of(hierarchy.clusters[i]) != 0 || parent == unassigned ||
        earlier.clusters[parent].children == 0)
      continue;
    const std::size_t last = earlier.clusters[parent].first_child + earlier.clusters[parent].children - 1;
    if (number_of(earlier.clusters[last]) == 0) counterparts[i] = static_cast<Label>(last);
  }
}

void rename_level(Hierarchy& hierarchy, std::size_t first, const Hierarchy& earlier,
                  std::span<const Label> counterparts) {
  for (std::size_t i = first; i < counterparts.size(); ++i) {
    Cluster& cluster = hierarchy.clusters[i];
    const Label before = counterparts[i];
    if (before == unassigned) {
      Cluster& parent = hierarchy.clusters[cluster.parent];
      cluster.name = child_name(parent, number_of(cluster) == 0 ? 0 : ++parent.last_number);
      continue;
    }
    const Cluster& same = earlier.clusters[before];
    cluster.name = same.name;
    cluster.last_number = same.last_number;
    for (const Cluster& child : std::span(earlier.clusters).subspan(same.first_child, same.children))
      cluster.last_number = std::max(cluster.last_number, number_of(child));
  }
}

// How the nodes of one level went from the earlier clusters to those of today.
class Flows {
 public:
  Flows(const Hierarchy& earlier, const Partition& before, const Hierarchy& hierarchy, const Partition& now)
      : then_{earlier.clusters}, now_{hierarchy.clusters} {
    for_each_overlap(before, now, [&](Label from, Label to, double nodes) {
      then_.add(from, to, nodes);
      now_.add(to, from, nodes);
    });
  }

  [[nodiscard]] ClusterChange of_survivor(Label before, Label cluster) const {
    ClusterChange row = now_.row(cluster, Change::kept);
    row.before = then_.clusters[before].summary.order;
    row.shared = now_.shared(cluster, before);
    if (auto gained = now_.parts_beside(cluster, before, then_); !gained.empty()) {
      row.change = Change::merged;
      row.others = std::move(gained);
    } else if (auto shed = then_.parts_beside(before, cluster, now_); !shed.empty()) {
      row.change = Change::split;
      row.others = std::move(shed);
    }
    return row;
  }

  [[nodiscard]] ClusterChange of_new(Label cluster) const {
    return now_.fate(cluster, then_, {Change::merged, Change::split, Change::born});
  }

  [[nodiscard]] ClusterChange of_gone(Label before) const {
    ClusterChange row = then_.fate(before, now_, {Change::split, Change::merged, Change::lost});
    std::swap(row.before, row.now);
    return row;
  }

 private:
  // The clusters of one time. A split is a merge seen from the other.
  struct Side {
    struct Flow {
      Label other;
      std::uint64_t nodes;
    };
    struct Words {
      Change of_parts;
      Change part_of;
      Change neither;
    };

    const std::vector<Cluster>& clusters;
    std::vector<std::vector<Flow>> flows = std::vector<std::vector<Flow>>(clusters.size());

    [[nodiscard]] bool is_most_of(Label cluster, std::uint64_t nodes) const {
      return 2 * nodes > clusters[cluster].summary.order;
    }

    void add(Label cluster, Label other, double nodes) {
      flows[cluster].push_back({other, static_cast<std::uint64_t>(nodes)});
    }

    [[nodiscard]] ClusterChange row(Label cluster, Change change) const {
      return {clusters[cluster].name, clusters[cluster].level, change, 0, clusters[cluster].summary.order};
    }

    [[nodiscard]] std::uint64_t shared(Label cluster, Label other) const {
      const auto found = std::ranges::find(flows[cluster], other, &Flow::other);
      return found == flows[cluster].end() ? 0 : found->nodes;
    }

    // The clusters of the other time that lie mostly within this one, if beside `same` they are a fifth of
    // it.
    [[nodiscard]] std::vector<std::string> parts_beside(Label own, Label same, const Side& other) const {
      std::vector<std::string> names;
      std::uint64_t nodes = 0;
      for (const Flow& flow : flows[own]) {
        if (flow.other == same || !other.is_most_of(flow.other, flow.nodes)) continue;
        names.push_back(other.clusters[flow.other].name);
        nodes += flow.nodes;
      }
      if (5 * nodes < clusters[own].summary.order) names.clear();
      return names;
    }

    [[nodiscard]] ClusterChange fate(Label cluster, const Side& other, const Words& words) const {
      ClusterChange result = row(cluster, words.neither);
      const auto whole = std::ranges::find_if(
          flows[cluster], [&](const Flow& flow) { return is_most_of(cluster, flow.nodes); });
      if (auto parts = parts_beside(cluster, unassigned, other); parts.size() > 1) {
        result.change = words.of_parts;
        result.others = std::move(parts);
      } else if (whole != flows[cluster].end()) {
        const bool same = other.is_most_of(whole->other, whole->nodes) &&
                          other.clusters[whole->other].level == clusters[cluster].level &&
                          other.parts_beside(whole->other, cluster, *this).empty();
        result.change = same ? Change::renamed : words.part_of;
        result.others = {other.clusters[whole->other].name};
      }
      return result;
    }
  };

  Side then_;
  Side now_;
};

}  // namespace

Partition earlier_labels(const EarlierResult& earlier, std::size_t level) {
  const std::vector<Cluster>& clusters = earlier.hierarchy.clusters;
  std::vector<Label> ancestors(clusters.size());
  for (Label i = 0; i < clusters.size(); ++i)
    ancestors[i] = clusters[i].level > level ? ancestors[clusters[i].parent] : i;
  Partition labels{{earlier.nodes.begin(), earlier.nodes.end()}, static_cast<Label>(clusters.size())};
  for (Label& label : labels.labels)
    label = label == unassigned ? unassigned : ancestors[earlier.hierarchy.leaves.labels[label]];
  return labels;
}

void inherit_names(Hierarchy& hierarchy, const EarlierResult& earlier) {
  const std::vector<Cluster>& gone = earlier.hierarchy.clusters;
  std::vector<Label> counterparts{0};
  rename_level(hierarchy, 0, earlier.hierarchy, counterparts);
  const std::size_t known = earlier.nodes.size() - std::ranges::count(earlier.nodes, unassigned);
  hierarchy.changes = {{"top", 0, Change::kept, gone.front().summary.order, earlier.nodes.size(), known}};
  std::vector<bool> survives(gone.size(), false);
  for (std::size_t level = 1; level <= std::max(hierarchy.depth(), earlier.hierarchy.depth()); ++level) {
    const auto first = static_cast<Label>(counterparts.size());
    const Partition before = earlier_labels(earlier, level);
    const Partition now = hierarchy.level_labels(level);
    Partition own{now.labels,
                  static_cast<Label>(std::ranges::count(hierarchy.clusters, level, &Cluster::level))};
    for (Label& label : own.labels) label = label < first ? unassigned : label - first;
    match_level(hierarchy, own, earlier.hierarchy, before, counterparts);
    rename_level(hierarchy, first, earlier.hierarchy, counterparts);

    const Flows flows(earlier.hierarchy, before, hierarchy, now);
    for (Label i = first; i < counterparts.size(); ++i) {
      const Label same = counterparts[i];
      hierarchy.changes.push_back(same == unassigned ? flows.of_new(i) : flows.of_survivor(same, i));
      if (same != unassigned) survives[same] = true;
    }
    for (Label i = 0; i < gone.size(); ++i) {
      if (gone[i].level == level && !survives[i]) hierarchy.changes.push_back(flows.of_gone(i));
    }
  }
}

}  // namespace strata
