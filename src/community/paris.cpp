// The exact order of the merges would cost a hub a pass over its row for each neighbour. So they are made in
// rounds, as in TeraHAC (Dhulipala, Lacki, Lee and Mirrokni, 2023). In a round each node that is still alone
// joins the cluster that it is closest to, if that is nearly the best merge that the cluster's founder had.
// The network is then contracted.
#include "community/paris.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "core/parallel.hpp"
#include "core/partitions.hpp"
#include "graph/link_table.hpp"

namespace strata {
namespace {

constexpr double highest_join = 1e300;

// The components of the edges whose ends share most of their neighbours (Xu, Yuruk, Feng and Schweiger,
// "SCAN", 2007). By resolution alone, a member of a small clique who has many other edges would join it last,
// after nodes that merely hang on it.
Partition tight_groups(const Network& network) {
  constexpr double least_cosine = 0.7;
  constexpr std::size_t most_degree = 32;  // It bounds the cost of an edge. Larger cliques need no help.
  const Graph& graph = network.graph;
  std::vector<Node> marks(graph.order(), unassigned);
  std::vector<Join> tight;
  for (Node node = 0; node < graph.order(); ++node) {
    if (graph.degree(node) > most_degree) continue;
    network.for_each_link(node, [&](Node other, double) { marks[other] = node; });
    network.for_each_link(node, [&](Node other, double) {
      if (other > node || graph.degree(other) > most_degree) return;
      double shared = 0;
      network.for_each_link(other, [&](Node third, double) { shared += marks[third] == node ? 1 : 0; });
      // Each end counts as a neighbour of itself.
      const auto sizes = static_cast<double>((graph.degree(node) + 1) * (graph.degree(other) + 1));
      if (shared > 0 && shared + 2 >= least_cosine * std::sqrt(sizes)) tight.push_back({node, other});
    });
  }
  return clusters_of_joins(graph.order(), tight);
}

struct Subtree {
  Node leaf = 0;  // Any one of its own.
  Node size = 1;
  Volume volume{};
  double resolution = highest_join;  // Of its last merge.
  Label ward = 0;                    // It merges only with others of the same.
};

class Agglomeration {
 public:
  Agglomeration(Network network, Node most) : network_(std::move(network)), most_(most) {
    subtrees_.reserve(network_.order());
    for (Node node = 0; node < network_.order(); ++node)
      subtrees_.push_back({node, 1, network_.volumes[node]});
    joins_.reserve(network_.order());
  }

  // To be called first.
  void join_within(const Partition& wards, const Context& context) {
    for (Node node = 0; node < network_.order(); ++node) subtrees_[node].ward = wards.labels[node];
    join_linked(context);
    for (Subtree& subtree : subtrees_) subtree.ward = 0;
  }

  void join_linked(const Context& context) {
    while (network_.graph.size() > 0) {
      const Partition clusters = round(context);
      if (clusters.count == network_.order()) return;
      network_ = contract(network_, clusters, context);
    }
  }

  void join_unlinked(const Partition& groups, double edge_weight) {
    const double half_edge = edge_weight / 2;
    const auto mass = [&](Node i) {
      return std::max(subtrees_[i].volume.out + subtrees_[i].volume.in, half_edge);
    };
    Partition owners{{}, groups.count};
    for (const Subtree& subtree : subtrees_) owners.labels.push_back(groups.labels[subtree.leaf]);
    const Grouping grouping(owners);
    for (Label group = 0; group < groups.count; ++group) {
      if (grouping.members(group).size() < 2) continue;
      using Entry = std::pair<double, Node>;
      std::priority_queue<Entry, std::vector<Entry>, std::greater<>> lightest;
      for (const Node i : grouping.members(group)) lightest.emplace(mass(i), i);
      while (lightest.size() > 1) {
        const auto [first_mass, first] = lightest.top();
        lightest.pop();
        const auto [second_mass, second] = lightest.top();
        lightest.pop();
        absorb(subtrees_[second], subtrees_[first],
               half_edge / first_mass * (2 * network_.total / second_mass));
        lightest.emplace(first_mass + second_mass, second);
      }
    }
  }

