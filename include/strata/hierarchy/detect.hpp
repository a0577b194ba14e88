// The main job: split a graph, split the parts, and compare the siblings.
#pragma once

#include <map>

#include "strata/core/journal.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

/// It rises whenever the same graph and options come to give other clusters. Stored steps carry it.
inline constexpr int method_version = 2;

struct DetectOptions {
  std::optional<std::size_t> depth{};      ///< The most levels; by default the evidence ends each branch.
  std::optional<std::size_t> dimension{};  ///< Fixes the embedding's dimension at level 1.
  std::optional<std::size_t> k{};          ///< Fixes the clusters of the largest component at level 1.
  std::size_t compare_depth = 2;           ///< The levels at which siblings are compared.
  Recipe recipe = Recipe::standard;
  ClusterMethod method = ClusterMethod::kmeans;
  /// Smaller clusters are neither split nor compared. By default they need `least_embedded_size` nodes to be
  /// compared, and `least_split_size` to be split.
  std::optional<std::size_t> min_size{};
  std::optional<std::size_t> compare_dimension{};                  ///< As in `DissimilarityOptions`.
  std::size_t max_compared = DissimilarityOptions().max_clusters;  ///< Likewise.
  SearchConstants search{};
  MotifOptions motifs{};
  Seed seed = default_seed;
  /// Clusters, by name, inside which `depth` gives way to another limit, or to none.
  std::map<std::string, std::optional<std::size_t>> deeper{};
};

/// The recipe that Lyzinski, Tang, Athreya, Park and Priebe (2017) ran on Friendster: two levels of plain
/// adjacency embedding and k-means, with no stop test and no refinement.
inline DetectOptions friendster_options() {
  return {.depth = 2, .recipe = Recipe::published};
}

/// Below the root, a cluster needs so many nodes to be split.
std::size_t least_split_size(const DetectOptions& options);

/// The least budget in which `detect` can make the first split.
double detection_memory(double nodes, Direction direction);

class SharedEngine;

/// A level costs what `split_graph` does on graphs that are together no larger than `graph`, and may spill.
/// Each finished split and comparison goes to the `journal`, and those already there are used, with the same
/// result. An `engine` needs a journal.
Hierarchy detect(const Graph& graph, const DetectOptions& options, const Context& context,
                 Journal* journal = nullptr, const SharedEngine* engine = nullptr);

}  // namespace strata
