// The recursion runs a level at a time, so that the clusters of a level can share the threads, and one pass
// over the graph serves all their subgraphs. A step that the journal holds is not run again.
#include "hierarchy/recursion.hpp"

#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "graph/derived.hpp"
#include "hierarchy/memory_plan.hpp"
#include "hierarchy/resumable.hpp"
#include "hierarchy/stage_clock.hpp"
#include "motifs/dissimilarity.hpp"
#include "motifs/estimate.hpp"
#include "split/split_graph.hpp"
#include "strata/core/error.hpp"
#include "strata/graph/components.hpp"

namespace strata {
namespace {

bool depth_allows_split(const DetectOptions& options, const Cluster& cluster) {
  const auto allows = [&](const std::optional<std::size_t>& depth) {
    return !depth || cluster.level < *depth;
  };
  return allows(options.depth) || std::ranges::any_of(options.deeper, [&](const auto& entry) {
           const auto& [root, depth] = entry;
           return allows(depth) && (cluster.name == root || cluster.name.starts_with(root + "."));
         });
}

// Such a group is held together by the edges that leave it. Its own components mean nothing.
bool has_outward_children(const Cluster& parent) {
  return parent.verdict.method == Proposer::outward || parent.verdict.method == Proposer::balance;
}

SplitOptions splitting_options(const DetectOptions& options) {
  return {.recipe = options.recipe,
          .method = options.method,
          .search = options.search,
          .bipartite = options.bipartite.value_or(false)};
}

class LevelRun {
 public:
  LevelRun(const Recursion& run, Level& level, Hierarchy& hierarchy, StageClock& clock)
      : run_(run), level_(level), hierarchy_(hierarchy), clock_(clock) {}

  // Gives each cluster its summary, and ends the branches that need no search.
  void summarise() {
    level_.parts = cluster_components(run_.graph, level_.nodes, run_.context);
    for (Label label = 0; label < level_.nodes.count; ++label) {
      Cluster& one = cluster(label);
      one.summary = level_.parts.summaries[label];
      if (level_.number == 0 || one.stop != Stop::none) continue;
      if (one.summary.size == 0 && !level_.work[label].inherits()) {
        one.stop = Stop::no_edges;
      } else if (one.summary.lcc_order < one.summary.order && !level_.work[label].inherits() &&
                 has_outward_children(hierarchy_.clusters[one.parent])) {
        one.stop = Stop::no_structure;
      } else if (one.summary.order < least_split_size(run_.options)) {
        one.stop = Stop::too_small;
      } else if (!depth_allows_split(run_.options, one)) {
        one.stop = Stop::depth;
      }
    }
  }

  // A process that has only some branches has no parent for them, and so compares none at level 1.
  void plan_comparisons() {
    if (level_.number == 0 || level_.number > run_.options.compare_depth) return;
    for (Label first = 0, end = 0; first < level_.nodes.count; first = end) {
      const std::size_t parent = cluster(first).parent;
      if (hierarchy_.clusters[parent].children == 0) return;
      end = first + static_cast<Label>(hierarchy_.clusters[parent].children);
      std::vector<Label> siblings(end - first - (cluster(end - 1).stop == Stop::left_over ? 1 : 0));
      std::iota(siblings.begin(), siblings.end(), first);
      siblings =
          comparable_clusters(level_.parts.summaries, siblings,
                              run_.options.min_size.value_or(least_embedded_size), run_.options.max_compared);
      if (parent > 0 && siblings.size() < 2) continue;
      Comparison comparison{parent, {}};
      for (const Label label : siblings) comparison.members.push_back(level_.first + label);
      if (!run_.steps.recall_comparison(hierarchy_.clusters[parent], run_.options.p_values, comparison)) {
        open_comparisons_.push_back(hierarchy_.comparisons.size());
        for (const Label label : siblings) level_.work[label].compared = true;
      }
      hierarchy_.comparisons.push_back(std::move(comparison));
    }
  }

  // Takes out the largest components that are to be split or compared, and splits them.
  void split_clusters() {
    std::vector<Label> wanted;
    for (Label label = 0; label < level_.nodes.count; ++label) {
      ClusterWork& work = level_.work[label];
      if (!work.compared && (cluster(label).stop != Stop::none || work.inherits())) continue;
      if (!work.inherits() && work.split.blocks.count == 0) work.split = known_split(label);
      if (work.compared || work.split.blocks.count == 0) wanted.push_back(label);
    }
    context_ = reserve_for_level(run_.graph, level_.parts.summaries,
                                 is_shared() ? std::vector<Label>() : wanted, run_.context);
    const auto lccs = induced_subgraphs(run_.graph, level_.parts.largest, wanted, context_);
    lccs_.resize(level_.nodes.count, Graph());
    run_stage(fmt::format("finding level {}", level_.number + 1), graph_sizes(lccs),
              [&](std::size_t i, const Context& job) {
                lccs_[wanted[i]] = lccs[i];
                const ClusterWork& work = level_.work[wanted[i]];
                if (!work.inherits() && work.split.blocks.count == 0) split(wanted[i], job);
              });
  }

