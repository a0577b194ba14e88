// Which dissimilarities are more than noise.
#pragma once

#include "strata/hierarchy/dissimilarity.hpp"

namespace strata {

/// For each pair of connected graphs, the chance of so great a dissimilarity if one degree-corrected block
/// model had made both. The model is fitted to the one with more edges, and pairs of the two sizes are drawn
/// from it: `replicates` of them, or fewer once ten have been as dissimilar. So no p-value is under 1 /
/// (replicates + 1). They are not adjusted for the number of pairs. Each draw costs two embeddings.
Matrix<double> bootstrap_p_values(std::span<const Graph> graphs, const DissimilarityOptions& options,
                                  std::size_t replicates, Seed seed, const Context& context);

}  // namespace strata
