// The JSON form of motifs.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "strata/hierarchy/detect.hpp"
#include "strata/io/node_names.hpp"

namespace strata {

/// The names of the clusters that a comparison has, in the order of its matrix.
NodeNames member_names(const Hierarchy& hierarchy, const Comparison& comparison);

/// For each block of a motif, the names of the children that it stands for. A leaf has none.
std::vector<std::vector<std::string>> children_by_block(const Hierarchy& hierarchy,
                                                        const Comparison& comparison, Label motif);

/// The text of `motifs.json`.
std::string motifs_json(const Hierarchy& hierarchy, const Stability& stability);

/// The motifs among the named clusters, as one entry of that file has them.
std::string motifs_json(const NodeNames& clusters, const Dissimilarity& dissimilarities,
                        const MotifAnalysis& analysis);

/// The model in one motif's entry. Throws `std::invalid_argument` if its parts do not fit.
/// `place_of` gives a cluster's place among its siblings, by its name.
MotifModel model_of(const nlohmann::json& motif,
                    const std::function<std::size_t(const std::string&)>& place_of);

}  // namespace strata
