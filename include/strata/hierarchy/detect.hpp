// The main job: split a graph, split the parts, and compare the siblings.
#pragma once

#include <map>

#include "strata/core/journal.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

struct DetectOptions {
  std::optional<std::size_t> depth{};      ///< The most levels; by default the stop test ends each branch.
  std::optional<std::size_t> dimension{};  ///< Fixes the embedding's dimension at level 1.
  std::optional<std::size_t> k{};          ///< Fixes the clusters of the largest component at level 1.
  std::size_t compare_depth = 2;           ///< The levels at which siblings are compared.
  SplitOptions split{};
  DissimilarityOptions dissimilarity{};
  MotifOptions motifs{};
  Seed seed = default_seed;
  /// Clusters, by name, inside which `depth` gives way to another limit, or to none.
  std::map<std::string, std::optional<std::size_t>> deeper{};
};

/// The recipe that Lyzinski, Tang, Athreya, Park and Priebe (2017) ran on Friendster: two levels of plain
/// adjacency embedding and k-means, with no stop test and no refinement.
DetectOptions friendster_options();

/// The least budget in which `detect` can make the first split.
double detection_memory(double nodes, Direction direction);

/// A level costs a few embeddings of graphs that are together no larger than `graph`, and may spill. Each
/// finished split and comparison goes to the `journal`, and those already there are used, with the same
/// result. An `engine` needs a journal.
Hierarchy detect(const Graph& graph, const DetectOptions& options, const Context& context,
                 Journal* journal = nullptr, const SharedEngine* engine = nullptr);

/// A cluster of level 1, with all that the work inside it depends on.
struct Branch {
  Label cluster = 0;
  std::string name;
  Seed seed = default_seed;
  Stop stop = Stop::none;
  bool compared = false;  ///< It is then split even if it stays a leaf.
  Partition inherited;    ///< The split that its parent found for it, if any.
  std::uint64_t cost = 0;
};

/// Puts in the journal every step that `detect` would take inside these branches. It reads only their rows.
void detect_branches(const Graph& graph, const Partition& clusters, std::span<const Branch> branches,
                     const DetectOptions& options, const Context& context, Journal& journal);

}  // namespace strata