  void compare_siblings() {
    if (open_comparisons_.empty()) return;
    children_ = children_of_compared(level_, run_.options);
    std::vector<std::uint64_t> costs;
    costs.reserve(open_comparisons_.size());
    for (const std::size_t i : open_comparisons_)
      costs.push_back(hierarchy_.clusters[hierarchy_.comparisons[i].parent].summary.size);
    run_stage(fmt::format("comparing level {}", level_.number), costs,
              [&](std::size_t i, const Context& job) {
                compare(hierarchy_.comparisons[open_comparisons_[i]], job);
              });
  }

 private:
  Cluster& cluster(Label label) { return hierarchy_.clusters[level_.first + label]; }
  [[nodiscard]] bool is_shared() const { return level_.number == 0 && run_.executor != nullptr; }

  // Without blocks, if a search is needed.
  Split known_split(Label label) {
    const Cluster& one = cluster(label);
    if (one.stop == Stop::no_structure) return {Partition::whole(one.summary.lcc_order)};
    return run_.steps.recall_split(one).value_or(Split());
  }

  void split(Label label, const Context& context) {
    const Graph& lcc = lccs_[label];
    SplitOptions options = splitting_options(run_.options);
    if (level_.number == 0) {
      options.dimension = run_.options.dimension;
      options.k = run_.options.k;
      if (options.k > lcc.order()) {
        throw InputError(fmt::format("the largest component has {} nodes, too few for {} clusters",
                                     lcc.order(), options.k.value_or(0)));
      }
    } else {
      options.share = static_cast<double>(lcc.size()) / static_cast<double>(run_.whole_size);
    }
    ClusterWork& work = level_.work[label];
    const SplitExecutor here;
    const auto start = std::exchange(work.start, {});
    std::optional<Split> revised =
        start ? revise_split(lcc, *start, options, work.seed, context) : std::nullopt;
    work.split = revised && revised->blocks.count == options.k.value_or(revised->blocks.count)
                     ? *std::move(revised)
                     : split_graph(lcc, options, work.seed, context, is_shared() ? *run_.executor : here);
    run_.steps.keep_split(cluster(label), work.split);
  }

  void compare(Comparison& comparison, const Context& context) {
    std::vector<Graph> graphs;
    std::vector<Partition> children;
    for (const std::size_t member : comparison.members) {
      graphs.push_back(lccs_[member - level_.first]);
      children.push_back(std::move(children_[member - level_.first]));
    }
    const DetectOptions& options = run_.options;
    const DissimilarityOptions comparing{options.recipe, options.compare_dimension, options.seed};
    if (options.p_values) {
      std::tie(comparison.dissimilarity, comparison.p_values) =
          dissimilarity_with_p_values(graphs, {comparing}, context);
    } else {
      comparison.dissimilarity = dissimilarity(graphs, comparing, context);
    }
    comparison.motifs = analyse_motifs(comparison.dissimilarity, graphs, children, options.motifs, context);
    run_.steps.keep_comparison(hierarchy_.clusters[comparison.parent], comparison);
  }

  // A job that is the whole stage reports its own steps.
  void run_stage(const std::string& stage, std::span<const std::uint64_t> costs,
                 const std::function<void(std::size_t, const Context&)>& job) {
    if (costs.empty()) return;
    if (costs.size() == 1) {
      job(0, context_);
    } else {
      Progress progress(context_, stage, std::accumulate(costs.begin(), costs.end(), std::uint64_t{0}));
      parallel_jobs(context_, costs, [&](std::size_t i, const Context& own) {
        job(i, own);
        progress.advance(costs[i]);
      });
    }
    hierarchy_.stages.push_back(clock_.lap(stage));
  }

  const Recursion& run_;
  Level& level_;
  Hierarchy& hierarchy_;
  StageClock& clock_;
  Context context_ = run_.context;
  std::vector<std::size_t> open_comparisons_;  // Those that the journal lacks.
  std::vector<Graph> lccs_;                    // The largest components, by label.
  std::vector<Partition> children_;            // Of those that are compared.
};

}  // namespace

void recurse(const Recursion& run, Level level, Hierarchy& hierarchy) {
  StageClock clock;
  for (; level.nodes.count > 0; level = descend(std::move(level), run.options, hierarchy)) {
    LevelRun stages(run, level, hierarchy, clock);
    stages.summarise();
    if (run.warm != nullptr) run.warm->prepare(level, hierarchy, run.context);
    // Only a start can be checked against the count that was asked for.
    if (level.number == 0 && run.options.k)
      level.work[0] = {.seed = run.options.seed, .start = std::move(level.work[0].start)};
    stages.plan_comparisons();
    if (level.number == 1 && run.distribute && run.distribute(level, hierarchy))
      hierarchy.stages.push_back(clock.lap("subtrees"));
    stages.split_clusters();
    stages.compare_siblings();
  }
  for (const Comparison& comparison : hierarchy.comparisons) {
    for (std::size_t i = 0; i < comparison.members.size(); ++i) {
      if (const Label motif = comparison.motifs.groups.motifs.labels[i]; motif != unassigned)
        hierarchy.clusters[comparison.members[i]].motif = motif;
    }
  }
  hierarchy.leaves.count = static_cast<Label>(hierarchy.clusters.size());
}

}  // namespace strata
