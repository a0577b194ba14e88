// Edge lists: SNAP's, and those that people save from spreadsheets and scripts.
#pragma once

#include <string>

#include "strata/graph/build.hpp"
#include "strata/io/node_names.hpp"
#include "strata/io/output.hpp"
#include "strata/io/text_options.hpp"

namespace strata {

struct EdgeListOptions {
  TextOptions text{};
  bool directed = false;
  bool weighted = false;
  bool partial = false;  ///< Accept fewer rows than a SNAP header promises.
};

struct ReadCounts {
  std::uint64_t rows = 0;
  std::uint64_t loops = 0;
  std::uint64_t repeats = 0;  ///< Merged into another edge; reverse copies too, in an undirected graph.
  std::uint64_t zero_weights = 0;
};

struct NamedGraph {
  Graph graph;
  NodeNames names;  ///< In the canonical order.
  ReadCounts counts{};
};

/// Reads a plain, gzip or zstd file, or standard input for `-`. One thread at a time reads while the others
/// parse. Throws `InputError` with file, line and cause. O(m) memory, whatever the largest id.
NamedGraph read_edge_list(const std::string& path, const EdgeListOptions& options, const Context& context);

/// `source target`, and `weight` if the graph has any.
void write_edge_list(Output& output, const Graph& graph, const NodeNames& names, const Context& context);

}  // namespace strata
