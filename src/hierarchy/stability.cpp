// Cluster stability: the Jaccard index of each cluster with its best match in reruns on resampled edges.
#include <algorithm>
#include <map>

#include "core/checks.hpp"
#include "core/journal.hpp"
#include "core/random.hpp"
#include "graph/edge_store.hpp"
#include "hierarchy/resumable.hpp"
#include "hierarchy/step_cache.hpp"
#include "score/overlap.hpp"
#include "strata/graph/build.hpp"
#include "strata/hierarchy/detect.hpp"
#include "strata/score/agreement.hpp"

namespace strata {
namespace {

constexpr double kept_share = 0.9;
constexpr double recovered_from = 0.75;

// Drawing with replacement would make weights of the repeats, and so another kind of graph.
Graph resample_edges(const Graph& graph, Seed seed, const Context& context) {
  Random random(seed);
  EdgeStore store(context);
  std::uint64_t unseen = graph.size();
  auto missing = static_cast<std::uint64_t>(std::ceil(kept_share * static_cast<double>(unseen)));
  graph.for_each_edge([&](Node source, Node target, double weight) {
    if (random.below(unseen--) >= missing) return;
    --missing;
    store.append(std::array{Edge{source, target}}, {&weight, graph.weighted() ? 1U : 0U});
  });
  return build_graph(graph.order(), std::move(store), graph.direction(), context.silent());
}

std::vector<double> best_matches(const Hierarchy& hierarchy, const Hierarchy& rerun) {
  std::vector<double> best(hierarchy.clusters.size(), 0);
  for (std::size_t level = 0; level <= hierarchy.depth(); ++level) {
    const Partition own = hierarchy.level_labels(level);
    for (std::size_t other = 0; other <= rerun.depth(); ++other) {
      if (other == 0 && level > 0)
        continue;  // The whole graph is in every rerun, so a match with it shows nothing.
      for_each_overlap(own, rerun.level_labels(other), [&](Label a, Label b, double shared) {
        const auto together =
            static_cast<double>(hierarchy.clusters[a].summary.order + rerun.clusters[b].summary.order);
        best[a] = std::max(best[a], shared / (together - shared));
      });
    }
  }
  return best;
}

// For each motif, its best match among those of the same graphs.
void add_motif_matches(const Comparison& comparison, std::vector<Graph> graphs, const DetectOptions& options,
                       std::vector<double>& best, const Context& context) {
  const Partition& own = comparison.motifs.groups.motifs;
  Partition again{std::vector<Label>(graphs.size(), unassigned), 0};
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    if (graphs[i].size() > 0) places.push_back(i);
  }
  std::erase_if(graphs, [](const Graph& graph) { return graph.size() == 0; });
  MotifOptions grouping = options.motifs;
  if (grouping.k > graphs.size()) grouping.k.reset();
  const Partition found =
      group_motifs(dissimilarity(graphs, {options.recipe, options.compare_dimension}, context), grouping,
                   context)
          .motifs;
  for (std::size_t i = 0; i < places.size(); ++i) again.labels[places[i]] = found.labels[i];

  const std::size_t first = best.size();
  best.resize(first + own.count, 0);
  const auto own_sizes = own.sizes();
  const auto found_sizes = found.sizes();
  std::map<std::pair<Label, Label>, double> shared;
  for (std::size_t i = 0; i < own.labels.size(); ++i) {
    const Label a = own.labels[i];
    const Label b = again.labels[i];
    if (a == unassigned || b == unassigned) continue;
    const double both = ++shared[{a, b}];
    best[first + a] =
        std::max(best[first + a], both / (static_cast<double>(own_sizes[a] + found_sizes[b]) - both));
  }
}

// The comparisons come level by level.
std::vector<double> motif_matches(const Graph& resampled, const Hierarchy& hierarchy,
                                  const DetectOptions& options, const Context& context) {
  std::vector<double> best;
  const auto level_of = [&](const Comparison& comparison) {
    return hierarchy.clusters[comparison.parent].level + 1;
  };
  for (auto next = hierarchy.comparisons.begin(); next != hierarchy.comparisons.end();) {
    const std::size_t level = level_of(*next);
    const auto end = std::find_if(next, hierarchy.comparisons.end(),
                                  [&](const Comparison& one) { return level_of(one) != level; });
    std::vector<Label> wanted;
    for (auto one = next; one != end; ++one)
      wanted.insert(wanted.end(), one->members.begin(), one->members.end());
    const auto lccs = induced_subgraphs(
        resampled, cluster_components(resampled, hierarchy.level_labels(level), context).largest, wanted,
        context);
    for (auto first = lccs.begin(); next != end; first += std::ssize(next++->members))
      add_motif_matches(*next, {first, first + std::ssize(next->members)}, options, best, context);
  }
  return best;
}

void add_rerun(std::span<const double> best, std::span<ClusterStability> sums) {
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i].recovered += best[i] >= recovered_from ? 1 : 0;
    sums[i].jaccard += best[i];
  }
}

}  // namespace

Stability measure_stability(const Graph& graph, const Hierarchy& hierarchy, std::size_t reruns,
                            const DetectOptions& options, const Context& context) {
  return measure_stability(graph, hierarchy, reruns, options, nullptr, context);
}

Stability measure_stability(const Graph& graph, const Hierarchy& hierarchy, std::size_t reruns,
                            const DetectOptions& options, Journal* journal, const Context& context) {
  require_at_least(reruns, 1, "reruns");
  validate(hierarchy);
  require_size(hierarchy.leaves.labels.size(), graph.order(), "hierarchy.leaves", "node");
  std::size_t motif_count = 0;
  for (const Comparison& comparison : hierarchy.comparisons)
    motif_count += comparison.motifs.groups.motifs.count;
  Stability result{reruns, std::vector<ClusterStability>(hierarchy.clusters.size())};
  std::vector<ClusterStability> motifs(motif_count);
  const StepCache steps(journal);
  for (std::size_t run = 0; run < reruns; ++run) {
    context.progress("stability", run, reruns);
    DetectOptions again = options;
    again.compare_depth = 0;
    again.dendrogram = false;
    again.bipartite = hierarchy.bipartite;
    again.seed = Random::derive(~options.seed, run);
    Graph drawn;
    const auto resampled = [&]() -> const Graph& {
      if (drawn.order() == 0) drawn = resample_edges(graph, again.seed, context);
      return drawn;
    };
    const auto match_clusters = [&] {
      if (options.k)
        again.k = std::min<std::size_t>(
            *options.k, graph_components(resampled(), context.silent()).summaries[0].lcc_order);
      return best_matches(hierarchy, detect(resampled(), again, context.silent()));
    };
    const auto match_motifs = [&] {
      return motif_matches(resampled(), hierarchy, options, context.silent());
    };
    add_rerun(steps.matches("rerun", run, result.clusters.size(), match_clusters), result.clusters);
    if (motif_count > 0) add_rerun(steps.matches("motif rerun", run, motif_count, match_motifs), motifs);
  }
  for (auto* sums : {&result.clusters, &motifs}) {
    for (ClusterStability& one : *sums)
      one = {one.recovered / static_cast<double>(reruns), one.jaccard / static_cast<double>(reruns)};
  }
  auto first = motifs.begin();
  for (const Comparison& comparison : hierarchy.comparisons) {
    result.motifs.emplace_back(first, first + comparison.motifs.groups.motifs.count);
    first += comparison.motifs.groups.motifs.count;
  }
  return result;
}

}  // namespace strata
