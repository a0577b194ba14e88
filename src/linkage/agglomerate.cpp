#include "linkage/agglomerate.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "metric/distance_rows.hpp"
#include "metric/double_tiles.hpp"

namespace strata {
namespace {

class Merger {
 public:
  Merger(OpenClusters& clusters, std::size_t leaves, const Context& context)
      : clusters_(clusters), leaves_(leaves), context_(context) {}

  // The nearest-neighbour chain: it follows nearest neighbours until two are each other's. Merging those
  // disturbs no earlier link of the chain, so there are under 3 n searches.
  std::vector<Join> by_chain() {
    std::vector<NearCluster> chain;  // Each with its distance from the one before.
    std::vector<bool> in_chain(leaves_, false);
    while (!done()) {
      if (chain.empty()) chain.push_back({0});
      const NearCluster tip = chain.back();
      in_chain[tip.cluster] = true;
      const NearCluster next = clusters_.nearest(tip.cluster);
      // The link behind wins a tie, even one that rounding has broken, or the chain could run in a circle.
      if (next.distance < tip.distance && !in_chain[next.cluster]) {
        chain.push_back(next);
        continue;
      }
      const Node previous = chain[chain.size() - 2].cluster;
      chain.resize(chain.size() - 2);
      in_chain[merge(previous, tip)] = false;
    }
    return std::move(joins_);
  }

  // Muellner's generic algorithm. A heap holds each cluster's distance to its nearest neighbour when it was
  // last searched. The later of any two clusters was searched after the earlier existed, so the top bounds
  // all pairs. An entry is renewed only if it is on top and stale.
  std::vector<Join> by_heap(const Distances& distances) {
    struct Bid {
      NearCluster wanted;
      Node bidder;
      std::size_t time;  // In merges.
    };
    const auto after = [](const Bid& a, const Bid& b) {
      return std::tie(a.wanted.distance, b.time, a.bidder) > std::tie(b.wanted.distance, a.time, b.bidder);
    };
    std::priority_queue<Bid, std::vector<Bid>, decltype(after)> bids(after);
    std::vector<NearCluster> first(leaves_);
    if (clusters_.searches_quickly()) {
      for (Node leaf = 1; leaf < leaves_; ++leaf) first[leaf] = clusters_.nearest(leaf);
    } else {
      for_each_row(distances, {}, RowExtent::earlier, context_,
                   [&](std::size_t leaf, std::span<const double> row) {
                     const std::size_t nearest = position_of_least(row);
                     if (leaf > 0) first[leaf] = {static_cast<Node>(nearest), row[nearest] * row[nearest]};
                   });
    }
    for (Node leaf = 1; leaf < leaves_; ++leaf) bids.push({first[leaf], leaf, 0});

    std::vector<std::size_t> last_merged(leaves_, 0);
    while (!done()) {
      auto [wanted, bidder, time] = bids.top();
      bids.pop();
      if (last_merged[bidder] > time) continue;
      if (last_merged[wanted.cluster] <= time) {
        last_merged[bidder] = last_merged[wanted.cluster] = joins_.size() + 1;
        bidder = merge(bidder, wanted);
      }
      if (!done()) bids.push({clusters_.nearest(bidder), bidder, joins_.size()});
    }
    return std::move(joins_);
  }

 private:
  [[nodiscard]] bool done() const { return joins_.size() + 1 >= leaves_; }

  Node merge(Node cluster, const NearCluster& other) {
    const auto [kept, gone] = std::minmax({cluster, other.cluster});
    clusters_.merge(kept, gone, other.distance);
    joins_.push_back({kept, gone, other.distance});
    context_.check_cancelled();
    context_.progress("merging", joins_.size(), leaves_ - 1);
    return kept;
  }

  OpenClusters& clusters_;
  std::size_t leaves_;
  const Context& context_;
  std::vector<Join> joins_;
};

}  // namespace

std::vector<Join> agglomerate(OpenClusters& clusters, const Distances& leaves, Linkage method,
                              const Context& context) {
  if (leaves.size() < 2) return {};
  Merger merger(clusters, leaves.size(), context);
  // A chain grows one cluster far ahead of the rest, and a tree must then search all around it. The heap
  // merges in order of height, so the clusters stay alike in size.
  const bool needs_heap = can_invert(method) || clusters.searches_quickly();
  std::vector<Join> joins = needs_heap ? merger.by_heap(leaves) : merger.by_chain();
  if (uses_centres(method)) {
    for (Join& join : joins) join.height = std::sqrt(std::max(0.0, join.height));
  }
  return joins;
}

}  // namespace strata
