// The two forms of the pipeline.
#pragma once

#include <cstdint>

namespace strata {

enum class Recipe : std::uint8_t {
  standard,
  /// As Lyzinski, Tang, Athreya, Park and Priebe (2017) ran it on Friendster: plain adjacency embeddings and
  /// k-means, with no stop test and no refinement.
  published,
};

}  // namespace strata
