// What an earlier result spares the recursion.
#pragma once

#include "graph/link_table.hpp"
#include "hierarchy/level.hpp"

namespace strata {

class WarmStart {
 public:
  /// Measures how much each earlier cluster has changed, in one pass over the graph.
  WarmStart(const Graph& graph, const EarlierResult& earlier, const SearchConstants& constants,
            const Context& context);

  /// Before the work on a level that has its summaries. A cluster that had no structure, and has changed too
  /// little to have any now, is left whole. One that the earlier clusters divide gets those as its start.
  void prepare(Level& level, Hierarchy& hierarchy, const Context& context) const;

 private:
  struct Remains;

  [[nodiscard]] Remains remains_at(std::size_t level, std::span<const Node> members, LinkTable& counts) const;
  [[nodiscard]] double change_of(std::size_t cluster, double jaccard) const;
  [[nodiscard]] std::optional<EarlierSplit> earlier_split(Remains remains) const;
  void prepare(std::span<const Node> members, Cluster& cluster, ClusterWork& work, LinkTable& counts) const;

  const EarlierResult& earlier_;
  const std::vector<Cluster>& clusters_;
  const SearchConstants& constants_;
  bool weighted_;
  std::vector<double> changes_;  // Of the earlier clusters: the share of their edges that came or went.
};

}  // namespace strata
