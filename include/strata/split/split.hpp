// One step of the recursion: from a connected graph to its blocks.
#pragma once

#include "strata/cluster/cluster_points.hpp"
#include "strata/split/constants.hpp"
#include "strata/split/engine.hpp"
#include "strata/split/recipe.hpp"

namespace strata {

/// Clusters under this size are too small to embed, or to compare.
inline constexpr std::size_t least_embedded_size = 20;

struct SplitOptions {
  Recipe recipe = Recipe::standard;
  ClusterMethod method = ClusterMethod::kmeans;
  /// With either of these two, the blocks come from the embedding.
  std::optional<std::size_t> dimension{};
  std::optional<std::size_t> k{};  ///< Overrules the stop test.
  /// Of a cluster, its share of the whole graph's edges. The smaller it is, the less is tried on it.
  std::optional<double> share{};
  SearchConstants search{};
};

enum class Proposer : std::uint8_t {
  none,
  components,
  sweep,     ///< Leiden, at the resolutions that the judge prefers.
  spectral,  ///< Clusters of an embedding.
  outward,   ///< The same, where some link to others more than among themselves.
  cut,       ///< Parts that few edges join.
  balance,   ///< Senders and receivers.
  earlier,   ///< The search of a stored result that did not record it.
};

enum class Evidence : std::uint8_t {
  none,
  separable,    ///< The parts are nearly disconnected, though chance could have made them.
  significant,  ///< Chance is ruled out, by the judge or by a second opinion.
};

std::string_view proposer_name(Proposer proposer);
std::string_view evidence_name(Evidence evidence);
std::optional<Proposer> proposer_named(std::string_view name);
std::optional<Evidence> evidence_named(std::string_view name);

struct Verdict {
  Proposer method = Proposer::none;
  Evidence evidence = Evidence::none;

  bool operator==(const Verdict&) const = default;
};

/// What the embedding showed, if one was made.
struct SplitRecord {
  std::size_t dimension = 0;  ///< 0 unless the blocks came from the embedding.
  std::vector<double> values{};
  std::vector<double> residuals{};
  std::vector<SilhouetteScore> tried{};
  std::optional<double> silhouette{};  ///< Absent unless the blocks came from the embedding.
  std::optional<bool> has_signal{};    ///< `StopTest::counted`, if it is known.
};

struct Tier {
  Partition blocks;
  Verdict verdict{};
};

struct Split {
  Partition blocks;  ///< By falling size; one block where there is nothing to find.
  Verdict verdict{};
  SplitRecord record{};
  std::vector<Tier> finer{};  ///< Further levels that the search found, each within the one before.
};

/// The default recipe costs a few runs of Leiden, or an embedding; the others cost a few embeddings.
Split split_graph(const Graph& graph, const SplitOptions& options, Seed seed, const Context& context,
                  const Engine& engine = {});

/// A regularised embedding to cluster, which needs far less precision than `embed` gives by default.
inline EmbedOptions rough_embedding(std::optional<std::size_t> dimension, Seed seed) {
  return {.dimension = dimension,
          .matrix = GraphMatrix::regularized,
          .tolerance = 0.02,
          .negligible = 0.1,
          .seed = seed};
}

}  // namespace strata
