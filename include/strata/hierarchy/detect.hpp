// The main job: split a graph, split the parts, and compare the siblings.
//
// Hennig, "Cluster-wise assessment of cluster stability", 2007.
#pragma once

#include <map>

#include "strata/hierarchy/hierarchy.hpp"
#include "strata/score/describe.hpp"
#include "strata/split/constants.hpp"

namespace strata {

struct DetectOptions {
  std::optional<std::size_t> depth{};      ///< The most levels; by default the evidence ends each branch.
  std::optional<std::size_t> dimension{};  ///< Fixes the embedding's dimension at level 1.
  std::optional<std::size_t> k{};          ///< Fixes the clusters of the largest component at level 1.
  std::size_t compare_depth = 2;           ///< The levels at which siblings are compared.
  Recipe recipe = Recipe::standard;
  ClusterMethod method = ClusterMethod::kmeans;
  /// Smaller clusters are neither split nor compared. By default they need 20 nodes to be compared, and 6 to
  /// be split (20 in the spectral recipes).
  std::optional<std::size_t> min_size{};
  std::optional<std::size_t> compare_dimension{};  ///< As in `DissimilarityOptions`.
  std::size_t max_compared = 100;                  ///< Of more siblings, only the largest are compared.
  SearchConstants search{};
  MotifOptions motifs{};
  Seed seed = default_seed;
  /// Clusters, by name, inside which `depth` gives way to another limit, or to none.
  std::map<std::string, std::optional<std::size_t>> deeper{};
  bool p_values = false;                  ///< For every pair of siblings that is compared.
  std::optional<std::size_t> max_size{};  ///< Larger leaves are split, whatever the evidence and the depth.
  /// Whether chance links only the two sides of a bipartite graph, so that a community holds nodes of both.
  /// By default it does if the graph is bipartite and has more than two edges a node, as no tree or grid has.
  std::optional<bool> bipartite{};
  bool dendrogram = true;  ///< Whether to find `Hierarchy::joins`.
};

/// The recipe that Lyzinski, Tang, Athreya, Park and Priebe (2017) ran on Friendster: two levels of plain
/// adjacency embedding and k-means, with no stop test and no refinement.
inline DetectOptions friendster_options() {
  return {.depth = 2, .recipe = Recipe::published};
}

/// The graph must have an edge. A level costs a few runs of Leiden, or a few embeddings, on graphs that are
/// together no larger than `graph`. About 200 bytes a node must fit in memory, and the rest may spill.
Hierarchy detect(const Graph& graph, const DetectOptions& options = {}, const Context& context = {});

/// A result for a graph that has changed since.
struct EarlierResult {
  const Hierarchy& hierarchy;
  /// For each node of the new graph, its number in the earlier one, or `unassigned`.
  std::span<const Node> nodes;
};

/// As `detect`, from the earlier clusters. Only those that have changed much are searched again, and those
/// that survive keep their names. `Hierarchy::changes` tells what became of each. The spectral recipes search
/// afresh, and keep only the names.
Hierarchy detect_again(const Graph& graph, const EarlierResult& earlier, const DetectOptions& options = {},
                       const Context& context = {});

/// Gives each cluster the label that `label_traits` chooses. It passes over the traits of the labels above,
/// if others cover half of the cluster.
void label_clusters(Hierarchy& hierarchy, const Traits& traits, const Context& context = {});

struct ClusterStability {
  /// The share of the reruns in which its best match had a Jaccard index of 0.75 or more.
  double recovered = 0;
  double jaccard = 0;  ///< The mean index of its best match.
};

struct Stability {
  std::size_t reruns = 0;
  std::vector<ClusterStability> clusters;  ///< As the hierarchy orders them.
  /// For each comparison and each of its motifs. The same clusters are compared again on each draw of the
  /// edges.
  std::vector<std::vector<ClusterStability>> motifs{};
};

/// Which clusters come back when the graph is a little different. It runs `detect` again on `reruns` random
/// draws of 90% of the edges, each with a new seed. A cluster's match may lie at any level of a rerun.
Stability measure_stability(const Graph& graph, const Hierarchy& hierarchy, std::size_t reruns,
                            const DetectOptions& options = {}, const Context& context = {});

}  // namespace strata
