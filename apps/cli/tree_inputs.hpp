// The flags, the reading and the writing that the commands on dendrograms share.
#pragma once

#include "cli/inputs.hpp"
#include "io/stream/output.hpp"
#include "io/tables/tree_writer.hpp"
#include "strata/community/girvan_newman.hpp"
#include "strata/io/trees.hpp"
#include "strata/metric/distances.hpp"

namespace strata::app {

/// Points with their metric, or else a matrix. Both are read in the canonical order.
class DistanceInput {
 public:
  /// As the command's main input.
  void declare(Flags& flags);
  /// As `--points` and `--distances`, which serve `purpose` and have no effect without the flag `needed`.
  void declare_optional(Flags& flags, const std::string& purpose, const std::string& needed);

  /// Throws if a flag has no effect.
  void check() const;

  [[nodiscard]] bool given() const { return has_points() || !matrix_.empty(); }
  [[nodiscard]] bool has_points() const { return !points_.empty(); }
  [[nodiscard]] Metric metric() const { return metric_; }
  /// As a tree records it; empty for the default, which a matrix has too.
  [[nodiscard]] std::string metric_name() const;

  [[nodiscard]] std::pair<NodeNames, Space> read_space(const Run& run) const;
  [[nodiscard]] std::pair<NodeNames, std::unique_ptr<Distances>> read_distances(const Run& run) const;
  /// By the tree's own metric, unless another was given. Throws unless every leaf has a row.
  [[nodiscard]] std::unique_ptr<Distances> among_leaves(const NamedTree& tree, const Run& run) const;

 private:
  void declare_metric(Flags& flags, const std::string& points_flag);
  [[nodiscard]] std::string file() const;
  [[nodiscard]] DistanceInput with_metric_of(const NamedTree& tree, const Run& run) const;

  std::string points_;
  std::string matrix_;
  std::string covariance_;
  Metric metric_ = Metric::euclidean;
  bool metric_given_ = false;
  bool may_inherit_ = false;  // From a tree.
  TextOptions text_;
};

/// The help of a flag that `read_any_tree` serves.
inline constexpr std::string_view tree_help =
    "A folder from `detect`, or a dendrogram: our table or JSON, or SciPy's matrix; - is standard input";

/// The folder that `path` is, or whose tree it names; nothing for any other file.
std::optional<std::string> result_folder_of(const std::string& path);

/// A file's tree, or that of a result of `detect`.
NamedTree read_any_tree(const std::string& path, const TextOptions& options, const Run& run);

/// The graph whose node i is leaf i. Notes the nodes that only one side has, and throws if no edge is left.
Graph graph_on_leaves(const GraphInput& input, const NodeNames& leaves, const Run& run);

/// `-o` and `--format`.
class TreeOutput {
 public:
  void declare(Flags& flags);
  /// Writes the tree and the `others` together.
  void write(const NamedTree& tree, std::vector<OutputJob> others, const Run& run) const;

 private:
  std::string path_;
  std::optional<TreeFormat> format_;
};

/// The same, with `--modularity`, for a tree from a graph.
class GraphTreeOutput {
 public:
  void declare(Flags& flags);
  /// Also notes the level of highest modularity.
  void write(Dendrogram tree, const NamedGraph& input, std::vector<OutputJob> others, const Run& run) const;

 private:
  TreeOutput tree_;
  std::string modularity_;
};

/// `--approximate` and `--samples`.
struct Sampling {
  bool approximate = false;
  std::size_t samples = 0;

  void declare(Flags& flags, std::string help);
  [[nodiscard]] BetweennessOptions options(const Run& run) const {
    return {approximate ? std::optional(samples) : std::nullopt, run.seed};
  }
};

/// `k height SCORE` for each level that has a score and is not tied, from coarse to fine.
std::string level_table(const Dendrogram& tree, std::string_view score,
                        std::span<const std::optional<double>> scores);

}  // namespace strata::app
