// The recursion runs a level at a time, so that the clusters of a level can share the threads.
#include "strata/hierarchy/detect.hpp"

#include <atomic>
#include <numeric>

#include <fmt/core.h>

#include "strata/core/error.hpp"
#include "strata/core/parallel.hpp"
#include "strata/graph/subgraph.hpp"
#include "strata/hierarchy/outward.hpp"

namespace strata {
namespace {

// The clusters of one level, numbered from 0.
struct Level {
  std::size_t number = 0;
  std::size_t first = 0;  // In the hierarchy.
  Partition nodes;        // Nodes whose branch has ended are unassigned.
  std::vector<Seed> seeds;
  std::vector<Partition> inherited;  // For each cluster, the split that its parent found for it, if any.
  ClusterComponents parts{};
  std::vector<Graph> cores{};  // The largest components, where they are needed.
  std::vector<Split> splits{};
  std::vector<std::vector<Partition>> outward{};  // What the blocks will inherit.
};

class Detector {
 public:
  Detector(const Graph& graph, const DetectOptions& options, const Context& context)
      : graph_(graph), options_(options), context_(context) {}

  Hierarchy run() {
    result_.clusters.push_back({.name = "top"});
    result_.leaves = Partition::whole(graph_.order());
    for (Level level{.nodes = result_.leaves, .seeds = {options_.seed}, .inherited = {{}}};
         level.nodes.count > 0; level = descend(level)) {
      summarise(level);
      const std::size_t first_comparison = result_.comparisons.size();
      if (level.number >= 1 && level.number <= options_.compare_depth) plan_comparisons(level);
      const auto comparisons = std::span(result_.comparisons).subspan(first_comparison);
      split(level, comparisons);
      compare(level, comparisons);
    }
    result_.leaves.count = static_cast<Label>(result_.clusters.size());
    return std::move(result_);
  }

 private:
  Cluster& cluster(const Level& level, std::size_t label) { return result_.clusters[level.first + label]; }

  [[nodiscard]] bool is_published() const { return options_.split.recipe == Recipe::published; }

  bool is_examined(const Level& level, Label label) {
    return cluster(level, label).stop == Stop::none && level.inherited[label].count == 0;
  }

  void summarise(Level& level) {
    level.parts = cluster_components(graph_, level.nodes);
    level.outward.resize(level.nodes.count);
    for (Label label = 0; label < level.nodes.count; ++label) {
      Cluster& one = cluster(level, label);
      one.summary = level.parts.summaries[label];
      if (level.number == 0 || one.stop != Stop::none) continue;
      if (one.summary.size == 0 && level.inherited[label].count == 0) {
        one.stop = Stop::no_edges;
      } else if (one.summary.order < options_.split.min_size) {
        one.stop = Stop::too_small;
      } else if (level.number == options_.depth) {
        one.stop = Stop::depth;
      }
    }
  }

  void plan_comparisons(const Level& level) {
    for (Label first = 0, end = 0; first < level.nodes.count; first = end) {
      const std::size_t parent = cluster(level, first).parent;
      end = first + static_cast<Label>(result_.clusters[parent].children);
      std::vector<Label> siblings(end - first - (cluster(level, end - 1).stop == Stop::left_over ? 1 : 0));
      std::iota(siblings.begin(), siblings.end(), first);
      Comparison comparison{parent, {}};
      for (const Label label : comparable_clusters(level.parts.summaries, siblings, options_.dissimilarity)) {
        comparison.members.push_back(level.first + label);
      }
      if (parent == 0 || comparison.members.size() >= 2) result_.comparisons.push_back(std::move(comparison));
    }
  }

