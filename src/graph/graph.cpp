#include "strata/graph/graph.hpp"

#include <numeric>
#include <utility>

namespace strata {

double SparseRows::strength(Node node) const {
  if (weights.empty()) return static_cast<double>(degree(node));
  return std::accumulate(weights.data() + offsets[node], weights.data() + offsets[node + 1], 0.0);
}

Graph::Graph(SparseRows symmetric) : out_(std::make_shared<SparseRows>(std::move(symmetric))), in_(out_) {}

Graph::Graph(SparseRows out, SparseRows in)
    : out_(std::make_shared<SparseRows>(std::move(out))), in_(std::make_shared<SparseRows>(std::move(in))) {}

double mean_weight(const Graph& graph) {
  const auto& weights = graph.out().weights;
  if (weights.empty()) return 1;
  return std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
}

Graph double_cover(const Graph& graph) {
  SparseRows rows = graph.out();
  const SparseRows& in = graph.in();
  for (Node& target : rows.targets) target += graph.order();
  for (Node node = 0; node < graph.order(); ++node)
    rows.offsets.push_back(rows.offsets.back() + in.degree(node));
  rows.targets.insert(rows.targets.end(), in.targets.begin(), in.targets.end());
  rows.weights.insert(rows.weights.end(), in.weights.begin(), in.weights.end());
  return Graph(std::move(rows));
}

std::vector<std::uint64_t> graph_sizes(std::span<const Graph> graphs) {
  std::vector<std::uint64_t> sizes;
  sizes.reserve(graphs.size());
  for (const Graph& graph : graphs) sizes.push_back(graph.size());
  return sizes;
}

}  // namespace strata
