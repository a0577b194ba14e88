#include "hierarchy/level.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace strata {
namespace {

// The children of a cluster, over its members: the blocks of its largest component, and its other components.
// `child_of_component` is scratch that all the clusters of a level share.
Partition children_of(const Level& level, const Partition& blocks, std::span<const Node> members,
                      std::span<const std::size_t> component_sizes, bool keeps_components,
                      std::span<Label> child_of_component) {
  Partition children{std::vector<Label>(members.size(), unassigned), blocks.count};
  for (std::size_t i = 0, in_lcc = 0; i < members.size(); ++i) {
    const Label component = level.parts.components.labels[members[i]];
    if (level.parts.largest.labels[members[i]] != unassigned) {
      children.labels[i] = blocks.labels[in_lcc++];
    } else if (keeps_components && component_sizes[component] > 1) {
      if (child_of_component[component] == unassigned) child_of_component[component] = children.count++;
      children.labels[i] = child_of_component[component];
    }
  }
  return ordered_by_size(std::move(children));
}

// Whether a split would only detach a few tiny components from a large one without structure.
bool splits_off_only_fragments(const Cluster& parent, const Partition& children,
                               const DetectOptions& options) {
  if (parent.level == 0 || parent.blocks > 1) return false;
  if (children.count == 1) return true;
  return is_nearly_connected(parent.summary) &&
         children.sizes()[1] < options.min_size.value_or(least_embedded_size);
}

// Gives each child its part of every finer level. `owners` has the child of each of the nodes
// that those levels cover.
void hand_down(std::span<const Tier> finer, const Partition& owners, bool may_wait,
               std::span<ClusterWork> children) {
  if (finer.empty()) return;
  const Grouping grouping(owners);
  for (const auto& [blocks, verdict] : finer) {
    std::vector<Label> numbers(blocks.count, unassigned);
    for (Label child = 0; child < owners.count; ++child) {
      Partition part;
      part.labels.reserve(grouping.members(child).size());
      for (const Node member : grouping.members(child)) {
        Label& number = numbers[blocks.labels[member]];
        if (number == unassigned) number = part.count++;
        part.labels.push_back(number);
      }
      for (const Node member : grouping.members(child)) numbers[blocks.labels[member]] = unassigned;
      if (part.count > (may_wait ? 0U : 1U)) children[child].inherited.push_back({std::move(part), verdict});
    }
  }
}

void add_children(std::size_t parent, const Partition& children, Seed seed, Level& next,
                  std::vector<Cluster>& clusters) {
  const std::size_t first = clusters.size();
  const auto add = [&](Label number, Stop stop) {
    clusters.push_back(
        {.name = child_name(clusters[parent], number), .parent = parent, .level = next.number, .stop = stop});
    next.work.push_back({Random::derive(seed, number)});
    ++next.nodes.count;
  };
  // A largest component that was left whole is child 1, and needs no second search.
  const bool left_whole = clusters[parent].blocks == 1;
  for (Label child = 0; child < children.count; ++child)
    add(child + 1, left_whole && child == 0 ? Stop::no_structure : Stop::none);
  if (std::ranges::find(children.labels, unassigned) != children.labels.end()) add(0, Stop::left_over);
  clusters[parent].first_child = first;
  clusters[parent].children = clusters.size() - first;
  if (left_whole && clusters[parent].children > 1)
    clusters[parent].verdict = {Proposer::components, Evidence::separable};
}

// Gives a cluster that waits its only child, which takes over its work.
void pass_down(std::size_t parent, std::span<const Node> members, ClusterWork work, Level& next,
               Hierarchy& hierarchy) {
  for (const Node member : members) {
    next.nodes.labels[member] = next.nodes.count;
    hierarchy.leaves.labels[member] = static_cast<Label>(hierarchy.clusters.size());
  }
  hierarchy.clusters[parent].blocks = 0;
  add_children(parent, {{}, 1}, work.seed, next, hierarchy.clusters);
  work.inherited.erase(work.inherited.begin());
  work.compared = false;
  next.work.back() = std::move(work);
}

}  // namespace

std::string child_name(const Cluster& parent, std::size_t number) {
  return (parent.level == 0 ? "c" : parent.name + ".") + std::to_string(number);
}

std::vector<Partition> children_of_compared(const Level& level, const DetectOptions& options) {
  std::vector<Partition> all(level.nodes.count);
  const Grouping grouping(level.nodes);
  const auto component_sizes = level.parts.components.sizes();
  std::vector<Label> child_of_component(component_sizes.size(), unassigned);
  for (Label label = 0; label < level.nodes.count; ++label) {
    const ClusterWork& work = level.work[label];
    if (!work.compared) continue;
    const auto members = grouping.members(label);
    const auto divides = [](const Tier& tier) { return tier.blocks.count > 1; };
    const Partition children = work.inherits()
                                   ? ordered_by_size(std::ranges::find_if(work.inherited, divides)->blocks)
                                   : children_of(level, work.split.blocks, members, component_sizes,
                                                 options.recipe != Recipe::published, child_of_component);
    all[label].count = children.count;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (level.parts.largest.labels[members[i]] != unassigned)
        all[label].labels.push_back(children.labels[i]);
    }
  }
  return all;
}

Level descend(Level level, const DetectOptions& options, Hierarchy& hierarchy) {
  Level next{level.number + 1,
             hierarchy.clusters.size(),
             {std::vector<Label>(level.nodes.labels.size(), unassigned), 0}};
  const Grouping grouping(level.nodes);
  const auto component_sizes = level.parts.components.sizes();
  std::vector<Label> child_of_component(component_sizes.size(), unassigned);
  for (Label label = 0; label < level.nodes.count; ++label) {
    Cluster& cluster = hierarchy.clusters[level.first + label];
    if (cluster.stop != Stop::none) continue;
    ClusterWork work = std::move(level.work[label]);
    const auto members = grouping.members(label);
    const bool inherits = work.inherits();
    const bool waits = work.waits();
    Partition children = inherits ? ordered_by_size(std::move(work.inherited.front().blocks))
                                  : children_of(level, work.split.blocks, members, component_sizes,
                                                options.recipe != Recipe::published, child_of_component);
    cluster.blocks = inherits ? children.count : work.split.blocks.count;
    const bool ends = !inherits && splits_off_only_fragments(cluster, children, options);
    if (waits && !ends) {
      pass_down(level.first + label, members, std::move(work), next, hierarchy);
      continue;
    }
    cluster.verdict = inherits ? work.inherited.front().verdict : work.split.verdict;
    cluster.record = std::move(work.split.record);
    if (ends) {
      cluster.stop = Stop::no_structure;
      continue;
    }
    const Label first_child = next.nodes.count;
    Partition owners{{}, children.count};
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Label child = first_child + std::min(children.labels[i], children.count);
      next.nodes.labels[members[i]] = child;
      hierarchy.leaves.labels[members[i]] = static_cast<Label>(next.first + child);
      if (inherits || (!work.split.finer.empty() && level.parts.largest.labels[members[i]] != unassigned))
        owners.labels.push_back(children.labels[i]);
    }
    add_children(level.first + label, children, work.seed, next, hierarchy.clusters);
    hand_down(inherits ? std::span(work.inherited).subspan(1) : std::span(work.split.finer), owners,
              work.split.blocks_wait, std::span(next.work).subspan(first_child));
  }
  return next;
}

}  // namespace strata
