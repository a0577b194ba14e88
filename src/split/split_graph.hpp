// One step of the recursion: from a connected graph to its blocks.
#pragma once

#include "split/executor.hpp"
#include "strata/split/constants.hpp"
#include "strata/split/split.hpp"

namespace strata {

/// Clusters under this size are too small to embed, or to compare.
inline constexpr std::size_t least_embedded_size = 20;

struct SplitOptions {
  Recipe recipe = Recipe::standard;
  ClusterMethod method = ClusterMethod::kmeans;
  std::optional<std::size_t> dimension{};  ///< With it, the blocks come from the embedding.
  std::optional<std::size_t> k{};          ///< Overrules the stop test.
  /// Of a cluster, its share of the whole graph's edges. The smaller it is, the less is tried on it.
  std::optional<double> share{};
  SearchConstants search{};
  bool bipartite = false;  ///< The graph is, and chance links only its two sides.
};

std::optional<Proposer> proposer_named(std::string_view name);

std::optional<Evidence> evidence_named(std::string_view name);

struct Tier {
  Partition blocks;
  Verdict verdict{};
};

struct Split {
  Partition blocks;  ///< By falling size; one block where there is nothing to find.
  Verdict verdict{};
  SplitRecord record{};
  std::vector<Tier> finer{};  ///< Further levels that the search found, each within the one before.
  /// Whether a block waits where a finer level does not divide it. In version 1 of the method none did.
  bool blocks_wait = true;
};

/// The default recipe costs a few runs of Leiden, or an embedding; the others cost a few embeddings.
Split split_graph(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context,
                  const SplitExecutor& executor = {});

}  // namespace strata
