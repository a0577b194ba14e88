// Graphs in files: edge lists, the field's formats, and `.sgraph`, our binary form, which is mapped and not
// parsed. docs/formats.md gives the rules of each.
#pragma once

#include <string>

#include "strata/graph/build.hpp"
#include "strata/io/labels.hpp"

namespace strata {

enum class GraphFormat : std::uint8_t {
  edge_list,
  binary,
  gml,
  graphml,
  pajek,
  matrix_market,
  konect,
  metis,
  dimacs,
  adjacency_list,
  adjacency_matrix,
  npz,
  node_link,
  gexf
};

/// A binary graph knows its direction and weights; to ask for those that it lacks is an error. Any other is
/// read without them, unless they are asked for.
struct GraphOptions {
  TextOptions text{};
  bool directed = false;
  bool weighted = false;
  std::string weight_name{};  ///< The column or edge attribute of the weights; by default a usual one.
  bool partial = false;       ///< Accept fewer rows than a header promises.
  /// Told how large an edge list seems (0 where there is no telling) before it is read, and may refuse it.
  std::function<void(double nodes, double rows)> on_size{};
  /// The source, the target and perhaps the weight of an edge list, each by its heading or its number from 1.
  std::vector<std::string> columns{};
  /// Whether the ends are two kinds of node, whose ids become `HEADING:id`. By default the headings tell.
  /// Only an edge list's ids change.
  std::optional<bool> bipartite{};
  std::optional<GraphFormat> format{};  ///< By default the content and the name tell.
};

struct ReadCounts {
  std::uint64_t rows = 0;
  std::uint64_t loops = 0;
  std::uint64_t repeats = 0;  ///< Merged into another edge; reverse copies too, in an undirected graph.
  std::uint64_t zero_weights = 0;

  /// Once the other rows have made a graph of so many edges.
  void count_repeats(std::uint64_t edges) { repeats = rows - loops - zero_weights - edges; }
};

struct NamedGraph {
  Graph graph;
  NodeNames names{};  ///< In the canonical order.
  ReadCounts counts{};
  std::vector<Labelling> attributes{};  ///< Of the nodes, from a format that declares them.
  bool two_kinds = false;  ///< Whether the file, or `GraphOptions::bipartite`, says that it has two sides.
};

/// Reads any format, also from an archive, or from standard input for `-`. Throws `InputError` with file,
/// line and cause. It needs O(n) memory, whatever the largest id, and the edges may spill to disk; but the
/// formats with attributes are read in memory.
NamedGraph read_graph(const std::string& path, const GraphOptions& options = {}, const Context& context = {});

/// Writes the format that the extension names: `.sgraph`, `.gml`, `.graphml`, or else an edge list;
/// compressed after `.gz`, `.zst`, `.bz2` or `.xz`. The name of any other format is an `OptionError`. The
/// file appears whole or not at all. Without names, the nodes are numbered from 0. Names must differ, and be
/// in the canonical order, as they are from `read_graph`.
void write_graph(const std::string& path, const NamedGraph& named, const Context& context = {});

/// Tells graphs apart by their ids, edges, weights and direction, whichever form they were read from.
std::string fingerprint(const NamedGraph& input, const Context& context = {});

}  // namespace strata