  std::vector<Join> joins() && { return std::move(joins_); }

 private:
  [[nodiscard]] double closeness(const Subtree& a, const Subtree& b, double weight) const {
    if (a.ward != b.ward || a.size + b.size > most_) return 0;
    return std::min(highest_join, weight / network_.expected(a.volume, b.volume));
  }

  void absorb(Subtree& kept, const Subtree& other, double resolution) {
    kept.resolution = std::min({resolution, kept.resolution, other.resolution});
    kept.size += other.size;
    kept.volume += other.volume;
    joins_.push_back({kept.leaf, other.leaf, kept.resolution});
  }

  [[nodiscard]] std::vector<double> best_resolutions(const Context& context) const {
    std::vector<double> best(network_.order(), 0);
    parallel_ranges(context, best.size(), nodes_per_task, [&](Node begin, Node end) {
      for (Node node = begin; node < end; ++node) {
        network_.for_each_link(node, [&](Node other, double weight) {
          best[node] = std::max(best[node], closeness(subtrees_[node], subtrees_[other], weight));
        });
      }
    });
    return best;
  }

  // Leaves a subtree for each cluster that it gives.
  Partition round(const Context& context) {
    constexpr double slack = 2;  // From 1.2 to 6, Dasgupta's cost of the trees differs by about 1%.
    const std::vector<double> best = best_resolutions(context);
    std::vector<std::pair<double, Node>> turns;
    for (Node node = 0; node < best.size(); ++node) {
      if (best[node] > 0) turns.emplace_back(-best[node], node);
    }
    std::ranges::sort(turns);

    Partition founders = Partition::singletons(network_.order());
    std::vector<bool> grown(network_.order(), false);
    LinkTable links;
    for (const auto& [unused, node] : turns) {
      if (grown[node]) continue;
      links.prepare(network_.graph.degree(node));
      network_.for_each_link(node,
                             [&](Node other, double weight) { links.add(founders.labels[other], weight); });
      std::pair<double, Node> closest{0, node};
      links.drain([&](Node founder, double weight) {
        const double resolution = closeness(subtrees_[node], subtrees_[founder], weight);
        if (resolution > closest.first) closest = {resolution, founder};
      });
      const auto [resolution, founder] = closest;
      if (resolution == 0 || resolution * slack < best[founder]) continue;
      absorb(subtrees_[founder], subtrees_[node], resolution);
      founders.labels[node] = founder;
      grown[founder] = true;
    }

    Partition numbers{std::vector<Label>(founders.count), 0};
    for (Node node = 0; node < founders.count; ++node) {
      if (founders.labels[node] == node) subtrees_[numbers.labels[node] = numbers.count++] = subtrees_[node];
    }
    subtrees_.resize(numbers.count);
    return composed(std::move(founders), numbers);
  }

  Network network_;
  std::uint64_t most_;
  std::vector<Subtree> subtrees_;  // One for each node of the network.
  std::vector<Join> joins_;
};

}  // namespace

std::vector<Join> paris_joins(const Network& network, const Partition& groups, double edge_weight,
                              const Context& context) {
  const Network inner = groups.count == 1 ? network : without_cut_edges(network, groups, context);
  Agglomeration merging(inner, network.order());
  if (!inner.graph.weighted() && inner.graph.size() <= most_tight_edges)
    merging.join_within(tight_groups(inner), context);
  merging.join_linked(context);
  merging.join_unlinked(groups, edge_weight);
  return std::move(merging).joins();
}

Partition paris_clusters(const Network& network, Node most, const Context& context) {
  Agglomeration merging(network, most);
  merging.join_linked(context);
  return clusters_of_joins(network.order(), std::move(merging).joins());
}

}  // namespace strata