  // A cluster that is compared is split even at the last level, for its motif needs its blocks.
  void split(Level& level, std::span<const Comparison> comparisons) {
    std::vector<bool> compared(level.nodes.count, false);
    for (const Comparison& comparison : comparisons) {
      for (const std::size_t member : comparison.members) compared[member - level.first] = true;
    }
    std::vector<Label> wanted;
    for (Label label = 0; label < level.nodes.count; ++label) {
      if (compared[label] || is_examined(level, label)) wanted.push_back(label);
    }
    if (wanted.empty()) return;

    const std::vector<Graph> cores = induced_subgraphs(graph_, level.parts.largest, wanted, context_);
    const std::string stage = fmt::format("finding level {}", level.number + 1);
    const auto costs = graph_sizes(cores);
    const std::uint64_t total = std::accumulate(costs.begin(), costs.end(), std::uint64_t{0});
    std::atomic<std::uint64_t> done = 0;
    level.cores.resize(level.nodes.count, Graph());
    level.splits.resize(level.nodes.count);
    parallel_jobs(context_, costs, [&](std::size_t i, const Context& job) {
      level.cores[wanted[i]] = cores[i];
      split_core(level, wanted[i], level.number == 0 ? context_ : job);
      context_.progress(stage, done += costs[i], total);
    });
    result_.stages.push_back(clock_.lap(stage));
  }

  void split_core(Level& level, Label label, const Context& context) {
    Cluster& one = cluster(level, label);
    const Graph& core = level.cores[label];
    if (one.stop == Stop::no_structure) {
      level.splits[label].blocks = Partition::whole(core.order());
      return;
    }
    SplitOptions options = options_.split;
    if (level.number == 0) {
      if (options_.k > core.order()) {
        throw InputError(fmt::format("the largest component has {} nodes, too few for {} clusters",
                                     core.order(), options_.k.value_or(0)));
      }
      options.dimension = options_.dimension;
      options.k = options_.k;
    }
    Split& split = level.splits[label] = split_graph(core, options, level.seeds[label], context);
    if (!is_examined(level, label)) return;
    one.blocks = split.blocks.count;
    one.record = std::move(split.record);
    if (!is_published() && level.number + 1 != options_.depth) {
      level.outward[label] =
          split_outward_blocks(core, split.blocks, options_.split, level.seeds[label], context);
    }
  }

  void compare(const Level& level, std::span<Comparison> comparisons) {
    if (comparisons.empty()) return;
    std::vector<std::uint64_t> costs;
    for (const Comparison& comparison : comparisons)
      costs.push_back(result_.clusters[comparison.parent].summary.size);
    const std::string stage = fmt::format("comparing level {}", level.number);
    std::atomic<std::size_t> done = 0;
    parallel_jobs(context_, costs, [&](std::size_t i, const Context& job) {
      compare_siblings(level, comparisons[i], level.number == 1 ? context_ : job);
      context_.progress(stage, ++done, comparisons.size());
    });
    result_.stages.push_back(clock_.lap(stage));
  }

  void compare_siblings(const Level& level, Comparison& comparison, const Context& context) {
    std::vector<Graph> graphs;
    std::vector<Partition> blocks;
    for (const std::size_t member : comparison.members) {
      graphs.push_back(level.cores[member - level.first]);
      blocks.push_back(level.splits[member - level.first].blocks);
    }
    comparison.dissimilarity = dissimilarity(graphs, options_.dissimilarity, options_.seed, context);
    comparison.motifs = analyse_motifs(comparison.dissimilarity.matrix, graphs, blocks, options_.motifs,
                                       options_.split, options_.seed, context);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      result_.clusters[comparison.members[i]].motif = comparison.motifs.groups.motifs.labels[i];
    }
  }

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
      } else if (!is_published() && component_sizes[component] > 1) {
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
           children.sizes()[1] < options_.split.min_size;
  }

  Level descend(const Level& level) {
    Level next{level.number + 1,
               result_.clusters.size(),
               {std::vector<Label>(graph_.order(), unassigned), 0},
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

  const Graph& graph_;
  const DetectOptions& options_;
  const Context& context_;
  Hierarchy result_;
  StageClock clock_;
};

}  // namespace

DetectOptions friendster_options() {
  return {.depth = 2, .split = {.recipe = Recipe::published}, .dissimilarity = {.recipe = Recipe::published}};
}

Hierarchy detect(const Graph& graph, const DetectOptions& options, const Context& context) {
  if (graph.size() == 0) throw InputError("the graph has no edges");
  if (options.depth == 0U) throw OptionError("the depth must be at least 1");
  return Detector(graph, options, context).run();
}

}  // namespace strata
