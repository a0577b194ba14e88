// What clusters are like: their weights, their central members, the values that set them apart, and the
// place of each node. Any labels will do. Directions are ignored, except in `density` and the links.
//
// Guimera and Amaral, "Functional cartography of complex metabolic networks", 2005.
// Dunning, "Accurate methods for the statistics of surprise and coincidence", 1993.
#pragma once

#include <optional>
#include <string>

#include "strata/graph/features.hpp"

namespace strata {

struct NodeProfile {
  double strength = 0;  ///< The weight of its edges; without weights, its degree.
  double inside = 0;    ///< Of those within its cluster.
  /// The chance that two of its edges lead to different clusters.
  float participation = 0;
  /// Its weight inside, less that to the `nearest` cluster, over its strength: from -1 to 1.
  float firmness = 0;
  float z = 0;                 ///< How many standard deviations `inside` is above its cluster's mean.
  Label nearest = unassigned;  ///< The other cluster to which it has most weight.

  [[nodiscard]] bool is_hub() const { return z >= 2.5; }
  /// At least half of its weight leads out of its cluster.
  [[nodiscard]] bool is_bridge() const { return strength > 0 && 2 * inside <= strength; }
};

struct ClusterProfile {
  std::uint64_t nodes = 0;
  std::uint64_t edges = 0;  ///< With both ends inside.
  double inner = 0;         ///< Their weight.
  double outer = 0;         ///< That of the edges with one end inside.
  std::optional<double> density{};
  std::optional<double> conductance{};
  std::vector<Node> central{};  ///< By falling weight inside, and then by falling strength.
  std::vector<Node> bridges{};  ///< The members with weight outside, by falling weight there.
};

struct Description {
  std::vector<ClusterProfile> clusters;
  Buffer<NodeProfile> nodes{};
};

struct DescribeOptions {
  std::size_t most_listed = 5;  ///< Of each cluster's central members, and of its bridges.
};

/// One pass over the rows, in order, which may lie on disk. The unassigned nodes count as one more cluster,
/// which has no profile.
Description describe(const Graph& graph, const Partition& clusters, const DescribeOptions& options = {},
                     const Context& context = {});

struct ClusterLink {
  Label source = 0;
  Label target = 0;
  std::uint64_t edges = 0;
  double weight = 0;
};

/// The graph of the clusters: each linked pair once, or once in each direction, by rising source.
void for_each_cluster_link(const Graph& graph, const Partition& clusters,
                           const std::function<void(const ClusterLink&)>& visit, const Context& context = {});

/// What nodes may have or lack: values of attributes, or words.
struct Traits {
  Features held;  ///< A node has the traits in its row, whatever their weights.
  std::vector<std::string> names{};
  /// For each trait, the attribute of which it is a value. A label takes its traits from one attribute.
  std::vector<Label> attributes{};
};

struct TellingTrait {
  Node trait = 0;
  std::uint64_t members = 0;  ///< That have it.
  double share = 0;           ///< Of the cluster.
  double elsewhere = 0;       ///< Of all the other nodes.
  double nats = 0;            ///< The log of the likelihood ratio for those two shares against one.
};

/// For each cluster, up to `most` traits that are more common in it than elsewhere, by falling nats. Chance
/// would give a cluster any at all about once in twenty times.
std::vector<std::vector<TellingTrait>> telling_traits(const Traits& traits, const Partition& clusters,
                                                      std::size_t most = 10, const Context& context = {});

/// Of a cluster's telling traits, those that make its label: up to three of one attribute, which have at
/// least a third of the nats of the best. There are none unless they cover a quarter of the cluster.
std::vector<TellingTrait> label_traits(const Traits& traits, std::span<const TellingTrait> telling);

/// Their names, parted by commas.
std::string label_text(const Traits& traits, std::span<const TellingTrait> chosen);

}  // namespace strata
