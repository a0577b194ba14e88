// What `detect` finds: clusters within clusters, and which siblings are built alike.
#pragma once

#include <string>

#include "strata/core/dendrogram.hpp"
#include "strata/graph/components.hpp"
#include "strata/motifs/motifs.hpp"

namespace strata {

/// Why a cluster is a leaf.
enum class Stop : std::uint8_t {
  none,          ///< It was split.
  no_structure,  ///< The search found nothing.
  no_edges,
  too_small,
  depth,
  left_over,  ///< It is a child 0: the nodes that its parent's split left over.
  max_size,   ///< It is a piece of a leaf that was too large.
};

std::string_view stop_name(Stop stop);

struct Cluster {
  std::string name;  ///< `top` for the whole graph; below it a path, such as `c3.7`.
  std::size_t parent = 0;
  std::size_t level = 0;
  std::size_t first_child = 0;  ///< The children lie together, by falling size, with child 0 last.
  std::size_t children = 0;
  ClusterSummary summary{};
  Stop stop = Stop::none;
  std::size_t blocks = 0;  ///< Into which its largest component fell; 0 if that was not examined.
  SplitRecord record{};
  std::optional<std::size_t> motif{};   ///< Among its siblings, if it was compared and could be judged.
  Verdict verdict{};                    ///< On its split.
  std::optional<double> nats{};         ///< What its children save on its own subgraph.
  std::optional<double> conductance{};  ///< Within the whole graph.
  std::string label{};  ///< What sets it apart, such as `Canada`, if `label_clusters` found anything.
  /// After `detect_again`: the share of its edges that have changed since it was last searched, and the
  /// highest number that a child of it has ever had.
  double drift = 0;
  std::size_t last_number = 0;

  /// Its name, and its label if it has one.
  [[nodiscard]] std::string caption() const { return label.empty() ? name : name + " " + label; }
};

/// Of a level as one partition of the whole graph.
struct LevelSummary {
  std::size_t clusters = 0;
  double modularity = 0;
  double nats = 0;
  bool recommended = false;  ///< The one level to use, if only one is wanted.
};

/// The children of one cluster, side by side.
struct Comparison {
  std::size_t parent = 0;
  std::vector<std::size_t> members;
  Dissimilarity dissimilarity{};
  MotifAnalysis motifs{};
  Matrix<double> p_values{};  ///< Adjusted; empty unless they were asked for.
};

enum class Change : std::uint8_t {
  kept,
  born,
  split,    ///< It parted into the `others`, or is a part of one.
  merged,   ///< It took in the `others`, or went into one.
  renamed,  ///< It has the same nodes under another parent, and so another name.
  lost,
};

std::string_view change_name(Change change);

/// What became of one name since an earlier result.
struct ClusterChange {
  std::string name;
  std::size_t level = 0;
  Change change = Change::kept;
  std::uint64_t before = 0;  ///< Its nodes then; 0 if the name is new.
  std::uint64_t now = 0;     ///< 0 if the name is gone.
  std::uint64_t shared = 0;
  std::vector<std::string> others{};
};

struct StageUsage {
  std::string stage;
  double seconds = 0;
  std::uint64_t peak_memory = 0;  ///< Of the process, by the end of the stage.
};

struct Hierarchy {
  std::vector<Cluster> clusters;  ///< Level by level, from the whole graph.
  Partition leaves{};             ///< Each node's last cluster.
  std::vector<Comparison> comparisons{};
  std::vector<StageUsage> stages{};
  std::vector<LevelSummary> levels{};    ///< From level 1.
  std::vector<Join> joins{};             ///< Those of `dendrogram`, each after the ones that made its sides.
  std::vector<ClusterChange> changes{};  ///< From `detect_again`, level by level.
  bool bipartite = false;  ///< Whether chance was taken to link only the two sides of the graph.

  [[nodiscard]] std::size_t depth() const { return clusters.empty() ? 0 : clusters.back().level; }

  /// The level to use, if only one is wanted.
  [[nodiscard]] std::size_t recommended_level() const;

  /// The cluster above `cluster` at a level; itself, if it lies no deeper.
  [[nodiscard]] std::size_t ancestor(std::size_t cluster, std::size_t level) const;

  /// A cluster that only a later level divides has itself for its only child. This follows those down, to the
  /// cluster of the same nodes that is split, or is a leaf.
  [[nodiscard]] std::size_t last_alias(std::size_t cluster) const;

  /// The indices in `clusters` of those that divide the nodes at a level. A branch that has ended repeats its
  /// leaf.
  [[nodiscard]] std::vector<std::size_t> clusters_at(std::size_t level) const;

  /// Each node's cluster at a level, numbered from 0 without gaps: label i is `clusters_at(level)[i]`.
  [[nodiscard]] Partition partition_at(std::size_t level) const;

  /// The same clusters, each labelled by its index in `clusters`.
  [[nodiscard]] Partition level_labels(std::size_t level) const;

  /// One tree from the nodes to the root. Level l is its cut at the height `depth()` + 1 - l. Above that
  /// whole number, two parts that modularity joins at the resolution r merge at 1 / (1 + log2(1 + r)).
  /// Without `joins`, as in a result of release 0.1.0, the parts of a cluster all merge at one half.
  [[nodiscard]] Dendrogram dendrogram() const;

  /// Each node's cluster, by its index in `clusters`, if only significant splits and components count.
  [[nodiscard]] Partition significant_labels() const;

  /// `m2` at level 1, and `c3.m2` among the children of `c3`.
  [[nodiscard]] std::string motif_name(std::size_t parent, std::size_t motif) const;
};

/// Throws `InputError` unless the clusters form a tree in the order above, and every index lies in range.
/// `leaves` may be empty.
void validate(const Hierarchy& hierarchy);

}  // namespace strata
