// The three ways in which `detect` can split a cluster.
#pragma once

#include <cstdint>

namespace strata {

enum class Recipe : std::uint8_t {
  standard,  ///< Several proposers and one judge.
  spectral,  ///< The stop test, a regularised embedding, its elbow, k by silhouette, and refinement.
  /// As Lyzinski, Tang, Athreya, Park and Priebe (2017) ran it on Friendster: plain adjacency embeddings and
  /// k-means, with no stop test and no refinement.
  published,
};

}  // namespace strata
