#include "hierarchy/level.hpp"

#include <algorithm>

namespace strata {
namespace {

class Descent {
 public:
  Descent(const SplitOptions& options, Hierarchy& hierarchy) : options_(options), result_(hierarchy) {}

  Level run(const Level& level) {
    Level next{level.number + 1,
               result_.clusters.size(),
               {std::vector<Label>(level.nodes.labels.size(), unassigned), 0},
               {},
               {}};
    const Grouping grouping(level.nodes);
    const auto component_sizes = level.parts.components.sizes();
    std::vector<Label> child_of_component(component_sizes.size(), unassigned);
    for (Label label = 0; label < level.nodes.count; ++label) {
      if (cluster(level, label).stop != Stop::none) continue;
      const auto members = grouping.members(label);
      const Partition children = children_of(level, label, members, component_sizes, child_of_component);
      if (level.inherited[label].count > 0) cluster(level, label).blocks = children.count;
      if (only_crumbs(cluster(level, label), children)) {
        cluster(level, label).stop = Stop::no_structure;
        continue;
      }
      for (std::size_t i = 0; i < members.size(); ++i) {
        next.nodes.labels[members[i]] = next.nodes.count + std::min(children.labels[i], children.count);
        result_.leaves.labels[members[i]] = static_cast<Label>(next.first + next.nodes.labels[members[i]]);
      }
      add_children(level.first + label, children, level.seeds[label], next);
      bequeath(level, label, members, next);
    }
    return next;
  }

 private:
  Cluster& cluster(const Level& level, std::size_t label) { return result_.clusters[level.first + label]; }

  // The children of one cluster, over its members: the blocks of its largest component, and its other
  // components.
  [[nodiscard]] Partition children_of(const Level& level, Label label, std::span<const Node> members,
                                      std::span<const std::size_t> component_sizes,
                                      std::span<Label> child_of_component) const {
    if (level.inherited[label].count > 0) return level.inherited[label];
    const Partition& blocks = level.splits[label].blocks;
    Partition children{std::vector<Label>(members.size(), unassigned), blocks.count};
    for (std::size_t i = 0, in_core = 0; i < members.size(); ++i) {
      const Label component = level.parts.components.labels[members[i]];
      if (level.parts.largest.labels[members[i]] != unassigned) {
        children.labels[i] = blocks.labels[in_core++];
      } else if (options_.recipe == Recipe::standard && component_sizes[component] > 1) {
        if (child_of_component[component] == unassigned) child_of_component[component] = children.count++;
        children.labels[i] = child_of_component[component];
      }
    }
    return ordered_by_size(std::move(children));
  }

  // Whether a split would only shake a few crumbs from a component that has nothing to find.
  [[nodiscard]] bool only_crumbs(const Cluster& parent, const Partition& children) const {
    if (parent.level == 0 || parent.blocks > 1) return false;
    if (children.count == 1) return true;
    return 10 * parent.summary.lcc_order >= 9 * parent.summary.order &&
           children.sizes()[1] < options_.min_size;
  }

  static void bequeath(const Level& level, Label label, std::span<const Node> members, Level& next) {
    next.inherited.resize(next.nodes.count);
    if (level.outward[label].empty()) return;
    std::size_t in_core = 0;
    for (const Node node : members) {
      if (level.parts.largest.labels[node] == unassigned) continue;
      Partition& heir = next.inherited[next.nodes.labels[node]];
      const Partition& found = level.outward[label][level.splits[label].blocks.labels[in_core++]];
      if (heir.count == 0) heir = found;
    }
  }

  void add_children(std::size_t parent, const Partition& children, Seed seed, Level& next) {
    auto& clusters = result_.clusters;
    const std::string prefix = parent == 0 ? "c" : clusters[parent].name + ".";
    const std::size_t first = clusters.size();
    const auto add = [&](Label number, Stop stop) {
      clusters.push_back(
          {.name = prefix + std::to_string(number), .parent = parent, .level = next.number, .stop = stop});
      next.seeds.push_back(Random::derive(seed, number));
      ++next.nodes.count;
    };
    // A largest component that was left whole is child 1, and needs no second test.
    const bool left_whole = clusters[parent].blocks == 1;
    for (Label child = 0; child < children.count; ++child)
      add(child + 1, left_whole && child == 0 ? Stop::no_structure : Stop::none);
    if (std::ranges::find(children.labels, unassigned) != children.labels.end()) add(0, Stop::left_over);
    clusters[parent].first_child = first;
    clusters[parent].children = clusters.size() - first;
  }

  const SplitOptions& options_;
  Hierarchy& result_;
};

}  // namespace

Level descend(const Level& level, const SplitOptions& options, Hierarchy& hierarchy) {
  return Descent(options, hierarchy).run(level);
}

}  // namespace strata
