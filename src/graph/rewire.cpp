#include "strata/graph/rewire.hpp"

#include <unordered_set>
#include <utility>

#include "strata/graph/build.hpp"

namespace strata {
namespace {

constexpr std::size_t attempts_per_edge = 4;

// The edges present: a bit for every pair where that is small, else a hash set.
class EdgeSet {
 public:
  explicit EdgeSet(const Graph& graph) : order_(graph.order()), directed_(graph.directed()) {
    constexpr std::uint64_t bits_per_hashed_edge = 512;
    if (order_ * order_ <= bits_per_hashed_edge * graph.size()) {
      bits_.resize(order_ * order_);
    } else {
      hashed_.reserve(graph.size());
    }
  }

  [[nodiscard]] bool contains(Edge edge) const {
    return bits_.empty() ? hashed_.contains(key(edge)) : bits_[key(edge)];
  }

  void toggle(Edge edge) {
    if (!bits_.empty()) {
      bits_[key(edge)].flip();
    } else if (hashed_.erase(key(edge)) == 0) {
      hashed_.insert(key(edge));
    }
  }

 private:
  [[nodiscard]] std::uint64_t key(Edge edge) const {
    if (!directed_ && edge.source > edge.target) std::swap(edge.source, edge.target);
    return edge.source * order_ + edge.target;
  }

  std::uint64_t order_;
  bool directed_;
  std::vector<bool> bits_;
  std::unordered_set<std::uint64_t> hashed_;
};

}  // namespace

Graph rewire(const Graph& graph, Seed seed, const Context& context) {
  EdgeBatch batch;
  EdgeSet present(graph);
  graph.for_each_edge([&](Node source, Node target, double weight) {
    batch.edges.push_back({source, target});
    present.toggle({source, target});
    if (graph.weighted()) batch.weights.push_back(weight);
  });

  Random random(seed);
  for (std::size_t round = 0; round < attempts_per_edge; ++round) {
    context.check_cancelled();
    for (Edge& first : batch.edges) {
      Edge& second = batch.edges[random.below(batch.edges.size())];
      if (!graph.directed() && (random.bits() & 1) != 0) std::swap(second.source, second.target);
      const Edge a{first.source, second.target};
      const Edge b{second.source, first.target};
      if (a.source == a.target || b.source == b.target || present.contains(a) || present.contains(b))
        continue;
      for (const Edge edge : {first, second, a, b}) present.toggle(edge);
      first = a;
      second = b;
    }
  }
  random.shuffle(batch.weights);
  return build_graph(graph.order(), batch, graph.directed() ? Direction::directed : Direction::undirected,
                     context);
}

}  // namespace strata
