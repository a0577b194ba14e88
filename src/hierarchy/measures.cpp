#include "hierarchy/measures.hpp"

#include "hierarchy/cluster_sums.hpp"
#include "split/judge.hpp"
#include "strata/graph/components.hpp"

namespace strata {
namespace {

bool is_outward(const Cluster& cluster) {
  return cluster.verdict.method == Proposer::outward;
}

// Groups that link outward are judged pair by pair, as they were in the search. Those that were split by
// their edges to other clusters, and so have no embedding, get no figure: their own subgraph did not decide.
void judge_outward_splits(const Graph& judged, std::size_t level, Hierarchy& hierarchy, Seed seed,
                          const Context& context) {
  std::vector<Label> wanted;
  for (Label i = 0; i < hierarchy.clusters.size(); ++i) {
    Cluster& cluster = hierarchy.clusters[i];
    if (cluster.level + 1 != level || !is_outward(cluster)) continue;
    const bool is_own = cluster.record.dimension > 0 && cluster.children == cluster.blocks;
    cluster.nats = is_own ? cluster.record.nats : std::nullopt;
    if (is_own && !cluster.nats) wanted.push_back(i);
  }
  if (wanted.empty()) return;
  const Partition parents = hierarchy.level_labels(level - 1);
  const Partition children = hierarchy.level_labels(level);
  const Grouping grouping(parents);
  const auto subgraphs = induced_subgraphs(judged, parents, wanted, context);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    Cluster& cluster = hierarchy.clusters[wanted[i]];
    Partition blocks{{}, static_cast<Label>(cluster.children)};
    for (const Node node : grouping.members(wanted[i]))
      blocks.labels.push_back(children.labels[node] - cluster.first_child);
    cluster.nats = PairJudge(subgraphs[i], seed, context).nats_saved(blocks);
  }
}

// Where no level saves anything, level 1 is recommended.
void recommend(std::span<LevelSummary> levels, double share) {
  const double most = std::ranges::max(levels, {}, &LevelSummary::nats).nats;
  std::ranges::find_if(levels, [=](const LevelSummary& level) {
    return most <= 0 || level.nats >= std::min(share, 1.0) * most;
  })->recommended = true;
}

}  // namespace

void measure_levels(const Graph& graph, Hierarchy& hierarchy, const DetectOptions& options,
                    const Context& context) {
  const Graph judged = with_log_weights(graph, context);
  std::optional<PairJudge> by_pairs;
  if (is_outward(hierarchy.clusters.front())) by_pairs.emplace(judged, options.seed, context);
  const ClusterSums plain = sum_clusters(graph, hierarchy, context);
  const ClusterSums weighed = graph.weighted() ? sum_clusters(judged, hierarchy, context) : ClusterSums();
  const ClusterSums& sums = graph.weighted() ? weighed : plain;
  const auto nats_of = [&](std::span<const Group> groups) {
    return nats_saved(groups, dispersion(groups, graph.direction()));
  };
  for (Cluster& cluster : hierarchy.clusters) {
    if (cluster.children > 1)
      cluster.nats = nats_of(std::span(sums.in_parent).subspan(cluster.first_child, cluster.children));
  }

  for (std::size_t level = 1; level <= hierarchy.depth(); ++level) {
    const std::vector<std::size_t> present = hierarchy.clusters_at(level);
    const auto groups_of = [&](const ClusterSums& all) {
      std::vector<Group> groups(present.size());
      std::ranges::transform(present, groups.begin(), [&](std::size_t i) { return all.in_graph[i]; });
      return groups;
    };
    const std::vector<Group> groups = groups_of(plain);
    const auto conductance = conductances(groups);
    for (std::size_t i = 0; i < present.size(); ++i) {
      if (Cluster& cluster = hierarchy.clusters[present[i]]; cluster.level == level)
        cluster.conductance = conductance[i];
    }
    LevelSummary summary{present.size(), modularity(groups), nats_of(groups_of(sums))};
    // With more pairs of clusters than edges, a class for each could not pay.
    if (by_pairs && present.size() * present.size() <= graph.size())
      summary.nats =
          std::max(summary.nats, by_pairs->nats_saved(ordered_by_size(hierarchy.level_labels(level))));
    hierarchy.levels.push_back(summary);
    if (level == 1 && by_pairs) {
      hierarchy.clusters.front().nats = summary.nats;
    } else {
      judge_outward_splits(judged, level, hierarchy, options.seed, context);
    }
  }
  recommend(hierarchy.levels, options.search.recommended_share);
}

}  // namespace strata
