// Graphs in files: edge lists, and `.sgraph`, our binary form, which is mapped and not parsed.
#pragma once

#include <string>

#include "strata/graph/build.hpp"
#include "strata/io/node_names.hpp"
#include "strata/io/output.hpp"
#include "strata/io/text_options.hpp"

namespace strata {

/// A binary graph knows its direction and weights; to ask for those that it lacks is an error.
struct GraphOptions {
  TextOptions text{};
  bool directed = false;
  bool weighted = false;
  bool partial = false;  ///< Accept fewer rows than a SNAP header promises.
  /// Told how large an edge list seems (0 where there is no telling) before it is read, and may refuse it.
  std::function<void(double nodes, double rows)> on_size{};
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

/// Reads either form, told by its content: plain, gzip or zstd, or standard input for `-`. Throws
/// `InputError` with file, line and cause. It needs O(n) memory, whatever the largest id; the edges may spill
/// to disk.
NamedGraph read_graph(const std::string& path, const GraphOptions& options, const Context& context);

/// Whether the name ends in `.sgraph`, before any `.gz` or `.zst`.
bool is_binary_graph_name(std::string_view path);

void write_binary_graph(Output& output, const Graph& graph, const NodeNames& names, const Context& context);

/// A node without an edge can be listed only as a loop, which reads back as that node.
enum class LoneNodes : std::uint8_t { left_out, as_loops };

/// `source target`, and `weight` if the graph has any.
void write_edge_list(Output& output, const Graph& graph, const NodeNames& names, LoneNodes lone_nodes,
                     const Context& context);

/// Tells graphs apart by their ids, edges, weights and direction, whichever form they were read from.
std::string fingerprint(const NamedGraph& input, const Context& context);

}  // namespace strata
