// The ways in which `detect` splits a cluster, and what it records of each split.
#pragma once

#include <string_view>

#include "strata/cluster/cluster_points.hpp"

namespace strata {

enum class Recipe : std::uint8_t {
  standard,  ///< Several proposers and one judge.
  spectral,  ///< The stop test, a regularised embedding, its elbow, k by silhouette, and refinement.
  /// As Lyzinski, Tang, Athreya, Park and Priebe (2017) ran it on Friendster: plain adjacency embeddings and
  /// k-means, with no stop test and no refinement.
  published,
};

/// What made a split.
enum class Proposer : std::uint8_t {
  none,
  components,
  sweep,     ///< Leiden, at the resolutions that the judge prefers.
  spectral,  ///< Clusters of an embedding.
  outward,   ///< The same, where some link to others more than among themselves.
  cut,       ///< Parts that few edges join.
  balance,   ///< Senders and receivers.
  earlier,   ///< An earlier result: one that `detect_again` revised, or that did not record its search.
  size,      ///< Pieces that are small enough for `DetectOptions::max_size`.
};

enum class Evidence : std::uint8_t {
  none,
  separable,    ///< The parts are nearly disconnected, though chance could have made them.
  significant,  ///< Chance is ruled out, by the judge or by a second opinion.
};

/// `default`, `spectral` or `friendster`.
std::string_view recipe_name(Recipe recipe);
std::string_view proposer_name(Proposer proposer);
std::string_view evidence_name(Evidence evidence);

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
  std::optional<double> nats{};        ///< Of blocks that link outward, which are costly to judge again.
  std::optional<bool>
      has_signal{};  ///< Whether the Bethe Hessian counts two eigenvalues or more, if that is known.
};

}  // namespace strata
