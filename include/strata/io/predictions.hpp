// Questions to a saved model, and to a stream, from files; and the answers as tables.
#pragma once

#include "strata/io/features.hpp"
#include "strata/io/graph_file.hpp"
#include "strata/io/saved_model.hpp"

namespace strata {

/// Reads pairs of nodes, and writes `source target probability` in their order. A node that the model does
/// not know gives `NA`.
void predict_pairs(const SavedModel& model, const std::string& path, const TextOptions& options,
                   Output& output, const Context& context);

/// Writes `node cluster p.1 ...` for the nodes of `links` that the model does not know, and for all those
/// with `features`. Either may be null. A node with no evidence is in cluster 0.
void predict_nodes(const SavedModel& model, const NamedGraph* links, const NamedFeatures* features,
                   Output& output, const Context& context);

/// Reads a node and then its links from each line, and writes `node cluster` before it waits for more.
void stream_groups(const std::string& path, const GraphOptions& options, std::size_t k, Output& output,
                   const Context& context);

}  // namespace strata
